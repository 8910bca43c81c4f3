import pytest
from django.urls import reverse

from balcao.core.models import Message
from pachai.models import Conversation, Membership, Product, Verdict


@pytest.fixture
def readable(product, conversation, decide):
    decide("fila no caixa")
    return [
        reverse("pachai:product", args=[product.pk]),
        reverse("pachai:product-export", args=[product.pk]),
        reverse("pachai:conversation", args=[conversation.pk]),
    ]


@pytest.fixture
def writes(product, conversation, owner):
    verdict = {"pain": "a", "value": "b", "confirmed": "on"}
    return {
        reverse("pachai:product-edit", args=[product.pk]): {"name": "Outro"},
        reverse("pachai:product-members", args=[product.pk]): {"user": owner.pk, "role": "owner"},
        reverse("pachai:product-start", args=[product.pk]): {},
        reverse("pachai:conversation-say", args=[conversation.pk]): {"text": "oi"},
        reverse("pachai:conversation-verdict", args=[conversation.pk]): verdict,
    }


def everything():
    models = (Product, Membership, Conversation, Verdict, Message)
    return [list(model.objects.values()) for model in models]


def statuses(client, writes):
    return [client.post(url, body).status_code for url, body in writes.items()]


def test_a_viewer_reads_everything_and_writes_nothing(visit_as, readable, writes):
    viewer = visit_as("viewer")
    before = everything()
    for url in readable:
        page = viewer.get(url)
        assert page.status_code == 200
        assert "hx-post" not in page.text
    assert "fila no caixa" in viewer.get(readable[0]).text
    assert statuses(viewer, writes) == [403] * len(writes)
    assert everything() == before


def test_a_product_does_not_exist_for_a_non_member(visit_as, readable, writes):
    stranger = visit_as(None)
    before = everything()
    assert [stranger.get(url).status_code for url in readable] == [404] * len(readable)
    assert statuses(stranger, writes) == [404] * len(writes)
    assert everything() == before
    for name in ("pachai:products", "admin:index"):
        page = stranger.get(reverse(name)).text
        assert "Caixa Fácil" not in page
        assert "/console/pachai/conversations/" not in page


def test_an_editor_writes_everything_but_the_members(visit_as, writes):
    assert statuses(visit_as("editor"), writes) == [200, 403, 200, 204, 200]
