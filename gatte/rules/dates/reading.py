"""Reading a whole message for the day and time that its author wants."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from gatte.rules.dates import days, times
from gatte.rules.dates.wording import normalise

_CLAUSE_BREAK = re.compile(
    r"([,;.!?](?![0-9])|\b(?:mas|porem|so|entao|pode ser|prefiro|melhor|que tal)\b)"
)
_REFUSAL = re.compile(
    r"\bnao (?:(?:vou|vai|vamos) )?(?:posso|podemos|poder|poderei|consigo|conseguir|da|dar|rola"
    r"|serve|estou|estarei|quero)\b|\bnao ?$|\b(?:menos|exceto|impossivel)\b(?<!ou menos)"
)
_SECOND_THOUGHT = re.compile(r"\b(?:alias|quer dizer|na verdade|ou melhor|digo|ops|para)\b")
_BARE_ANSWER = re.compile(
    r"(?:(?:pode|ser|entao|acho|que|e|o|no|a|as|umas|la|para|prefiro|melhor|sim|ok|tal)\W{1,3})"
    r"{0,5}(?P<number>[0-9]{1,4}(?:[ .,;-][0-9]{1,2}| e [0-9]{1,2})?)"
    r"(?:\W{1,3}(?:por|favor|pf|pfv|mesmo|entao|pode|ser|ta|esta|fica|bom|otimo|ok|obrigad[oa]))"
    r"{0,5}\W*"
)
_MAX_SECOND_THOUGHTS = 6


@dataclass(frozen=True)
class When:
    """A day, a time of day, or both. The half that was not said is None."""

    date: dt.date | None
    time: dt.time | None
    # Bounds, as in "antes das 11" and "entre 14 e 16h". With either, `time` is None.
    before: dt.time | None = None
    after: dt.time | None = None
    # The place whose clock was meant, such as "Manaus", when the rest was converted from it.
    zone: str = ""


def read(text: str, now: dt.datetime) -> When | None:
    """The day and time in a message; `now` is in the company's zone."""
    wanted = _without_refusals(normalise(text), now)
    when = _read(wanted, now)
    for turn in islice(_SECOND_THOUGHT.finditer(wanted), _MAX_SECOND_THOUGHTS):
        before, after = _read(wanted[: turn.start()], now), _read(wanted[turn.end() :], now)
        if not before or not after:
            continue
        # In "de terça às 10h para quinta" the old time does not carry over to the new day.
        if before.date and after.date:
            when = after
        elif before.time and after.time:
            when = When(after.date or before.date, after.time)
    return when


def read_answer(text: str, now: dt.datetime, *, missing: Literal["date", "time"]) -> When | None:
    """As `read`, for the answer to "which day?" or "what time?", where a number is enough."""
    match = _BARE_ANSWER.fullmatch(normalise(text).strip())
    if match is None:
        return read(text, now)
    numbers = re.findall(r"[0-9]+", match["number"])
    if len(numbers) == 1 and len(numbers[0]) > 2:
        numbers = [numbers[0][:-2], numbers[0][-2:]]
    if missing == "time":
        return _read(f"as {' e '.join(numbers)}", now)
    if " e " in match["number"] or re.search(rf"\bas {numbers[0]}", match[0]):
        return read(text, now)
    return _read(f"dia {'/'.join(numbers)}", now)


def _read(text: str, now: dt.datetime) -> When | None:
    if (wait := times.from_now(text)) is not None:
        moment = now + wait
        return When(moment.date(), dt.time(moment.hour, moment.minute))
    day, rest = days.find(text, now.date())
    clock = times.find(rest)
    return None if day is None and clock is None else When(day, clock)


def _without_refusals(text: str, now: dt.datetime) -> str:
    """Drop the moments that are named only to be turned down, as in "hoje não dá"."""
    kept = []
    for clause in _CLAUSE_BREAK.split(text):
        refusal = _REFUSAL.search(clause)
        if refusal is None:
            kept.append(clause)
        elif refusal[0] in {"menos", "exceto"}:
            kept.append(clause[: refusal.start()])
        elif _read(clause[: refusal.start()], now):
            kept.append(clause[refusal.end() :])
    return "".join(kept).strip()
