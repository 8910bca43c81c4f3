"""The things a turn can do, as typed values. `type` is the spelling on the wire."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from consultor.rules.brief import Fact, Status
from consultor.rules.kinds import Order
from consultor.rules.phases import Phase
from consultor.rules.queries.spec import Query

# Opens the title of a card that no person asked for by name.
SUGGESTED = "Sugestão: "


class Type(StrEnum):
    DIAGNOSE = "diagnose"
    ANALYZE_DATASET = "analyze_dataset"
    COMPUTE_KPIS = "compute_kpis"
    WHAT_IF = "what_if"
    DESIGN_PROCESS_MAP = "design_process_map"
    CREATE_DOC = "create_doc"
    GERAR_ENTREGAVEL = "gerar_entregavel"
    UPDATE_KANBAN = "update_kanban"
    ENSURE_KANBAN = "ensure_kanban"
    SCHEDULE_CHECKIN = "schedule_checkin"
    TRANSICAO_ESTADO = "transicao_estado"
    COLETAR_INFO = "coletar_info"
    APLICAR_METODOLOGIA = "aplicar_metodologia"
    REVISE_DOC = "revise_doc"
    QUERY_DATASET = "query_dataset"
    PIN_ANSWER = "pin_answer"


@dataclass(frozen=True)
class Diagnose:
    area: str = ""
    goals: tuple[str, ...] = ()
    # With none, the typical causes that fit the client's problems are used.
    hypotheses: tuple[str, ...] = ()
    type: Type = Type.DIAGNOSE
    # For each of those typical causes, the words of the problem that suggests it.
    about: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Judge:
    """Confirm or reject hypotheses, by id."""

    hypotheses: tuple[int, ...]
    status: Status
    type: Type = Type.DIAGNOSE


@dataclass(frozen=True)
class Analyze:
    """Run a method: `analyze_dataset`, `what_if` and `aplicar_metodologia`."""

    method: str
    # What the client wants to know, or the scenario.
    question: str = ""
    dataset: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)
    params: Mapping[str, str] = field(default_factory=dict)
    type: Type = Type.ANALYZE_DATASET
    filters: tuple[str, ...] = ()
    # The rest of the request, such as "por cliente, só de 2025", to be read against the sheet.
    scope: str = ""
    # No method was named, so a dataset gets the one that fits it best.
    is_open: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Ask:
    """A question on data. With no query, a worker reads one from its words."""

    question: str
    query: Query | None = None
    # An id or a file's name. With none, the words choose.
    dataset: str = ""
    type: Type = Type.QUERY_DATASET


@dataclass(frozen=True)
class Pin:
    """Make the last answer evidence, or take it back."""

    is_undone: bool = False
    # It said only "isso", which after a method's run means that run.
    is_vague: bool = False
    type: Type = Type.PIN_ANSWER


@dataclass(frozen=True)
class ComputeKpis:
    # With none, those of the session's hypotheses are used.
    kpis: tuple[str, ...] = ()
    type: Type = Type.COMPUTE_KPIS


@dataclass(frozen=True)
class Write:
    """Write a deliverable: `create_doc`, `gerar_entregavel` and `design_process_map`."""

    order: Order
    type: Type = Type.CREATE_DOC


@dataclass(frozen=True)
class Revise:
    # A deliverable's key, title or kind.
    target: str
    instruction: str
    type: Type = Type.REVISE_DOC


@dataclass(frozen=True)
class Card:
    title: str
    description: str = ""
    owner: str = ""
    due: date | None = None
    # The due date as it was asked for, so that "+7d" again tomorrow is the same request.
    due_as_given: str = ""
    # The hypothesis or the problem that it acts on, in the same words.
    hypothesis: str = ""


@dataclass(frozen=True)
class UpdateKanban:
    # With none, remedies for the client's problems are suggested.
    cards: tuple[Card, ...] = ()
    # Why each card that could not be read was left out.
    problems: tuple[str, ...] = ()
    type: Type = Type.UPDATE_KANBAN


@dataclass(frozen=True)
class Decide:
    """Give each decision of this message its card."""

    # The decisions that it corrects, by id, each with the card's fields that change.
    amended: tuple[tuple[int, tuple[str, ...]], ...] = ()
    type: Type = Type.UPDATE_KANBAN


@dataclass(frozen=True)
class ChangeCard:
    """A blank field is left as it is."""

    title: str
    column: str = ""
    owner: str = ""
    due: date | None = None
    is_removed: bool = False
    type: Type = Type.UPDATE_KANBAN


@dataclass(frozen=True)
class ScheduleCheckin:
    at: datetime
    topic: str = ""
    type: Type = Type.SCHEDULE_CHECKIN
    # Its hour was named, so another on the same day does not stand for it.
    is_exact: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class ChangeCheckin:
    id: int
    # None cancels it.
    at: datetime | None
    type: Type = Type.SCHEDULE_CHECKIN


@dataclass(frozen=True)
class ChangePhase:
    to: Phase
    type: Type = Type.TRANSICAO_ESTADO


@dataclass(frozen=True)
class Collect:
    facts: tuple[Fact, ...] = ()
    question: str = ""
    # What is assumed instead of asking for a fact that can wait.
    assumptions: tuple[str, ...] = ()
    type: Type = Type.COLETAR_INFO


@dataclass(frozen=True)
class Refused:
    """An action that could not be read."""

    type: str
    reason: str


Action = (
    Diagnose
    | Judge
    | Analyze
    | Ask
    | Pin
    | ComputeKpis
    | Write
    | Revise
    | UpdateKanban
    | Decide
    | ChangeCard
    | ScheduleCheckin
    | ChangeCheckin
    | ChangePhase
    | Collect
    | Refused
)


@dataclass(frozen=True)
class Plan:
    """A planner's answer to one message."""

    # It explains, answers or asks. What was done is reported from the actions' outcomes.
    message: str
    actions: tuple[Action, ...]
    # The question that a request cannot be served without.
    needed: str = ""
