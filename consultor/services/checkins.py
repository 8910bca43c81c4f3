"""A note in the session, at a set time, on the cards that are due, late or measured."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import sweeps
from balcao.core.models import Author
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from consultor.models import CheckIn, Session
from consultor.rules import due, notes
from consultor.services import briefs, sessions

# "+2h" asked for again a moment later is the same request.
SAME_HOUR = timedelta(minutes=2)


def schedule(
    session: Session, at: datetime, topic: str, *, any_hour: bool = False
) -> tuple[CheckIn, bool]:
    """The check-in, and whether it is new. The caller holds the lock.

    With `any_hour`, one on that day will do: "+7d" asked for twice is the same request.
    """
    same = session.checkins.filter(cancelled_at=None, topic=topic)
    same = (
        same.filter(due_at__date=timezone.localdate(at))
        if any_hour
        else same.filter(due_at__range=(at - SAME_HOUR, at + SAME_HOUR))
    )
    if known := same.first():
        return known, False
    return session.checkins.create(topic=topic, due_at=at), True


@transaction.atomic
def add(session: Session, at: datetime, topic: str) -> CheckIn:
    _check(at)
    return schedule(sessions.hold_open(session), at, topic)[0]


@transaction.atomic
def move(checkin: CheckIn, at: datetime, topic: str | None = None) -> CheckIn:
    checkin = _hold(checkin)
    _check(at)
    checkin.due_at, checkin.topic = at, checkin.topic if topic is None else topic
    checkin.save(update_fields=["due_at", "topic"])
    return checkin


@transaction.atomic
def cancel(checkin: CheckIn) -> CheckIn:
    checkin = _hold(checkin)
    checkin.cancelled_at = timezone.now()
    checkin.save(update_fields=["cancelled_at"])
    return checkin


def sweep() -> None:
    ripe = _pending().filter(due_at__lte=timezone.now())
    for checkin in ripe.select_related("session")[: sweeps.BATCH]:
        with transaction.atomic():
            session = sessions.hold_quietly(checkin.session)
            if ripe.filter(pk=checkin.pk).update(done_at=timezone.now()) and session.is_active:
                note = notes.check_in(checkin.topic, briefs.tasks(session), timezone.localdate())
                messages.write(session.thread_id, session.pk, Author.BOT, Draft(note))


def _pending() -> QuerySet[CheckIn]:
    return CheckIn.objects.filter(done_at=None, cancelled_at=None)


def _check(at: datetime) -> None:
    if at <= timezone.now() or at.year not in due.YEARS:
        raise Invalid(_("Choose a time in the future, up to the year 2100."), field="at")


def _hold(checkin: CheckIn) -> CheckIn:
    sessions.hold_quietly(checkin.session)
    if fresh := _pending().filter(pk=checkin.pk).first():
        return fresh
    raise Conflict(_("This check-in has already happened, or was cancelled."))
