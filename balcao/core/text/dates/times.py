"""Finding the time of day in normalised text from which the day has been taken out."""

import re
from datetime import time, timedelta
from itertools import islice
from typing import NamedTuple

from balcao.core.text.dates.wording import LINKING_WORD

# Nobody books a meeting for three in the morning.
AFTERNOON_HOURS = range(1, 7)
LUNCH = (time(12), time(13))

_HOURS = r"(?:horas?|hrs?|hs|h)(?![a-z])"
_PART_OF_DAY = r"(?:manha|madrugada|tarde|tardinha|noite)"
_MINUTES = r"(?: ?(?:minutos?|mins?|m)\b)?"

_CLOCK = re.compile(
    r"(?P<lead>\b(?:as|a|das|pelas|umas|ate|apos|horario|(?:volta|antes|depois|partir) d[ae]) "
    r"|@[ ,.-]{0,5})?"
    r"(?<![0-9a-z/])(?<![0-9][.:,-])(?P<hour>[0-9]{1,2})"
    r"(?:~(?P<short>[0-9]{1,2})"
    r"|(?P<mark>[:.;,]| : | ?(?:hrs?|hs|h):? ?)(?P<minute>[0-9]{2})(?![0-9/])"
    rf"(?::[0-9]{{2}})?{_MINUTES}(?: ?{_HOURS})?"
    rf"|(?![0-9/]|:[0-9])(?P<unit> ?{_HOURS})?"
    rf"(?: e (?P<spoken>meia\b|[0-9]{{1,2}}(?![0-9:]| ?{_HOURS})){_MINUTES})?)"
    rf"(?P<part> ?[ap]m\b| (?:da|de|a|pela) {_PART_OF_DAY})?"
)
_END = (
    rf"[0-9]{{1,2}}(?:[:h][0-9]{{2}})?(?![0-9])(?: ?{_HOURS})?(?: e meia)?"
    rf"(?: ?[ap]m\b| da {_PART_OF_DAY})?"
)
_RANGE = re.compile(
    rf"\b(?:(?:(?P<between>entre)(?: as?| o)?|d[aeo]s?) |(?<![:./-])(?=[0-9]+(?:[h:]| ?-)))"
    rf"(?P<start>{_END})(?:(?(between) e(?: as?| o)? | ate )| (?:ate )?(?:as?|a?o) | ?- ?)"
    rf"(?P<end>{_END})"
)
_BOUND_AHEAD = re.compile(
    r"(?P<never>nunca )?\b(?:(?P<before>antes(?: d[aeo]s?)?|(?<!em )ate|no maximo|mais tardar)"
    r"|depois d[aeo]s?|apos|(?:a )?partir d[aeo]s?)(?: umas| as?| o)? (?=[0-9]|almoco)"
)
_BOUND_BEHIND = re.compile(r" (?:(?P<before>no maximo|ou antes)|adiante|ou depois)\b(?! d[aeo])")
_FROM_NOW = re.compile(
    r"\b(?:da(?:qui|ki|qi)(?: a| ha)?|em|dentro de)(?: uns| umas)? (?:(?P<half>meia hora)"
    rf"|(?P<hours>[0-9]{{1,2}}) ?{_HOURS}(?: e (?P<and_half>meia)|(?: e )?(?P<extra>[0-9]{{2}}))?"
    r"|(?P<minutes>[0-9]{1,3}) ?min)"
)
_DURATION_LEAD = re.compile(r"\b(?:de|por|faz|ha|dura|durar|leva|tenho|em|em ate|maximo) $")
_AFTER_A_BARE_HOUR = re.compile(rf" ?$| {{0,2}}[,.;!?@)]| {LINKING_WORD}| ?[^ a-z0-9%/-]")
_OPENING = re.compile(r"(?:^|[,.;!?] ?|\b(?:ser|tal|para|entao|prefiro) )$")
_STATED_PART = re.compile(rf"\b{_PART_OF_DAY}\b")
_SURE_LEADS = {"as", "das", "pelas"}
_MAX_CLOCKS = 20


class Hours(NamedTuple):
    """A time, or its bounds. With both bounds, `after` is the earlier."""

    at: time | None = None
    before: time | None = None
    after: time | None = None


def find(text: str) -> Hours:
    if (match := _RANGE.search(text)) and (span := _range(match)):
        (start, end), rest = span, text[match.end() :].partition(" ou ")[0]
        # In "amanhã 10h, trabalho das 8 às 18" the range is only the background of a time.
        earlier, later = _clocks(text[: match.start()]).at, _clocks(rest).at
        named = later or (earlier if earlier and start <= earlier <= end else None)
        return Hours(named) if named else Hours(before=end, after=start)
    return _clocks(text)


def opposite(text: str) -> str:
    """The text with its bounds turned round: "antes das 11" becomes "nunca antes das 11"."""
    return _BOUND_AHEAD.sub(r"nunca \g<0>", text)


def from_now(text: str) -> timedelta | None:
    """The wait in "daqui a duas horas" or "em 30 minutos"."""
    match = _FROM_NOW.search(text)
    if match is None:
        return None
    half = 30 if match["half"] or match["and_half"] else 0
    minutes = int(match["minutes"] or match["extra"] or half)
    return timedelta(hours=int(match["hours"] or 0), minutes=minutes)


