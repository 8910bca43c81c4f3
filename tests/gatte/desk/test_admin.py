import pytest

from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations
from gatte.models import Escalation
from tests.core.console.browsing import Visitor, url


def test_only_the_holder_or_a_supervisor_acts_on_a_claim(chat, ana, sonia, agent, other_agent):
    chat.say("quero falar com um atendente")
    escalation = escalations.perform(chat.escalation, Move("claim", other_agent))
    assert not ana.open(escalation).buttons
    ana.client.post(url(Escalation, "transition", escalation.pk, "close"))
    sonia.open(escalation).press("transfer").submit(agent=agent.pk)
    assert (chat.escalation.state, chat.escalation.agent) == ("claimed", agent)


def test_an_agent_takes_a_conversation_over(chat, ana, agent):
    chat.say("bom dia, pessoal")
    page = ana.open(chat.conversation)
    assert "bom dia, pessoal" in page.text
    assert list(page.buttons) == ["take_over", "close"]
    page.press("take_over")
    assert (chat.state, chat.escalation.agent) == (State.HUMAN, agent)


def test_a_gateway_reads_a_conversation_without_notes_or_buttons(chat, ana, agent, make_user):
    chat.say("quero falar com um atendente")
    escalations.reply(chat.escalation, agent, Draft("cliente difícil"), private=True)
    assert "cliente difícil" in ana.open(chat.conversation).text
    gateway = Visitor(make_user("ponte", "gateway"))
    page = gateway.open(chat.conversation)
    assert "cliente difícil" not in page.text
    assert not page.buttons
    close = url(chat.conversation, "transition", chat.conversation.pk, "close")
    assert gateway.client.post(close).status_code == 403


def test_an_escalation_shows_what_the_bot_had_collected(chat, ana):
    chat.say("4", "Marina Souza", "quero falar com um atendente")
    assert "Name: Marina Souza" in ana.open(chat.escalation).text


@pytest.mark.parametrize(
    ("record", "button"),
    [("escalation", "close"), ("escalation", "hand_back"), ("conversation", "close")],
)
def test_nothing_ends_over_a_message_that_the_page_did_not_show(ana, chat, record, button):
    chat.say("9")
    ana.open(chat.escalation).press("claim")
    page = ana.open(getattr(chat, record))
    chat.say("espera, tenho outra dúvida")
    warned = page.press(button)
    assert "The customer has written again" in warned.text
    assert Escalation.objects.get().ended_at is None
    warned.press(button)
    assert Escalation.objects.get().ended_at
