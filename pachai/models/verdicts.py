from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from pachai.models.conversations import Conversation
from pachai.models.products import Product


class Verdict(models.Model):
    """Written by a user, never by a model, and never edited: a later one supersedes it."""

    product = models.ForeignKey(
        Product, models.CASCADE, related_name="verdicts", verbose_name=_("product")
    )
    conversation = models.ForeignKey(
        Conversation, models.RESTRICT, related_name="verdicts", verbose_name=_("conversation")
    )
    number = models.PositiveIntegerField(_("number"))
    pain = models.TextField(_("pain"))
    value = models.TextField(_("value"))
    decision = models.TextField(_("decision"), blank=True)
    notes = models.TextField(_("notes"), blank=True)
    supersedes = models.OneToOneField(
        "self",
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="superseded_by",
        verbose_name=_("supersedes"),
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("author"),
    )
    # The card that it became, on the board of its conversation's case.
    card = models.BigIntegerField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(_("recorded"), default=timezone.now)

    class Meta:
        verbose_name = _("verdict")
        verbose_name_plural = _("verdicts")
        constraints = [models.UniqueConstraint(fields=["product", "number"], name="verdict_once")]

    def __str__(self) -> str:
        return f"{self.product} #{self.number}"
