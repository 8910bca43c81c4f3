"""E-mailing a demo's calendar file, as soon as there is an address to send it to."""

from django.db import transaction
from django.db.models import CharField, F, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from balcao.core.delivery.services import mail
from balcao.core.jobs.services import sweeps
from balcao.core.text import dates
from balcao.core.turns.services import threads
from gatte.company import services as company
from gatte.company.rules import emails
from gatte.sales.models import Demo
from gatte.sales.services import agenda

EVENT = "demo.invitation"


def send(demo: Demo) -> None:
    """Tell of a demo that was booked, moved or cancelled. The caller holds the contact's lock."""
    if not mail.is_configured():
        return
    known = (demo.contact and demo.contact.email) or (demo.lead and demo.lead.email) or ""
    if demo.state == Demo.State.CANCELLED:
        address, letter = demo.invited_email, emails.DEMO_CANCELLED
    elif demo.state == Demo.State.SCHEDULED:
        address = known
        letter = emails.DEMO_MOVED if known == demo.invited_email else emails.DEMO_BOOKED
    else:
        return
    if not address:
        return
    if demo.calendar:
        letter = emails.ON_A_CALENDAR[letter]
    name, when = company.current().name, dates.spell(timezone.localtime(demo.starts_at))
    mail.queue(
        [address],
        *letter.fill(company=name, when=when, calendar=demo.calendar_name),
        thread_id=demo.contact.thread_id if demo.contact else None,
        attachments=[agenda.invitation(demo, name, address)],
        event=EVENT,
        about=demo.pk,
    )
    demo.invited_email = address
    demo.save(update_fields=["invited_email"])


def sweep() -> None:
    """Catch up with addresses given or corrected after the booking, by chat, staff or the API."""
    if not mail.is_configured():
        return
    for pk, thread_id in _uninvited().values_list("pk", "contact__thread_id")[: sweeps.BATCH]:
        with transaction.atomic():
            if thread_id:
                threads.lock(thread_id)
            if demo := _uninvited().select_for_update(of=["self"]).filter(pk=pk).first():
                send(demo)


def _uninvited() -> QuerySet[Demo]:
    upcoming = Demo.objects.filter(state=Demo.State.SCHEDULED, starts_at__gt=timezone.now())
    own = NullIf("contact__email", Value(""), output_field=CharField())
    known = Coalesce(own, "lead__email", Value(""), output_field=CharField())
    return upcoming.alias(known=known).exclude(known="").exclude(known=F("invited_email"))
