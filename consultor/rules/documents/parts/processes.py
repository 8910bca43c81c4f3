"""The sections of a process map and of a SIPOC."""

from consultor.rules.documents import flows, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.parts.drafting import listed, point, ref, show
from consultor.rules.documents.structure import Section, Shown, literal
from consultor.rules.kinds import Style
from consultor.rules.process import BEGINS, ENDS, MOST_STEPS

MOST = 5


def _origin(case: Case) -> str:
    subject, narrated = literal(case.order.subject), flows.narrated(case)
    if not narrated:
        flow = flows.typical(case)
        if flow is None:
            return "Nenhum processo foi narrado ainda: conte quem faz o quê, do começo ao fim."
        name = literal(flow.as_is.name)
        return f"Fluxo típico do setor (“{name}”), a validar: o cliente ainda não narrou " + (
            f"o processo “{subject}”." if subject else "o seu."
        )
    told = narrated[0]
    text = f"Parte do processo que o cliente narrou{f': {literal(told.name)}' * bool(told.name)}."
    if subject and not flows.fit(told, case):
        text += f" Nenhuma etapa narrada cita “{subject}”: confira se o processo é este."
    if len(told.items) > MOST_STEPS:
        text += f" Estão aqui as {MOST_STEPS} primeiras etapas, de {len(told.items)}."
    return text


def scope(case: Case) -> list[Section]:
    text, is_proposal = _origin(case), case.order.style is Style.TO_BE
    if flows.narrated(case):
        return [Section(title="", text=text)]
    flow = flows.typical(case)
    process = (flow.to_be if is_proposal else flow.as_is) if flow else None
    limits = {BEGINS: process.trigger, ENDS: process.outcome} if process else {}
    points = [point(literal(value), label) for label, value in limits.items()]
    return [Section(title="", text=text, points=points)]


def steps(case: Case) -> list[Section]:
    """Without its scope, a typical flow must still say that it is one."""
    is_unmarked = case.order.sections and not flows.narrated(case)
    text = _origin(case) if is_unmarked else ""
    return [Section(title="", text=text, exhibits=[show(Shown.STEPS)])]


def attention(case: Case) -> list[Section]:
    """The client's problems, each at the narrated step that shares most of its words."""
    narrated = flows.narrated(case)
    told = narrated[0].items if narrated else []
    points = []
    for each in (finding for finding in case.findings if not finding.is_computed):
        tasks = list(map(flows.task, told))
        fits = [wording.overlap(each.item.text, t) + wording.overlap(each.text, t) for t in tasks]
        near = told[fits.index(max(fits))] if any(fits) else None
        points.append(point(ref(each.item), f"Perto de {ref(near, 'gist')}" if near else ""))
    return listed([each for each in points if each.label] or points[:MOST])


def sipoc(case: Case) -> list[Section]:
    text = _origin(case)
    if flows.narrated(case):
        text += " Entradas e saídas foram deduzidas das etapas; as pontas ficam em aberto."
        return [Section(title="", text=text, exhibits=[show(Shown.SIPOC)])]
    flow = flows.typical(case)
    if flow is None:
        return [Section(title="", text=text)]
    elements = {
        "S: fornecedores": flow.suppliers,
        "I: entradas": flow.inputs,
        "P: processo": [step.name for step in flow.as_is.steps if len(step.next) < 2],
        "O: saídas": flow.outputs,
        "C: clientes": flow.customers,
    }
    rows = [[k, literal("; ".join(filter(case.allows, v)))] for k, v in elements.items()]
    return [Section(title="", text=text, table=[["Elemento", "Neste processo"], *rows])]
