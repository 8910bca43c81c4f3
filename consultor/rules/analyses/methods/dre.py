"""The income statement, from gross revenue down to the net result."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

import polars as pl

from balcao.core.tables.values import ROW
from balcao.core.text.normalising import fold, shorten
from consultor.rules.analyses import accounts, cells, ledger, screening, soundness
from consultor.rules.analyses.accounts import OUTGOINGS, Line
from consultor.rules.analyses.directions import IN, OUT, Directions
from consultor.rules.analyses.inputs import Inputs
from consultor.rules.analyses.ledger import Entry
from consultor.rules.analyses.report import Report, divide
from consultor.rules.analyses.spec import Unit
from consultor.rules.analyses.wording import counted, money, percent

_NET_REVENUE = {Line.REVENUE, Line.DEDUCTIONS}
_OPERATING = {Line.EXPENSES, Line.OTHER_INCOME}
_FINANCIAL = {Line.FINANCIAL_INCOME, Line.FINANCIAL_EXPENSES, Line.FINANCIAL_RESULT}
_BEFORE_TAX = {*_NET_REVENUE, Line.COST, *_OPERATING, *_FINANCIAL}
# Each figure is the sum of some lines, with what reduces the result negative.
STATEMENT = {
    "gross_revenue": ("Receita bruta", {Line.REVENUE}),
    "deductions": ("Deduções", {Line.DEDUCTIONS}),
    "net_revenue": ("Receita líquida", _NET_REVENUE),
    "cost": ("Custos", {Line.COST}),
    "gross_profit": ("Lucro bruto", {*_NET_REVENUE, Line.COST}),
    "operating_expenses": ("Despesas e outras receitas operacionais", _OPERATING),
    "operating_result": ("Resultado operacional", _BEFORE_TAX - _FINANCIAL),
    "financial_result": ("Resultado financeiro", _FINANCIAL),
    "income_tax": ("Tributos sobre o lucro", {Line.INCOME_TAX}),
    "discontinued": ("Operações descontinuadas", {Line.DISCONTINUED}),
    "net_result": ("Resultado líquido", {*_BEFORE_TAX, Line.INCOME_TAX, Line.DISCONTINUED}),
}
_TOTALS = ("gross_revenue", "net_revenue", "gross_profit", "operating_result", "net_result")
_MARGINS = {
    "gross_margin": ("Margem bruta", "gross_profit"),
    "operating_margin": ("Margem operacional", "operating_result"),
    "net_margin": ("Margem líquida", "net_result"),
}
_OF_THE_RESULT = re.compile(r"receita|despesa|custo|income|revenue|expense")
_SCALES = {
    **dict.fromkeys(("", "1", "unidade", "unidades", "real", "reais", "r$", "units"), 1),
    **dict.fromkeys(("mil", "milhar", "milhares", "r$ mil", "1000", "thousands"), 1000),
    **dict.fromkeys(("milhao", "milhoes", "r$ milhoes", "millions"), 1_000_000),
}


def compute(inputs: Inputs, report: Report) -> None:
    chosen = accounts.mapping(inputs.params.text("mapping"))
    column = _sign_by_direction(inputs, report)
    periods = _entries(inputs, report)
    everything = [entry for entries in periods.values() for entry in entries]
    names = {fold(name) for entry in everything for name in (entry.code, entry.account)}
    for name in sorted(chosen.keys() - names):
        report.assume(f"A classificação cita “{name}”, que não está nas linhas usadas.")
    periods = {p: ledger.reduce(entries, chosen, report.assume) for p, entries in periods.items()}
    kept = [entry for entries in periods.values() for entry in entries]
    if column:
        _place_by_direction(inputs, report, column, kept)
    elif not ledger.is_filing(everything):
        _give_signs(kept, report)

    values = {name: _sum(kept, lines) for name, (_, lines) in STATEMENT.items()}
    shown = [name for name in STATEMENT if name != "discontinued" or values[name]]
    for name in shown:
        label, lines = STATEMENT[name]
        report.figure(name, label, values[name], Unit.MONEY, _rows(kept, lines))
    for name, (label, figure) in _MARGINS.items():
        margin = divide(values[figure], values["net_revenue"])
        report.figure(
            name,
            label,
            margin,
            Unit.RATE,
            report.sources[figure],
            reason="A receita líquida é zero.",
        )
    for line in (Line.UNMAPPED, Line.EXCLUDED):
        report.figure(
            line.value, accounts.LABELS[line], _sum(kept, {line}), Unit.MONEY, _rows(kept, {line})
        )
    report.chart_figures("waterfall", "Da receita ao resultado", shown, _TOTALS)
    _tabulate(periods, shown, report)
    _conclude(kept, values, report)


def _sign_by_direction(inputs: Inputs, report: Report) -> Directions | None:
    """The column that gave the amounts their signs, if they had none of their own."""
    column = screening.direction_column(inputs, report)
    if column is None:
        return None
    amount = pl.col("amount")
    came, went = (screening.marked(inputs, column.header, column.spellings(s)) for s in (IN, OUT))
    if inputs.total("amount", came) < 0 or inputs.count(
        ~came & ~went & (amount != 0)
    ) > inputs.count(came | went):
        report.disclose(f"“{column.header}” não foi usada: valem os sinais e os nomes das contas.")
        return None
    if texts := column.spellings(OUT):
        report.disclose(
            f"As linhas com {screening.quoted(texts, 'ou')} em “{column.header}” "
            "reduzem o resultado."
        )
    inputs.rows = inputs.rows.with_columns(
        amount=pl.when(went).then(-amount.abs()).otherwise(amount)
    )
    return column


def _place_by_direction(
    inputs: Inputs, report: Report, column: Directions, entries: Sequence[Entry]
) -> None:
    """A name that says nothing is placed by "Receita" or "Despesa". D and C may be a loan."""
    for line, side in ((Line.REVENUE, IN), (Line.EXPENSES, OUT)):
        texts = [t for t in column.spellings(side) if _OF_THE_RESULT.search(fold(t))]
        rows = set(inputs.row_numbers(screening.marked(inputs, column.header, texts)))
        for entry in entries:
            if entry.line is Line.UNMAPPED and rows.issuperset(entry.rows):
                entry.line = line
                report.assume(
                    f"Contas de nome desconhecido foram classificadas por “{column.header}”."
                )


def _entries(inputs: Inputs, report: Report) -> dict[str, list[Entry]]:
    """Each month's accounts in reais, in the file's order."""
    if inputs.has("code"):
        # A heading with no value still classifies the accounts under it.
        is_heading = pl.col("code").is_in(_parents(inputs.rows["code"].unique()))
    else:
        is_heading = pl.lit(False)
    inputs.leave_out(pl.col("amount").is_null() & ~is_heading, "A conta não tem valor.")
    factor = pl.lit(1)
    if inputs.params.has("scale"):
        factor = pl.lit(_SCALES[inputs.params.choice("scale")])
    elif inputs.has("scale"):
        inputs.rows = inputs.rows.with_columns(cells.folded(inputs.rows["scale"]))
        inputs.leave_out(
            ~pl.col("scale").is_in(list(_SCALES)), "A escala não é unidade, mil nem milhão."
        )
        factor = pl.col("scale").replace_strict(_SCALES)
    if inputs.count(factor > 1):
        report.assume(
            "Valores em milhares ou milhões foram convertidos: o resultado está em reais."
        )
    groups = (
        inputs.rows.with_columns(
            period=pl.col("date").dt.strftime("%Y-%m") if inputs.has("date") else pl.lit(""),
            code=pl.col("code") if inputs.has("code") else pl.lit(""),
            amount=pl.col("amount") * factor,
        )
        .group_by("period", "code", "account", maintain_order=True)
        .agg(pl.col("amount").sum(), ROW)
    )
    periods: dict[str, list[Entry]] = defaultdict(list)
    for period, code, account, amount, rows in groups.iter_rows():
        periods[period].append(Entry(code, account, amount, rows))
    return dict(sorted(periods.items()))


def _parents(codes: Iterable[str]) -> list[str]:
    return [code[:index] for code in codes for index in range(1, len(code))]


def _give_signs(entries: Sequence[Entry], report: Report) -> None:
    """Makes what reduces the result negative, however the sheet writes it."""
    if _sum(entries, {Line.REVENUE}) < 0 <= _sum(entries, OUTGOINGS):
        report.assume("As receitas vêm com sinal negativo, de crédito: os sinais foram invertidos.")
        for entry in entries:
            entry.amount = -entry.amount
        return
    is_signed = _sum(entries, OUTGOINGS) < 0
    # In a signed sheet only taxes can really be a net gain; elsewhere a sign was left off.
    unsigned = {line for line in OUTGOINGS if _sum(entries, {line}) > 0}
    unsigned -= {Line.INCOME_TAX} if is_signed else set()
    if unsigned:
        labels = ", ".join(accounts.LABELS[line].lower() for line in Line if line in unsigned)
        report.assume(f"Valores positivos foram subtraídos em: {labels}.")
    for entry in entries:
        is_refund = entry.line is Line.DEDUCTIONS and entry.amount < 0
        if entry.line in unsigned and not is_refund:
            entry.amount = -entry.amount


def _sum(entries: Iterable[Entry], lines: set[Line] | frozenset[Line]) -> Decimal:
    return sum((entry.amount for entry in entries if entry.line in lines), Decimal(0))


def _rows(entries: Iterable[Entry], lines: set[Line]) -> list[int]:
    return [row for entry in entries if entry.line in lines for row in entry.rows]


def _tabulate(periods: dict[str, list[Entry]], shown: Sequence[str], report: Report) -> None:
    report.columns(
        period=("Período", Unit.TEXT),
        line=("Linha", Unit.TEXT),
        value=("Valor", Unit.MONEY),
        share=("Da receita líquida", Unit.RATE),
    )
    if len(periods) > 1:
        report.assume(
            f"Os totais somam {len(periods)} períodos, de {min(periods)} a {max(periods)}."
        )
    for period, entries in periods.items():
        revenue = _sum(entries, _NET_REVENUE)
        for label, lines in (STATEMENT[name] for name in shown):
            value = _sum(entries, lines)
            report.line(
                _rows(entries, lines),
                period=period or "Total",
                line=label,
                value=value,
                share=divide(value, revenue),
            )
        for entry in entries:
            if entry.line is Line.UNMAPPED:
                label = f"Sem classificação: {entry.account}"
                report.line(entry.rows, period=period or "Total", line=label, value=entry.amount)


def _conclude(kept: Sequence[Entry], values: dict[str, Decimal], report: Report) -> None:
    named: dict[Line, dict[str, None]] = {line: {} for line in Line}
    stated: dict[str, dict[str, Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    for entry in kept:
        named[entry.line][entry.account] = None
        if entry.line is Line.SUBTOTAL and (figure := accounts.stated_figure(entry.account)):
            stated[figure][entry.account] += entry.amount
    for line, names in named.items():
        if names:
            report.assume(f"{accounts.LABELS[line]}: {shorten('; '.join(names), 400)}.")
    if any(entry.line is Line.SUBTOTAL and len(entry.rows) > 1 for entry in kept):
        report.disclose(soundness.SEVERAL_STATEMENTS)
    if not values["deductions"]:
        report.assume("Não há deduções nas contas: a receita bruta é igual à líquida.")
    for figure, claims in stated.items():
        for account, amount in claims.items():
            ours = values[figure]
            verdict = "e confere" if amount == ours else f"mas as contas somam {money(ours)}"
            report.assume(f"“{account}” informa {money(amount)}, {verdict}.")

    revenue, net = values["net_revenue"], values["net_result"]
    report.say(
        f"A receita líquida foi de {money(revenue)}, o lucro bruto de "
        f"{money(values['gross_profit'])} e o resultado líquido de {money(net)}."
    )
    if revenue > 0:
        report.say(
            f"A margem bruta é de {percent(values['gross_profit'] / revenue)}, e a líquida de "
            f"{percent(net / revenue)}."
        )
    if unmapped := named[Line.UNMAPPED]:
        report.say(
            f"Fora do resultado há {counted(len(unmapped), 'conta', 'contas')} sem classificação, "
            f"no valor de {money(_sum(kept, {Line.UNMAPPED}))}."
        )
