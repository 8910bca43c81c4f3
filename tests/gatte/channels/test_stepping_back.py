"""When the bot stops answering: another bot, the company's phone, and messages that are old."""

import time

import pytest

from balcao.core.db import sql
from balcao.core.models import Author
from balcao.core.records.services.transitions import Move
from gatte import statements
from gatte.company.rules.texts import Text
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Escalation, Ticket
from tests.gatte.chatting import LEAD, TICKET

DAY = 24 * 3600
OTHER = "5511988887777"
TOPICS = [
    "frete",
    "troca",
    "senha",
    "cupom",
    "entrega",
    "pedido",
    "cartão",
    "pix",
    "loja",
    "preço",
    "nota",
    "saldo",
]


@pytest.fixture
def quick(evolution):
    evolution.configure(pause_seconds=0)
    return evolution


def answer_everything(line, text):
    """As a bot does: at once, and only when it is written to."""
    for number in range(20):
        sent = len(line.fake.sent)
        line.receive(line.fake.text(text(number)))
        if len(line.fake.sent) == sent:
            return


@pytest.mark.parametrize(
    "text",
    [
        lambda number: "Obrigado pela mensagem! Em breve retornaremos.",
        lambda number: "menu",
        lambda number: "4",
        lambda number: f"Opção inválida, tente de novo. Protocolo {9000 + number}",
        lambda number: f"Posso ajudar você com {TOPICS[number % 12]} ou {TOPICS[number // 2]}?",
    ],
    ids=["the same", "menu", "a digit", "numbered", "varied"],
)
def test_another_bot_is_left_in_the_queue_with_a_note(quick, text):
    answer_everything(quick, text)
    assert len(quick.fake.sent) <= 12
    assert Text.ESCALATED.value in quick.fake.texts[-1]
    assert (quick.state, quick.escalation.state) == (State.HUMAN, "waiting")
    assert len(quick.said_by(Author.NOTE)) == 1


def test_twenty_copies_at_once_get_few_replies(meta):
    meta.configure(pause_seconds=0)
    meta.receive(*(meta.fake.text("Não entendi. Digite uma opção.") for _ in range(20)))
    assert (len(meta.said_by(Author.CONTACT)), len(meta.fake.sent) <= 6) == (20, True)


def test_a_fast_person_fills_in_forms_browses_and_sends_photos_undisturbed(quick):
    second = ("4", "a impressora não imprime o cupom", "2")
    for text in ("oi", *TICKET, *second, "menu", "1", "menu", "2", "menu", *LEAD[:1], "cancelar"):
        quick.receive(quick.fake.text(text))
    for _ in range(7):
        quick.receive(quick.fake.image())
    assert (Ticket.objects.count(), Escalation.objects.count()) == (2, 0)


def test_a_person_stuck_in_a_form_is_queued_with_their_answers_and_can_go_on(quick, agent):
    quick.say(*TICKET[:2], *["marina@"] * 8)
    assert quick.escalation.collected["name"] == TICKET[1]
    quick.say("menu")
    assert Text.MENU.value[-20:] in quick.fake.texts[-1]
    for name in ("claim", "hand_back"):
        escalations.perform(quick.escalation, Move(name, agent))
    quick.say("marina@")
    assert (quick.escalation, quick.state == State.HUMAN) == (None, False)


def test_the_api_and_a_short_chat_are_neither_guarded_nor_charged(quick, gateway, monkeypatch):
    asked, rows = [], sql.rows
    monkeypatch.setattr(sql, "rows", lambda *given: asked.append(given[0]) or rows(*given))
    quick.say("menu", "1", "2", "3", sender=OTHER)
    assert all(gateway.say("menu").json()["state"] == State.MENU for _ in range(8))
    assert statements.LATEST_MESSAGES not in asked


@pytest.mark.parametrize(
    "greeting",
    [
        "\u200eOficina do Zé agradece seu contato. Como podemos ajudar?",
        "Olá! Seja bem-vindo à Pizzaria Roma 🍕",
        "No momento não estamos disponíveis, mas responderemos assim que possível.",
    ],
)
def test_the_phones_greeting_is_recorded_and_the_bot_goes_on(line, greeting):
    line.hear(line.fake.text("quero abrir um chamado"), line.fake.echo(greeting))
    line.say(TICKET[1])
    assert (line.state, line.escalation, len(line.fake.sent)) == (State.TICKET_FLOW_S2, None, 2)
    assert line.replies[0].text == greeting


def test_a_greeting_in_the_firms_own_words_is_known_the_second_time(evolution):
    words = "Roma, desde 1987. Cardápio em roma.example/cardapio"
    for sender in (OTHER, "5521977776666"):
        fake = evolution.fake
        evolution.hear(fake.text("oi", sender=sender), fake.echo(words, sender=sender))
    assert Escalation.objects.get().contact.address.startswith(OTHER)
    assert [each.to for each in evolution.fake.sent] == ["5521977776666"]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "Oi, aqui é a Ana. Seja bem-vinda!"), (60, "Bem-vinda! Qual o pedido?")],
)
def test_a_person_at_the_phone_silences_the_bot_and_the_chat_is_queued(line, seconds, text):
    line.say(*TICKET[:2])
    line.wait(seconds)
    line.hear(line.fake.echo(text))
    assert (line.state, line.escalation.state) == (State.HUMAN, "waiting")
    assert line.escalation.collected["name"] == TICKET[1]


def test_old_messages_are_stored_and_queued_and_only_a_new_one_is_answered(line):
    then = time.time() - 20 * DAY
    old = [line.fake.text("oi", at=then), line.fake.image(at=then), line.fake.echo("Oi", at=then)]
    line.hear(*old, *old)
    assert (len(line.said_by(Author.CONTACT)), line.replies) == (2, [])
    assert line.escalation.state == "waiting"
    line.say("4")
    assert (line.state, len(line.fake.sent)) == (State.TICKET_FLOW_S1, 1)


def test_a_message_from_two_days_ago_is_answered_or_else_queued(line):
    line.say("oi", at=time.time() - 2 * DAY)
    outcome = (line.state_of(line.replies[0]), line.escalation is not None)
    assert outcome == {"meta": ("failed", True), "evolution": ("sent", False)}[line.fake.kind]
