"""The day and time that a message gives to a booking under way."""

import re
from datetime import datetime, time

from balcao.core.text import dates
from balcao.core.text.normalising import fold, words
from gatte.bot.reading import digits
from gatte.conversations.rules.memory import Draft

MORNING, AFTERNOON = (time(8), time(12)), (time(12), time(18))
PARTS_OF_DAY = {"manha": MORNING, "cedo": MORNING, "tarde": AFTERNOON}

_NEXT_WEEK = re.compile(r"semana que vem|proxima semana")
_NAMES_WEEK = re.compile(r"semana|proxim|que vem|\bdia \d|/")
_WEEKDAY = re.compile(r"\b(?:segunda|terca|quarta|quinta|sexta|sabado)(?:[ -]feira)?\b")


def read(text: str, draft: Draft, now: datetime) -> dates.When | None:
    digit = digits.choice(text)
    if digit and digit <= len(draft.slots):
        chosen = draft.slots[digit - 1].astimezone(now.tzinfo)
        return dates.When(chosen.date(), chosen.time())
    if bool(draft.date) != bool(draft.time):
        return dates.read_answer(text, now, missing="time" if draft.date else "date") or _part(text)
    if digit is not None:
        return None
    # After "semana que vem", a weekday is one of that week.
    is_next_week = _NEXT_WEEK.search(fold(draft.opening)) and not draft.date
    if is_next_week and _WEEKDAY.search(fold(text)) and not _NAMES_WEEK.search(fold(text)):
        text = _WEEKDAY.sub(r"\g<0> da semana que vem", fold(text), count=1)
    return mentioned(text, now) or _part(text)


def mentioned(text: str, now: datetime) -> dates.When | None:
    """With "quinta de manhã" as a span of that day."""
    when = dates.read(text, now)
    if when and not (when.time or when.before or when.after) and (part := _part(text)):
        return dates.When(when.date, None, before=part.before, after=part.after)
    return when


def _part(text: str) -> dates.When | None:
    said = words(text)
    span = next((PARTS_OF_DAY[word] for word in said if word in PARTS_OF_DAY), None)
    if span is None or {"nao", "boa", "mais"} & set(said):
        return None
    return dates.When(None, None, after=span[0], before=span[1])
