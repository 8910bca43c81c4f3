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

__all__ = [
    "canned",
    "channels",
    "contacts",
    "content",
    "conversations",
    "customers",
    "sales",
    "teaching",
    "tickets",
]
