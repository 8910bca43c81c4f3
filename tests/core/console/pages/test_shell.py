import pytest
from django.apps import apps
from django.contrib import admin
from django.template.loader import render_to_string
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from balcao.core.console import links
from balcao.core.inference import store
from balcao.core.models import ClaudeCall, OutboxEntry


def home(client, user):
    client.force_login(user)
    return client.get("/", follow=True)


def sidebar(response):
    groups = response.context["sidebar_navigation"]
    return [item["link"] for group in groups for item in group["items"]]


def panels(response):
    return {panel.title: panel for panel in response.context["panels"]}


def test_the_root_leads_a_stranger_to_the_login(client, db):
    assert client.get("/", follow=True).request["PATH_INFO"] == reverse("admin:login")


def test_the_sidebar_reaches_every_list_in_the_admin_once(client, admin_user):
    shown = sidebar(home(client, admin_user))
    registered = [model for model in apps.get_models() if admin.site.is_registered(model)]
    assert {links.to_list(model) for model in registered} <= set(shown)
    assert len(shown) == len(set(shown))


@pytest.mark.parametrize("role", [Role.AGENT, Role.SUPERVISOR, Role.GATEWAY])
def test_a_role_can_open_every_link_that_it_is_shown(client, make_user, role):
    response = home(client, make_user("someone", role))
    shown = sidebar(response) + [panel.url for panel in panels(response).values() if panel.url]
    assert {client.get(link, follow=True).status_code for link in shown} == {200}


def test_a_login_with_no_role_is_told_what_to_do(client, make_user):
    response = home(client, make_user("novo"))
    assert sidebar(response) == [reverse("admin:index")]
    assert "Ask an administrator for a role" in response.text


def test_failed_deliveries_show_to_supervisors_only(client, agent, supervisor):
    OutboxEntry.objects.create(destination="crm", event="lead.saved", status="failed", error="503")
    OutboxEntry.objects.create(destination="crm", event="lead.saved")
    failed = panels(home(client, supervisor))["Failed deliveries"]
    assert (failed.figure, failed.rows[0].detail, failed.needs_attention) == (1, "503", True)
    assert client.get(failed.url).context["cl"].result_count == 1
    assert "Failed deliveries" not in panels(home(client, agent))


@pytest.mark.parametrize(
    ("key", "outcomes", "tokens", "engine", "note"),
    [
        ("", [], 0, "Local engine", "ANTHROPIC_API_KEY"),
        ("dummy", ["overloaded", "ok"], 10, "Claude", "20 of today's 100"),
        ("dummy", ["ok", *["unauthorised"] * 3], 0, "Local engine", "Key refused"),
        ("dummy", ["ok"], 100, "Local engine", "budget is spent"),
    ],
)
def test_the_home_page_says_which_engine_answers_and_why(
    client, agent, settings, key, outcomes, tokens, engine, note
):
    settings.ANTHROPIC_API_KEY, settings.CLAUDE_DAILY_TOKENS = key, 100
    for outcome in outcomes:
        ClaudeCall.objects.create(outcome=outcome, input_tokens=tokens, milliseconds=1)
    panel = panels(home(client, agent))["Answering now"]
    assert panel.figure == engine
    assert note in panel.note


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "500"])
def test_an_error_page_needs_no_database_and_leads_home(name):
    assert f'href="{reverse("admin:index")}"' in render_to_string(f"{name}.html")


def test_the_home_page_says_how_messages_are_read_and_why(client, agent, settings, tmp_path):
    def shown():
        panel = panels(home(client, agent))["Reading messages"]
        return panel.figure, panel.needs_attention, panel.note

    assert shown()[:2] == ("By words alone", False)
    settings.USE_MODELS, settings.MODELS_DIR = True, tmp_path
    assert shown()[:2] == ("By words alone", True)
    assert "balcao models" in shown()[2]
    with store.lock(store.WRITING_LOCK):
        assert shown()[:2] == ("Fetching the models", False)
