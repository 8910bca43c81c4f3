"""Finding the time of day in normalised text from which the day has been taken out."""

import re
from datetime import time, timedelta

# Nobody books a meeting for three in the morning.
AFTERNOON_HOURS = range(1, 7)

_HOURS = r"(?:horas?|hrs?|hs|h)(?![a-z])"
_PART_OF_DAY = r"(?:manha|madrugada|tarde|tardinha|noite)"
_MINUTES = r"(?: ?(?:minutos?|mins?|m)\b)?"

_CLOCK = re.compile(
    r"(?P<lead>\b(?:as|a|das|pelas|umas|ate|entre|horario|volta de) |@[ ,.-]{0,5})?"
    r"(?<![0-9a-z/])(?<![0-9][.:,-])(?P<hour>[0-9]{1,2})"
    r"(?:(?P<mark>[:.;,]| : | ?(?:hrs?|hs|h):? ?)(?P<minute>[0-9]{2})(?![0-9/])"
    rf"(?::[0-9]{{2}})?{_MINUTES}(?: ?{_HOURS})?"
    rf"|(?![0-9/]|:[0-9])(?P<unit> ?{_HOURS})?"
    rf"(?: e (?P<spoken>meia\b|[0-9]{{1,2}}(?![0-9:]| ?{_HOURS})){_MINUTES})?)"
    rf"(?P<part> ?[ap]m\b| (?:da|de|a|pela) {_PART_OF_DAY})?"
)
_TO_THE_HOUR = re.compile(
    rf"(?<![0-9:h])(?<!das )(?P<minutes>5|10|15|20|25){_MINUTES} para (?:(?:as?|o) |(?=12h|00h|1$))"
    rf"(?P<hour>[0-9]{{1,2}})(?![0-9:])"
)
_FROM_NOW = re.compile(
    r"\b(?:da(?:qui|ki|qi)(?: a| ha)?|em|dentro de)(?: uns| umas)? (?:(?P<half>meia hora)"
    rf"|(?P<hours>[0-9]{{1,2}}) ?{_HOURS}(?: e (?P<and_half>meia)|(?: e )?(?P<extra>[0-9]{{2}}))?"
    r"|(?P<minutes>[0-9]{1,3}) ?min)"
)
_DURATION_LEAD = re.compile(r"\b(?:de|por|faz|ha|dura|durar|leva|tenho|em) $")
_AFTER_A_BARE_HOUR = re.compile(
    r"$| ?[,.;!?@)]| (?:ou|e|as|a|ate|de|do|da|na|no|em|dia|para|por|pf|pfv|ok|ta|esta|fica|pode"
    r"|se|seria|serve|mesmo|entao|que|eu|mas|com|blz|obrigad[oa])\b| ?[^ a-z0-9%/-]"
)
_STATED_PART = re.compile(rf"\b{_PART_OF_DAY}\b|(?<![a-z])[ap]m\b")


def find(text: str) -> time | None:
    stated = _STATED_PART.search(text)
    part = stated[0] if stated else ""
    if match := _TO_THE_HOUR.search(text):
        hour = _hour(match["hour"], part)
        return time((hour - 1) % 24, 60 - int(match["minutes"])) if hour < 24 else None
    # A number that is plainly a time outranks one that may be.
    for match in sorted(_CLOCK.finditer(text), key=_is_doubtful):
        if _is_a_time(match):
            return _clock(match, match["part"] or part)
    return None


def from_now(text: str) -> timedelta | None:
    """The wait in "daqui a duas horas" or "em 30 minutos"."""
    match = _FROM_NOW.search(text)
    if match is None:
        return None
    half = 30 if match["half"] or match["and_half"] else 0
    minutes = int(match["minutes"] or match["extra"] or half)
    return timedelta(hours=int(match["hours"] or 0), minutes=minutes)


def _is_doubtful(match: re.Match[str]) -> bool:
    is_marked = match["minute"] or match["unit"] or match["part"]
    return not is_marked and (match["lead"] or "@").startswith("@")


def _is_a_time(match: re.Match[str]) -> bool:
    lead = (match["lead"] or "").strip()
    before = match.string[max(0, match.start() - 8) : match.start()]
    if match["part"] or match["spoken"] == "meia":
        return True
    if match["spoken"] and match[0] == match.string:
        return int(match["spoken"]) % 5 == 0
    if match["unit"]:
        return bool(lead) or int(match["hour"]) > 4 or not _DURATION_LEAD.search(before)
    if match["minute"]:
        return bool(lead) or match["mark"] not in ".,;"
    if lead in {"as", "das", "pelas"} and int(match["hour"]) >= 7:
        return True
    # In "as 2 lojas" and "amanhã, 3 pessoas" the number counts something.
    return bool(lead) and bool(_AFTER_A_BARE_HOUR.match(match.string, match.end()))


def _clock(match: re.Match[str], part: str) -> time | None:
    minutes = match["minute"] or match["spoken"] or "0"
    if match["lead"] == "entre " and match["spoken"] != "meia":
        minutes = match["minute"] or "0"
    hour, minute = _hour(match["hour"], part), 30 if minutes == "meia" else int(minutes)
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _hour(digits: str, part: str) -> int:
    hour = int(digits)
    if hour == 12 and part.endswith(("noite", "madrugada", "am")):
        return 0
    if not 1 <= hour < 12 or part.endswith(("manha", "madrugada", "am")):
        return hour
    # A leading zero, as in "06:00", shows the 24-hour clock.
    is_bare_afternoon = hour in AFTERNOON_HOURS and not digits.startswith("0")
    return hour + 12 if part or is_bare_afternoon else hour
