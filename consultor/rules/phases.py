"""An engagement's phases, and the least that each must produce."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from balcao.core.text.normalising import words
from consultor.rules.kinds import Kind, Order, Style


class Phase(StrEnum):
    ANAMNESE = "anamnese"
    AS_IS = "as_is"
    DIAGNOSTICO = "diagnostico"
    TO_BE = "to_be"
    PLANO = "plano"
    CONCLUIDO = "concluido"


ORDER = tuple(Phase)
NAMES = {
    Phase.ANAMNESE: "anamnese",
    Phase.AS_IS: "processo atual",
    Phase.DIAGNOSTICO: "diagnóstico",
    Phase.TO_BE: "processo proposto",
    Phase.PLANO: "plano",
    Phase.CONCLUIDO: "concluído",
}
_SPELLINGS = {
    **{"".join(words(spelling)): phase for phase in Phase for spelling in (phase, NAMES[phase])},
    "planodeacao": Phase.PLANO,
    "concluida": Phase.CONCLUIDO,
}


class Need(StrEnum):
    # The API shows these words. A problem of the client's meets this need too.
    HYPOTHESIS = "uma hipótese"
    AS_IS_MAP = "o mapa do processo atual"
    DIAGNOSIS = "o diagnóstico executivo"
    TO_BE_MAP = "o mapa do processo proposto"
    ACTION_PLAN = "o plano 5W2H"
    CARD = "um cartão no quadro"


@dataclass(frozen=True)
class Work:
    """What a session has so far."""

    # A problem, or a hypothesis that stands.
    has_lead: bool
    has_card: bool
    deliverables: Sequence[Order]

    def has(self, kind: Kind, style: Style | None = None) -> bool:
        return any(o.kind is kind and style in (None, o.style) for o in self.deliverables)


MINIMUM: dict[Phase, dict[Need, Callable[[Work], bool]]] = {
    Phase.ANAMNESE: {Need.HYPOTHESIS: lambda work: work.has_lead},
    Phase.AS_IS: {Need.AS_IS_MAP: lambda work: work.has(Kind.PROCESS_MAP, Style.AS_IS)},
    Phase.DIAGNOSTICO: {Need.DIAGNOSIS: lambda work: work.has(Kind.DIAGNOSIS)},
    Phase.TO_BE: {Need.TO_BE_MAP: lambda work: work.has(Kind.PROCESS_MAP, Style.TO_BE)},
    Phase.PLANO: {
        Need.ACTION_PLAN: lambda work: work.has(Kind.ACTION_PLAN),
        Need.CARD: lambda work: work.has_card,
    },
    Phase.CONCLUIDO: {},
}


def named(name: str) -> Phase | None:
    return _SPELLINGS.get("".join(words(name)))


def missing(phase: Phase, work: Work) -> list[Need]:
    """What stops a session from leaving this phase forward."""
    return [need for need, is_met in MINIMUM[phase].items() if not is_met(work)]


def is_forward(source: Phase, target: Phase) -> bool:
    return ORDER.index(target) > ORDER.index(source)


def following(phase: Phase) -> Phase:
    return ORDER[min(ORDER.index(phase) + 1, len(ORDER) - 1)]


def progress(phase: Phase) -> int:
    """From 0 to 100."""
    return 100 * ORDER.index(phase) // (len(ORDER) - 1)
