from gatte.bot.knowledge.models import Article, ImportedArticle, Source
from gatte.models.channels import Arrival, Channel, Download, Receipt, Route
from gatte.models.contacts import Certificate, Contact, Customer, Identity, Service
from gatte.models.content import BotText, ClosedDay, Company, OpeningHours
from gatte.models.conversations import Conversation
from gatte.models.desk import CannedReply, ReadMark
from gatte.models.escalations import Escalation
from gatte.models.imports import CustomerImport
from gatte.models.sales import Demo, Lead
from gatte.models.teaching import Example, Miss
from gatte.models.tickets import Comment, Ticket
from gatte.models.verifications import Verification

__all__ = [
    "Arrival",
    "Article",
    "BotText",
    "CannedReply",
    "Certificate",
    "Channel",
    "ClosedDay",
    "Comment",
    "Company",
    "Contact",
    "Conversation",
    "Customer",
    "CustomerImport",
    "Demo",
    "Download",
    "Escalation",
    "Example",
    "Identity",
    "ImportedArticle",
    "Lead",
    "Miss",
    "OpeningHours",
    "ReadMark",
    "Receipt",
    "Route",
    "Service",
    "Source",
    "Ticket",
    "Verification",
]
