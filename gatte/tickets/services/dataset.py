"""Tickets as a table to analyse: no names, contacts, protocols or free text."""

from collections.abc import Iterator

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from balcao.core.records.services.datasets import LANGUAGE, Source, local_time
from balcao.core.tables.sheets import Row
from gatte.tickets.models import Ticket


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
            local_time(ticket.created_at),
            local_time(ticket.first_response_at),
            local_time(ticket.resolved_at),
            local_time(ticket.sla_due_at),
            "Sim" if ticket.sla_breached_at else "Não",
        )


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
