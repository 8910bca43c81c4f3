"""Reading a whole message for the day and time that its author wants."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Literal

from balcao.core.text.dates import days, times, zones
from balcao.core.text.dates.wording import normalise
from balcao.core.text.phrases import phrases

_CLAUSE_BREAK = re.compile(
    r"([,;.!?](?![0-9])|\b(?:mas|porem|so|entao|pode ser|prefiro|melhor|que tal)\b)"
)
_REFUSAL = re.compile(
    r"\bnao (?:(?:vou|vai|vamos) )?(?:posso|podemos|poder|poderei|consigo|conseguir|da|dar|rola"
    r"|serve|estou|estarei|quero|(?:ter|tenho|terei) (?:tempo|como))\b|\bnao ?$|\bimpossivel\b"
    r"|\b(?P<rest>(?<!ou )menos|exceto|em vez|ao inves)\b"
    r"|\bocupad[oa]s?\b|\b(?:tenho|em) (?:reuniao|compromisso|consulta|aula)\b"
)
_SECOND_THOUGHT = phrases(r"alias|quer dizer|na verdade|ou melhor|digo|ops|para")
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
    zone, plain = zones.find(normalise(text))
    return _converted(_wanted(plain, now), None if times.from_now(plain) else zone, now)


def read_answer(text: str, now: dt.datetime, *, missing: Literal["date", "time"]) -> When | None:
    """As `read`, for the answer to "which day?" or "what time?", where a number is enough."""
    zone, plain = zones.find(normalise(text))
    match = _BARE_ANSWER.fullmatch(plain.strip())
    if match is None:
        return read(text, now)
    numbers = re.findall(r"[0-9]+", match["number"])
    if len(numbers) == 1 and len(numbers[0]) > 2:
        numbers = [numbers[0][:-2], numbers[0][-2:]]
    if missing == "time":
        return _converted(_read(f"as {' e '.join(numbers)}", now), zone, now)
    if " e " in match["number"] or re.search(rf"\bas {numbers[0]}", match[0]):
        return read(text, now)
    return _read(f"dia {'/'.join(numbers)}", now)


def _wanted(text: str, now: dt.datetime) -> When | None:
    wanted = _without_refusals(text, now)
    when = _read(wanted, now)
    for turn in islice(_SECOND_THOUGHT.finditer(wanted), _MAX_SECOND_THOUGHTS):
        first, second = _read(wanted[: turn.start()], now), _read(wanted[turn.end() :], now)
        if not first or not second:
            continue
        # In "de terça às 10h para quinta" the old time does not carry over to the new day.
        if first.date and second.date:
            when = second
        elif _has_hours(first) and _has_hours(second):
            when = replace(second, date=second.date or first.date)
    return when


def _converted(when: When | None, zone: zones.Zone | None, now: dt.datetime) -> When | None:
    if when is None or zone is None:
        return when
    day = when.date or now.date()
    said = {"time": when.time, "after": when.after, "before": when.before}
    try:
        moved = {
            field: dt.datetime.combine(day, clock, zone.info).astimezone(now.tzinfo)
            for field, clock in said.items()
            if clock
        }
    except OverflowError:
        return None
    if all(moment.time() == said[field] for field, moment in moved.items()):
        return when
    day = min(moved.values()).date()
    # An upper bound that passes midnight leaves the rest of the day open.
    kept = {field: moment.time() for field, moment in moved.items() if moment.date() == day}
    return When(
        when.date and day, kept.get("time"), kept.get("before"), kept.get("after"), zone.name
    )


def _has_hours(when: When) -> bool:
    return any((when.time, when.before, when.after))


def _read(text: str, now: dt.datetime) -> When | None:
    if (wait := times.from_now(text)) is not None:
        moment = now + wait
        return When(moment.date(), dt.time(moment.hour, moment.minute))
    day, rest = days.find(text, now.date())
    hours = times.find(rest)
    return When(day, *hours) if day or any(hours) else None


def _without_refusals(text: str, now: dt.datetime) -> str:
    """Drop the moments that are named only to be turned down, as in "hoje não dá"."""
    clauses = _CLAUSE_BREAK.split(text)
    asked = [mark == "?" for mark in [*clauses[1:], ""]]
    return "".join(map(partial(_accepted, now=now), clauses, asked)).strip()


def _accepted(clause: str, is_question: bool, now: dt.datetime) -> str:
    refusal = _REFUSAL.search(clause)
    if refusal is None:
        return clause
    head, tail = clause[: refusal.start()], clause[refusal.end() :]
    if refusal["rest"]:
        return head
    refused, then = _read(head, now), _read(tail, now)
    # "hoje não dá amanhã às 10" is two clauses, and "hoje não dá às 10" is one.
    if refused and then and (then.date or _has_hours(refused)):
        return tail
    # "não posso antes das 11" asks for later, and "não dá antes das 11?" for earlier.
    whole = _read(head + tail, now)
    if whole and bool(whole.before) != bool(whole.after):
        return head + tail if is_question else times.opposite(head + tail)
    return ""
