"""Core's admin pages, and the bases on which every app builds its own."""

from balcao.core.accounts.admin import keys, third_parties, users
from balcao.core.delivery.admin import deliveries, webhooks
from balcao.core.records.admin import log as audit

__all__ = ["audit", "deliveries", "keys", "third_parties", "users", "webhooks"]
