"""The rest of a request for a method, "por cliente, só de 2025", as its columns and filters.

The reader of questions finds the filters, the period and the groups. A child process does it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TYPE_CHECKING

from balcao.core.tables.values import Kind
from balcao.core.text import prose
from balcao.core.text.normalising import accented, fold, words
from consultor.rules.analyses import catalog, matching, vocabulary
from consultor.rules.analyses.spec import Method, Needs, Request
from consultor.rules.analyses.wording import day
from consultor.rules.queries import periods, reading
from consultor.rules.queries.spec import Filter, Grain, Period

if TYPE_CHECKING:
    from balcao.core.tables.table import Table
    from consultor.rules.queries.reading import Scope

MOST_VALUES = 20
# By method: the role that a group fills. Any other group runs the method once for each value.
_GROUPED_BY = {
    **dict.fromkeys(("funnel", "aarrr", "cac_ltv", "channels"), "channel"),
    **dict.fromkeys(("abc", "driver_tree"), "item"),
    "pareto": "category",
    "aging": "party",
    "absenteeism": "group",
    "load_balance": "resource",
}
_TAKE_ANY_GROUP = frozenset({"pareto", "abc", "absenteeism"})
_LINES = ("account", "stage", "step", "kind", "person")
# The roles whose date a period is about, when the request names none.
_DATED_BY = ("date", "start", "promised", "due", "acquisition", "period")
# These have a line for each such period already.
_OWN_GRAIN = {
    **dict.fromkeys(("dre", "turnover", "funnel", "aarrr"), Grain.MONTH),
    "cash_flow": Grain.DAY,
}
# Words for what the method is about, which choose no rows.
_SUBJECTS = {"aging": "títulos vencidos aberto atraso atrasados"}
# With one of these, words that were not understood would change the result.
_RESTRICTS = re.compile(r"\b(por|so|apenas|somente|sem|exceto|menos|fora|tirando|entre|desde)\b|\d")
_MONEY = r"-? ?(?:r\$ ?)?-?\d[\d.,]*\d?(?: ?(?:mil|k)\b)?"
_STATUS = (
    r"(?:n[ãa]o )?(?:cancel|devolv|estorn|anulad|reembols|pag[oa]|quitad|liquidad|recebid|baixad"
    r"|pendente|previst|agendad|(?:em )?abert|vencid|void|paid|unpaid|returned|refunded|tud|tod)\w*"
)
_FROM_TO = re.compile(r"\b(?:de|entre) ([\w/-]+) (?:para|pra|e) ([\w/-]+)", re.IGNORECASE)
# Parameters as people say them. The value is the group's text, or else the one given.
_SAYINGS = tuple(
    (name, re.compile(pattern, re.IGNORECASE), value)
    for name, pattern, value in (
        (
            "opening_balance",
            rf"(?:com |e )?(?:o |um )?saldo (?:inicial|anterior) "
            rf"(?:de |é |= ?)?({_MONEY})(?: reais)?",
            "",
        ),
        ("use_direction", r"sem separar entradas (?:e|de) sa[íi]das", "não"),
        ("reverse", "sem inverter", "não"),
        ("cut_a", r"(?:com )?(?:o )?corte (?:da classe A )?(?:de|em) (\d+ ?%)(?! e \d)", ""),
        ("business_days", r"(?:s[óo] )?(?:em |com |de |contando )?(?:os )?dias [úu]teis", "sim"),
        ("side", r"(?:s[óo] )?(?:d[aeo]s? )?(?:contas |t[íi]tulos |que tenho )?a pagar", "payable"),
        ("side", r"(?:s[óo] )?(?:d[aeo]s? )?(?:contas |t[íi]tulos )?a receber", "receivable"),
        (
            "keep_status",
            r"(?:incluindo|inclui|inclua|inclusive|contando|mantendo|considerando)(?: tamb[ée]m)?"
            rf"(?: [oa]s)?(?: \w+s)?? “?({_STATUS}(?: e (?:[oa]s )?{_STATUS})*)”?",
            "",
        ),
    )
)


@dataclass
class Narrowed:
    method: Method
    columns: dict[str, str]
    params: dict[str, str]
    given_filters: tuple[str, ...]
    # By what each choice is about: its few words, and its filters.
    chosen: dict[str, list[tuple[str, list[str]]]] = field(default_factory=dict)
    # What was guessed, or left unused.
    remarks: list[str] = field(default_factory=list)

    def choose(self, about: str, said: str, filters: Sequence[str] = ()) -> None:
        self.chosen.setdefault(about, []).append((said, list(filters)))

    @property
    def restated(self) -> str:
        return ", ".join(said for each in self.chosen.values() for said, _ in each)

    @property
    def request(self) -> Request:
        own = (text for each in self.chosen.values() for _, texts in each for text in texts)
        filters = tuple(dict.fromkeys((*self.given_filters, *own)))
        return Request(self.method.name, self.columns, self.params, filters)


def narrow(request: Request, text: str, table: "Table", today: date) -> Narrowed:
    """Raises Needs when words that would change the result are not understood.

    Each line of the text after the first is a follow-up, whose filters replace the earlier ones
    on the same column.
    """
    method = catalog.method(request.method)
    columns = dict(request.columns) or matching.columns_for(method, table)
    narrowed = Narrowed(method, columns, dict(request.params), tuple(request.filters))
    for line in text.splitlines():
        earlier, narrowed.chosen = narrowed.chosen, {}
        _apply(narrowed, line, table, today)
        narrowed.chosen = earlier | narrowed.chosen
    return narrowed


def _apply(narrowed: Narrowed, text: str, table: "Table", today: date) -> None:
    method, rest = narrowed.method, _take_params(narrowed, _take_dates(narrowed, text, table))
    if set(words(rest)) <= {"e", "com", "so"}:
        return
    scope = reading.scope(rest, table, today, _SUBJECTS.get(method.name, ""))
    if scope.question:
        raise Needs(scope.question)
    if scope.unused:
        unused = prose.listing([f"“{each}”" for each in scope.unused])
        if _RESTRICTS.search(fold(rest)):
            raise Needs(
                f"Não sei como aplicar {unused}. Peça de novo com o nome de uma coluna, um valor "
                f"ou um período. As colunas são: {', '.join(table.headers[:MOST_VALUES])}."
            )
        narrowed.remarks.append(f"Não apliquei {unused}, que não achei na planilha.")
    narrowed.remarks += scope.remarks
    _group(narrowed, scope, table)
    _weigh(narrowed, scope)
    _date(narrowed, scope, table)
    for each in scope.filters:
        _filter(narrowed, each, table)


def _take_dates(narrowed: Narrowed, text: str, table: "Table") -> str:
    """The columns in "desde Abertura até Entrega"."""
    dated = [
        header for header in table.headers if table.kind(header) is Kind.DATE and words(header)
    ]
    for role in narrowed.method.roles:
        word = vocabulary.DATE_WORDS.get(role.name)
        for header in sorted(dated, key=len, reverse=True) if word else ():
            lead = r"at[ée]" if word == "até" else r"desde|a partir d[aeo]|d[aeo](?=.* at[ée] )"
            name = r"[\W_]+".join(map(accented, words(header)))
            pattern = rf"\b(?:{lead}) (?:[ao] )?(?:coluna |data d[aeo] )?\W?{name}\b[”\")]?"
            if found := re.search(pattern, text, re.IGNORECASE):
                narrowed.columns[role.name] = header
                narrowed.choose(role.name, f"{word} {header}")
                text = text.replace(found[0], " ")
                break
    return text


def _take_params(narrowed: Narrowed, text: str) -> str:
    labels = {param.name: param.label for param in narrowed.method.params}
    if "before" in labels and (found := _FROM_TO.search(text)):
        narrowed.params |= {"before": found[1], "after": found[2]}
        narrowed.choose("before", found[0])
        text = text.replace(found[0], " ")
    for name, pattern, given in _SAYINGS:
        if name in labels and (found := pattern.search(text)):
            value = given or re.sub(r" e (?:[oa]s )?", "; ", found[1]).rstrip(".,")
            # Each status that is kept adds to those kept before.
            about = value if name == "keep_status" else name
            if about != name and name in narrowed.params:
                value = f"{narrowed.params[name]}; {value}"
            narrowed.params[name] = value
            if name != "side":
                narrowed.choose(about, found[0].strip())
            text = f"{text[: found.start()]} {text[found.end() :]}"
    return " ".join(text.split()).strip(" ,;")


def _group(narrowed: Narrowed, scope: "Scope", table: "Table") -> None:
    method, groups = narrowed.method, list(dict.fromkeys(scope.split_by))
    if scope.groups and (role := _GROUPED_BY.get(method.name)):
        # "Por loja" does not make the stores the items of a bridge, nor the debtors of an aging.
        fitting = matching.candidates(method.role(role), table, set())
        named = (groups if method.name == "pareto" else []) or [*groups, *scope.groups]
        takes_any = method.name in _TAKE_ANY_GROUP or (
            method.ranks and role not in narrowed.columns
        )
        if header := next(
            (each for each in named if each in fitting), named[0] if takes_any else ""
        ):
            narrowed.columns[role] = header
            narrowed.choose(role, f"{'por' if header in groups else 'de'} {header}")
    # The method already has a line for each of these.
    groups = [
        h for h in groups if h not in map(narrowed.columns.get, (*_GROUPED_BY.values(), *_LINES))
    ]
    said = f"por {groups[0]}" if groups else ""
    if (grain := scope.grain) and grain is not _OWN_GRAIN.get(method.name):
        if grain in periods.CYCLES or method.name == "turnover":
            raise Needs(f"Não sei separar esta análise por {periods.NOUNS[grain][0]}.")
        groups.append(_date_column(narrowed, scope, table))
        narrowed.params["grain"] = grain.value
        said = f"por {periods.NOUNS[grain][0]}"
    if len(groups) > 1:
        raise Needs(f"Separo por uma coluna de cada vez. Peça por {' ou por '.join(groups)}.")
    if groups:
        narrowed.params["by"] = groups[0]
        narrowed.choose("by", said)


def _weigh(narrowed: Narrowed, scope: "Scope") -> None:
    """A column of numbers, as in "por quantidade", is what a ranking adds up."""
    role, named = narrowed.method.ranks, list(dict.fromkeys(scope.measures))
    if role not in {"", "quantity"} and len(named) == 1:
        narrowed.columns[role] = named[0]
        narrowed.choose(role, f"em {named[0]}")
    elif unused := [header for header in named if header not in narrowed.columns.values()]:
        narrowed.remarks.append(f"Esta análise não usa {prose.listing(unused)}.")


def _date_column(narrowed: Narrowed, scope: "Scope", table: "Table") -> str:
    dated = [header for header in table.headers if table.kind(header) is Kind.DATE]
    own = (narrowed.columns.get(role, "") for role in _DATED_BY)
    if header := next((each for each in (scope.date, *own, *dated[:1]) if each in dated), None):
        return header
    raise Needs("A planilha não tem coluna de data para esse período.")


def _date(narrowed: Narrowed, scope: "Scope", table: "Table") -> None:
    period, takes = scope.period, {param.name for param in narrowed.method.params}
    if period is None:
        return
    if scope.versus:
        _compare(narrowed, scope, table, scope.versus, period)
        return
    edges = {}
    if "start" in takes:
        # Who was hired before the period still counts in its headcount.
        edges = {"start": period.start, "end": period.end}
    elif narrowed.method.name == "aging" and period.start in {None, period.end}:
        edges = {"as_of": period.end}
    if edges:
        narrowed.params |= {name: day(edge) for name, edge in edges.items() if edge}
        narrowed.choose("period", periods.name(period))
        # No column's dates were filtered.
        narrowed.remarks = [each for each in narrowed.remarks if f"“{scope.date}”" not in each]
    else:
        filters = _between(_date_column(narrowed, scope, table), period)
        narrowed.choose("period", periods.name(period), filters)


def _compare(narrowed: Narrowed, scope: "Scope", table: "Table", *sides: Period) -> None:
    """Two whole periods of one length are two lines of a breakdown."""
    before, after = sorted(sides, key=lambda side: side.start or date.min)
    grain = next((g for g in periods.MONTHS_IN if all(_is_whole(g, side) for side in sides)), None)
    is_next = before.end and before.end + timedelta(days=1) == after.start
    header = _date_column(narrowed, scope, table)
    if (
        grain is None
        or "by" in narrowed.params
        or narrowed.method.name in {"turnover", "driver_tree"}
    ):
        raise Needs("Não sei comparar esses períodos nesta análise. Peça um de cada vez.")
    narrowed.params |= {"by": header, "grain": grain.value}
    filters = _between(header, Period(start=before.start, end=after.end))
    joint = "e" if is_next else "a"
    narrowed.choose("period", f"{periods.name(before)} {joint} {periods.name(after)}", filters)


def _is_whole(grain: Grain, period: Period) -> bool:
    if period.start is None:
        return False
    return periods.days(grain, periods.number(grain, period.start)) == (period.start, period.end)


def _between(header: str, period: Period) -> list[str]:
    for grain, form in ((Grain.YEAR, "%Y"), (Grain.MONTH, "%m/%Y")):
        if period.start and _is_whole(grain, period):
            return [f"{header}={period.start:{form}}"]
    edges = ((">=", period.start), ("<=", period.end))
    return [f"{header}{sign}{day(edge)}" for sign, edge in edges if edge]


def _filter(narrowed: Narrowed, chosen: Filter, table: "Table") -> None:
    column, sign, values = chosen.column, chosen.operator, [chosen.value]
    if sign == "contains":
        held = table.categories(column).drop_nulls().unique(maintain_order=True)
        sign, values = "=", [each for each in held if fold(chosen.value) in fold(each)]
        if not 0 < len(values) <= MOST_VALUES:
            raise Needs(
                f"Diga qual valor de “{column}” você quer: “{chosen.value}” está em {len(values)}."
            )
    filters = [f"{column}{sign}{value}" for value in values]
    said = {"=": "", "contains": "com ", "!=": "exceto "}.get(chosen.operator, f"{sign} ")
    narrowed.choose(f"[{column}]", f"{column} {said}{chosen.value or 'em branco'}", filters)
