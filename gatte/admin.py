"""gatte's admin pages."""

from gatte.bot.knowledge import admin as knowledge
from gatte.bot.teaching import admin as teaching
from gatte.channels.admin import channels
from gatte.company import admin as content
from gatte.contacts.admin import contacts, customers
from gatte.desk.admin import canned, conversations
from gatte.sales import admin as sales
from gatte.tickets.admin import tickets

__all__ = [
    "canned",
    "channels",
    "contacts",
    "content",
    "conversations",
    "customers",
    "knowledge",
    "sales",
    "teaching",
    "tickets",
]
