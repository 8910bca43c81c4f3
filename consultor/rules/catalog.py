"""What a consultant knows before meeting the client: sector adapters and playbooks."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field

from consultor.rules.process import Process

GENERIC = "geral"


class Domain(StrEnum):
    REVENUE = "revenue"
    OPERATIONS = "operations"
    FINANCE = "finance"
    PEOPLE = "people"


DOMAIN_NAMES = {
    Domain.REVENUE: "Comercial",
    Domain.OPERATIONS: "Operações",
    Domain.FINANCE: "Financeiro",
    Domain.PEOPLE: "Pessoas",
}


class Kpi(BaseModel):
    name: str
    aliases: list[str] = []
    domain: Domain
    formula: str
    # Exactly what a spreadsheet needs for it.
    columns: list[str] = Field(min_length=1)
    better: Literal["higher", "lower"] = "higher"
    # The playbook whose analysis computes it, if any.
    method: str = ""


class Question(BaseModel):
    text: str
    # The key under which the answer is saved, and how a document names it.
    fact: str
    label: str
    # None suits any engagement.
    domain: Domain | None = None


class Remedy(BaseModel):
    """A piece of work that becomes a card and a row of the 5W2H."""

    title: str
    how: str
    owner: str
    where: str
    # What it takes, in words: no amount is known.
    cost: str
    days: int = Field(ge=1, le=90)


class Cause(BaseModel):
    """A typical cause. It is only ever a hypothesis about one client."""

    statement: str
    domain: Domain
    # What a client who has this problem tends to say.
    cues: list[str]
    category: Literal["Método", "Mão de obra", "Máquina", "Material", "Medição", "Meio ambiente"]
    # Why it hurts, and how to confirm or reject it.
    effect: str
    check: str
    # The outcome of fixing it, worded as an objective.
    objective: str
    kpi: str
    method: str
    gravity: int = Field(ge=1, le=5)
    urgency: int = Field(ge=1, le=5)
    trend: int = Field(ge=1, le=5)
    remedies: list[Remedy] = Field(min_length=1)


class Flow(BaseModel):
    """A typical process, as it usually is and as it could be."""

    domain: Domain
    as_is: Process
    to_be: Process
    suppliers: list[str]
    inputs: list[str]
    outputs: list[str]
    customers: list[str]


class Criterion(BaseModel):
    """One line of an ideal customer profile."""

    name: str
    good: str
    bad: str


class Adapter(BaseModel):
    sector: str
    name: str
    priority: int = 0
    # Words by which the sector is recognised in ordinary speech.
    tags: list[str] = []
    kpis: list[Kpi] = []
    questions: list[Question] = []
    methods: list[str] = []
    causes: list[Cause] = []
    flows: list[Flow] = []
    profile: list[Criterion] = []


class Playbook(BaseModel):
    method: str
    title: str
    # None for a classic tool that suits any domain.
    category: Domain | None = None
    content: str
    # Other names of the method, and what it is about.
    aliases: list[str] = []
    tags: list[str] = []
    applicability: str = ""
    # A method with columns is an analysis; one without is a document.
    formula: str = ""
    columns: list[str] = []


def with_generic(adapter: Adapter, generic: Adapter) -> Adapter:
    """A sector's own knowledge first, then what holds for any firm."""
    if adapter.sector == generic.sector:
        return adapter
    kpis, facts = {k.name for k in adapter.kpis}, {q.fact for q in adapter.questions}
    return adapter.model_copy(
        update={
            "kpis": adapter.kpis + [k for k in generic.kpis if k.name not in kpis],
            "questions": adapter.questions + [q for q in generic.questions if q.fact not in facts],
            "causes": adapter.causes + generic.causes,
            "flows": adapter.flows + generic.flows,
            "profile": adapter.profile or generic.profile,
        }
    )
