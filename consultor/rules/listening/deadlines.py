"""By when something is to be done, and the day of the meeting that it is counted from."""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache

from balcao.core.text import dates, spelt_numbers
from consultor.rules.listening import verbs
from consultor.rules.listening.amounts import MONTH
from consultor.rules.listening.spans import Span

_MONTHS = MONTH.split("|")
_ANY_MONTH = rf"(?:{MONTH}|{'|'.join(month[:3] for month in _MONTHS)})\b"
_COUNT = rf"(?:\d{{1,3}}|{spelt_numbers.PATTERN})"
_DAY = rf"(?:\d{{1,2}}o?|primeiro|{spelt_numbers.PATTERN})"
_CALENDAR = (
    r"\d{4}-\d\d-\d\d|\d{1,2}/\d{1,2}(?:/\d{2,4})?(?![\d/])|\d{1,2}[.-]\d{1,2}[.-]\d{2,4}\b"
    rf"|{_DAY}(?: de | ?|[/-]){_ANY_MONTH}(?:(?: de |/)20\d\d)?"
)
_WEEKDAY = (
    r"(?:(?:segunda|terca|quarta|quinta|sexta)(?:[- ]feira)?|sabado|domingo|[2-6]a[- ]?(?:feira|f)"
    r"|(?<=ate )(?:seg|ter|qua|qui|sex|sab|[2-6]a)|(?:seg|qua|qui|sex|sab)$)\b"
    r"(?! (?:via|vez|loja|etapa|fase|unidade|parcela|quinzena|opcao|maquina|turma|chamada)\b)"
    r"(?: que vem| da (?:semana que vem|proxima semana))?"
)
_THIS_MONTH = r" (?:do (?:mes )?corrente(?: mes)?|d?es[st]e mes)\b(?! ano)"
# Words that belong to a date, and would be left over in its task.
_TAIL = (
    rf"(?:{_THIS_MONTH}|,? (?:do (?:corrente ano|ano corrente|ano em curso)|des[st]e ano|corrente"
    r"|des[st]a semana|vindour[oa]|proxim[oa](?=$|[,.;])|agora(?=$|[,.;])|sem falta(?! d)"
    r"|impreterivelmente|no maximo(?! \d)|no mais tardar|de manha|pela manha|a (?:tarde|noite)"
    r"|(?:as|ate as) \d\d?(?:h\d*|:\d\d| horas)|em diante)\b)*"
)
_WHEN = re.compile(
    r"(?:\b(?P<lead>(?:com )?prazo(?: final| maximo)?(?: (?:de|ate|é|em|para))?:?"
    r"|(?:(?:impreterivelmente|no maximo|no mais tardar),? )?ate(?: no maximo)?"
    r"|a partir d[eao]|comeca(?:ndo)?(?: em| n[ao])?|antes d[eao]|para|pro|ainda|ja|n[ao]|em"
    r"|dentro de"
    r"|daqui(?: a)?|data:?) )?(?:\b[oa] )?(?:\b(?:proxim[oa]|n?es[st][ae]) )?"
    rf"\b(?P<when>(?:{_WEEKDAY},? \(?)?(?:(?:dia )?(?:{_CALENDAR})"
    rf"|{_DAY}(?={_THIS_MONTH})|dia {_DAY}\b(?: do (?:mes que vem|proximo mes))?)\)?|{_WEEKDAY}"
    r"|depois de amanha|amanha|hoje|(?:semana|mes) que vem|(?<=proxima )semana|(?<=proximo )mes\b"
    r"|(?:(?<=esta )|(?<=essa ))semana|(?:(?<=este )|(?<=esse ))mes\b"
    rf"|(?:fim|final) d(?:[eao]|es[st][ae]) (?:corrente )?"
    rf"(?:semana|mes(?: que vem)?|ano|proximo mes|corrente|{MONTH})\b"
    rf"|(?P<count>{_COUNT}) (?P<unit>dias?(?: uteis)?|semanas?|mes(?:es)?)\b"
    rf"|(?P<month>{MONTH})\b(?: de 20\d\d)?){_TAIL}"
)
_RECURS = re.compile(
    r"\b(?:tod[oa]s?(?: [oa]s)?|cada|de|desde|aos|as|ultim[oa]|(?:segunda|terca|quarta|quinta|sexta"
    r"|sabado) [ae]) $"
)
_BINDING = (
    "ate",
    "prazo",
    "com prazo",
    "a partir",
    "comeca",
    "antes",
    "data",
    "daqui",
    "dentro",
)
_HELD_ON = re.compile(
    rf"\b(?:aos?|no dia) (?P<day>{_DAY})(?: \([a-z ]+\))?(?: dias?)? do mes de (?P<month>{MONTH})"
    rf"(?: (?:de|do ano de) (?P<year>20\d\d))?|(?P<date>\b(?:{_CALENDAR}))"
)


