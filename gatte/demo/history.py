"""Four weeks of past work, for the reports, the agenda and the list of misses."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from django.contrib.auth.models import User

from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.demo.clock import Clock
from gatte.demo.people import Person
from gatte.desk.services import escalations
from gatte.sales.services import demos, leads
from gatte.tickets.services import tickets

WORKING_DAYS = 20
FIRST_NUMBER = 20
FIRST_NAMES = [
    "Alice",
    "Breno",
    "Cecília",
    "Davi",
    "Elisa",
    "Fábio",
    "Gisele",
    "Heitor",
    "Iara",
    "Júlio",
    "Karina",
]
SURNAMES = ["Barros", "Coelho", "Duarte", "Esteves", "Falcão", "Guedes", "Holanda"]

QUESTIONS = (
    ("quais são os planos de vocês?", "obrigado"),
    ("qual o horário de atendimento?",),
    ("vocês têm estacionamento pra cliente?",),
    ("qual a diferença entre certificado A1 e A3?", "valeu"),
    ("o sistema integra com maquininha?",),
    ("a balança toledo pesa direto no caixa?",),
    ("quais produtos vocês têm?",),
    ("Vocês tem estacionamento pra cliente",),
    ("como renovo meu certificado digital?",),
    ("deu zebra aqui no bagulho",),
    ("bom dia", "1"),
    ("vcs patrocinam time de várzea?",),
)
# The problem, its priority, the business hours that it takes, and the answer.
TICKETS = (
    ("O leitor de código de barras parou no caixa 1", "alta", 3, "Reinstalamos o leitor."),
    ("O SPED de outubro sai sem o bloco de inventário", "média", 9, "O bloco voltou ao arquivo."),
    ("O TEF recusa todos os cartões desde cedo", "crítica", 6, "Trocamos a chave do TEF."),
    ("A etiqueta de preço imprime fora da margem", "baixa", 14, "Ajustamos o modelo."),
    ("A sangria não aparece no fechamento do caixa", "alta", 5, "Corrigimos o fechamento."),
    ("O boleto é gerado com o endereço antigo da loja", "média", 2, "Atualizamos o cadastro."),
)
# What they ask, the minutes that they wait, the answer, and their rating.
CALLS = (
    ("preciso da segunda via do boleto", 3, "Acabei de enviar ao seu e-mail.", "5"),
    ("quero incluir mais um usuário", 7, "Incluído. Ele já pode entrar.", "4"),
    ("a atualização travou no meio", 38, "Desculpe a demora. Já reiniciei daqui.", "2"),
    ("mudamos de endereço", 2, "Atualizei o cadastro e as notas.", "5"),
    ("preciso de treinamento para a equipe", 11, "Reservei uma turma para vocês.", "4"),
    ("não consigo cancelar uma nota", 5, "O prazo passou; emiti a devolução.", "3"),
    ("quero trocar de plano", 4, "A troca vale a partir da próxima fatura.", "5"),
    ("esqueci a senha do gerente", 9, "Enviei o link para criar outra.", ""),
)
QUALIFIED = ("mark_contacted", "qualify")
# The firm, its interest, how its demo ends, and the lead's moves.
PROSPECTS = (
    ("Mercearia Sabiá", "caixa com balança integrada", "complete", (*QUALIFIED, "win")),
    ("Pet Quatro Patas", "agenda de banho e estoque", "miss", ("mark_contacted", "lose")),
    ("Papelaria Grafite", "emissão de NFC-e", "", ("mark_contacted",)),
    ("Adega Videira", "estoque com validade", "complete", (*QUALIFIED, "win")),
    ("Bicicletaria Aro", "ordens de serviço", "complete", QUALIFIED),
    ("Floricultura Lis", "vendas pela internet", "complete", ("mark_contacted",)),
)
REASONS = {"win": "Fechou depois da demonstração.", "lose": "Ficou com o sistema atual."}


def load(clock: Clock, staff: Sequence[User]) -> None:
    kinds: list[list[Callable[[Person, User], None]]] = [
        [partial(_question, story) for story in QUESTIONS[::2]],
        [partial(_ticket, *story) for story in TICKETS],
        [partial(_question, story) for story in QUESTIONS[1::2]],
        [partial(_call, *story) for story in CALLS],
        [partial(_prospect, *story) for story in PROSPECTS],
    ]
    stories = [story for mixed in zip_longest(*kinds) for story in mixed if story]
    for index, story in enumerate(stories):
        days = WORKING_DAYS - index * WORKING_DAYS // len(stories)
        clock.rewind(working_days=days, hours_open=0.5 + index * 1.7 % 7)
        name = f"{FIRST_NAMES[index % len(FIRST_NAMES)]} {SURNAMES[index % len(SURNAMES)]}"
        story(Person(clock, FIRST_NUMBER + index, name), staff[index % len(staff)])


def _question(texts: Sequence[str], person: Person, agent: User) -> None:
    person.says(*texts)


def _ticket(
    problem: str, priority: str, hours: int, answer: str, person: Person, agent: User
) -> None:
    ticket = person.opens_ticket(problem, priority)
    person.clock.work(minutes=hours * 10)
    tickets.perform(ticket, Move("start", agent))
    tickets.comment(ticket, agent, "Já estou verificando.", public=True)
    person.clock.work(minutes=hours * 50)
    tickets.comment(ticket, agent, answer, public=True)
    for name in ("resolve", "close"):
        tickets.perform(ticket, Move(name, agent))


def _call(need: str, minutes: int, answer: str, rating: str, person: Person, agent: User) -> None:
    escalation = person.asks_for_person(f"Quero falar com um atendente, {need}")
    person.clock.work(minutes=minutes)
    escalations.reply(escalation, agent, Draft(answer))
    person.clock.work(minutes=4)
    escalations.perform(escalation, Move("close", agent))
    if rating:
        person.says(rating)


def _prospect(
    firm: str, interest: str, ending: str, moves: Sequence[str], person: Person, seller: User
) -> None:
    lead = person.becomes_lead(firm, interest)
    lead.owner = seller
    lead.save(update_fields=["owner"])
    if ending:
        demo = person.books_demo(in_days=1, hour=14)
        demo.host = seller
        demo.save(update_fields=["host"])
        person.clock.skip_to(demo.ends_at)
        if demo.ends_at <= person.clock.present:
            demos.perform(demo, Move(ending, seller))
    for name in moves:
        person.clock.work(minutes=90)
        leads.perform(lead, Move(name, seller, REASONS.get(name, "")))
