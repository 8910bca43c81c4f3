"""gatte's admin pages."""

from gatte.admin import (
    canned,
    channels,
    contacts,
    content,
    conversations,
    customers,
    sales,
    teaching,
    tickets,
)
from gatte.bot.knowledge import admin as knowledge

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
