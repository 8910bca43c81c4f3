"""Bookings as calendar files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from email.utils import parseaddr

from django.conf import settings
from django.utils import timezone

from balcao.core.delivery.services import mail
from balcao.core.models import TransitionLog
from gatte.company.rules import emails
from gatte.sales.models import Demo
from gatte.sales.rules import calendars


def ics(demos: Iterable[Demo]) -> bytes:
    """For staff: each is named after who is coming. Select its related records first."""
    listed = list(demos)
    changes = _changes(listed)
    appointments = (
        _appointment(demo, str(demo.lead or demo.contact or demo), changes) for demo in listed
    )
    return calendars.ics(appointments, now=timezone.now())


def invitation(demo: Demo, company_name: str, address: str) -> mail.File:
    """For the customer: the demo is named after the company."""
    appointment = _appointment(demo, company_name, _changes([demo]))
    organizer = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    message = calendars.Invitation(organizer, address, appointment.is_cancelled)
    content = calendars.ics([appointment], now=timezone.now(), invitation=message)
    return "agendamento.ics" if demo.calendar else "demonstracao.ics", content, message.media_type


def _changes(demos: Sequence[Demo]) -> Counter[str]:
    logged = TransitionLog.objects.filter(
        record_type=Demo._meta.label_lower, record_id__in=[str(demo.pk) for demo in demos]
    )
    return Counter(logged.values_list("record_id", flat=True))


def _appointment(demo: Demo, name: str, changes: Counter[str]) -> calendars.Appointment:
    return calendars.Appointment(
        # The time tells it from the demo with the same number in another installation.
        uid=f"demo-{demo.pk}-{int(demo.created_at.timestamp())}@balcao",
        sequence=changes[str(demo.pk)],
        title=f"{demo.calendar_name or emails.DEMO}: {name}",
        starts_at=demo.starts_at,
        ends_at=demo.ends_at,
        is_cancelled=demo.state == Demo.State.CANCELLED,
    )
