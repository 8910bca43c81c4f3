"""Everything that gatte adds to core."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from balcao.core.accounts.services.roles import Grant, Role, permissions
from balcao.core.console.home import Tile
from balcao.core.console.navigation import Page, Records, Section
from balcao.core.db.reliance import Reliance
from balcao.core.db.searches import Index
from balcao.core.db.snapshots import Watched
from balcao.core.delivery.services.outbox import Sender
from balcao.core.delivery.services.series import Series
from balcao.core.delivery.services.upkeep import BeforePruning
from balcao.core.jobs.services.starters import Sample, Starter
from balcao.core.jobs.services.sweeps import Restart, Sweep
from balcao.core.llm.models import Purposes
from balcao.core.ops.monitoring.findings import Check
from balcao.core.turns.services.messages import Listener
from gatte import demo, first_steps
from gatte.bot.editor.views import page as editor
from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge import views as sources
from gatte.bot.knowledge.services import importing
from gatte.bot.services.assistant import Gatte
from gatte.bot.teaching.views import teach, trials
from gatte.bot.views import labels, playground
from gatte.campaigns import tasks as campaign_tasks  # noqa: F401  # registers the task with Celery
from gatte.campaigns.services import running
from gatte.campaigns.services import sending as campaign_sending
from gatte.campaigns.views import watching as campaigns
from gatte.channels import tasks  # noqa: F401  # registers the tasks with Celery
from gatte.channels import views as channel_views
from gatte.channels.services import (
    arrivals,
    dispatch,
    downloads,
    health,
    naming,
    receipts,
    setup,
    upkeep,
)
from gatte.channels.web import mailbox, visitors
from gatte.contacts.services import editing, imports, opt_outs, verifications
from gatte.conversations import services as conversations
from gatte.desk.services import canned, escalations, sorting
from gatte.desk.views import inbox, panels
from gatte.flows import views as flow_views
from gatte.flows.services import runs, uses
from gatte.merging.services import merges
from gatte.models import (
    Article,
    BotText,
    BotVersion,
    Channel,
    ClosedDay,
    Company,
    Contact,
    Customer,
    Escalation,
    Example,
    FlowRun,
    Identity,
    Lead,
    OpeningHours,
    Team,
    Ticket,
)
from gatte.presets import views as presets
from gatte.privacy import tasks as privacy_tasks  # noqa: F401  # registers the task with Celery
from gatte.privacy.services import retention
from gatte.reports.services import indexes as report_indexes
from gatte.reports.views import page as reports
from gatte.sales import views as sales
from gatte.sales.services import dataset as sales_dataset
from gatte.sales.services import events as sales_events
from gatte.sales.services import invitations, reminders
from gatte.search.services import sources as searched
from gatte.teams.services import routing, snoozing
from gatte.tickets.services import dataset, slas, tickets
from gatte.tickets.services import events as ticket_events

SUPPORT = (
    Page(_("Inbox"), "inbox", "gatte:inbox", inbox.VIEW),
    Page(_("Reports"), "monitoring", "gatte:reports", reports.VIEW),
    Records("gatte.Ticket", "confirmation_number"),
    Records("gatte.Escalation", "support_agent"),
    Records("gatte.Conversation", "forum"),
    Records("gatte.FlowRun", "fact_check"),
    Records("gatte.CannedReply", "quickreply"),
    Records("gatte.Label", "label"),
    Records("gatte.Team", "groups"),
    Records("gatte.Agent", "badge"),
)
SALES = (
    Records("gatte.Lead", "trending_up"),
    Page(_("Agenda"), "calendar_month", "gatte:agenda", sales.VIEW),
    Records("gatte.Demo", "event"),
    Records("gatte.Calendar", "edit_calendar"),
    Page(campaigns.TITLE, "campaign", "gatte:campaigns", "gatte.view_campaign"),
    Records("gatte.Recipient", "outgoing_mail", _("Recipients")),
    Records("gatte.Contact", "contacts"),
    Records("gatte.Customer", "domain"),
    Records("gatte.CustomField", "dynamic_form"),
)
BOT = (
    Page(editor.TITLE, "account_tree", "gatte:editor", editor.EDIT),
    Page(_("Playground"), "chat", "gatte:playground", playground.PLAY),
    Page(trials.TITLE, "checklist", "gatte:trials", trials.TRY),
    Page(_("Teach"), "school", "gatte:teach", teach.TEACH),
    Records("gatte.Example", "spellcheck"),
    Records("gatte.Article", "menu_book", _("Knowledge base")),
    Page(sources.TITLE, "upload_file", "gatte:sources", sources.VIEW),
    Records("gatte.Connection", "cable"),
    Records("gatte.FlowFile", "attach_file"),
    Records("gatte.BotText", "edit_note"),
    Records("gatte.Company", "store"),
    Page(presets.TITLE, "category", "gatte:kind", presets.CHOOSE),
    Records("gatte.Channel", "cell_tower"),
)


AGENTS_MAY = (
    *permissions("gatte", "view add change", "contact", "customer", "identity"),
    *permissions("gatte", "view add change", "ticket", "comment", "lead", "demo"),
    *permissions("gatte", "view add change delete", "service", "certificate", "cannedreply"),
    *permissions("gatte", "view change", "conversation", "escalation"),
    *permissions("gatte", "view", "team", "teamhours", "agent"),
    *permissions("gatte", "view add", "label"),
    *permissions("gatte", "view", "calendar", "calendarhours"),
    "gatte.view_article",
    "gatte.view_customfield",
    "gatte.view_flowrun",
)
SUPERVISORS_MAY = (
    *permissions("gatte", "view add change delete", "article", "source", "example", "channel"),
    *permissions("gatte", "view add change delete", "openinghours", "closedday"),
    *permissions("gatte", "view change", "company", "bottext", "botversion"),
    *permissions("gatte", "delete", "contact", "customer", "identity"),
    *permissions("gatte", "add change delete", "team", "teamhours", "label"),
    *permissions("gatte", "add change delete", "calendar", "calendarhours"),
    *permissions("gatte", "view add change delete", "connection", "flowfile"),
    "gatte.change_agent",
    *permissions("gatte", "add change delete", "customfield"),
    *permissions("gatte", "view add change delete", "campaign"),
    "gatte.view_recipient",
    "gatte.view_reports",
    "gatte.supervise_escalation",
)

PARTS = (
    Section(_("Support"), 100, SUPPORT),
    Section(_("Sales and customers"), 110, SALES),
    Section(_("Bot"), 120, BOT),
    Grant(Role.GATEWAY, ["gatte.post_message", "gatte.view_conversation"]),
    Grant(Role.AGENT, AGENTS_MAY),
    Grant(Role.SUPERVISOR, SUPERVISORS_MAY),
    Sample("gatte", demo.load),
    *first_steps.ALL,
    Watched([Company, OpeningHours, ClosedDay, BotText, Channel, Article, Example, Team]),
    # contacts
    editing.CONTACT_CHANGED,
    opt_outs.OPTED_OUT,
    imports.IMPORTING,
    Sweep(imports.sweep),
    Sweep(verifications.sweep),
    Index(Contact, ["name", "display_name", "address", "email", "company"]),
    Index(Identity, ["key"]),
    Index(Customer, ["name", "email"]),
    # conversations
    conversations.MESSAGE_CREATED,
    Listener(conversations.message_written),
    Sweep(conversations.sweep),
    # channels
    Listener(dispatch.message_written),
    Sender(Channel.PREFIX, campaign_sending.send, is_chat=True),
    naming.KIND,
    Check("Channels", setup.check),
    Tile(channel_views.failing, 90, inbox.VIEW),
    Sweep(arrivals.sweep),
    Restart(downloads.clear_leases),
    Sweep(downloads.sweep),
    Sweep(health.sweep),
    Sweep(receipts.sweep),
    Sweep(upkeep.wait_for_key),
    Sweep(mailbox.sweep),
    Sweep(visitors.sweep),
    BeforePruning(upkeep.note_ticks),
    # teams
    Sweep(routing.drain),
    # tickets
    tickets.WORK,
    Sweep(partial(snoozing.sweep, Ticket, tickets.wake)),
    dataset.TICKETS,
    ticket_events.TICKET_CHANGED,
    Series([ticket_events.TICKET_CHANGED.name]),
    Sweep(partial(slas.sweep, Ticket)),
    Tile(panels.tickets, 120, "gatte.view_ticket"),
    Index(Ticket, ["protocol", "description", "name", "email"]),
    # sales
    sales_events.LEAD_SAVED,
    sales_events.DEMO_BOOKED,
    sales_events.DEMO_CHANGED,
    Series([sales_events.LEAD_SAVED.name]),
    Series([sales_events.DEMO_BOOKED.name, sales_events.DEMO_CHANGED.name]),
    Series([invitations.EVENT]),
    sales_dataset.LEADS,
    Sweep(invitations.sweep),
    Sweep(reminders.sweep),
    Tile(sales.leads, 130, "gatte.view_lead"),
    Tile(sales.demos, 140, "gatte.view_demo"),
    Index(Lead, ["name", "company", "email", "interest"]),
    # search
    *searched.INDEXES,
    # desk
    escalations.ESCALATION_OPENED,
    Listener(escalations.follow_outside_reply),
    Sweep(partial(slas.sweep, Escalation)),
    escalations.CHATS,
    Listener(sorting.note_written),
    Listener(sorting.note_late),
    Sweep(sorting.sweep),
    Sweep(partial(snoozing.sweep, Escalation, sorting.attend)),
    Tile(panels.needing, 80, inbox.VIEW),
    Tile(panels.waiting, 100, inbox.VIEW),
    Tile(panels.claimed, 110, inbox.VIEW),
    Index(Escalation, ["reason"]),
    Starter("gatte.canned", canned.load_starters),
    # flows
    Watched([BotVersion]),
    runs.COMPLETED,
    Index(FlowRun, ["words", "title"]),
    Reliance(uses.why_it_stays),
    Tile(flow_views.failing, 95, "gatte.view_connection"),
    # campaigns
    Sweep(running.sweep),
    # bot
    Gatte(),
    labels.GLOSSARY,
    Purposes(labels.PURPOSES),
    importing.HANDLER,
    Starter("gatte", knowledge.load_samples),
    # merging
    merges.CONTACT_MERGED,
    Starter("gatte.one_key_a_phone", merges.join_spellings),
    # reports
    *report_indexes.ALL,
    # privacy
    Sweep(retention.sweep),
)
