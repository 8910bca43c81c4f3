"""Django finds core's admin pages here."""

import balcao.core.accounts.admin.keys
import balcao.core.accounts.admin.users
import balcao.core.delivery.admin.deliveries
import balcao.core.delivery.admin.webhooks
import balcao.core.llm.admin
import balcao.core.records.admin.log
import balcao.core.turns.admin  # noqa: F401
