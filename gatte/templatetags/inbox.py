from django import template
from django.urls import reverse

from gatte.models import Escalation, Ticket
from gatte.tickets.services import reading

register = template.Library()

register.filter(reading.position)


@register.filter
def action(record: Escalation | Ticket, verb: str) -> str:
    """The address of something that an agent does to a chat or to a ticket alike."""
    return reverse(f"gatte:{record._meta.model_name}-{verb}", args=[record.pk])
