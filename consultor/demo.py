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

MINUTES = """Ata da reunião com a Transportes Serra Azul
Presentes: Valdir (sócio), Neusa (financeiro) e Caio (tráfego).

É uma transportadora de carga fracionada com 18 caminhões. Fatura R$ 620 mil por mês e tem 31 \
funcionários.
Os caminhões voltam vazios de Curitiba, e isso custa R$ 38 mil por mês. Isso acontece porque \
ninguém procura carga de retorno antes da saída.
Perdemos R$ 9 mil por mês com avarias, porque as caixas viajam sem amarração.
Os clientes atrasam o pagamento, e os juros do cheque especial consomem R$ 54 mil por ano.
Mandamos muita cotação e quase nenhuma fecha.
Não temos rotatividade de motoristas.

Hoje funciona assim: o cliente pede a cotação, a Neusa calcula o frete, o Caio monta a rota, o \
motorista entrega a carga e a Neusa emite o boleto.

Decisões:
- O Caio vai cadastrar a frota em duas bolsas de carga até sexta.
- O Valdir vai comprar cintas de amarração em 10 dias.
- A Neusa vai cobrar os títulos vencidos em 15 dias.
- O Caio vai treinar os ajudantes na amarração em 30 dias.

A meta é reduzir as viagens vazias para 20%."""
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
    _say(session, MINUTES)
    _send(session, Draft("Segue o contas a receber.", consultant, files=[_receivables()]))
    for hypothesis in session.evidence.filter(source=Source.HYPOTHESIS)[:1]:
        evidence.perform(hypothesis, Move("confirm", consultant))
    _say(
        session,
        "Qual o valor total por cliente?",
        "fixa essa resposta",
        "Na verdade o faturamento é de R$ 640 mil por mês.",
        *["pode seguir"] * 3,
        "faz uma apresentação e um ishikawa",
        "marca um check-in daqui a duas semanas, às 10h",
    )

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
        "Estou com a Padaria Trigo Bom, uma padaria de bairro com 9 funcionários. Sobra muito "
        "pão, uns R$ 4.500 por mês. Os preços estão sem reajuste há dois anos.",
        "O aluguel não é problema. A Lúcia vai pesar as sobras a partir de segunda.",
        "qual é o maior problema?",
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
