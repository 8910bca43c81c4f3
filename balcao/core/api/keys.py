"""API keys: knox makes them and stores their hashes, and a key acts as its user."""

from typing import Any

from django.contrib.auth.models import Group, User
from django.utils import timezone
from django.utils.translation import gettext as _
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from balcao.core.db import snapshots

# Those that decide who a key is, and what it may do.
MODELS = (
    AuthToken,
    User,
    User.groups.through,
    User.user_permissions.through,
    Group.permissions.through,
)


class BearerKey(BaseAuthentication):
    """knox's own class reads and writes several rows for each request."""

    def authenticate(self, request: Request) -> tuple[User, Any] | None:
        scheme, _space, given = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        key = _find(given.strip())
        if key is None or not key.user.is_active or (key.expiry and key.expiry <= timezone.now()):
            raise AuthenticationFailed(_("This key is unknown or has been revoked."))
        return key.user, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def caller(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def _find(given: str) -> Any:
    return _keys().get(hash_token(given)) if given.isascii() else None


@snapshots.kept(*MODELS)
def _keys() -> dict[str, Any]:
    """Django keeps a user's permissions on the user, so they last as long as this does."""
    return {key.digest: key for key in AuthToken.objects.select_related("user")}
