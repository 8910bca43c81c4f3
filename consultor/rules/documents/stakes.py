"""The money at stake in a problem or a result, and how it was arrived at."""

import re
from dataclasses import dataclass
from decimal import Decimal

from balcao.core.text import figures
from balcao.core.text.normalising import fold
from consultor.rules.analyses import wording
from consultor.rules.brief import Item, Source
from consultor.rules.items import PERCENT, REAIS, Period, Quantity

MONTHS = 12
# Each period's name, how many of it make a month, and that sum as it is shown.
_PERIODS = {
    Period.DAY: ("dia", Decimal(30), "× 30 dias"),
    Period.WEEK: ("semana", Decimal(52) / MONTHS, "× 52 ÷ 12"),
    Period.MONTH: ("mês", Decimal(1), ""),
    Period.QUARTER: ("trimestre", Decimal(1) / 3, "÷ 3"),
    Period.YEAR: ("ano", Decimal(1) / MONTHS, "÷ 12"),
}
# By method: the figure that is money at stake, and the sign that it then has.
_RESULTS = {
    "aging": ("Total vencido", 1),
    "dre": ("Resultado líquido", -1),
    "cash_flow": ("Menor saldo", -1),
    "driver_tree": ("Variação", -1),
    "break_even": ("Resultado no volume atual", -1),
}
_SUM = r"(?:r\$ ?)?\d[\d.,]*(?: ?(?:mil|k|milhao|milhoes)\b)?"
_NEAR = r"\b[^\d,;.]{0,20}?"
# Two amounts whose difference is what is at stake, with the names of the two.
_GAPS = {
    ("Receita", "Custo"): (
        re.compile(rf"\b(?:fatura|rende|traz|arrecada)(?:m|em)?{_NEAR}({_SUM})"),
        re.compile(rf"\b(?:custa|gasta|consome)m?{_NEAR}({_SUM})"),
    ),
    ("Antes", "Agora"): (
        re.compile(rf"\bde ({_SUM})(?: reais)? (?:para|pra) {_SUM}"),
        re.compile(rf"\bde {_SUM}(?: reais)? (?:para|pra) ({_SUM})"),
    ),
}
_PERIOD_WORDS = {
    Period.DAY: re.compile(r"\b(?:dia|diari[oa]s?)\b"),
    Period.WEEK: re.compile(r"\bsemana"),
    Period.MONTH: re.compile(r"\b(?:mes|meses|mensa[li]\w*)\b"),
    Period.QUARTER: re.compile(r"\btrimestr"),
    Period.YEAR: re.compile(r"\b(?:ano|anua[li]\w*)\b"),
}
_RECURS = re.compile(r"\b(?:por|ao|tod[oa]) (?:dia|semana|mes|ano)\b|/ ?mes|mensa[li]|anua[li]")
_OF_REVENUE = re.compile(r"(?:%|por cento) d[oa] (?:nosso |nossa )?(?:faturamento|receita)\b")
# Money that comes in, or what one unit costs, is not what is being lost.
_EACH = re.compile(
    rf"{_SUM}(?: reais)? (?:cada|(?:[oa]|por) (?:quilo|kg|litro|metro|unidade|hora|peca|saca))\b"
    r"(?! mes)"
)
# With no "R$", a sum is money when it is of one of these and counts nothing else.
_IS_MONEY = re.compile(
    r"r\$|reais|\b(?:conta|custo|gasto|despesa|folha|aluguel|faturamento|receita|lucro)s?\b"
    r".*\d ?mil(?:\W*$|[,;/]| (?:por|ao|n[oa]|em|mensais|desde|depois|porque)\b)"
    rf"|\b(?:fatura|rende|arrecada)m?{_NEAR}{_SUM},? (?:e|mas|so que|por|ao) .*\bcustam? "
)
_NOT_LOST = re.compile(
    rf"\b(?:fatura|faturam|faturamos|rende|rendem|ticket){_NEAR}{_SUM}|{_EACH.pattern}"
)


@dataclass(frozen=True)
class Stake:
    """With `is_monthly`, the amount is a month's. Otherwise nothing says that it recurs."""

    amount: Decimal
    is_monthly: bool = False
    # The sum that gave it, when it was not said as such.
    working: str = ""
    # The two amounts that it is the difference of, by name.
    sides: tuple[tuple[str, Decimal], ...] = ()
    # Which of a result's figures it is.
    figure: int | None = None

    @property
    def in_a_year(self) -> Decimal:
        """What ranks a recurring amount against one that happens once."""
        return self.amount * MONTHS if self.is_monthly else self.amount

    def __str__(self) -> str:
        return money(self.amount) + (" por mês" if self.is_monthly else "")


