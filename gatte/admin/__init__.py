"""gatte's admin pages."""

from gatte.admin import contacts, content, conversations, customers, sales, tickets

__all__ = ["contacts", "content", "conversations", "customers", "sales", "tickets"]
