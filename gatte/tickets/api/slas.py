"""What tickets and escalations show of their SLA."""

from typing import Any

from django.db.models import QuerySet

from balcao.core.api import filters
from gatte.contacts.api.addresses import ContactFilters
from gatte.tickets.services import slas

SLA_FIELDS = ("first_response_at", "sla_due_at", "sla_breached_at")


class SlaFilters(ContactFilters):
    sla = filters.ChoiceFilter(method="by_sla", choices=slas.Standing.choices)

    def by_sla(self, rows: QuerySet[Any], name: str, wanted: str) -> QuerySet[Any]:
        return slas.standing(rows, wanted)
