"""Django finds gatte's models here. Each is defined in its feature."""

from gatte.bot.editor.models import BotDraft
from gatte.bot.knowledge.models import Article, ImportedArticle, Source
from gatte.bot.teaching.models import Example, Miss
from gatte.campaigns.models import Campaign, Recipient
from gatte.channels.models import Arrival, Channel, Download, Receipt, Route
from gatte.channels.web.models import Line, Visitor
from gatte.company.models import BotText, ClosedDay, Company, OpeningHours
from gatte.contacts.models import (
    Certificate,
    Contact,
    Customer,
    CustomerImport,
    CustomField,
    FormerContact,
    Identity,
    OptOut,
    Service,
    Verification,
)
from gatte.conversations.models import Conversation
from gatte.desk.models import CannedReply, Escalation, ReadMark, SavedFilter, Transfer
from gatte.flows.models import BotVersion, Connection, FlowFile, FlowRun
from gatte.sales.models import Calendar, CalendarHours, Demo, Lead
from gatte.teams.models import Agent, Alert, Label, Team, TeamHours
from gatte.tickets.models import Comment, Ticket

__all__ = [
    "Agent",
    "Alert",
    "Arrival",
    "Article",
    "BotDraft",
    "BotText",
    "BotVersion",
    "Calendar",
    "CalendarHours",
    "Campaign",
    "CannedReply",
    "Certificate",
    "Channel",
    "ClosedDay",
    "Comment",
    "Company",
    "Connection",
    "Contact",
    "Conversation",
    "CustomField",
    "Customer",
    "CustomerImport",
    "Demo",
    "Download",
    "Escalation",
    "Example",
    "FlowFile",
    "FlowRun",
    "FormerContact",
    "Identity",
    "ImportedArticle",
    "Label",
    "Lead",
    "Line",
    "Miss",
    "OpeningHours",
    "OptOut",
    "ReadMark",
    "Receipt",
    "Recipient",
    "Route",
    "SavedFilter",
    "Service",
    "Source",
    "Team",
    "TeamHours",
    "Ticket",
    "Transfer",
    "Verification",
    "Visitor",
]
