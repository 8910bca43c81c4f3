"""Intents and slots, in words for staff."""

from django.utils.translation import gettext_lazy as _

from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Slot

INTENTS = {
    Intent.INFO_COMPANY: _("About the company"),
    Intent.INFO_PRODUCT: _("About products"),
    Intent.INFO_PLAN: _("About plans"),
    Intent.INFO_CERTIFICATE: _("About digital certificates"),
    Intent.INFO_INTEGRATION: _("About integrations"),
    Intent.OPEN_TICKET: _("Open a ticket"),
    Intent.CHECK_TICKET: _("Check a ticket"),
    Intent.CAPTURE_LEAD: _("Talk to sales"),
    Intent.SCHEDULE_DEMO: _("Book a demo"),
    Intent.QUERY_SERVICES: _("Their services"),
    Intent.QUERY_CERTIFICATE: _("Their certificate"),
    Intent.QUERY_TICKET_LIST: _("Their tickets"),
    Intent.MENU_OPEN: _("See the menu"),
    Intent.MENU_OPTION: _("Menu option"),
    Intent.HUMAN_REQUEST: _("Talk to a person"),
    Intent.COMPLAINT_FORMAL: _("Formal complaint"),
    Intent.SMALLTALK: _("Small talk"),
    Intent.FAQ: _("Frequent question"),
    Intent.OUT_OF_SCOPE: _("Out of scope"),
    Intent.UNKNOWN: _("Not understood"),
}
FIELDS = {
    Slot.NAME: _("Name"),
    Slot.EMAIL: _("E-mail"),
    Slot.COMPANY: _("Company"),
    Slot.INTEREST: _("Interest"),
    Slot.DESCRIPTION: _("Description"),
    Slot.PRIORITY: _("Priority"),
    Slot.DOCUMENT: _("CNPJ or CPF"),
}
