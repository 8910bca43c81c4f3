"""Which of a role's permissions each route needs."""

from typing import Any

from django.contrib.auth.models import User
from django.db import connection
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

VERBS = {"GET": "view", "HEAD": "view", "POST": "add", "DELETE": "delete"}

_GRANTED_BY_ROLE = """
    SELECT 1 FROM auth_user_groups AS member
    JOIN auth_group_permissions AS granted ON granted.group_id = member.group_id
    JOIN auth_permission AS permission ON permission.id = granted.permission_id
    JOIN django_content_type AS kind ON kind.id = permission.content_type_id
    WHERE member.user_id = %s AND kind.app_label = %s AND permission.codename = %s
"""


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
    with connection.cursor() as cursor:
        cursor.execute(_GRANTED_BY_ROLE, [user.pk, *permission.split(".")])
        return user.is_active and cursor.fetchone() is not None


def _on_model(method: str, view: Any) -> str:
    # Posting to something under a record, such as its transitions, changes that record.
    verb = "change" if method == "POST" and view.detail else VERBS.get(method, "change")
    options = view.queryset.model._meta
    return f"{options.app_label}.{verb}_{options.model_name}"
