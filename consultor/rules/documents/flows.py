"""Choosing the typical flow that a process map and a SIPOC start from."""

from consultor.rules import strategy
from consultor.rules.catalog import Domain, Flow
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case
from consultor.rules.process import Process, Step

_ANY_ORDER = Process(
    name="Do pedido à entrega",
    trigger="Cliente faz um pedido",
    outcome="Pedido entregue e pago",
    steps=[
        Step(id="register", name="Registrar o pedido", lane="Atendimento"),
        Step(id="prepare", name="Preparar o pedido", lane="Operação"),
        Step(id="deliver", name="Entregar ao cliente", lane="Operação"),
        Step(id="charge", name="Receber o pagamento", lane="Financeiro"),
    ],
)
# For an adapter whose flows were all removed.
_LAST_RESORT = Flow(
    domain=Domain.OPERATIONS,
    as_is=_ANY_ORDER,
    to_be=_ANY_ORDER,
    suppliers=["Cliente", "Fornecedores"],
    inputs=["Pedido", "Insumos"],
    outputs=["Pedido entregue", "Cobrança"],
    customers=["Cliente"],
)


def pick(case: Case) -> Flow:
    subject = case.order.subject
    wanted = [*filter(None, [strategy.domain_of(subject)]), *case.domains, Domain.OPERATIONS]

    def fit(flow: Flow) -> tuple[int, int]:
        rank = wanted.index(flow.domain) if flow.domain in wanted else len(wanted)
        return _named(subject, flow), -rank

    return max(case.brief.adapter.flows, key=fit, default=_LAST_RESORT)


def caveat(flow: Flow, case: Case) -> str:
    subject = case.order.subject
    text = (
        f"O ponto de partida é o fluxo típico “{flow.as_is.name}”, não uma observação feita no "
        "local: precisa ser validado, etapa por etapa, com quem faz o trabalho."
    )
    if subject and not _named(subject, flow) and strategy.domain_of(subject) != flow.domain:
        text += f" Não há fluxo típico para “{subject}”, cujas etapas ainda devem ser levantadas."
    return text


def _named(subject: str, flow: Flow) -> int:
    return wording.overlap(subject.lower().replace("processo", ""), flow.as_is.name)
