"""Saving leads, each change followed by the CRM's copy."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.models import Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations.rules import ads
from gatte.sales.models import OPEN_LEAD, Demo, Lead
from gatte.sales.services import events

CREDIT_ADS_FOR = timedelta(days=30)


def open_for(contact: Contact) -> QuerySet[Lead]:
    return Lead.objects.filter(contact=contact, state__in=OPEN_LEAD)


@transaction.atomic
def save(lead: Lead) -> Lead:
    """Save a new lead. A contact who has an open one has that updated, and returned, instead."""
    contacts.hold(lead.contact)
    if lead.contact and (earlier := open_for(lead.contact).first()):
        for field in ("name", "company", "interest", "email", "owner", "conversation"):
            setattr(earlier, field, getattr(lead, field) or getattr(earlier, field))
        earlier.custom_fields |= lead.custom_fields
        lead = earlier
    if lead.contact and not lead.ad:
        lead.ad = _latest_ad(lead.contact)
    lead.save()
    if lead.contact:
        lead.contact.demos.filter(lead=None, state=Demo.State.SCHEDULED).update(lead=lead)
    events.lead_saved(lead)
    return lead


@transaction.atomic
def edit(edited: Lead, fields: Collection[str]) -> None:
    """Save some of a lead's plain fields, leaving a state that changed meanwhile alone."""
    if _lock(edited).state in OPEN_LEAD:
        _refuse_a_second(edited, field="contact")
    edited.save(update_fields=list(fields))
    events.lead_saved(Lead.objects.get(pk=edited.pk))


@transaction.atomic
def perform(lead: Lead, move: Move) -> Lead:
    lead = _lock(lead)
    transitions.check(lead, move)
    if move.name == lead.reopen.__name__:
        _refuse_a_second(lead, field="name")
        ending = transitions.history(lead).filter(source__in=OPEN_LEAD).last()
        transitions.make(lead, move, ending.source if ending else Lead.State.NEW.value)
    else:
        transitions.make(lead, move)
    lead.owner = lead.owner or move.user
    if lead.state not in OPEN_LEAD:
        lead.outcome_reason = move.reason
    lead.save()
    events.lead_saved(lead)
    return lead


@transaction.atomic
def send_again(lead: Lead) -> None:
    """For a lead saved before the CRM's webhook existed."""
    events.lead_saved(_lock(lead))


def _refuse_a_second(lead: Lead, *, field: str) -> None:
    if lead.contact and open_for(lead.contact).exclude(pk=lead.pk).exists():
        raise Conflict(_("This contact already has an open lead."), field=field)


def _latest_ad(contact: Contact) -> dict[str, str] | None:
    recent = Message.objects.filter(
        thread_id=contact.thread_id, created_at__gte=timezone.now() - CREDIT_ADS_FOR
    )
    last = recent.filter(payload__has_key=ads.KEY).order_by("pk").last()
    return last.payload[ads.KEY] if last and last.payload else None


def _lock(lead: Lead) -> Lead:
    contacts.hold(lead.contact)
    return Lead.objects.select_for_update().get(pk=lead.pk)
