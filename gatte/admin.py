"""Django finds gatte's admin pages here."""

import gatte.bot.knowledge.admin
import gatte.bot.teaching.admin
import gatte.campaigns.admin
import gatte.channels.admin.channels
import gatte.company.admin
import gatte.contacts.admin.custom_fields
import gatte.contacts.admin.customers
import gatte.desk.admin
import gatte.flows.admin.connections
import gatte.flows.admin.files
import gatte.flows.admin.runs
import gatte.privacy.admin
import gatte.sales.admin
import gatte.teams.admin
import gatte.tickets.admin  # noqa: F401
