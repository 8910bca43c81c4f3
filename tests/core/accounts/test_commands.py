from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from knox.auth import TokenAuthentication

from balcao.core.accounts.services import accounts

pytestmark = pytest.mark.django_db(transaction=True)


def secret_from(*arguments):
    printed = StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue().splitlines()[-1]


def owner_of(key):
    user, token = TokenAuthentication().authenticate_credentials(key.encode())
    assert token.expiry is None
    return user


def test_a_gateway_gets_a_key_and_no_way_into_the_console():
    user = owner_of(secret_from("apikey", "site", "--role", "gateway"))

    assert user.has_perm("gatte.post_message")
    assert not user.is_staff
    assert not user.has_usable_password()


def test_a_second_key_adds_roles_and_leaves_the_first_working():
    first = secret_from("apikey", "site", "--role", "gateway")
    second = secret_from("apikey", "site", "--role", "agent", "product", "--role", "consultant")

    assert owner_of(first) == owner_of(second)
    assert accounts.role_names(owner_of(first)) == ["agent", "consultant", "gateway", "product"]


def test_user_creates_a_login_and_then_resets_its_password():
    first = secret_from("user", "ana", "--role", "agent", "--email", "ana@example.com")
    second = secret_from("user", "ana")

    ana = User.objects.get(username="ana")
    assert (ana.is_staff, ana.email) == (True, "ana@example.com")
    assert ana.check_password(second)
    assert not ana.check_password(first)
    assert accounts.role_names(ana) == ["agent"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("user", "ana maria"), "no spaces"),
        (("user", "ana", "--email", "ana@"), "not an e-mail address"),
        (("apikey", "site", "--role", "owner"), "invalid choice"),
        (("apikey", "gone"), "deactivated"),
    ],
)
def test_a_bad_name_or_role_is_explained(arguments, cause):
    User.objects.create(username="gone", is_active=False)

    with pytest.raises(CommandError, match=cause):
        secret_from(*arguments)
    assert User.objects.count() == 1
