"""Tickets and leads as tables to analyse: no names, contacts, protocols or free text."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from balcao.core.records.services.datasets import Source
from balcao.core.tables.sheets import Row
from gatte.sales.models import Lead
from gatte.tickets.models import Ticket

LANGUAGE = "pt-br"


def _tickets() -> list[Row]:
    with translation.override(LANGUAGE):
        return list(_ticket_rows())


def _ticket_rows() -> Iterator[Row]:
    for number, ticket in enumerate(Ticket.objects.defer("description").order_by("pk"), 1):
        yield (
            number,
            ticket.get_kind_display(),
            ticket.get_priority_display(),
            str(Ticket.State(ticket.state).label),
            _local(ticket.created_at),
            _local(ticket.first_response_at),
            _local(ticket.resolved_at),
            _local(ticket.sla_due_at),
            "Sim" if ticket.sla_breached_at else "Não",
        )


def _leads() -> list[Row]:
    with_demo = set(Lead.objects.filter(demos__isnull=False).values_list("pk", flat=True))
    rows = Lead.objects.order_by("pk").values_list("pk", "state", "created_at")
    with translation.override(LANGUAGE):
        return [
            (number, str(Lead.State(state).label), _local(at), "Sim" if pk in with_demo else "Não")
            for number, (pk, state, at) in enumerate(rows, 1)
        ]


def _local(moment: datetime | None) -> datetime | None:
    return timezone.localtime(moment).replace(tzinfo=None, microsecond=0) if moment else None


TICKETS = Source(
    "gatte.tickets",
    _("Tickets"),
    "gatte.view_ticket",
    (
        *("Chamado", "Tipo", "Prioridade", "Situação", "Data de abertura"),
        *("Data da primeira resposta", "Data de conclusão", "Prazo do SLA", "SLA estourado"),
    ),
    _tickets,
)
LEADS = Source(
    "gatte.leads",
    _("Leads"),
    "gatte.view_lead",
    ("Lead", "Etapa", "Data de entrada", "Agendou demonstração"),
    _leads,
)
