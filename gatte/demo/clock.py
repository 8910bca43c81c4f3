"""A clock that the sample history sets, so that deadlines and replies are those of their day."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta, tzinfo
from unittest import mock

from django.utils import timezone

from gatte.company import services as company
from gatte.conversations import services as conversations
from gatte.models import Escalation, Ticket
from gatte.tickets.services import slas


class Clock:
    def __init__(self) -> None:
        self.present = self._moment = timezone.now()
        self._hours = company.hours()

    def now(self, tz: tzinfo | None = None) -> datetime:
        return self._moment.astimezone(tz)

    def rewind(self, *, working_days: int, hours_open: float) -> None:
        """Go back some working days, to some hours after that day's opening."""
        today = timezone.localdate(self.present)
        days = (today - timedelta(days=back) for back in range(1, 120))
        working = [day for day in days if self._hours.openings(day)] or [today - timedelta(days=1)]
        day = working[min(working_days, len(working)) - 1]
        midnight = timezone.make_aware(datetime.combine(day, time.min))
        self._move(self._hours.add(midnight, timedelta(hours=hours_open)))

    def minutes_ago(self, minutes: int) -> None:
        self._move(self.present - timedelta(minutes=minutes))

    def wait(self, seconds: float) -> None:
        self._move(self._moment + timedelta(seconds=seconds))

    def work(self, *, minutes: float) -> None:
        """Let business time pass, and the timers notice."""
        self.skip_to(self._hours.add(self._moment, timedelta(minutes=minutes)))

    def skip_to(self, moment: datetime) -> None:
        self._move(moment)
        slas.sweep(Ticket)
        slas.sweep(Escalation)
        conversations.sweep()

    def _move(self, moment: datetime) -> None:
        self._moment = min(moment, self.present)


@contextmanager
def running() -> Iterator[Clock]:
    """It holds for the whole process, so use it only before the server and the workers start."""
    clock = Clock()
    # Models hold `timezone.now` itself as their default, so what it calls is what must change.
    with mock.patch.object(timezone, "datetime", clock):
        yield clock
