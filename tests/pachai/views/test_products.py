import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from pachai.models import Product
from pachai.services import conversations, products
from pachai.views.product import VERDICTS_PER_PAGE


def address(product, route=""):
    return reverse(f"pachai:product{route}", args=[product.pk])


def logged(client, product, **query):
    return [each.number for each in client.get(address(product), query).context["verdicts"]]


def test_whoever_creates_a_product_owns_it(desk, owner):
    response = desk.post(reverse("pachai:product-create"), {"name": "Agenda", "context": "a\r\nb"})
    product = Product.objects.get()
    assert response["HX-Redirect"] == address(product)
    assert (product.context, products.role_of(owner, product)) == ("a\nb", "owner")


@pytest.mark.parametrize("name", [" ", "x" * 201, "a\0b"], ids=["blank", "long", "nul"])
def test_a_refusal_names_the_field(desk, name):
    response = desk.post(reverse("pachai:product-create"), {"name": name})
    assert (response.status_code, response.text[:5]) == (400, "Name:")


def test_the_list_counts_conversations_and_verdicts(desk, product, owner, decide):
    conversations.create(product, owner)
    for pain in "abc":
        decide(pain)
    page = desk.get(reverse("pachai:products")).text
    assert "2 conversations" in page
    assert "3 verdicts" in page


def test_an_owner_can_leave_only_once_there_is_another(desk, product, owner, make_user):
    url, leave = address(product, "-members"), {"user": owner.pk, "role": "none"}
    assert desk.post(url, leave).status_code == 409
    desk.post(url, {"user": make_user("rui", Role.PRODUCT).pk, "role": "owner"})
    assert desk.post(url, leave)["HX-Redirect"] == reverse("pachai:products")
    assert desk.get(address(product)).status_code == 404


def test_starting_twice_without_a_word_makes_one_conversation(desk, product):
    first, second = (desk.post(address(product, "-start"))["HX-Redirect"] for _ in range(2))
    assert first == second
    desk.post(f"{first}messages/", {"text": "oi"})
    assert desk.post(address(product, "-start"))["HX-Redirect"] != first


def test_the_log_is_searched_whatever_the_accents_and_case(desk, product, decide):
    decide("A conciliação demora", notes="ver com o João")
    decide("Fila no balcao")
    for query, numbers in {
        "CONCILIACAO": [1],
        "balcão": [2],
        "joao demora": [1],
        "fila demora": [],
        "espera": [2, 1],
        "#2": [2],
        "%\0": [],
    }.items():
        assert logged(desk, product, q=query) == numbers


def test_a_superseded_verdict_is_marked_in_the_log_and_the_export(desk, product, decide):
    decide("fila <b>longa</b>", supersedes=decide("fila"))
    page = desk.get(address(product)).text
    assert "Superseded by #2" in page
    assert "Supersedes #1" in page
    assert "fila &lt;b&gt;longa" in page
    export = desk.get(address(product, "-export"))
    assert export["Content-Disposition"] == 'attachment; filename="decisoes-caixa-facil.md"'
    first, second = export.text.split("## Veredito")[1:]
    assert "substituído pelo veredito nº 2" in first
    assert "em vigor" in second


def test_lists_are_paginated_and_their_queries_do_not_grow(desk, product, owner, decide):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in (address(product), reverse("pachai:products"), reverse("admin:index")):
                assert desk.get(url).status_code == 200
        return len(captured)

    latest = decide("dor")
    few = queries()
    for number in range(VERDICTS_PER_PAGE):
        latest = decide(f"dor {number}", supersedes=latest)
        conversations.create(product, owner)
        products.create(owner, f"Produto {number}")
    assert queries() == few
    assert "?q=dor&amp;page=2#log" in desk.get(address(product), {"q": "dor"}).text
    assert logged(desk, product, q="dor", page=2) == [1]


def test_a_save_keeps_what_a_colleague_changed_meanwhile(desk, product, owner):
    url = reverse("pachai:product-edit", args=[product.pk])
    products.edit(product, owner, context="PDV\npara padarias")
    form = {"was-name": product.name, "was-context": "PDV\r\npara padarias"}
    products.edit(product, owner, context="Também para cafés")
    renamed = desk.post(url, {**form, "name": "Caixa Já", "context": form["was-context"]})
    clashed = desk.post(url, {**form, "name": form["was-name"], "context": "Só padarias"})
    product.refresh_from_db()
    assert (renamed.status_code, clashed.status_code) == (200, 409)
    assert (product.name, product.context) == ("Caixa Já", "Também para cafés")
