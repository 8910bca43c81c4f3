"""What other systems are told of leads and demos."""

from django.utils.translation import gettext_lazy as _

from balcao.core.delivery.services.webhooks import Event
from gatte.contacts.services.announcing import publish
from gatte.sales.models import Demo, Lead
from gatte.sales.services import invitations

LEAD_SAVED = Event("lead.saved", _("Lead saved"))
DEMO_BOOKED = Event("demo.booked", _("Booking made"))
DEMO_CHANGED = Event("demo.changed", _("Booking moved, cancelled or ended"))


def lead_saved(lead: Lead) -> None:
    details = ("name", "company", "interest", "email", "state", "outcome_reason", "ad")
    publish(LEAD_SAVED, lead, *details, "custom_fields")


def demo_booked(demo: Demo) -> None:
    _tell_of_demo(DEMO_BOOKED, demo)


def demo_changed(demo: Demo) -> None:
    _tell_of_demo(DEMO_CHANGED, demo)


def _tell_of_demo(event: Event, demo: Demo) -> None:
    times = {"starts_at": demo.starts_at.isoformat(), "ends_at": demo.ends_at.isoformat()}
    publish(event, demo, "state", lead=demo.lead_id, calendar=demo.calendar_name or None, **times)
    invitations.send(demo)
