"""Sample engagements for `make demo`. Every record comes from a real turn or service call."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.jobs.services import jobs
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import samples
from balcao.core.turns.services.messages import Draft
from consultor.models import Card, Deliverable, Session
from consultor.rules.brief import Source
from consultor.rules.kinds import Kind
from consultor.services import cards, deliverables, evidence, sessions

# Each invented title's customer, days overdue and amount.
RECEIVABLES = (
    ("Móveis Araucária", 128, "18.420,00"),
    ("Móveis Araucária", 74, "22.150,00"),
    ("Cerealista Campo Novo", 66, "9.870,50"),
    ("Tintas Iguaçu", 52, "31.240,00"),
    ("Móveis Araucária", 38, "16.905,00"),
    ("Autopeças Tarumã", 21, "27.380,90"),
    ("Cerealista Campo Novo", 9, "44.610,00"),
    ("Tintas Iguaçu", -6, "58.300,00"),
    ("Autopeças Tarumã", -19, "36.775,40"),
    ("Laticínios Vale Claro", -33, "49.120,00"),
)


def load() -> None:
    consultant = samples.named(accounts.ensure_demo(Role.CONSULTANT), "Renata", "Siqueira")
    _finished(consultant)
    _in_progress(consultant)


def _finished(consultant: User) -> None:
    session = sessions.create(consultant)
    _say(
        session,
        "O cliente é a Transportes Serra Azul, uma transportadora de carga fracionada com 18 "
        "caminhões. As vendas pararam de crescer, mandam muita cotação e pouca fecha, e o caixa "
        "vive apertado no fim do mês.",
        "Uns 40%. Faturam cerca de R$ 620 mil por mês e têm 31 funcionários.",
        "Quase todos por indicação. Recebem em 45 dias. O diesel e o pedágio eles pagam à vista.",
    )
    _send(session, Draft("Segue o contas a receber.", consultant, files=[_receivables()]))
    first = session.evidence.filter(source=Source.HYPOTHESIS)[:1]
    for hypothesis in first:
        evidence.perform(hypothesis, Move("confirm", consultant))
    _say(session, "pode seguir", "pode seguir", "marca um check-in daqui a duas semanas")

    columns = (Card.State.DONE, Card.State.IN_PROGRESS, Card.State.IN_PROGRESS, Card.State.BLOCKED)
    for card, column in zip(cards.on_board(session).order_by("due", "pk"), columns, strict=False):
        cards.drop(card, consultant, column.value)
    _say(session, "pode concluir")
    for deliverable in session.deliverables.filter(state=Deliverable.State.DRAFT):
        if deliverable.type != Kind.MEMO:
            deliverables.perform(deliverable, Move("approve", consultant))
    sessions.share(session)


def _in_progress(consultant: User) -> None:
    _say(
        sessions.create(consultant),
        "Estou com a Padaria Trigo Bom, uma padaria de bairro com 9 funcionários. Vende bem, mas "
        "nunca sobra dinheiro, e todo dia vai muito pão para o lixo.",
        "não sei dizer",
    )


def _say(session: Session, *texts: str) -> None:
    for text in texts:
        _send(session, Draft(text, session.owner))


def _send(session: Session, draft: Draft) -> None:
    samples.send(session.thread_id, draft)
    for work in (session.datasets, session.analyses, session.deliverables):
        for job in work.exclude(due_at=None):
            jobs.run(job)


def _receivables() -> SimpleUploadedFile:
    today = timezone.localdate()
    rows = (f"{who};{today - timedelta(late):%d/%m/%Y};{sum_}" for who, late, sum_ in RECEIVABLES)
    text = "\r\n".join(["Cliente;Vencimento;Valor", *rows])
    return SimpleUploadedFile("contas-a-receber.csv", text.encode("utf-8-sig"), "text/csv")
