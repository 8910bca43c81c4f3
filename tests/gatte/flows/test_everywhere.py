"""One flow on each channel and through each reader."""

import pytest

from gatte.models import Demo, FlowRun
from tests.fake_claude import data_of, orders
from tests.gatte.channels.conftest import evolution, line, meta  # noqa: F401
from tests.gatte.chatting import Chat
from tests.gatte.flows.documents import CPF, ask

ANSWERS = {"cpf": CPF, "convenio": "Particular", "agenda": "Dra. Ana"}
SAID = ("preciso de um dentista", CPF, "1", "voltar", "2", "1", "amanhã 14h", "sim")


def test_it_says_the_same_on_whatsapp_as_through_the_api(clinic, line):  # noqa: F811
    by_api = Chat("someone")
    expected = [by_api.say(text) for text in SAID]
    Demo.objects.all().delete()
    line.say(*SAID)
    assert [each.text for each in line.replies[len(SAID) :]] == expected
    assert len(line.fake.texts) >= len(SAID)
    assert [run.answers for run in FlowRun.objects.all()] == [ANSWERS] * 2


def test_claude_starts_it_and_fills_its_slots(chat, clinic, fake_claude):
    fake_claude.says(orders(("fill", "convenio", "Particular"), ("start", "consulta")))
    assert "Convênio: *Particular*" in chat.say("meu siso dói, queria ir aí, pago do meu bolso")
    offered = data_of(fake_claude.requests[0])["flows"][0]
    assert offered["when"] == "O paciente quer marcar uma consulta."
    assert offered["slots"]["convenio"] == "Unimed | Particular"
    chat.say(CPF)
    fake_claude.says(orders(("fill", "agenda", "Dra. Ana")))
    chat.say("prefiro ser atendida pela moça de sempre")
    assert CPF not in str(data_of(fake_claude.requests[1])["known"])
    chat.say("amanhã 14h", "sim")
    assert FlowRun.objects.get().answers == ANSWERS


@pytest.mark.parametrize("kind", ["number", "phone", "date"])
def test_a_value_that_claude_made_up_is_not_stored(chat, publish, fake_claude, kind):
    publish(f=[ask("x", kind)])
    chat.say("1")
    invented = {"number": "42", "phone": "41999998888", "date": "01/02/2020"}[kind]
    fake_claude.says(orders(("fill", "x", invented)))
    chat.say("sinceramente eu não me lembro direito disso")
    assert (chat.turn.result["step"], FlowRun.objects.count()) == ("x", 0)
