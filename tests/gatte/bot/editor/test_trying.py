import re
from datetime import timedelta

import pytest
from django.urls import reverse

from balcao.core.models import Author, Message
from balcao.core.turns.services import turns
from gatte.bot.editor.services import counts
from gatte.conversations import services as conversations
from gatte.flows.services import versions
from gatte.models import Contact
from tests.fake_erp import status
from tests.gatte.bot.editor.conftest import STEPS, Tab, bot
from tests.gatte.chatting import Chat

PLAN = {"ask": "plano", "type": "choice", "text": "Qual plano?", "options": ["Ouro", "Prata"]}
FLOOR = {"ask": "andar", "type": "number", "text": "Qual andar?"}
LOOK_UP = {"call": "erp", "path": "/p/{cpf}", "save": "ficha"}
CPF = {"ask": "cpf", "type": "document", "text": "CPF?"}


def reply_to(tab, *texts, route="gatte:editor-say"):
    for text in texts:
        assert tab.client.post(reverse(route), {"text": text}).status_code == 204
        turns.take(Message.objects.latest("pk").thread_id)
    return Message.objects.filter(author=Author.BOT).latest("pk").text


def current_cards(tab):
    tab.reload(flow="retorno")
    current = {*re.search(r'data-current="(.*?)"', tab.text)[1].split()}
    cards = re.findall(r'<article id="card-(\S+)".*?data-marks="(.*?)"', tab.text)
    return [place.replace("-", ".") for place, marks in cards if current & {*marks.split()}]


def test_the_draft_answers_beside_the_editor_and_nowhere_else(tab):
    tab.begin(bot(PLAN, FLOOR))
    assert "Qual plano?" in reply_to(tab, "oi", "1")
    assert current_cards(tab) == [f"{STEPS}.0"]
    assert "Qual andar?" in reply_to(tab, "ouro")
    assert current_cards(tab) == [f"{STEPS}.1"]
    assert "Qual plano?" not in reply_to(tab, "oi", "1", route="gatte:playground-say")
    assert "Qual plano?" not in Chat().say("oi", "1")
    assert "Start again to try the changes" not in tab.text

    tab.type(f"{STEPS}.1", text="Em que andar?")
    tab.reload()
    assert "Start again to try the changes" in tab.text
    tab.client.post(reverse("gatte:editor-restart"))
    assert (current_cards(tab), Contact.objects.count()) == ([], 2)
    assert "Em que andar?" in reply_to(tab, "oi", "1", "prata")


def test_a_draft_with_errors_is_not_tried(tab):
    tab.add(f"{STEPS}.0", "ask")
    assert "Fix the draft's errors" in tab.post("say", text="oi").text
    assert not Message.objects.exists()


def test_trying_a_look_up_offers_its_fields_to_later_steps(tab, erp):
    erp.answers["/p/52998224725"] = {"nome": "Ana", "plano": {"ativo": True}, "com espaço": 1}
    erp.answers["/p/1"] = status(401)
    tab.begin(bot(CPF, LOOK_UP, {"say": "."}))
    tab.open(f"{STEPS}.1")
    for sample, cause in (("", "Fill in"), ("1", "denied access"), ("2", "nothing at this path")):
        assert cause in tab.post("probe", place=f"{STEPS}.1", **{"sample-cpf": sample}).text

    tab.do("probe", place=f"{STEPS}.1", **{"sample-cpf": "529.982.247-25"})
    assert "<dt>plano.ativo</dt><dd>sim</dd>" in tab.text
    tab.open(f"{STEPS}.2")
    assert re.findall(r'data-inserts="\{ficha\.(.*?)\}"', tab.text) == ["nome", "plano.ativo"]
    assert "Ana" not in str(dict(tab.client.session))


@pytest.fixture
def visited(clock, supervisor):
    versions.publish(bot(PLAN, FLOOR, {"do": "hand_over"}), None)
    stories = (["ouro", "3"], ["cancelar", "menu", "1", "cancelar"], ["prata"], ["atendente"])
    for number, story in enumerate(stories):
        Chat(f"554198799000{number}").say("oi", "1", *story)
        clock.shift(timedelta(minutes=1))
    reply_to(Tab(supervisor), "oi", "1", "cancelar", "menu", "1")
    clock.shift(timedelta(hours=5))
    conversations.sweep()
    Chat("5541987990009").say("oi", "1")


def test_each_step_counts_the_people_who_reached_it_and_left_there(
    visited, supervisor, clock, monkeypatch
):
    tab = Tab(supervisor)
    assert "4 reached it 2 left here" in tab.card(f"{STEPS}.0")
    assert "2 reached it 1 left here" in tab.card(f"{STEPS}.1")
    assert "1 reached it 0 left here" in tab.card(f"{STEPS}.2")

    tab.do("move", place=f"{STEPS}.1", to=f"{STEPS}.0")
    tab.type(f"{STEPS}.0", text="Em que andar?")
    assert "2 reached it 1 left here" in tab.card(f"{STEPS}.0")

    with monkeypatch.context() as patch:
        patch.setattr(counts, "MOST_CONVERSATIONS", 3)
        assert counts.of("retorno").at(["ask:plano"]) == (1, 1)
    clock.shift(timedelta(days=counts.DAYS))
    assert counts.of("retorno").at(["ask:plano"]) == (0, 0)
