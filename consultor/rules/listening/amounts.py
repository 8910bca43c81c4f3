"""The quantities in a sentence, and which of them is at stake."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from balcao.core.text import spelt_numbers
from balcao.core.text.dates import MONTHS
from balcao.core.text.normalising import fold, words
from balcao.core.text.phrases import phrases
from consultor.rules.items import PERCENT, REAIS, Period, Quantity
from consultor.rules.listening import cues, verbs
from consultor.rules.listening.spans import Span

MONTH = "|".join(map(fold, MONTHS))
LARGEST = 10**12
# "1.800 por mês" is money, and "12 por mês" is a count.
LEAST_SUM = 500
_NEARBY = 60
_SCALES = {"k": 10**3, "mil": 10**3, "mi": 10**6, "mm": 10**6, "milhao": 10**6, "milhoes": 10**6}
_SCALES |= dict.fromkeys(("bi", "bilhao", "bilhoes"), 10**9)
_DIGITS = r"\d{1,3}(?:\.\d{3}){1,3}(?:,\d{1,2})?|\d{1,12}(?:[.,]\d{1,3})?"
_AMOUNT = re.compile(
    r"(?P<about>\b(?:uns|umas|cerca de|quase|mais de|menos de|em torno de|perto de) )?"
    r"(?P<sign>r?\$ ?|\brs ?(?=\d))?"
    rf"(?:(?<![a-z\d/.,:#])(?P<digits>{_DIGITS})(?![\d/:]\d|\d)|(?<=rs)(?P<glued>{_DIGITS})"
    rf"|(?P<spelt>{spelt_numbers.PATTERN}|\bmeio(?= milhao)))"
    r"(?: \([a-z ]{2,60}\))?"
    rf"(?: (?:a|ou) (?:r\$ ?)?(?:{_DIGITS})(?![\d/]))?"
    rf"(?: ?(?P<scale>{'|'.join(_SCALES)})\b"
    rf"(?: e (?P<rest>meio\b|{spelt_numbers.PATTERN}|\d00\b(?: mil\b)?)(?! (?!reais)[a-z]+s\b))?)?"
    r"(?P<half>(?<=mil) e meio\b)?"
    r"(?:(?P<percent> ?%| por ?cento)|(?: de)? (?P<reais>reais|real|contos?|pilas?|paus)\b)?"
)
_UNIT = re.compile(r" ?(?:de (?=[a-z]+s\b))?([a-z]+[23]?)\b")
_MEASURES = frozenset(words("h hs min kg g km m m2 m3 t l ml ton dia hora mes ano semana x"))
_NOT_UNITS = frozenset(
    """mais menos mas pois apos antes depois mensais anuais semanais diarios diarias limpos brutos
    liquidos apenas eles elas deles delas nos atras todos todas so""".split()  # noqa: SIM905
)
_LOST = re.compile(r"[a-z]+(?:ad|id|t)os|pres[oa]s")
_NAMES_A_THING = re.compile(
    rf"\b(?:dia|as|loja|sala|linha|bloco|turno|box|numero|item|etapa|fase|desde|(?:{MONTH}) de) $"
)
_IS_A_DATE = re.compile(rf"[oa]?(?: de)? (?:{MONTH})\b|[oa]\b|h\d| da (?:manha|tarde)")
_PRICED = re.compile(
    r"\b(?:fatur\w+|receita|cust\w+|preco|mensalidade|diaria|ticket|tiquete|aluguel|folha|salario"
    r"|prejuizo|lucro|divida|gast\w+|cobr\w+|pag\w+|multa|despesas?|valor)\b(?: [a-zé]+){0,4}:? $"
)
_PERIODS = {
    Period.YEAR: r"(?:por|ao|no|todo|cada|neste|este|nesse|esse|num|em um|ultimo) ano|/ ?(?:ano|a)"
    r"|anua(?:l|is|lmente)|(?:ultimos|em) (?:12|doze) meses|no exercicio|ano passado|em 20\d\d"
    r"|a\.a",
    Period.QUARTER: r"(?:por|ao|no|todo|cada|ultimo) trimestre|/ ?tri\w*|trimestra\w+",
    Period.MONTH: r"(?:por|ao|no|todo|cada|ultimo|p|esse|este) mes|/ ?(?:mes|m)|todos os meses"
    r"|mensa(?:l|is|lmente)|(?<=mil )mes|(?<=k )mes|mes passado|a\.m",
    Period.WEEK: r"(?:por|na|toda|cada) semana|/ ?sem(?:ana)?|semana(?:l|is|lmente)",
    Period.DAY: r"(?:por|ao|todo|cada|todo santo) dia(?! \d)|/ ?dia|diari(?:os|amente)|por noite",
}
_PERIOD = re.compile(
    "|".join(rf"(?:\b|(?=/))(?P<{name}>{said})\b" for name, said in _PERIODS.items())
)
_LOSS = phrases(
    r"""perd\w+|perco|prejuizo|rombo|diferenca|deix\w+ de|equival\w+|represent\w+|impacto|vermelho
    desperdic\w+|lixo|jog\w+|na mesa|totaliz\w+|som\w+|da|dando|ou seja|negativo|buraco|furo"""
)
_EXCESS = re.compile(
    r"(?:\S+ ){0,3}(?:a mais|a menos|acima|de prejuizo|de perda|perdid|no vermelho|em perda|parad"
    r"|em aberto|vencid|em atraso|que deix|no lixo|negativ)"
)
_EARNED = re.compile(
    rf"\b(?:{cues.BILLS}|faturamento|receita|rende|traz|arrecada)\b"
    r"(?: (?!perd|cai|deix)[a-zé]+){0,4}:? $|\b(?:de um total de|sobre|dos) $"
)
_NOT_EARNED = re.compile(
    r"\b(?:de|sem|nao) fatur\w+ |\b(?:perd|qued|reduz|tir|derrub)\w+ (?:d[eoa]|[ao]) (?:fatur"
    r"|receita)"
)
_SECOND_THOUGHT = re.compile(
    r"\W+(?:nao\W+)?(?:alias|quer dizer|ou melhor|digo|minto|na verdade)\W+(?:sao |é )?"
)
_EACH = re.compile(r" ?(?:cada|por (?!mes|ano|dia|semana|tri|causa|conta|isso|falta)|[oa] \w+$)")


@dataclass(frozen=True)
class Amount:
    quantity: Quantity
    # As it was said, with its "uns", its unit and its period.
    span: Span
    # The number alone, with its sign and scale.
    figure: Span
    before: str
    after: str
    # Where the words that lead to it end.
    lead: int

    @property
    def is_money(self) -> bool:
        return self.quantity.unit == REAIS


@lru_cache(maxsize=64)
def find(span: Span) -> Sequence[Amount]:
    plain = span.plain
    matches = [match for match in _AMOUNT.finditer(plain) if _is_an_amount(match)]
    found = []
    for position, match in enumerate(matches):
        before, after = plain[: match.start()][-_NEARBY:], plain[match.end() :][:_NEARBY]
        unit, end = _unit(match, span, before)
        following = (each.start() for each in matches[position + 1 :] if _is_money(each))
        reach = min(next(following, len(plain)), end + _NEARBY)
        said = _PERIOD.search(plain, end, reach)
        if said and re.search(r"\b(?:acima|abaixo|que|relacao) \w+ $", plain[: said.start()][-14:]):
            said = None
        if said and said.start() <= end + 1:
            end = said.end()
        elif unit != REAIS:
            said = None
        if not said and unit == REAIS:
            earlier = (each.end() for each in reversed(matches[:position]) if _is_money(each))
            said = _PERIOD.search(plain, next(earlier, 0), match.start())
            # "As vendas do ano passado ainda não pagas" only dates the sales.
            if said and plain[: said.start()].endswith("do ") and not _EARNED.search(before):
                said = None
        period = Period(said.lastgroup) if said and said.lastgroup else None
        if period and not unit and _value(match) >= LEAST_SUM and period is not Period.DAY:
            unit = REAIS
        if (value := _value(match)) < LARGEST:
            figure = span.cut(max(match.end("about"), match.start()), match.end())
            quantity = Quantity(value, unit, period)
            found.append(
                Amount(
                    quantity,
                    span.cut(match.start(), end),
                    figure,
                    before,
                    after,
                    span.start + match.start(),
                )
            )
    return found


def asserted(span: Span) -> list[Amount]:
    """Of "200 mil, aliás, 230 mil", the second figure in the place of the first."""
    found: list[Amount] = []
    for amount in find(span):
        between = span.source.plain[found[-1].span.end : amount.span.start] if found else ""
        if _SECOND_THOUGHT.fullmatch(between):
            first = found.pop()
            found.append(replace(amount, before=first.before, lead=first.lead))
        else:
            found.append(amount)
    return found


def main(span: Span) -> Quantity | None:
    """Money before a share, and a share before a count."""
    found = (each.quantity for each in find(span))
    return min(found, key=lambda it: (it.unit != REAIS, it.unit != PERCENT), default=None)


def target(span: Span) -> Quantity | None:
    """Of "de 39% para 33%", the second."""
    aimed = [each for each in find(span) if each.before.endswith((" para ", " a "))]
    return aimed[0].quantity if aimed else main(span)


def has_money(span: Span) -> bool:
    return any(each.quantity.unit == REAIS for each in find(span))


def at_stake(span: Span) -> Quantity | None:
    """What a problem costs. Revenue, and either end of a change or a comparison, is not that."""
    found = asserted(span)
    money = [each for each in found if each.is_money]
    named = [each for each in money if _is_a_loss(each)]
    is_per_piece = any(_EACH.match(each.after) for each in money) and all(
        each.quantity.period is None for each in money
    )
    if (
        not named
        and len(money) > 1
        and (
            any(map(_is_compared, money))
            or (is_per_piece and max(each.quantity.amount for each in money) < LEAST_SUM)
        )
    ):
        money = []
    if costs := named or [each for each in money if not _is_earned(each)]:
        return max(costs, key=_weight).quantity
    # Beside what a part earns and costs, a count only describes it.
    is_a_gap = sum(each.is_money for each in found) > 1 and any(map(_is_earned, found))
    others = [each.quantity for each in found if not each.is_money]
    others = [each for each in others if each.unit == PERCENT or not is_a_gap]
    return min(others, key=lambda it: (it.unit != PERCENT, not it.unit), default=None)


def _is_a_loss(amount: Amount) -> bool:
    near = " ".join(amount.before.split()[-5:])
    is_named = _LOSS.search(near) and not _is_earned(amount) and not _EACH.match(amount.after)
    return bool(is_named or _EXCESS.match(amount.after.lstrip()))


def _is_earned(amount: Amount) -> bool:
    return bool(_EARNED.search(amount.before)) and not _NOT_EARNED.search(amount.before)


def _is_compared(amount: Amount) -> bool:
    return _is_earned(amount) or bool(re.search(r"\d.* (?:para|contra) $", amount.before))


def _weight(amount: Amount) -> tuple[bool, bool, int]:
    return not _EACH.match(amount.after), amount.quantity.period is not None, amount.span.start


def _is_money(match: re.Match[str]) -> bool:
    return bool(match["sign"] or match["reais"] or match["scale"])


def _is_an_amount(match: re.Match[str]) -> bool:
    if _is_money(match) or match["percent"]:
        return True
    before, after = match.string[: match.start()][-20:], match.string[match.end() :][:20]
    is_counted = re.match(r" (?!horas)[a-z]+s\b", after) and before.endswith("as ")
    is_a_year = re.fullmatch(r"(?:19|20)\d\d", match[0]) and re.search(
        r"\b(?:em|de|ate|para) $|^$", before
    )
    is_a_name = (_NAMES_A_THING.search(before) and not is_counted) or _IS_A_DATE.match(after)
    return match["spelt"] not in ("um", "uma") and not is_a_name and not is_a_year


def _unit(match: re.Match[str], span: Span, before: str) -> tuple[str, int]:
    if match["percent"]:
        return PERCENT, match.end()
    if match["sign"] or match["reais"]:
        return REAIS, match.end()
    is_large = bool(match["scale"]) or "mil" in (match["spelt"] or "")
    noun = _UNIT.match(match.string, match.end())
    if noun and noun[1] not in _NOT_UNITS and noun[1] not in verbs.BEFORE_A_NOUN:
        is_plural = noun[1].endswith("s") and not noun[1].endswith("mos")
        is_of = noun[0].startswith(" de") and not (match["scale"] or "").startswith("milh")
        is_adjective = is_large and (_LOST.fullmatch(noun[1]) or noun[1] == "mes")
        is_thing = noun[1] in ("pedidos", "produtos", "atendimentos", "contratos", "convidados")
        if (is_plural or noun[1] in _MEASURES) and not is_of and (is_thing or not is_adjective):
            return span.cut(*noun.span(1)).text.lower()[:30], noun.end()
    has_cents = re.search(r",\d\d$", match["digits"] or "")
    return REAIS if is_large or has_cents or _PRICED.search(before) else "", match.end()


def _value(match: re.Match[str]) -> Decimal:
    scale = _SCALES.get(match["scale"] or "", 1)
    value = _number(match["digits"] or match["glued"] or match["spelt"]) * scale
    value += 500 if match["half"] else 0
    if rest := match["rest"]:
        more = _number(rest.removesuffix(" mil")) * (1000 if rest.endswith(" mil") else 1)
        value += more * (scale if rest == "meio" else scale // 1000 if more < 1000 else 1)
    return value.quantize(Decimal(1)) if value == value.to_integral() else value


def _number(said: str) -> Decimal:
    if said[0].isdigit():
        return Decimal(re.sub(r"\.(?=\d{3}(?!\d))", "", said).replace(",", "."))
    return Decimal("0.5") if said == "meio" else Decimal(spelt_numbers.value(said))
