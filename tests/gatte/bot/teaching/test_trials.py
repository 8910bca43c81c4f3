"""Trying questions in the console and from the command line."""

import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from balcao.core.models import Message
from gatte.bot.teaching.views import trials
from gatte.models import Contact, Miss, Ticket
from tests.fake_claude import FakeClaude, data_of, orders
from tests.running import Product

QUESTIONS = ["quem são vocês?", "", "vendem pneu aro 15?", "quero abrir um chamado", "<b>atendente"]
SET = {
    "articles": [
        {"name": "hours", "title": "Horário de funcionamento", "body": "Das 8h às 19h."},
        {"name": "plans", "title": "Convênios aceitos", "body": "Amil e Odontoprev."},
    ],
    "questions": [
        {"text": "qual o horário de funcionamento da clínica", "article": "hours"},
        {"text": "convênios aceitos", "article": "hours"},
    ],
    "off_topic": ["quem ganhou o jogo"],
}


@pytest.fixture
def try_them(client, supervisor, chat, settings):
    settings.LANGUAGE_CODE = "en"
    client.force_login(supervisor)
    return lambda lines, **more: client.post(
        reverse("gatte:trials-run"), {"questions": "\r\n".join(lines), **more}
    )


def test_each_question_shows_what_it_would_get_and_nothing_is_stored(try_them, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 600)
    page = try_them(QUESTIONS)
    assert [row[0].result for row in page.context["rows"]] == [
        "article",
        "unanswered",
        "form",
        "person",
    ]
    assert "Article sent: 1 (25%)" in page.text
    assert "&lt;b&gt;atendente" in page.text
    assert [model.objects.count() for model in (Contact, Message, Miss, Ticket)] == [1, 0, 0, 0]


def test_a_long_list_goes_on_in_further_requests_with_its_totals(try_them, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 0)
    first = try_them(QUESTIONS[:3]).context
    last = try_them(first["left"].splitlines(), results=first["results"])
    assert (first["tried"], last.context["tried"], last.context["left"]) == (1, 2, "")
    assert re.findall(r"(\w+ ?\w*): 1 \(50%\)", last.text) == ["Article sent", "No answer"]


@pytest.mark.parametrize("lines", [[" "], ["oi"] * 501, ["a" * 1001]])
def test_an_empty_or_oversized_list_is_refused(try_them, lines):
    assert try_them(lines).status_code == 400


@pytest.mark.slow
def test_evaluate_scores_a_file_and_leaves_the_database_alone(tmp_path):
    file = tmp_path / "set.json"
    file.write_text(json.dumps(SET), encoding="utf-8-sig")
    with Product(running=False) as product:
        report = json.loads(product.manage("evaluate", file, "--json").stdout)
        assert "50.0%  The right article at once" in product.manage("evaluate", file).stdout
        assert not list(product.data.glob("*.sqlite3"))
    assert report["totals"] == {
        "right_at_once": 0.5,
        "within_one_tap": 0.5,
        "wrong": 0.5,
        "off_topic_acted_on": 0,
    }


@pytest.mark.slow
def test_evaluate_uses_claude_when_there_is_a_key(tmp_path):
    file = tmp_path / "set.json"
    file.write_text(json.dumps({**SET, "questions": SET["questions"][:1], "off_topic": []}))
    with FakeClaude() as claude:
        claude.says(lambda sent: orders(("answer", "", "", [data_of(sent)["passages"][0]["id"]])))
        claude.says("Abrimos das 8h às 19h.", cites=[0])
        with Product(
            running=False, ANTHROPIC_API_KEY="dummy", ANTHROPIC_BASE_URL=claude.url
        ) as product:
            report = json.loads(product.manage("evaluate", file, "--json").stdout)
    assert (report["by_claude"], report["totals"]["right_at_once"]) == (1, 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "is not JSON"),
        ('{"articles": []}', "In questions: Field required"),
        (json.dumps({**SET, "articles": SET["articles"][1:]}), "names no article: 'hours'"),
    ],
)
def test_evaluate_names_what_is_wrong_with_a_file(tmp_path, content, cause):
    (tmp_path / "set.json").write_text(content)
    with pytest.raises(CommandError, match=cause):
        call_command("evaluate", tmp_path / "set.json")
