"""Whether a demo can be booked at a given time, and what to offer when it cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from enum import StrEnum

from gatte.company.rules.business_hours import BusinessHours

HORIZON = timedelta(days=180)
# Offers start on the hour or the half hour, counted from the opening.
STEP = timedelta(minutes=30)


class Obstacle(StrEnum):
    PAST = "past"
    HOLIDAY = "holiday"
    CLOSED = "closed"
    TAKEN = "taken"
    TOO_FAR = "too_far"


def obstacle(
    start: datetime,
    *,
    length: timedelta,
    now: datetime,
    hours: BusinessHours,
    taken: Sequence[tuple[datetime, datetime]],
) -> Obstacle | None:
    """Why a slot cannot be booked. `taken` holds each booking's start and end."""
    if start <= now:
        return Obstacle.PAST
    if start - now > HORIZON:
        return Obstacle.TOO_FAR
    if not hours.fits(start, length):
        return Obstacle.HOLIDAY if hours.holiday_at(start) else Obstacle.CLOSED
    if any(begins < start + length and start < ends for begins, ends in taken):
        return Obstacle.TAKEN
    return None


def nearest_free(
    wanted: datetime,
    *,
    length: timedelta,
    now: datetime,
    hours: BusinessHours,
    taken: Sequence[tuple[datetime, datetime]],
    between: tuple[time | None, time | None] = (None, None),
    step: timedelta = STEP,
    count: int = 3,
) -> list[datetime]:
    """The free slots closest to the wanted time, on either side, in chronological order."""
    target = min(max(wanted, now), now + HORIZON)
    today = now.astimezone(hours.zone).date()
    # Yesterday's last shift may still be open.
    days = [today + timedelta(days=offset) for offset in range(-1, HORIZON.days + 1)]
    first, last = between[0] or time.min, between[1] or time.max
    starts = {at for day in days for at in _starts(day, hours, step) if first <= at.time() < last}
    free: list[datetime] = []
    # Between two equally near, the later one leaves the customer more notice.
    for start in sorted(starts, key=lambda start: (abs(start - target), start < target)):
        if len(free) >= count:
            break
        if obstacle(start, length=length, now=now, hours=hours, taken=taken) is None:
            free.append(start)
    return sorted(free)


def _starts(day: date, hours: BusinessHours, step: timedelta) -> Iterator[datetime]:
    for start, closes in hours.openings(day):
        while start < closes:
            yield start
            start += step


@dataclass(frozen=True)
class Agenda:
    length: timedelta
    # The calendar's other bookings, as start and end.
    taken: Sequence[tuple[datetime, datetime]]
    hours: BusinessHours
    # Between the times that are offered.
    step: timedelta = STEP
