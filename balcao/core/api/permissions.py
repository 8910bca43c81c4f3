"""Which of a role's permissions each route needs."""

from typing import Any

from django.contrib.auth.models import User
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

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
        return user.has_perm(getattr(view, "permission", "") or _on_model(method, view))


def _on_model(method: str, view: Any) -> str:
    # Posting to something under a record, such as its transitions, changes that record.
    verb = "change" if method == "POST" and view.detail else VERBS.get(method, "change")
    options = view.queryset.model._meta
    return f"{options.app_label}.{verb}_{options.model_name}"
