"""The kinds of deliverable, and the request for one."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from balcao.core.text.normalising import words


class Kind(StrEnum):
    DIAGNOSIS = "diagnostico_exec"
    DECK = "apresentacao"
    ANAMNESIS = "anamnese"
    ACTION_PLAN = "5w2h"
    OKR = "okr"
    SCORECARD = "bsc"
    SIPOC = "sipoc"
    ISHIKAWA = "ishikawa"
    GUT = "gut"
    RACI = "raci"
    SWOT = "swot"
    ICP = "icp"
    PROCESS_MAP = "mapa_processo"
    MEMO = "evidencia_memo"
    # Any other type that is asked for.
    GENERAL = "documento"


class Style(StrEnum):
    AS_IS = "as_is"
    TO_BE = "to_be"


TITLES = {
    Kind.DIAGNOSIS: "Diagnóstico executivo",
    Kind.DECK: "Apresentação",
    Kind.ANAMNESIS: "Anamnese",
    Kind.ACTION_PLAN: "Plano de ação 5W2H",
    Kind.OKR: "Objetivos e resultados-chave (OKR)",
    Kind.SCORECARD: "Balanced Scorecard",
    Kind.SIPOC: "SIPOC",
    Kind.ISHIKAWA: "Diagrama de Ishikawa",
    Kind.GUT: "Matriz GUT",
    Kind.RACI: "Matriz RACI",
    Kind.SWOT: "Análise SWOT",
    Kind.ICP: "Perfil de cliente ideal (ICP)",
    Kind.PROCESS_MAP: "Mapa do processo",
    Kind.MEMO: "Memorando de evidências",
    Kind.GENERAL: "Documento",
}
STYLE_NAMES = {Style.AS_IS: "atual (as-is)", Style.TO_BE: "proposto (to-be)"}

# A type's name holds one of these. Earlier kinds win, so "memo de diagnóstico" is a memo.
NAMES = {
    Kind.MEMO: ("memo", "memorando"),
    Kind.DECK: ("apresentacao", "deck", "slides", "ppt", "pptx", "powerpoint", "power point"),
    Kind.SWOT: ("swot", "fofa"),
    Kind.ACTION_PLAN: ("5w2h", "5 w 2 h", "plano de acao", "plano acao", "action plan"),
    Kind.OKR: ("okr", "okrs"),
    Kind.SCORECARD: ("bsc", "scorecard"),
    Kind.SIPOC: ("sipoc",),
    Kind.ISHIKAWA: ("ishikawa", "espinha de peixe", "causa e efeito", "fishbone"),
    Kind.GUT: ("gut",),
    Kind.RACI: ("raci",),
    Kind.ICP: ("icp", "cliente ideal"),
    Kind.PROCESS_MAP: (
        *("bpmn", "fluxograma", "process map", "as is", "to be"),
        *("mapa processo", "mapa de processo", "mapa do processo", "mapa de processos"),
    ),
    Kind.ANAMNESIS: ("anamnese", "anamnesis"),
    Kind.DIAGNOSIS: ("diagnostico", "diagnosis"),
}


def named(name: str) -> Kind | None:
    padded = f" {' '.join(words(name))} "
    found = (kind for kind, names in NAMES.items() if any(f" {n} " in padded for n in names))
    return next(found, None)


class Order(BaseModel):
    """What a deliverable is to be. It is stored with it, so that it can be written again."""

    model_config = ConfigDict(frozen=True)

    kind: Kind
    title: str
    # Tells apart a session's deliverables of one kind.
    subject: str = ""
    # Empty for the kind's usual ones.
    sections: tuple[str, ...] = ()
    # The export offered first: md, pdf, docx or xlsx.
    format: str = "md"
    # For a process map.
    style: Style = Style.AS_IS
    as_diagram: bool = True
    # For a memo: the evidence that it reports, by id.
    evidence: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        style = self.style.value if self.kind is Kind.PROCESS_MAP else ""
        return ":".join(filter(None, (self.kind, style, "-".join(words(self.subject)))))[:200]
