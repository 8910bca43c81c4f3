"""The definition's terms, in words for a supervisor."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from gatte.flows.rules.definition import Action, Type
from gatte.flows.rules.problems import Fault


@dataclass(frozen=True)
class Kind:
    icon: str
    title: StrOrPromise
    about: StrOrPromise = ""


OPTION = Kind("format_list_numbered", _("Menu option"))
FLOW = Kind("account_tree", _("About this flow"))
STEPS = {
    "say": Kind("chat_bubble", _("Send a message"), _("A text, with a file if you like.")),
    "ask": Kind("help", _("Ask a question"), _("Waits for the answer, checks it and keeps it.")),
    "if": Kind("call_split", _("Condition"), _("Takes one of two ways, depending on a value.")),
    "call": Kind("cloud_sync", _("Look up in a system"), _("Asks your ERP or another system.")),
    "book": Kind("event", _("Book a time"), _("Offers the free times, and books one.")),
    "verify": Kind(
        "verified_user",
        _("Confirm who it is"),
        _("Sends a code to the e-mail of a registered customer, and asks for it."),
    ),
    "open_ticket": Kind(
        "confirmation_number", _("Open a support ticket"), _("With the answers given so far.")
    ),
    "save_lead": Kind("trending_up", _("Save a lead"), _("Passes the answers on to sales.")),
    "label": Kind("label", _("Label the contact"), _("To find them later, or for a campaign.")),
    "hand_over": Kind("support_agent", _("Call a person"), _("Ends the flow, in the inbox.")),
    "offer": Kind("alt_route", _("Offer another flow"), _("Ends this one, and asks first.")),
    "start": Kind("move_down", _("Go to another flow"), _("Ends this one, without asking.")),
}
TYPES = {
    Type.TEXT: _("Any text"),
    Type.CHOICE: _("One of a list of options"),
    Type.YES_NO: _("Yes or no"),
    Type.NAME: _("A person's name"),
    Type.DOCUMENT: _("A CPF or CNPJ"),
    Type.EMAIL: _("An e-mail address"),
    Type.PHONE: _("A phone number"),
    Type.NUMBER: _("A number"),
    Type.DATE: _("A date"),
    Type.DATETIME: _("A date and a time"),
    Type.FILE: _("A photo or a file"),
}
ACTIONS = {
    Action.PERSON: _("Call a person"),
    Action.FAQ: _("List the frequent questions"),
    Action.TICKETS: _("Show the customer's tickets"),
    Action.COMPANY: _("Send the article marked “The company”"),
    Action.PRODUCTS: _("Send the article marked “Products”"),
    Action.PLANS: _("Send the article marked “Plans”"),
}
TESTS = {
    "equals": _("is equal to"),
    "yes": _("is yes"),
    "no": _("is no"),
    "present": _("was given or found"),
    "absent": _("was not given or found"),
    "more_than": _("is more than"),
    "less_than": _("is less than"),
    "between": _("is more than … and less than …"),
}
WAYS = {"then": pgettext_lazy("a branch", "If so"), "else": pgettext_lazy("a branch", "If not")}
VALUES = {
    "company": _("Your firm's name"),
    "contact.name": _("Contact's name"),
    "contact.email": _("Contact's e-mail"),
    "contact.company": _("Contact's company"),
    "contact.phone": _("Contact's phone"),
    "contact.verified": _("Contact is verified"),
    "contact.known": _("Contact is known"),
    "ticket.protocol": _("Ticket's protocol"),
    "booking.when": _("Booking's day and time"),
    "booking.calendar": _("Booking's calendar"),
    "booking.moved": _("Booking was moved"),
    "customer.name": _("Verified customer's name"),
    "customer.document": _("Verified customer's CPF or CNPJ"),
}
# These are for conditions: a text has no use for them.
TRUTHS = ("contact.verified", "contact.known", "booking.moved")
# The faults whose usual wording names the document's keys.
PLAINER = {
    Fault.ONE_TARGET: _("Choose where this option leads."),
    Fault.ONE_TEST: _("Say what the value is compared with."),
    Fault.NEEDS_FIELD: _("“{0}” is a whole reply. Say which of its fields to use."),
    Fault.BODY_OF_GET: _("Only a look-up that sends data can have data to send."),
    Fault.UNVERIFIED: _(
        "Anyone who types another person's “{0}” is told what this finds. "
        "If that is personal, put the step “Confirm who it is” before it."
    ),
}
