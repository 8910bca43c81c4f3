"""gatte's place in the console: its sidebar sections, home panels and traces."""

from django.utils.translation import gettext_lazy as _

from balcao.core.console import home, navigation, traces
from balcao.core.console.navigation import Page, Records, Section
from gatte.services import contacts
from gatte.views import inbox, labels, panels, playground, teach
from gatte.views.reports import page as reports

SUPPORT = (
    Page(_("Inbox"), "inbox", "gatte:inbox", inbox.VIEW),
    Page(_("Reports"), "monitoring", "gatte:reports", reports.VIEW),
    Records("gatte.Ticket", "confirmation_number"),
    Records("gatte.Escalation", "support_agent"),
    Records("gatte.Conversation", "forum"),
    Records("gatte.CannedReply", "quickreply"),
)
SALES = (
    Records("gatte.Lead", "trending_up"),
    Records("gatte.Demo", "event"),
    Records("gatte.Contact", "contacts"),
    Records("gatte.Customer", "domain"),
)
BOT = (
    Page(_("Playground"), "chat", "gatte:playground", playground.PLAY),
    Page(_("Teach"), "school", "gatte:teach", teach.TEACH),
    Records("gatte.Example", "spellcheck"),
    Records("gatte.Article", "menu_book"),
    Records("gatte.BotText", "edit_note"),
    Records("gatte.Company", "store"),
)


def register() -> None:
    navigation.register(
        Section(_("Support"), 100, SUPPORT),
        Section(_("Sales and customers"), 110, SALES),
        Section(_("Bot"), 120, BOT),
    )
    home.register(panels.waiting, 100, inbox.VIEW)
    home.register(panels.claimed, 110, inbox.VIEW)
    home.register(panels.tickets, 120, "gatte.view_ticket")
    home.register(panels.leads, 130, "gatte.view_lead")
    home.register(panels.demos, 140, "gatte.view_demo")
    home.register(panels.samples, 150, "gatte.change_article")
    traces.register(contacts.ASSISTANT, labels.trace)
