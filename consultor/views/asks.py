"""What a consultant can ask for with a click. Each becomes a turn that carries its action."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from balcao.core.errors import Invalid
from consultor.models.deliverables import TYPES
from consultor.rules.actions import Type
from consultor.rules.kinds import STYLE_NAMES, TITLES, Kind, Style
from consultor.rules.phases import Need
from consultor.services import content


@dataclass(frozen=True)
class Ask:
    label: str | Promise
    # What the chat shows the consultant as saying, in the assistant's language.
    said: str
    action: Mapping[str, str]
    # The action's field for the subject, if it takes one.
    subject_field: str = ""

    def about(self, subject: str) -> tuple[str, dict[str, str]]:
        """The message and its action."""
        if subject and self.subject_field:
            return f"{self.said} ({subject})", {**self.action, self.subject_field: subject}
        return self.said, dict(self.action)


_LABELS = cast(Mapping[Kind, str | Promise], TYPES)


def _document(kind: Kind) -> Ask:
    action = {"type": Type.CREATE_DOC.value, "docType": kind.value}
    field = "title" if kind is Kind.GENERAL else ""
    return Ask(_LABELS[kind], f"Gerar: {TITLES[kind]}", action, field)


def _map(style: Style, label: Promise) -> Ask:
    action = {"type": Type.DESIGN_PROCESS_MAP.value, "style": style.value}
    return Ask(label, f"Gerar: mapa do processo {STYLE_NAMES[style]}", action, "process")


_APART = (Kind.PROCESS_MAP, Kind.MEMO, Kind.GENERAL)
DELIVERABLES = {
    **{kind.value: _document(kind) for kind in Kind if kind not in _APART},
    Style.AS_IS.value: _map(Style.AS_IS, _("Map of the current process")),
    Style.TO_BE.value: _map(Style.TO_BE, _("Map of the proposed process")),
    "hypotheses": Ask(
        _("Memo of hypotheses"), "Levantar hipóteses", {"type": Type.DIAGNOSE.value}, "area"
    ),
    Kind.GENERAL.value: _document(Kind.GENERAL),
}
CARDS = Ask(_("Cards"), "Sugerir cartões para o quadro", {"type": Type.UPDATE_KANBAN.value})
KPIS = Ask(_("KPIs"), "Definir os KPIs", {"type": Type.COMPUTE_KPIS.value})

# What supplies each thing that a phase can lack, and its name in the phase bar.
FOR_NEED = {
    Need.HYPOTHESIS: ("hypotheses", _("A hypothesis")),
    Need.AS_IS_MAP: (Style.AS_IS.value, DELIVERABLES[Style.AS_IS].label),
    Need.DIAGNOSIS: (Kind.DIAGNOSIS.value, TYPES[Kind.DIAGNOSIS]),
    Need.TO_BE_MAP: (Style.TO_BE.value, DELIVERABLES[Style.TO_BE].label),
    Need.ACTION_PLAN: (Kind.ACTION_PLAN.value, TYPES[Kind.ACTION_PLAN]),
    Need.CARD: ("cards", _("A card on the board")),
}


def analyses() -> dict[str, Ask]:
    return {"kpis": KPIS} | {
        f"analysis:{each.method}": Ask(
            each.title,
            f"Analisar: {each.title}",
            {"type": Type.ANALYZE_DATASET.value, "method": each.method},
        )
        for each in content.playbooks()
        if each.columns
    }


def named(name: str) -> Ask:
    found = {**DELIVERABLES, "cards": CARDS, **analyses()}.get(name)
    if found is None:
        raise Invalid(gettext("Choose something from the list."), field="what")
    return found
