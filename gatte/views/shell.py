"""gatte's place in the console: its sidebar sections, home panels and traces."""

from django.utils.translation import gettext_lazy as _

from balcao.core.console import first_steps, home, navigation, traces
from balcao.core.console.navigation import Page, Records, Section
from gatte.bot.knowledge import views as sources
from gatte.bot.teaching import views as trials
from gatte.services import contacts
from gatte.views import agenda, inbox, labels, panels, playground, steps, teach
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
    Page(_("Agenda"), "calendar_month", "gatte:agenda", agenda.VIEW),
    Records("gatte.Demo", "event"),
    Records("gatte.Contact", "contacts"),
    Records("gatte.Customer", "domain"),
)
BOT = (
    Page(_("Playground"), "chat", "gatte:playground", playground.PLAY),
    Page(trials.TITLE, "checklist", "gatte:trials", trials.TRY),
    Page(_("Teach"), "school", "gatte:teach", teach.TEACH),
    Records("gatte.Example", "spellcheck"),
    Records("gatte.Article", "menu_book", _("Knowledge base")),
    Page(sources.TITLE, "upload_file", "gatte:sources", sources.VIEW),
    Records("gatte.BotText", "edit_note"),
    Records("gatte.Company", "store"),
    Records("gatte.Channel", "cell_tower"),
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
    first_steps.register(*steps.ALL)
    traces.register(contacts.ASSISTANT, labels.GLOSSARY)
