"""Which of a role's permissions each route needs."""

from typing import Any

from django.contrib.auth.models import Permission, User
from django.db.models import QuerySet
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from balcao.core import prepared

VERBS = {"GET": "view", "HEAD": "view", "POST": "add", "DELETE": "delete"}


class RolePermission(BasePermission):
    """A view names its `permission`, or the one on its queryset's model applies."""

    def has_permission(self, request: Request, view: Any) -> bool:
        user = request.user
        if not isinstance(user, User):
            return False
        method = request.method or ""
        if method not in view.allowed_methods or method == "OPTIONS":
            return True  # The view answers 405.
        if named := getattr(view, "permission", ""):
            return _role_grants(user, named) or user.has_perm(named)
        return user.has_perm(_on_model(method, view))


def _role_grants(user: User, permission: str) -> bool:
    """A shortcut for posted messages: building `has_perm`'s two queries is a tenth of a turn."""
    return user.is_active and bool(_granted.all(user.pk, *permission.split(".")))


@prepared.Query
def _granted(user_id: int, app: str, codename: str) -> QuerySet[Permission, tuple[int]]:
    named = Permission.objects.filter(content_type__app_label=app, codename=codename)
    return named.filter(group__user=user_id).order_by().values_list("pk")


def _on_model(method: str, view: Any) -> str:
    # Posting to something under a record, such as its transitions, changes that record.
    verb = "change" if method == "POST" and view.detail else VERBS.get(method, "change")
    options = view.queryset.model._meta
    return f"{options.app_label}.{verb}_{options.model_name}"
