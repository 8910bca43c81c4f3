"""consultor's place in the console: its sidebar sections, home panels and traces."""

from django.utils.translation import gettext_lazy as _

from balcao.core.console import home, navigation, traces
from balcao.core.console.navigation import Page, Records, Section
from consultor.services import sessions
from consultor.views import access, chat, panels

CONSULTING = (
    Page(_("Portfolio"), "work", "consultor:portfolio", access.VIEW),
    Records("consultor.Playbook", "menu_book"),
    Records("consultor.SectorAdapter", "category"),
    Records("consultor.Firm", "apartment"),
)
RECORDS = (
    Records("consultor.Session", "forum"),
    Records("consultor.Deliverable", "description"),
    Records("consultor.Card", "view_kanban"),
    Records("consultor.Evidence", "fact_check"),
    Records("consultor.Dataset", "table"),
    Records("consultor.Analysis", "bar_chart"),
    Records("consultor.CheckIn", "event"),
)


def register() -> None:
    navigation.register(
        Section(_("Consulting"), 200, CONSULTING),
        Section(_("Consulting records"), 210, RECORDS, is_folded=True),
    )
    home.register(panels.active, 200, access.VIEW)
    home.register(panels.late, 210, access.VIEW)
    traces.register(sessions.ASSISTANT, chat.GLOSSARY)
