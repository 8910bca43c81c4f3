from gatte.models.contacts import Certificate, Contact, Customer, Identity, Service
from gatte.models.content import Article, BotText, ClosedDay, Company, OpeningHours
from gatte.models.conversations import Conversation
from gatte.models.escalations import Escalation
from gatte.models.sales import Demo, Lead
from gatte.models.tickets import Comment, Ticket
from gatte.models.verifications import Verification

__all__ = [
    "Article",
    "BotText",
    "Certificate",
    "ClosedDay",
    "Comment",
    "Company",
    "Contact",
    "Conversation",
    "Customer",
    "Demo",
    "Escalation",
    "Identity",
    "Lead",
    "OpeningHours",
    "Service",
    "Ticket",
    "Verification",
]
