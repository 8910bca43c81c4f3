"""The outbox, and the webhooks that it serves."""

import uuid
from functools import cached_property
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.db.encryption import EncryptedTextField
from balcao.core.delivery import destinations
from balcao.core.delivery import rules as signatures
from balcao.core.turns.models import Message, Thread


class OutboxEntry(models.Model):
    """Something to tell the outside world, written with the change that it tells of."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Pending")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    # The same on every attempt, so that the receiver can drop a repeat.
    key = models.UUIDField(_("key"), default=uuid.uuid4, unique=True)
    thread = models.ForeignKey(Thread, models.CASCADE, null=True, blank=True, related_name="outbox")
    message = models.ForeignKey(
        Message, models.CASCADE, null=True, blank=True, related_name="deliveries"
    )
    destination = models.CharField(_("destination"), max_length=60)
    event = models.CharField(_("event"), max_length=60)
    payload = models.JSONField(_("content"), default=dict, blank=True)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.PENDING)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    due_at = models.DateTimeField(_("next attempt"), default=timezone.now)
    # An attempt is under way, and `due_at` is when it is taken for lost.
    is_sending = models.BooleanField(default=False, db_default=False, editable=False)
    error = models.TextField(_("latest error"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("delivery")
        verbose_name_plural = _("deliveries")
        indexes = [
            models.Index(
                fields=["destination", "due_at"],
                condition=models.Q(status="pending"),
                name="due_deliveries",
            ),
            models.Index(
                fields=["created_at"], condition=models.Q(status="sent"), name="sent_deliveries"
            ),
            models.Index(
                fields=["destination"],
                condition=models.Q(status="failed"),
                name="failed_deliveries",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.subject} → {self.addressee}"

    @property
    def subject(self) -> str:
        kind = destinations.kind_of(self.destination)
        return (kind and kind.subject(self)) or self.event

    @cached_property
    def addressee(self) -> str:
        """A list sets it for all its rows at once."""
        return destinations.name_of(self.destination, destinations.names())


class DeliveryAttempt(models.Model):
    entry = models.ForeignKey(OutboxEntry, models.CASCADE, related_name="log")
    # Empty when it was delivered.
    error = models.TextField(_("error"), blank=True)
    milliseconds = models.PositiveIntegerField(_("milliseconds"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("attempt")
        verbose_name_plural = _("attempts")

    def __str__(self) -> str:
        return f"{self.entry_id} at {self.created_at.isoformat()}"


class WebhookEndpoint(models.Model):
    """Another system's URL, and the events that it is sent."""

    PREFIX = "webhook:"

    name = models.CharField(_("name"), max_length=100, help_text=_("For example: CRM"))
    url = models.CharField("URL", max_length=500, validators=[URLValidator(["http", "https"])])
    events = models.JSONField(_("events"), default=list)
    is_active = models.BooleanField(_("active"), default=True)
    secret = EncryptedTextField(default=signatures.new_secret, editable=False)
    error = models.TextField(_("latest error"), blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        return self.name

    @property
    def destination(self) -> str:
        return f"{self.PREFIX}{self.pk}"

    def clean(self) -> None:
        try:
            parts = urlsplit(self.url)
            has_login, _port = parts.username is not None, parts.port
        except ValueError as error:
            raise ValidationError({"url": URLValidator.message}) from error
        if has_login:
            raise ValidationError({"url": _("Leave the user and the password out of the URL.")})
