"""What a waited message costs, in queries rather than time."""

from unittest import mock

import pytest
from django.db.models.sql.compiler import SQLCompiler

from gatte.models import BotText, Company
from gatte.rules.texts import Text


@pytest.mark.parametrize("text", ["menu", "quais são os planos?", "quero abrir um chamado"])
def test_a_waited_message_builds_no_query_and_runs_few(
    gateway, django_assert_max_num_queries, text
):
    for contact in ("first", "second"):
        gateway.say("oi", contact, id="1")
    gateway.say(text, "first", id="2")
    built = mock.patch.object(SQLCompiler, "as_sql", autospec=True, side_effect=SQLCompiler.as_sql)
    # On PostgreSQL, two of them lock the log.
    with built as building, django_assert_max_num_queries(32):
        assert gateway.say(text, "second", id="2").status_code == 200
    assert building.call_count == 0


def test_an_edit_shows_in_the_very_next_reply(gateway):
    gateway.say("oi")
    Company.objects.update(name="Loja Azul")
    BotText.objects.filter(key=Text.MENU.name).update(text="Aqui é a {company}.")
    assert "Aqui é a Loja Azul." in gateway.say("menu").json()["replies"][0]["text"]
