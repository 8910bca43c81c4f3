"""pachai's place in the console: its sidebar section, home panels and traces."""

from django.utils.translation import gettext_lazy as _

from balcao.core.console import home, navigation, traces
from balcao.core.console.navigation import Page, Records, Section
from pachai.services import conversations
from pachai.views import access, labels, panels

PAGES = (Page(_("Products"), "psychology", "pachai:products", access.VIEW),)
RECORDS = (
    Records("pachai.Product", "inventory_2"),
    Records("pachai.Conversation", "forum"),
    Records("pachai.Verdict", "gavel"),
)


def register() -> None:
    navigation.register(
        Section(_("Product decisions"), 300, PAGES),
        Section(_("Product records"), 310, RECORDS, is_folded=True),
    )
    home.register(panels.discussions, 300, access.VIEW)
    home.register(panels.decisions, 310, access.VIEW)
    traces.register(conversations.ASSISTANT, labels.GLOSSARY)
