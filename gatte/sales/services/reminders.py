"""Reminding a contact of their booking, once for each time that it is set for."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from balcao.core.jobs.services import sweeps
from balcao.core.text import dates
from gatte.company import services as company
from gatte.company.rules.texts import Text
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.rules.notices import Notice, Purpose
from gatte.sales.models import Demo


def schedule(demo: Demo) -> None:
    """Call after booking or a transition, holding the contact's lock."""
    notice = timedelta(minutes=company.current().reminder_minutes)
    moment = demo.starts_at - notice
    # Whoever books inside the notice has only just been told the time.
    is_wanted = notice and demo.state == Demo.State.SCHEDULED and moment > timezone.now()
    demo.remind_at = moment if is_wanted else None
    demo.save(update_fields=["remind_at"])


def sweep() -> None:
    due = Demo.objects.filter(remind_at__lte=timezone.now())
    for found in due.select_related("contact").order_by("remind_at")[: sweeps.BATCH]:
        with transaction.atomic():
            contacts.hold(found.contact)
            if demo := due.select_for_update().filter(pk=found.pk).first():
                _remind(demo)


def _remind(demo: Demo) -> None:
    demo.remind_at = None
    demo.save(update_fields=["remind_at"])
    is_ahead = demo.state == Demo.State.SCHEDULED and demo.starts_at > timezone.now()
    if demo.contact and is_ahead and company.current().reminder_minutes:
        when = dates.spell(timezone.localtime(demo.starts_at))
        email = demo.contact.email or demo.invited_email
        if demo.calendar:
            notice = Notice(
                purpose=Purpose.BOOKING, parameters=(when, demo.calendar.name), email=email
            )
        else:
            notice = Notice(purpose=Purpose.DEMO, parameters=(when,), email=email)
        told = company.wording().booking(Text.DEMO_REMINDER, demo.calendar_name, when=when)
        conversations.notify(demo.contact, told, notice)
