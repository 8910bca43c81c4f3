from unittest.mock import ANY

import pytest
from django.test import Client

from gatte.models import Channel
from tests.core.api.calling import Caller, problem

ROUTE = "gatte/channels/"
META = {
    "kind": "meta",
    "phone_number_id": "109",
    "access_token": "hidden-1",
    "app_secret": "hidden-2",
    "verify_token": "hidden-3",
}
EVOLUTION = {
    "kind": "evolution",
    "base_url": "given by `boss`",
    "instance": "loja",
    "api_key": "hidden-1",
    "webhook_secret": "hidden-2",
}


@pytest.fixture
def boss(supervisor, monkeypatch, elsewhere):
    monkeypatch.setitem(EVOLUTION, "base_url", elsewhere)
    return Caller(supervisor)


@pytest.mark.parametrize("given", [META, EVOLUTION])
def test_a_channel_reads_back_without_its_secrets_and_keeps_them_when_sent_back(boss, given):
    created = boss.post(ROUTE, **given)
    shown = created.json()
    assert created.status_code == 201
    assert {name: shown[name] for name in shown.keys() & {*META, *EVOLUTION}} == {
        name: value for name, value in given.items() if "hidden" not in value
    }
    assert boss.results(ROUTE) == [shown]
    edited = boss.send("PUT", f"{ROUTE}{shown['id']}/", shown | {"name": "Loja"})
    assert edited.json() == shown | {"name": "Loja", "last_error_at": ANY}
    assert "hidden" not in edited.text
    assert {"kind": given["kind"], **Channel.objects.get().settings} == given


def test_the_webhook_url_answers_metas_handshake(boss):
    url = boss.post(ROUTE, **META).json()["webhook_url"]
    asked = {"hub.mode": "subscribe", "hub.verify_token": "hidden-3", "hub.challenge": "42"}
    assert url.startswith("http://testserver/")
    assert Client().get(url, asked).text == "42"


def test_behind_a_proxy_the_webhook_url_has_the_public_origin(boss, settings):
    settings.PUBLIC_URL = "https://desk.example.com"
    assert boss.post(ROUTE, **META).json()["webhook_url"].startswith("https://desk.example.com/")


@pytest.mark.parametrize(
    ("given", "field"),
    [
        (META | {"kind": "telegram"}, "kind"),
        (META | {"app_secret": None}, "app_secret"),
        (META | {"base_url": "https://other.invalid"}, "base_url"),
        (META | {"phone_number_id": "1" * 101}, "phone_number_id"),
        (META | {"pause_seconds": 31}, "pause_seconds"),
        (META | {"pause_seconds": "nan"}, "pause_seconds"),
        (EVOLUTION | {"api_key": "com espaço", "base_url": "https://other.invalid"}, "api_key"),
        (EVOLUTION | {"base_url": "evolution.invalid"}, "base_url"),
    ],
)
def test_a_fault_is_named_as_the_client_named_it(boss, given, field):
    assert problem(boss.post(ROUTE, **given)) == (400, field)


def test_an_edit_keeps_the_provider_and_a_new_address_needs_the_key(boss, elsewhere):
    route = f"{ROUTE}{boss.post(ROUTE, **EVOLUTION).json()['id']}/"
    moved = {"base_url": f"{elsewhere}/moved"}
    assert problem(boss.patch(route, kind="meta")) == (400, "kind")
    assert problem(boss.patch(route, **moved)) == (400, "base_url")
    assert boss.patch(route, **moved, api_key="hidden-1").json()["base_url"] == moved["base_url"]


def test_a_message_shows_its_delivery(line, boss):
    line.say("oi")
    line.receive(*(line.fake.status(sent.id, "read") for sent in line.fake.sent))
    line.fake.refuses()
    line.say("1")
    asked, read, *_, failed = (row["delivery"] for row in boss.results("gatte/messages/"))
    assert (asked, read) == (None, {"state": "read", "cause": ""})
    assert failed["state"] == "failed"
    assert "not on WhatsApp" in failed["cause"]
