import pytest
from django.test import Client

from balcao.core.accounts.services.roles import Role
from pachai.services import conversations, products, verdicts


@pytest.fixture(autouse=True)
def _english(settings):
    settings.LANGUAGE_CODE = "en"


@pytest.fixture
def owner(make_user):
    return make_user("olga", Role.PRODUCT)


@pytest.fixture
def product(owner):
    return products.create(owner, "Caixa Fácil", "PDV para padarias")


@pytest.fixture
def conversation(product, owner):
    return conversations.create(product, owner)


@pytest.fixture
def desk(client, owner):
    """The owner's browser."""
    client.force_login(owner)
    return client


@pytest.fixture
def visit_as(make_user, product, owner):
    """The browser of another user of pachai, with this role in the product or with none."""

    def visit(role):
        user, client = make_user("vera", Role.PRODUCT), Client()
        if role:
            products.set_member(product, owner, user, products.Role(role))
        client.force_login(user)
        return client

    return visit


@pytest.fixture
def decide(conversation, owner):
    def record(pain, value="menos espera", **rest):
        return verdicts.record(conversation, owner, pain=pain, value=value, **rest)

    return record
