"""What flows add to the inbox, whose views are below them."""

from typing import Any

from django import template

from gatte.contacts.models import Contact
from gatte.flows.services import runs

register = template.Library()

LATEST = 3


@register.inclusion_tag("gatte/flows/completed.html")
def completed_flows(contact: Contact) -> dict[str, Any]:
    latest = runs.completed().filter(contact=contact).order_by("-pk")[:LATEST]
    return {"completed": [(run, runs.entries(run)) for run in latest]}
