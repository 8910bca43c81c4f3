"""Which line of an income statement an account belongs to, judging by its name."""

import re
from enum import StrEnum

from balcao.core.text.normalising import fold, words
from consultor.rules.analyses import literals
from consultor.rules.analyses.spec import Needs


class Line(StrEnum):
    REVENUE = "revenue"
    DEDUCTIONS = "deductions"
    COST = "cost"
    EXPENSES = "expenses"
    OTHER_INCOME = "other_income"
    FINANCIAL_INCOME = "financial_income"
    FINANCIAL_EXPENSES = "financial_expenses"
    FINANCIAL_RESULT = "financial_result"
    INCOME_TAX = "income_tax"
    DISCONTINUED = "discontinued"
    EXCLUDED = "excluded"
    SUBTOTAL = "subtotal"
    UNMAPPED = "unmapped"


LABELS = {
    Line.REVENUE: "Receita",
    Line.DEDUCTIONS: "Deduções",
    Line.COST: "Custos",
    Line.EXPENSES: "Despesas",
    Line.OTHER_INCOME: "Outras receitas",
    Line.FINANCIAL_INCOME: "Receitas financeiras",
    Line.FINANCIAL_EXPENSES: "Despesas financeiras",
    Line.FINANCIAL_RESULT: "Resultado financeiro",
    Line.INCOME_TAX: "Tributos sobre o lucro",
    Line.DISCONTINUED: "Operações descontinuadas",
    Line.EXCLUDED: "Fora da DRE",
    Line.SUBTOTAL: "Subtotal",
    Line.UNMAPPED: "Sem classificação",
}
OUTGOINGS = frozenset(
    {Line.DEDUCTIONS, Line.COST, Line.EXPENSES, Line.FINANCIAL_EXPENSES, Line.INCOME_TAX}
)

