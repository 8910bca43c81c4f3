"""Logins and API keys. Their secrets are generated, returned once and stored as hashes."""

import secrets
from collections.abc import Collection

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from knox.models import AuthToken

from balcao.core.accounts.services import roles
from balcao.core.accounts.services.roles import Role
from balcao.core.errors import Conflict, Invalid

# The first run's login, which may do everything.
ADMIN = "admin"
# No character that reads as another, or that a shell or a double click treats specially.
PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKMNPQRSTUVWXYZ23456789"
PASSWORD_LENGTH = 18


@transaction.atomic
def ensure(name: str, granted: Collection[Role] = ()) -> User:
    """Find or create a user, and add roles. Any role but Gateway works in the console."""
    user = User.objects.filter(username=name).first() or _create(name)
    if not user.is_active:
        raise Conflict(f"{name} is deactivated. Activate the user in the console first.")
    roles.assign(user, granted)
    if not user.is_staff and any(role != Role.GATEWAY for role in granted):
        user.is_staff = True
        user.save(update_fields=["is_staff"])
    return user


def ensure_admin() -> User:
    user = ensure(ADMIN)
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    return user


def ensure_demo(role: Role) -> User:
    """The sample user who holds a role."""
    return ensure(f"demo-{role.value}", [role])


def reset_password(user: User) -> str:
    password = "".join(secrets.choice(PASSWORD_ALPHABET) for _ in range(PASSWORD_LENGTH))
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        lift_lockout(username=user.username)
    return password


@transaction.atomic
def issue_key(user: User) -> str:
    """A new key that lasts until it is revoked. Earlier keys keep working."""
    return str(AuthToken.objects.create(user=user, expiry=None)[1])


def role_names(user: User) -> list[str]:
    if user.is_superuser:
        return ["administrator"]
    return list(user.groups.order_by("name").values_list("name", flat=True))


def _create(name: str) -> User:
    user = User(username=name, is_staff=name == ADMIN, is_superuser=name == ADMIN)
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError as error:
        raise Invalid(
            "A user's name has 1 to 150 letters, digits and @ . + - _, with no spaces."
        ) from error
    user.save()
    return user
