"""A record of each call to Claude."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Purposes:
    """What an app calls Claude for, in words for staff."""

    labels: Mapping[str, StrOrPromise]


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
