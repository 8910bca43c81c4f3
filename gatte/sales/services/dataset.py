"""Leads as a table to analyse: no names, contacts or free text."""

from django.utils import translation
from django.utils.translation import gettext_lazy as _

from balcao.core.records.services.datasets import LANGUAGE, Source, local_time
from balcao.core.tables.sheets import Row
from gatte.sales.models import Demo, Lead


def _leads() -> list[Row]:
    with_demo, on_a_calendar = (
        set(Demo.objects.filter(calendar__isnull=is_demo).values_list("lead", flat=True))
        for is_demo in (True, False)
    )
    rows = Lead.objects.order_by("pk").values_list("pk", "state", "created_at")
    with translation.override(LANGUAGE):
        return [
            (
                number,
                str(Lead.State(state).label),
                local_time(at),
                "Sim" if pk in with_demo else "Não",
                "Sim" if pk in on_a_calendar else "Não",
            )
            for number, (pk, state, at) in enumerate(rows, 1)
        ]


LEADS = Source(
    "gatte.leads",
    _("Leads"),
    "gatte.view_lead",
    ("Lead", "Etapa", "Data de entrada", "Agendou demonstração", "Agendou horário"),
    _leads,
)
