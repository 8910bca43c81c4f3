"""What the console shows when Claude does not answer."""

import pytest
from django.utils.html import escape

from balcao.core.console import links
from balcao.core.llm import claude
from balcao.core.models import ClaudeCall
from tests.core.console.pages.test_shell import home, panels
from tests.fake_claude import LOW_CREDIT

SMALL, MIDDLE = "claude-haiku-5-5", "claude-sonnet-5-6"


def ask(model):
    return claude.write(claude.Request("test", model, "Be brief.", "oi", 20, 90), str)


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def panel(client, admin_user):
    return lambda: panels(home(client, admin_user))["Answering now"]


@pytest.fixture
def broke(db, fake_claude):
    fake_claude.says("Oi")
    fake_claude.has_no_credit()
    assert (ask(SMALL), ask(MIDDLE)) == ("Oi", None)


def test_low_credit_shows_at_once_with_its_cause_and_what_to_do(client, admin_user, broke):
    call = ClaudeCall.objects.latest("pk")
    for page in (home(client, admin_user), client.get(links.to_record(call))):
        assert all(said in page.text for said in ("No credit", "Add credit", escape(LOW_CREDIT)))
    assert "credit balance is too low" in client.get(links.to_list(ClaudeCall)).text


def test_whoever_may_not_see_the_calls_gets_no_errors_text(client, agent, broke):
    page = home(client, agent).text
    assert "No credit" in page
    assert "credit balance" not in page


def test_low_credit_clears_when_either_model_answers(fake_claude, panel, broke):
    fake_claude.fails(529)
    ask(SMALL)
    assert (panel().figure, panel().needs_attention) == ("Local engine", True)
    fake_claude.says("Oi")
    ask(SMALL)
    assert (panel().figure, panel().needs_attention) == ("Claude", False)


def test_one_models_trouble_is_not_hidden_by_the_others_answers(fake_claude, panel):
    for _ in range(3):
        assert not panel().needs_attention
        fake_claude.fails(529)
        fake_claude.says("Oi")
        ask(MIDDLE)
        ask(SMALL)
    assert panel().figure == "Claude, in part"
    assert f"{MIDDLE}: Overloaded" in panel().note


def test_a_misspelt_model_shows_until_the_setting_is_put_right(fake_claude, panel, settings):
    settings.CLAUDE_MIDDLE_MODEL = "claude-sonet-5-6"
    ask(settings.CLAUDE_MIDDLE_MODEL)
    assert fake_claude.refusals.pop() == "model: claude-sonet-5-6"
    assert "Model not found. Check the model's name" in panel().note
    settings.CLAUDE_MIDDLE_MODEL = MIDDLE
    assert not panel().needs_attention


def test_trouble_comes_before_the_calm_panels(client, admin_user, broke):
    assert next(iter(panels(home(client, admin_user)))) == "Answering now"