def _clocks(text: str) -> Hours:
    bounds = {match.end(): match for match in _BOUND_AHEAD.finditer(text)}
    # A number that is plainly a time outranks one that may be.
    clocks = filter(_is_a_time, sorted(_CLOCK.finditer(text), key=_is_doubtful))
    found, end = Hours(), 0
    for match in islice(clocks, _MAX_CLOCKS):
        clock = _clock(match, _part(match))
        bound = bounds.get(match.start("hour")) or _BOUND_BEHIND.match(text, match.end())
        if clock is None or (any(found) and " ou " in text[end : match.end()]):
            break
        if bound:
            found = _narrowed(found, bound, clock)
        elif not found.at:
            found = Hours(clock)
        end = match.end()
    lunch = next((it for at, it in bounds.items() if text.startswith("almoco", at)), None)
    if lunch and not any(found):
        return _narrowed(found, lunch, LUNCH[0] if _is_upper(lunch) else LUNCH[1])
    return found


def _range(match: re.Match[str]) -> tuple[time, time] | None:
    first, last = _CLOCK.fullmatch(match["start"]), _CLOCK.fullmatch(match["end"])
    if first is None or last is None:
        return None
    is_marked = any(end["minute"] or end["unit"] or end["part"] for end in (first, last))
    is_led = match.start() < match.start("start")
    if not is_marked and not (is_led and _AFTER_A_BARE_HOUR.match(match.string, match.end())):
        return None
    # In "uma demo de 1h às 15h" the first is a length.
    if first["unit"] and int(first["hour"]) < 5 and int(last["hour"]) > 6 and match[0][:3] == "de ":
        return None
    # The end is in the part of the day that was said, or else the first to follow the start.
    part = last["part"] or _part(match)
    starts = (_clock(first, first["part"] or part), _clock(first, first["part"] or ""))
    for end in (_clock(last, part), _clock(last, last["part"] or "noite")):
        for start in starts:
            if start and end and start < end:
                return start, end
    return None


def _is_upper(bound: re.Match[str]) -> bool:
    return bool(bound["before"]) != bool(bound.groupdict().get("never"))


def _narrowed(found: Hours, bound: re.Match[str], clock: time) -> Hours:
    """Add a bound, unless it leaves no time at all, or the time already named is inside it."""
    if found.at and (found.at <= clock if _is_upper(bound) else found.at >= clock):
        return found
    before, after = (clock, found.after) if _is_upper(bound) else (found.before, clock)
    return found if before and after and before <= after else Hours(None, before, after)


def _part(match: re.Match[str]) -> str:
    """The part of the day that goes with a time. In "de manhã ou às 3", none does."""
    if own := match.groupdict().get("part"):
        return str(own)
    stated = _STATED_PART.search(match.string)
    if stated is None or " ou " in match.string[stated.end() : match.end()]:
        return ""
    # In "está tarde, amanhã às 9" the word cannot be about that hour.
    is_too_late = stated[0].startswith("tard") and int(match.groupdict().get("hour", 0)) > 7
    return "" if is_too_late else stated[0]


def _is_doubtful(match: re.Match[str]) -> bool:
    is_marked = match["minute"] or match["unit"] or match["part"]
    return not is_marked and (match["lead"] or "@").startswith("@")


def _is_a_time(match: re.Match[str]) -> bool:
    lead = (match["lead"] or "").strip()
    before = match.string[max(0, match.start("hour") - 8) : match.start("hour")]
    if match["part"] or match["short"] or match["spoken"] == "meia":
        return True
    is_followed_well = bool(_AFTER_A_BARE_HOUR.match(match.string, match.end()))
    if match["spoken"] and not match["unit"] and int(match["spoken"]) % 5 == 0:
        return lead in _SURE_LEADS or (is_followed_well and bool(lead or _OPENING.search(before)))
    if match["unit"]:
        # "depois de 2 horas" is a wait, and "depois de 2h" a time.
        if lead.endswith(" de"):
            return lead != "depois de" or "hora" not in match["unit"] or int(match["hour"]) > 4
        return int(match["hour"]) > 4 or not _DURATION_LEAD.search(before)
    if match["minute"]:
        return bool(lead) or match["mark"] not in ".,;"
    if lead in _SURE_LEADS and int(match["hour"]) >= 7:
        return True
    # In "as 2 lojas" and "amanhã, 3 pessoas" the number counts something.
    return bool(lead) and is_followed_well


def _clock(match: re.Match[str], part: str) -> time | None:
    minutes = match["minute"] or match["spoken"] or "0"
    hour, minute = _hour(match["hour"], part), 30 if minutes == "meia" else int(minutes)
    if hour >= 24 or minute >= 60:
        return None
    return time(*divmod((hour * 60 + minute - int(match["short"] or 0)) % (24 * 60), 60))


def _hour(digits: str, part: str) -> int:
    hour = int(digits)
    if hour == 12 and part.endswith(("noite", "madrugada", "am")):
        return 0
    if not 1 <= hour < 12 or part.endswith(("manha", "madrugada", "am")):
        return hour
    # A leading zero, as in "06:00", shows the 24-hour clock.
    is_bare_afternoon = hour in AFTERNOON_HOURS and not digits.startswith("0")
    return hour + 12 if part or is_bare_afternoon else hour
