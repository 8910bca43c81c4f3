"""The log of state changes, and machines that have one transition into each state."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField, transition
from django_stubs_ext import StrOrPromise


def user_field(label: StrOrPromise) -> "models.ForeignKey[User | None, User | None]":
    """Someone on the staff. The record stays when their login is deleted."""
    return models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=label,
    )


def name_of(user: User | None) -> str:
    return (user.get_full_name() or user.get_username()) if user else ""


class TransitionLog(models.Model):
    record_type = models.CharField(_("record type"), max_length=60)
    record_id = models.CharField(_("record"), max_length=40)
    name = models.CharField(_("transition"), max_length=40)
    source = models.CharField(_("from"), max_length=40)
    target = models.CharField(_("to"), max_length=40)
    # Empty when an assistant or a timer made the change.
    user = user_field(_("user"))
    reason = models.TextField(_("reason"), blank=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("state change")
        verbose_name_plural = _("state changes")
        indexes = [models.Index(fields=["record_type", "record_id"], name="history_of_a_record")]

    def __str__(self) -> str:
        return f"#{self.pk}"


def nobody(record: object, user: object) -> bool:
    """The permission of a transition that only an assistant or a timer makes."""
    return False


class Entries(dict[str, str]):
    """The name of the transition that enters each state, filled in as they are declared."""

    def __init__(self, sources: Mapping[Any, Iterable[str]], permission: str = "") -> None:
        super().__init__()
        self._sources, self._permission = sources, permission

    @classmethod
    def from_any(cls, states: Iterable[str], permission: str) -> "Entries":
        """For a machine in which any state can follow any other."""
        known = list(states)
        return cls({state: [s for s in known if s != state] for state in known}, permission)

    def declare(
        self, field: FSMField, target: str, label: Promise | None = None
    ) -> Callable[[Any], Any]:
        """Users are offered only the transitions that have a label."""

        def decorate(method: Callable[[Any], None]) -> Any:
            self[str(target)] = method.__name__
            return transition(
                field,
                source=[str(source) for source in self._sources[target]],
                target=str(target),
                permission=self._permission if label else nobody,
                custom={"label": label},
            )(method)

        return decorate
