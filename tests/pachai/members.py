"""The fixtures for one product: its owner, a viewer, and someone who is no member."""

import pytest

from balcao.core.accounts.services.roles import Role
from pachai.services import products
from tests.pachai.samples import Talk


@pytest.fixture
def owner(make_user):
    return make_user("olga", Role.PRODUCT)


@pytest.fixture
def talk(owner):
    return Talk(owner)


@pytest.fixture
def guest(make_user, talk):
    user = make_user("vera", Role.PRODUCT)
    products.set_member(talk.product, talk.user, user, products.Role.VIEWER)
    return user


@pytest.fixture
def outsider(make_user):
    return make_user("nuno", Role.PRODUCT)
