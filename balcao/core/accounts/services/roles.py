"""Roles are groups whose permissions the code defines."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from balcao.core import registry


class Role(TextChoices):
    GATEWAY = "gateway", _("Gateway")
    AGENT = "agent", _("Agent")
    SUPERVISOR = "supervisor", _("Supervisor")
    CONSULTANT = "consultant", _("Consultant")
    PRODUCT = "product", _("Product")


INCLUDES = {Role.SUPERVISOR: (Role.GATEWAY, Role.AGENT)}


@dataclass(frozen=True)
class Grant:
    role: Role
    # Each is spelt `app_label.codename`.
    permissions: Collection[str]


def permissions(app: str, actions: str, *models: str) -> list[str]:
    return [f"{app}.{action}_{model}" for action in actions.split() for model in models]


def assign(user: User, roles: Iterable[Role]) -> None:
    user.groups.add(*Group.objects.filter(name__in=list(roles)))


def synchronise(**kwargs: Any) -> None:
    """Make each role's group hold exactly what the code grants. Runs after every `migrate`."""
    migrated = kwargs.get("apps", apps)
    try:
        migrated.get_model("auth", "Permission")
    except LookupError:
        return  # Only some apps were migrated, and the groups' tables are not there yet.
    # Django creates an app's permissions in its own handler, which may not have run yet.
    for config in apps.get_app_configs():
        create_permissions(config, verbosity=0, apps=migrated)
    stored = {
        f"{row.content_type.app_label}.{row.codename}": row
        for row in Permission.objects.select_related("content_type")
    }
    for role in Role:
        held = (role, *INCLUDES.get(role, ()))
        grants = (grant for grant in registry.of(Grant) if grant.role in held)
        names = {name for grant in grants for name in grant.permissions}
        group = Group.objects.get_or_create(name=role.value)[0]
        group.permissions.set(stored[name] for name in names if name in stored)


def holders(permission: str) -> QuerySet[User]:
    """The active users who have a permission."""
    return User.objects.with_perm(permission, backend="django.contrib.auth.backends.ModelBackend")
