"""The inbox's keys, as its help lists them. A control takes one with `aria-keyshortcuts`.

They use Alt, so that they work while typing and no stray letter closes a conversation. The letters
avoid the browsers' own (D, E, F) and those that type accents on a Mac (C, E, I, N, U).
"""

from django.utils.translation import gettext_lazy as _

ALL = (
    ("Alt+J", _("Next in the queue")),
    ("Alt+K", _("Previous in the queue")),
    ("Alt+B", _("Search")),
    ("Alt+A", _("Claim, take over, or start the ticket")),
    ("Alt+R", _("Reply")),
    ("Alt+P", _("Private note")),
    ("Enter", _("Send")),
    ("Shift+Enter", _("Add a line")),
    ("/", _("Canned replies")),
    ("Alt+S", _("Suggest a reply")),
    ("Alt+M", _("Summarise")),
    ("Alt+T", _("Transfer")),
    ("Alt+O", _("Open a ticket")),
    ("Alt+X", _("Close, or resolve the ticket")),
    ("Alt+V", _("Write to a contact")),
    ("Alt+H", _("Show this help")),
)
