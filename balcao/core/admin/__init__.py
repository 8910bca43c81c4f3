"""Core's admin pages, and the bases on which every app builds its own."""

from balcao.core.admin import audit, deliveries, keys, third_parties, users, webhooks

__all__ = ["audit", "deliveries", "keys", "third_parties", "users", "webhooks"]