def money(amount: Decimal) -> str:
    return wording.money(amount).removesuffix(",00")


def monthly(quantity: Quantity | None) -> Decimal | None:
    if quantity is None or quantity.unit != REAIS or quantity.period is None:
        return None
    return wording.rounded(abs(quantity.amount) * _PERIODS[quantity.period][1], 2)


def counted(quantity: Quantity) -> str:
    """Any quantity, as it was said."""
    number = wording.number(quantity.amount)
    by_unit = {REAIS: money(quantity.amount), PERCENT: f"{number}%"}
    said = by_unit.get(quantity.unit, f"{number} {quantity.unit}".strip())
    return f"{said} por {_PERIODS[quantity.period][0]}" if quantity.period else said


def with_period(fact: Item) -> str:
    """Its value, and the period that its sentence gave and the value alone does not."""
    period = fact.quantity.period if fact.quantity else None
    if period is None or _periods(fold(fact.text)):
        return fact.text
    return f"{fact.text} por {_PERIODS[period][0]}"


def of(item: Item, revenue: Quantity | None) -> Stake | None:
    if item.source is Source.COMPUTED:
        return _computed(item)
    quantity, text = item.quantity, fold(item.text)
    if sides := _sides(text, quantity):
        said = _periods(text)[0] if _RECURS.search(text) and _periods(text) else None
        period = (quantity.period if quantity else None) or said
        low, high = sorted(amount for _, amount in sides)
        working = f"{money(high)} − {counted(Quantity(low, REAIS, period))}"
        return _stake(Quantity(high - low, REAIS, period), working, sides)
    if quantity is None or not quantity.amount:
        return None
    if quantity.unit == PERCENT and revenue and not item.subject and _OF_REVENUE.search(text):
        share = Quantity(abs(quantity.amount) * revenue.amount / 100, REAIS, revenue.period)
        return _stake(share, f"{wording.number(quantity.amount)}% de {counted(revenue)}")
    if quantity.unit != REAIS:
        return None
    if any(quantity.amount in figures.amounts(each[0]) for each in _NOT_LOST.finditer(text)):
        return None
    return _stake(quantity)


def _stake(
    quantity: Quantity, origin: str = "", sides: tuple[tuple[str, Decimal], ...] = ()
) -> Stake:
    conversion = _PERIODS[quantity.period][2] if quantity.period else ""
    if conversion:
        origin = f"{origin}, {conversion}" if origin else f"{counted(quantity)} {conversion}"
    amount = monthly(quantity) or abs(quantity.amount)
    # Cents that come only from a conversion would claim a precision that nobody gave.
    amount = wording.rounded(amount, 0) if conversion and amount > 100 else amount
    return Stake(amount, quantity.period is not None, origin, sides)


def _periods(text: str) -> list[Period]:
    return [period for period, named in _PERIOD_WORDS.items() if named.search(text)]


def _sides(text: str, quantity: Quantity | None) -> tuple[tuple[str, Decimal], ...]:
    """Only when both are money of one period, and the item's own amount is not a third."""
    is_money = quantity.unit == REAIS if quantity else _IS_MONEY.search(text)
    if not is_money or len(_periods(text)) > 1 or _EACH.search(text):
        return ()
    for names, patterns in _GAPS.items():
        said = [figures.amounts(found[1]) for each in patterns if (found := each.search(text))]
        if len(said) < 2 or not all(said):
            continue
        first, second = map(max, said)
        # In "de 80 para 60 mil" the first amount borrows its scale from the second.
        first *= 1000 if first * 100 < second else 1
        is_gap = first < second if names[0] == "Receita" else first != second
        if is_gap and (
            not quantity or abs(quantity.amount) in (first, second, abs(first - second))
        ):
            return tuple(zip(names, (first, second), strict=True))
    return ()


def _computed(item: Item) -> Stake | None:
    wanted, sign = _RESULTS.get(item.method, ("", 0))
    for index, (label, value) in enumerate(item.figures):
        if label == wanted and REAIS in value:
            amount = Decimal(re.sub(r"[^\d,-]", "", value).replace(",", ".")) * sign
            return Stake(amount, figure=index) if amount > 0 else None
    return None
