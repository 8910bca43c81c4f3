"""A note in the session, at a set time, on the cards that are due or late."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from balcao.core.jobs.services import sweeps
from balcao.core.models import Author
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from consultor.models import CheckIn, Session
from consultor.rules import notes
from consultor.services import briefs, sessions


def schedule(session: Session, at: datetime, topic: str) -> bool:
    """Say whether it is new: a day has one check-in on a topic. The caller holds the lock."""
    if session.checkins.filter(topic=topic, due_at__date=timezone.localdate(at)).exists():
        return False
    session.checkins.create(topic=topic, due_at=at)
    return True


def sweep() -> None:
    due = CheckIn.objects.filter(done_at=None, due_at__lte=timezone.now())
    for checkin in due.select_related("session")[: sweeps.BATCH]:
        with transaction.atomic():
            session = sessions.hold_quietly(checkin.session)
            if due.filter(pk=checkin.pk).update(done_at=timezone.now()) and session.is_active:
                note = notes.check_in(checkin.topic, briefs.tasks(session), timezone.localdate())
                messages.write(session.thread_id, session.pk, Author.BOT, Draft(note))
