"""gatte's admin pages."""

from gatte.admin import (
    canned,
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
    "contacts",
    "content",
    "conversations",
    "customers",
    "sales",
    "teaching",
    "tickets",
]
