"""What a waited message costs, in queries rather than time."""

import pytest

from gatte.models import BotText, Company
from gatte.rules.texts import Text


@pytest.mark.parametrize("text", ["menu", "quais são os planos?", "quero abrir um chamado"])
def test_a_waited_message_runs_few_queries(gateway, django_assert_max_num_queries, text):
    for contact in ("first", "second"):
        gateway.say("oi", contact, id="1")
    gateway.say(text, "first", id="2")
    # On PostgreSQL, two of them lock the log.
    with django_assert_max_num_queries(38):
        assert gateway.say(text, "second", id="2").status_code == 200


def test_an_edit_shows_in_the_very_next_reply(gateway):
    gateway.say("oi")
    Company.objects.update(name="Loja Azul")
    BotText.objects.filter(key=Text.MENU.name).update(text="Aqui é a {company}.")
    assert "Aqui é a Loja Azul." in gateway.say("menu").json()["replies"][0]["text"]
