"""Answers as the own fields of a ticket, a lead or a contact."""

from collections.abc import Mapping

from django.db.models import Model

from gatte.contacts.models import Contact
from gatte.contacts.rules.custom_values import Value
from gatte.flows.rules.program import Bot, Flow


def ensure(bot: Bot) -> None:
    """Make the fields that its flows fill."""


def values(model: type[Model], flow: Flow, answers: Mapping[str, str]) -> dict[str, Value]:
    """For a record's `custom_fields`. `answers` leaves out those that have a column there."""
    return {slot: answer for slot, answer in answers.items() if answer}


def kept(contact: Contact, flow: Flow) -> dict[str, str]:
    """The answers that a contact's own fields hold for this flow, as a draft stores them."""
    held = contact.custom_fields
    return {slot: str(held[slot]) for slot, ask in flow.asks.items() if ask.keep and slot in held}
