"""Records of what happened, written once and never changed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField, transition


class TransitionLog(models.Model):
    record_type = models.CharField(_("record type"), max_length=60)
    record_id = models.CharField(_("record"), max_length=40)
    name = models.CharField(_("transition"), max_length=40)
    source = models.CharField(_("from"), max_length=40)
    target = models.CharField(_("to"), max_length=40)
    # Empty when an assistant or a timer made the change.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("user"),
    )
    reason = models.TextField(_("reason"), blank=True)
    created_at = models.DateTimeField(_("when"), default=timezone.now)

    class Meta:
        verbose_name = _("state change")
        verbose_name_plural = _("state changes")
        indexes = [models.Index(fields=["record_type", "record_id"], name="history_of_a_record")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class ClaudeCall(models.Model):
    class Outcome(models.TextChoices):
        OK = "ok", _("Answered")
        UNAUTHORISED = "unauthorised", _("Key refused")
        NO_CREDIT = "no_credit", _("No credit")
        UNKNOWN_MODEL = "unknown_model", _("Model not found")
        REJECTED = "rejected", _("Request refused")
        RATE_LIMITED = "rate_limited", _("Rate limited")
        OVERLOADED = "overloaded", _("Overloaded")
        TIMED_OUT = "timed_out", _("Timed out")
        UNREACHABLE = "unreachable", _("Unreachable")
        ERROR = "error", _("Error")
        REFUSED = "refused", _("Declined to answer")
        TRUNCATED = "truncated", _("Cut short")
        INVALID = "invalid", _("Unusable answer")

    purpose = models.CharField(_("purpose"), max_length=40)
    model = models.CharField(_("model"), max_length=80)
    outcome = models.CharField(_("outcome"), max_length=20, choices=Outcome)
    input_tokens = models.PositiveIntegerField(_("input tokens"), default=0)
    # Read from the cache, and not among the input tokens.
    cached_tokens = models.PositiveIntegerField(_("cached tokens"), default=0, db_default=0)
    output_tokens = models.PositiveIntegerField(_("output tokens"), default=0)
    error = models.TextField(_("error"), blank=True, default="", db_default="")
    milliseconds = models.PositiveIntegerField(_("time (ms)"))
    created_at = models.DateTimeField(_("when"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("Claude call")
        verbose_name_plural = _("Claude calls")

    def __str__(self) -> str:
        return f"#{self.pk} · {self.model}"

    @property
    def was_served(self) -> bool:
        """The model ran, whether or not its answer was of use."""
        outcomes = self.Outcome
        return self.outcome in (outcomes.OK, outcomes.REFUSED, outcomes.TRUNCATED, outcomes.INVALID)


class Milestone(models.Model):
    """A set-up step that has run and must not run again, such as loading starter content."""

    name = models.CharField(max_length=80, unique=True)
    reached_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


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
