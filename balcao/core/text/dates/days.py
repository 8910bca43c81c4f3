"""Finding the day in normalised text."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from balcao.core.text.dates.spelling import MONTHS
from balcao.core.text.dates.wording import LINKING_WORD
from balcao.core.text.normalising import fold

_MONTH_KEYS = [fold(month)[:3] for month in MONTHS]
_MONTH = "|".join([*map(fold, MONTHS), "fevereio", "febereiro", *_MONTH_KEYS])
_WEEKDAY_KEYS = ("seg", "ter", "qua", "qui", "sex", "sab", "dom")
_DAYS_FROM_TODAY = {"anteontem": -2, "ontem": -1, "hoje": 0, "amanha": 1}

_WEEKDAY = re.compile(
    r"\b(segunda|terca|quarta|quinta|sexta|sabado|domingo|seg|ter|qua|qui|sex|sab|dom)"
    r"(?P<feira> feira)?(?![a-z])"
)
# "segunda" to "sexta" are also ordinals.
_COUNTED = re.compile(
    r" (?:via(?! (?:zoom|meet|teams|google|skype|video|whats|zap|telefone|chamada|link))|vez|opcao"
    r"|parcela|tentativa|etapa|fase|parte|mao|loja|filial|unidade|empresa|maquina|nota|pergunta"
    r"|duvida|chamada|quinzena|semana(?! que vem))\b"
)
_DETERMINER = re.compile(r"\b(?:a|1|minha|nossa|sua|pela) $")
_OTHER_WORD = re.compile(rf" (?!{LINKING_WORD})[a-z]")
# "ter" is also the verb, so it needs a date or a time after it, and no verb before it.
_BEFORE_TUESDAY = re.compile(
    r"(?:^|[^a-z ] ?|[0-9]h |\b(?:na|n?es[st]a|proxima|ser|ou|tal|entao|melhor|prefiro|marcar?"
    r"|agendar?|demo|(?<!\bda )(?<!daria )para) )$"
)
_AFTER_TUESDAY = re.compile(
    r"\W*$|[.,]? ?(?:(?:as|dia|das|entre) [0-9]|que vem|[0-9]{1,2}(?:[h:/]| ?h|$)"
    r"|(?:de|a|pela) (?:manha|tarde|noite)|(?:antes|depois|a partir) das)"
)
_TODAY = re.compile(
    r"\b(?:[nd]?es[st]a|n?es[st]e (?:fim|final) d[ae]|agora (?:a|de|pela)) "
    r"(?=(?:manha|tarde|tardinha|noite)\b)|\blogo mais\b"
)
_NEXT_WEEK = re.compile(r"\bsemana que vem\b|\b(?:proxima|outra) semana\b|\bsemana seguinte\b")
_THIS_WEEK = re.compile(r"\b[nd]?es[st][ae] (?:semana|seg|ter|qua|qui|sex|sab|dom)")
_LAST_WEEK = re.compile(
    r"\b(?:semana|segunda|terca|quarta|quinta|sexta|sabado|domingo|feira) passad"
)
_NEXT_MONTH = re.compile(r"\bmes que vem\b|\bproxima mes\b")
_THIS_MONTH = re.compile(r"\b[nd]?es[st]e mes\b")
_NOT_A_TIME = r"(?![0-9]|:[0-9]| ?h(?:s|rs?|oras?)?(?![a-z]))"


def find(text: str, today: date) -> tuple[date | None, str]:
    """The day that a text names, and the text without it, so that no digit is read twice."""
    # Beside another weekday, "ter" is the verb.
    named = sorted(filter(_is_a_weekday, _WEEKDAY.finditer(text)), key=lambda it: it[1] == "ter")
    weekday = named[0] if named else None
    for pattern, reader in _FORMS:
        if match := pattern.search(text):
            try:
                day = reader(match, today)
            except (ValueError, OverflowError):
                day = None
            if day and weekday and not _falls_on(day, weekday):
                day = _reconcile(day, weekday, match, today)
            return day, pattern.sub(" @ ", text)
    if weekday:
        day = _named_weekday(weekday, today)
        # In "segunda 21" the number is that Monday's date, not nine at night.
        rest = re.sub(
            rf"@[ ,]{{1,5}}0?{day.day}(?=$|[ ,]+as |,)", "@", _WEEKDAY.sub(" @ ", text).strip()
        )
        return day, rest
    return (today, _TODAY.sub(" @ ", text)) if _TODAY.search(text) else (None, text)


def _is_a_weekday(match: re.Match[str]) -> bool:
    text, name, (start, end) = match.string, match[1], match.span()
    before = text[max(0, start - 20) : start]
    if match["feira"] or name in {"sabado", "domingo"}:
        return True
    if name == "ter":
        return bool(_BEFORE_TUESDAY.search(before) and _AFTER_TUESDAY.match(text, end))
    is_doubtful = name in _WEEKDAY_KEYS or _DETERMINER.search(before)
    return not (_OTHER_WORD if is_doubtful else _COUNTED).match(text, end)


def _falls_on(day: date, weekday: re.Match[str]) -> bool:
    return _WEEKDAY_KEYS[day.weekday()] == weekday[1][:3]


def _reconcile(day: date, weekday: re.Match[str], match: re.Match[str], today: date) -> date | None:
    """Settle a weekday and a date that disagree: a choice of two, or a slip to ask about."""
    first, second = sorted((weekday, match), key=re.Match.start)
    if " ou " in match.string[first.end() : second.start()]:
        return day if first is match else _named_weekday(weekday, today)
    if "semana" in match[0]:
        return day + timedelta(days=_WEEKDAY_KEYS.index(weekday[1][:3]) - day.weekday())
    return None


def _named_weekday(match: re.Match[str], today: date) -> date:
    ahead = _WEEKDAY_KEYS.index(match[1][:3]) - today.weekday()
    if _NEXT_WEEK.search(match.string):
        return today + timedelta(days=ahead + 7)
    if _LAST_WEEK.search(match.string):
        return today - timedelta(days=-ahead % 7 or 7)
    if ahead == 0 and _THIS_WEEK.search(match.string):
        return today
    return today + timedelta(days=ahead % 7 or 7)


def _calendar_date(match: re.Match[str], today: date) -> date:
    day, name, year = int(match["day"]), match["month"], match["year"]
    month = int(name) if name.isdigit() else _MONTH_KEYS.index(name[:3].replace("feb", "fev")) + 1
    if year:
        return date(int(year) + (2000 if len(year) == 2 else 0), month, day)
    return date(today.year + ((month, day) < (today.month, today.day)), month, day)


def _day_of_month(match: re.Match[str], today: date) -> date:
    day = int(match["day"])
    has_passed = day < today.day and not _THIS_MONTH.search(match.string)
    ahead = has_passed or bool(_NEXT_MONTH.search(match.string))
    year, month = divmod(today.year * 12 + today.month - 1 + ahead, 12)
    return date(year, month + 1, day)


def _counted(match: re.Match[str], today: date) -> date:
    count = int(match["count"])
    if match["unit"].startswith("semana"):
        return today + timedelta(weeks=count)
    if not match["working"]:
        return today + timedelta(days=count)
    day = today
    for _ in range(count):
        day += timedelta(days={4: 3, 5: 2}.get(day.weekday(), 1))
    return day


def _relative(match: re.Match[str], today: date) -> date:
    return today + timedelta(days=_DAYS_FROM_TODAY[match["word"]] + bool(match["after"]))


_Reader = Callable[[re.Match[str], date], date]
# The most exact form comes first.
_PATTERNS: tuple[tuple[str, _Reader], ...] = (
    (r"\b(?P<year>[0-9]{4})-(?P<month>[0-9]{2})-(?P<day>[0-9]{2})(?:t|\b)", _calendar_date),
    (
        r"(?<![0-9/])(?P<day>[0-9]{1,2})/(?P<month>[0-9]{1,2})(?![0-9])"
        rf"(?:(?:/| de (?=20[0-9]{{2}}))(?P<year>[0-9]{{4}}|[0-9]{{2}}){_NOT_A_TIME})?",
        _calendar_date,
    ),
    (
        r"(?<![0-9.-])(?P<day>[0-9]{1,2})(?P<mark>[.-])(?P<month>[0-9]{1,2})(?P=mark)"
        r"(?P<year>[0-9]{4}|[0-9]{2})\b",
        _calendar_date,
    ),
    # Without a year or "dia", "10.05" is a time unless a time follows it.
    (
        r"(?:\bdia |(?<![0-9.:-])(?<!as )(?=[0-9]{1,2}[.-][0-9]{2},? (?:as [0-9]|[0-9]{1,2}[h:])))"
        rf"(?P<day>[0-9]{{1,2}})[.-](?P<month>[0-9]{{1,2}}){_NOT_A_TIME}(?P<year>)",
        _calendar_date,
    ),
    (
        rf"(?<![0-9:])(?P<day>[0-9]{{1,2}})(?: de | ?|[/-])(?P<month>{_MONTH})(?![a-z])"
        r"(?:\.?(?: de | |/|-)(?P<year>20[0-9]{2}|(?<=/)[0-9]{2})\b)?",
        _calendar_date,
    ),
    (
        rf"\b(?P<month>{_MONTH}),? (?:no )?dia (?P<day>[0-9]{{1,2}}){_NOT_A_TIME}(?P<year>)",
        _calendar_date,
    ),
    (
        rf"\b(?P<day>[0-9]{{1,2}}) do (?:mes )?(?P<month>[0-9]{{1,2}}){_NOT_A_TIME}"
        r"(?: de (?P<year>20[0-9]{2})\b)?",
        _calendar_date,
    ),
    (rf"\bdia (?P<day>[0-9]{{1,2}}){_NOT_A_TIME}", _day_of_month),
    (r"\b(?P<day>[0-9]{1,2}) (?=do mes que vem|do proxima mes|des[st]e mes)", _day_of_month),
    (
        r"\b(?:da(?:qui|ki|qi)(?: a| ha)?|em|dentro de)(?: uns| umas)? (?P<count>[0-9]{1,3}) ?"
        r"(?P<unit>dias?|semanas?)\b(?P<working> ut(?:il|eis))?",
        _counted,
    ),
    (r"\b(?P<after>depois (?:de )?)?(?P<word>anteontem|ontem|hoje|amanha)\b", _relative),
)
_FORMS = tuple((re.compile(pattern), reader) for pattern, reader in _PATTERNS)