@dataclass(frozen=True)
class Deadline:
    # With the words that lead to it.
    span: Span
    day: date | None
    # "Até sexta" and "15/01" can only be deadlines, unlike "na sexta" and "hoje".
    is_firm: bool


@lru_cache(maxsize=64)
def find(span: Span, today: date) -> Deadline | None:
    found = []
    for match in _WHEN.finditer(span.plain):
        lead, before = match["lead"] or "", span.plain[: match.start()]
        # "Até hoje" tells how long something has lasted.
        binds = (lead.startswith(_BINDING) or lead.endswith(" ate")) and match[0] != "ate hoje"
        binds = binds or match[0].endswith(" em diante")
        is_a_range = re.search(r"(?:segunda|terca|quarta|quinta|sexta) $", before[-20:])
        if (is_a_range or _RECURS.search(before[-20:])) and not binds:
            continue
        is_a_cell = before.rstrip().endswith(("-", "–", "—", "|", "(", "\t", ","))
        if match["count"] and not (binds or lead == "em" or is_a_cell):
            continue
        if match["month"] and not lead and not is_a_cell:
            continue
        is_dated = re.search(r"\d/\d|amanha|que vem|proxim|^(?:para|pro|ainda) (?!hoje)", match[0])
        where = span.cut(*match.span())
        if lead.startswith("prazo") and ":" not in lead and _is_an_object(before[-40:]):
            if match["count"] and lead in ("prazo de", "prazo para"):
                continue
            where = where.cut(len("prazo"))
        found.append(Deadline(where, _day(match, today), binds or bool(is_dated)))
    return max(found, key=lambda it: (it.is_firm, it.span.start), default=None)


def _is_an_object(before: str) -> bool:
    """Whether the "prazo" that follows is the task's own, as in "renegociar o prazo"."""
    *_, last = "", *before.split()
    verb = re.search(r"(\w+) (?:(?:o|um|seu|mais|novo|melhor) )+$", before)
    is_named = verb and verbs.read(verb[1])
    return bool(is_named) or last in ("a", "do", "de", "pelo") or verbs.is_listed(last)


def meeting(heading: Span, today: date) -> date | None:
    """The date in the heading of minutes. With no year, it is the nearest such day."""
    match = _HELD_ON.search(heading.plain)
    if match is None:
        return None
    said = match["date"] or f"{match['day']} de {match['month']} de {match['year'] or ''}"
    return _read(said, today - timedelta(days=330))


def _day(match: re.Match[str], today: date) -> date | None:
    said, when = match[0], match["when"]
    starts = (match["lead"] or "").startswith(("a partir", "comeca"))
    if match["count"] and match["unit"].startswith("mes"):
        end = _month_end(today, int(_in_digits(match["count"])))
        return end.replace(day=min(today.day, end.day))
    if re.match(r"fi(?:m|nal) |semana|mes\b", when) or match["month"]:
        is_next = bool(re.search(r"que vem|proxim", said))
        if "semana" in when:
            friday = today + timedelta(days=4 - today.weekday() + 7 * is_next)
            return friday - timedelta(days=4) if starts and is_next else max(friday, today)
        if when.endswith(" ano"):
            return date(today.year, 12, 31)
        named = next((n for n, name in enumerate(_MONTHS, 1) if name in when), None)
        ahead = (named - today.month) % 12 if named else is_next
        if named and (year := re.search(r"20\d\d", when)):
            ahead = (int(year[0]) - today.year) * 12 + named - today.month
        end = _month_end(today, ahead)
        return end.replace(day=1) if starts else end
    if exact := re.search(rf"(?:dia )?(?:{_CALENDAR})", when):
        # A day that has just passed is late, and not a year away.
        return _read(exact[0], today - timedelta(days=45))
    if match["count"]:
        return _read(f"em {when}", today)
    if re.fullmatch(_DAY, when):
        return _read(f"dia {when}", today)
    names = ("segunda", "terca", "quarta", "quinta", "sexta")
    spelt = re.sub(r"\b([2-6])a[- ]?(?:feira|f)?", lambda it: names[int(it[1]) - 2], when)
    return _read(re.sub(r"^ter$", "terca", spelt), today)


def _month_end(today: date, ahead: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + ahead, 12)
    return date(year, month + 1, calendar.monthrange(year, month + 1)[1])


def _in_digits(text: str) -> str:
    text = re.sub(r"(?<=\d)o\b", "", text.replace("primeiro", "1"))
    return re.sub(spelt_numbers.PATTERN, lambda it: str(spelt_numbers.value(it[0])), text)


def _read(text: str, today: date) -> date | None:
    when = dates.read(_in_digits(text), datetime.combine(today, time(), UTC))
    return when.date if when and when.date and 2000 <= when.date.year < 2100 else None
