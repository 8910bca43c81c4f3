from datetime import timedelta

import pytest

from balcao.core.delivery.services import outbox
from balcao.core.errors import Conflict, Forbidden, Invalid
from balcao.core.jobs.services import sweeps
from balcao.core.models import Author, Message
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.conversations import services as conversations
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Company, Escalation
from tests.threads import at_once


def act(chat, name, user, **details):
    return escalations.perform(chat.escalation, Move(name, user, **details))


def expire(clock):
    clock.shift(timedelta(hours=5))
    sweeps.run()


def test_with_an_agent_the_bot_is_silent(chat):
    assert [chat.say(text) for text in ("9", "oi", "4", "atendente")][1:] == [None] * 3
    assert Escalation.objects.count() == 1


def test_menu_returns_to_the_bot_and_keeps_the_place_until_someone_claims(chat, agent):
    chat.say("9")
    place = chat.escalation
    assert "continua na fila" in chat.say("menu")
    chat.say("4", "Marina")
    assert act(chat, "claim", agent).collected == {"name": "Marina"}
    assert (chat.escalation, chat.state) == (place, State.HUMAN)
    assert chat.say("menu") is None


def test_out_of_hours_the_bot_says_when_the_desk_opens(chat, clock):
    assert "expediente" not in chat.say("9")
    clock.shift(timedelta(days=4, hours=11))
    assert "segunda-feira, 15 de março de 2027, às 8h" in chat.say("atendente")


def test_friday_nights_customer_is_there_on_monday(chat, agent, clock):
    chat.say("9")
    expire(clock)
    assert (chat.state, chat.escalation.state) == (State.CLOSED, "waiting")
    escalations.reply(chat.escalation, agent, Draft("Bom dia!"))
    assert conversations.current(chat.contact).state == State.HUMAN
    assert (chat.escalation.agent, chat.last_received) == (agent, "Bom dia!")


def test_while_claimed_every_message_goes_to_the_agent_even_after_an_expiry(chat, agent, clock):
    Company.objects.update(claim_minutes=0)
    chat.say("9")
    act(chat, "claim", agent)
    expire(clock)
    assert chat.say("oi") is None
    assert (chat.state, chat.escalation.conversation) == (State.HUMAN, chat.conversation)


def test_closing_after_an_expiry_still_takes_the_rating(chat, agent, clock):
    Company.objects.update(claim_minutes=0)
    chat.say("9")
    act(chat, "claim", agent)
    expire(clock)
    act(chat, "close", agent)
    chat.say("4")
    assert Escalation.objects.get().rating == 4


def test_a_message_that_was_pending_at_closing_is_still_answered(chat, agent):
    chat.say("9")
    act(chat, "claim", agent)
    chat.post("quero abrir um chamado")
    act(chat, "close", agent)
    chat.work()
    assert chat.state is State.TICKET_FLOW_S1
    assert {message.conversation for message in chat.turn.messages.all()} == {chat.conversation.pk}


def test_claiming_cancels_the_bots_unsent_replies(chat, agent):
    chat.say("9")
    reply = chat.turn.messages.get(author=Author.BOT)
    entry = outbox.queue("phone", "message", {}, thread_id=reply.thread_id, message=reply)
    act(chat, "claim", agent)
    entry.refresh_from_db()
    assert entry.status == "cancelled"


@pytest.mark.django_db(transaction=True)
def test_two_agents_cannot_both_claim(chat, agent, other_agent):
    chat.say("9")
    results = at_once([lambda user=user: act(chat, "claim", user) for user in (agent, other_agent)])
    assert sorted(type(result).__name__ for result in results) == ["Conflict", "Escalation"]
    assert transitions.history(chat.escalation).count() == 1


def test_only_the_holder_or_a_supervisor_acts_on_a_claim(chat, agent, other_agent, supervisor):
    chat.say("9")
    act(chat, "claim", agent)
    with pytest.raises(Forbidden):
        act(chat, "close", other_agent)
    with pytest.raises(Conflict, match="ana"):
        escalations.reply(chat.escalation, other_agent, Draft("oi"))
    assert act(chat, "transfer", supervisor, agent=other_agent).agent == other_agent
    assert act(chat, "release", supervisor).agent is None


def test_a_transfer_needs_an_agent(chat, agent, make_user):
    chat.say("9")
    act(chat, "claim", agent)
    for nobody in (None, make_user("visitor")):
        with pytest.raises(Invalid):
            act(chat, "transfer", agent, agent=nobody)


def test_handing_back_shows_the_menu(chat, agent):
    chat.say("9")
    act(chat, "claim", agent)
    act(chat, "hand_back", agent)
    assert (chat.state, chat.escalation) == (State.MENU, None)
    assert "*4* Abrir um chamado" in chat.last_received


def test_a_reply_posted_twice_is_sent_once(chat, agent):
    chat.say("9")
    for _ in range(2):
        escalations.reply(chat.escalation, agent, Draft("Olá", external_id="r1"))
    assert Message.objects.filter(author=Author.AGENT).count() == 1


def test_a_note_claims_nothing(chat, agent):
    chat.say("9")
    note = escalations.reply(chat.escalation, agent, Draft("cliente antigo"), private=True)
    assert (note.author, chat.escalation.state) == (Author.NOTE, "waiting")