# The first match wins, so the specific comes before the general.
_RULES = tuple(
    (line, re.compile(pattern))
    for line, pattern in (
        (Line.SUBTOTAL, r"por acao|per share|^atribui"),
        (Line.DISCONTINUED, r"descontinuad|discontinued"),
        (
            Line.FINANCIAL_RESULT,
            r"^resultado financeiro|^(receitas (e )?despesas|despesas (e )?receitas) financeiras",
        ),
        (
            Line.OTHER_INCOME,
            r"equivalencia patrimonial|^(resultado|lucro|ganho) n[ao] (venda|alienacao)",
        ),
        (
            Line.SUBTOTAL,
            r"^(sub ?)?tota(l|is)\b|^(resultado|lucro|prejuizo)\b(?!.*distribu)|^margem|^ebit"
            r"|^la(ji|i)"
            r"|^(receitas?|vendas|faturamento)( \w+)? liquid[ao]s?\b"
            r"|^(gross|net|operating) (profit|income|revenue|sales"
            r"|result)\b(?<!gross revenue)(?<!gross sales)",
        ),
        (Line.REVENUE, r"^receitas? d[ae] intermediacao"),
        (Line.COST, r"^despesas? d[ae] intermediacao"),
        (
            Line.FINANCIAL_INCOME,
            r"receitas? financeira|rendimento|juros (recebid|ativo)|receitas? (de|com) juros"
            r"|descontos? obtid|interest income",
        ),
        (
            Line.FINANCIAL_EXPENSES,
            r"(despesas?|encargos|custos?) (financeir|bancari)|\bjuros|\biof\b|tarifas? (bancari"
            r"|de conta)"
            r"|taxas? bancari|\binterest\b|bank (fee|charge)",
        ),
        (
            Line.EXCLUDED,
            r"emprestimo|financiamento|\bloans?\b|\baportes?\b|capital (social|de giro)|integraliza"
            r"|pronampe|\bmutuo|transferencias? entre|\bresgate|^aplicac|dividendo|dividend"
            r"|distribuicao de lucro|lucros? distribu|retiradas? (de |do |dos )?socio|^saldo"
            r"|(compra|aquisicao) de (imobilizado|veiculo|maquina|equipamento)|^(ativo|passivo)\b"
            r"|patrimonio liquido",
        ),
        (
            Line.INCOME_TAX,
            r"imposto de renda|\birpj\b|\bcsll\b|contribuicao social|sobre o lucro|income tax"
            r"|^ir\b",
        ),
        (
            Line.EXPENSES,
            r"(impostos?|tributos?|encargos) (sobre|s|da) (a )?folha|payroll|\bip(tu|va)\b",
        ),
        (
            Line.DEDUCTIONS,
            r"deduc|devoluc|abatimento|cancelad|cancelamento|^descontos?\b|simples|^das\b|\bicms\b"
            r"|\biss(qn)?\b|\bpis\b|cofins|\bipi\b|^(impostos?|tributos?)\b(?! e taxas)|returns"
            r"|sales tax|discounts",
        ),
        (Line.EXPENSES, r"^custos? (fixo|administrativo)|^despesas?\b|^outras despesas"),
        (
            Line.COST,
            r"^custos?\b|\bc[mps][vp]\b|\bcogs\b|^costs? of|materias? primas?|insumo|embalage"
            r"|^compras?\b(?! de material de)|fornecedor|mao de obra|^mercadorias? (para|vendid)",
        ),
        (
            Line.OTHER_INCOME,
            r"^outras receitas|other income|nao operaciona|venda de (ativo|imobilizado|veiculo)",
        ),
        (Line.REVENUE, r"^(receitas?|vendas?|faturamento|revenues?)\b"),
        (
            Line.EXPENSES,
            r"despesa|expense|salari|\bfolha|pro ?labore|alugue|\brent\b|energia|\bluz\b|\bagua\b"
            r"|telefon|internet|marketing|publicidade|propaganda|anuncio|comiss|\bfrete|contab"
            r"|contador"
            r"|manutenc|deprecia|amortiza|\bseguros?\b|\bfgts\b|\binss\b|ferias|encargos|beneficio"
            r"|\bvale\b"
            r"|combustive|limpeza|escritorio|software|sistema|\btaxas?\b|viage|condominio|honorario"
            r"|terceir|pessoal|administrativ|wages|utilities|advertising|insurance",
        ),
        (
            Line.REVENUE,
            r"receita|\bvendas?\b|faturamento|servicos prestados|prestacao de servico|mensalidades"
            r"|revenue|\bsales\b",
        ),
    )
)
_HEADING = re.compile(
    r"(outras )?(receitas?|faturamento|deducoes|custos?|despesas|gastos|impostos"
    r"|resultado financeiro)\b"
    r"|(pessoal|revenues?|expenses|operating expenses)$"
)
_STATED = (
    (
        "net_revenue",
        re.compile(r"(receitas?|vendas|faturamento)( \w+)? liquid|net (revenue|sales)"),
    ),
    ("gross_profit", re.compile(r"(resultado|lucro) bruto|gross profit")),
    (
        "net_result",
        re.compile(
            r"(resultado|lucro|prejuizo)( (ou )?prejuizo)? (liquido|consolidado|do (periodo"
            r"|exercicio))"
            r"(?!.*(continuadas|antes|por acao))|net (income|profit)"
        ),
    ),
)


def plain(name: str) -> str:
    """An account's words, without a leading code or a sign such as "(-)"."""
    return re.sub(r"^(\d+ )+", "", " ".join(words(name)))


def classify(name: str) -> Line:
    text = plain(name)
    return next((line for line, rule in _RULES if rule.search(text)), Line.UNMAPPED)


def is_heading(name: str) -> bool:
    """Whether the name could be that of a group of accounts."""
    return bool(_HEADING.match(plain(name)))


def stated_figure(name: str) -> str | None:
    """The figure that a subtotal of this name states."""
    return next((figure for figure, rule in _STATED if rule.match(plain(name))), None)


def mapping(text: str) -> dict[str, Line]:
    """Reads `Conta=linha; 3.1=linha`, where a line has its English name or its label."""
    lines = {line.value: line for line in Line} | {fold(LABELS[line]): line for line in Line}
    lines |= {"custo": Line.COST, "despesa": Line.EXPENSES, "receita bruta": Line.REVENUE}
    chosen = {}
    for account, name in literals.pairs(text):
        if fold(name) not in lines:
            raise Needs(
                f"Não entendi a linha de “{account}”. Use Conta=linha, com uma destas: "
                f"{', '.join(LABELS.values())}.",
                params=["mapping"],
            )
        chosen[fold(account)] = lines[fold(name)]
    return chosen
