"""From a consulting finding to a conversation, and from its verdict to a card."""

import pytest
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from consultor.models import Card, Session
from consultor.services import sessions
from pachai.models import Conversation, Product, Verdict
from pachai.services import products, verdicts
from tests.core.api.calling import Caller, problem
from tests.pachai.samples import VERDICT, decide

PROBLEM = "O plantão da noite dá prejuízo"


@pytest.fixture
def user(make_user):
    return make_user("olga", Role.PRODUCT, Role.CONSULTANT)


@pytest.fixture
def finding(user):
    session = sessions.create(user, company="Clínica Pata")
    return session.evidence.create(source="statement", kind="problem", key="a", text=PROBLEM)


@pytest.fixture
def product(user):
    return products.create(user, "Plantão")


@pytest.fixture
def verdict(user, finding, product):
    made = Caller(user, "pachai").post("conversations/", product=product.pk, finding=finding.pk)
    conversation = Conversation.objects.get(pk=made.json()["id"])
    return verdicts.record(conversation, user, **VERDICT, decision="Fechar à meia-noite")


def test_in_the_console_a_finding_becomes_a_card_with_links_both_ways(client, user, finding):
    client.force_login(user)
    entrance = reverse("pachai:finding", args=[finding.pk])
    workspace = reverse("consultor:workspace", args=[finding.session_id])
    assert entrance in client.get(workspace, {"tab": "evidence"}).text
    start = reverse("pachai:finding-discuss", args=[finding.pk])
    assert client.post(start, {"name": " "}).status_code == 400
    chat = client.post(start, {"name": "Plantão"})["HX-Redirect"]
    assert client.post(start, {"product": Product.objects.get().pk})["HX-Redirect"] == chat
    assert chat in client.get(entrance).text
    assert reverse("consultor:evidence", args=[finding.pk]) in client.get(chat).text
    conversation = Conversation.objects.get()
    assert PROBLEM in conversation.thread.messages.first().text

    verdict = verdicts.record(conversation, user, **VERDICT)
    send = reverse("pachai:verdict-card", args=[verdict.pk])
    assert send in client.get(chat).text
    sent = [client.post(send, {"owner": "Rita", "due": "2030-05-02"}).status_code for _ in "ab"]
    card = Card.objects.get()
    assert sent == [200, 409]
    assert (card.title, card.owner, str(card.due)) == (VERDICT["value"], "Rita", "2030-05-02")
    assert list(card.evidence.all()) == [finding]
    log = reverse("pachai:product", args=[verdict.product_id])
    assert f"{workspace}?tab=board" in client.get(log).text
    assert log in client.get(reverse("consultor:card", args=[card.pk])).text


def test_a_program_follows_the_links_both_ways_even_after_the_finding_is_deleted(
    user, finding, verdict
):
    api, pk = Caller(user, "pachai"), finding.pk
    (conversation,) = api.results("conversations/", finding=pk)
    assert conversation["session"] == str(finding.session_id)
    finding.delete()
    made = api.post(f"verdicts/{verdict.pk}/card/")
    card = Card.objects.get(title="Fechar à meia-noite")
    assert (made.status_code, made.json()["card"]) == (201, card.pk)
    assert [row["id"] for row in api.results("verdicts/", card=card.pk)] == [verdict.pk]
    assert api.post(f"verdicts/{verdict.pk}/card/", title="Outro").status_code == 409


@pytest.mark.parametrize(
    ("roles", "membership", "is_consulting", "statuses"),
    [
        ([Role.PRODUCT], "editor", True, (400, 403)),
        ([Role.PRODUCT, Role.CONSULTANT], "editor", False, (400, 403)),
        ([Role.PRODUCT, Role.CONSULTANT], "viewer", True, (403, 403)),
        ([Role.PRODUCT, Role.CONSULTANT], None, True, (404, 404)),
        ([Role.CONSULTANT], None, True, (403, 403)),
    ],
)
def test_both_sides_permissions_are_needed(
    make_user, client, user, finding, product, verdict, roles, membership, is_consulting, statuses
):
    other = make_user("vera", *roles)
    if membership:
        products.set_member(product, user, other, products.Role(membership))
    if is_consulting:
        finding.session.members.add(other)
    api = Caller(other, "pachai")
    started = api.post("conversations/", product=product.pk, finding=finding.pk)
    assert (started.status_code, api.post(f"verdicts/{verdict.pk}/card/").status_code) == statuses
    assert (Conversation.objects.count(), Card.objects.count()) == (1, 0)
    if statuses[0] == 400:
        client.force_login(other)
        assert client.get(reverse("pachai:finding", args=[finding.pk])).status_code == 404
        chat = client.get(reverse("pachai:conversation", args=[verdict.conversation_id]))
        assert "Clínica Pata" not in chat.text


def test_what_cannot_become_a_conversation_or_a_card_is_refused(user, finding, product, verdict):
    api = Caller(user, "pachai")
    fact = finding.session.evidence.create(source="fact", kind="fact", key="b", text="8 pessoas")
    refused = api.post("conversations/", product=product.pk, finding=fact.pk)
    assert problem(refused) == (400, "finding")
    later = verdicts.record(verdict.conversation, user, **VERDICT, supersedes=verdict)
    assert api.post(f"verdicts/{verdict.pk}/card/").status_code == 409
    assert api.post(f"verdicts/{decide(user).verdict.pk}/card/").status_code == 409
    Session.objects.update(is_active=False)
    assert api.post(f"verdicts/{later.pk}/card/").status_code == 409
    assert not Card.objects.exists()
    assert not Verdict.objects.exclude(card=None).exists()
