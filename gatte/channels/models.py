"""WhatsApp numbers and web chats, and what is on its way in or out through them."""

import secrets
from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.db.encryption import EncryptedValuesField, reopened
from balcao.core.models import Message, OutboxEntry
from gatte.channels import contract
from gatte.contacts.models import Contact

WINDOW = timedelta(hours=24)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Channel(models.Model):
    # With the channel's id, this is a message's origin and an outbox destination.
    PREFIX = "channel:"

    name = models.CharField(_("name"), max_length=100, blank=True)
    kind = models.CharField(_("provider"), max_length=30, choices=contract.choices)
    is_active = models.BooleanField(_("active"), default=True)
    # As its provider declares them.
    settings = EncryptedValuesField(default=dict, editable=False, plain=contract.public_settings)
    path = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)
    pause_seconds = models.FloatField(
        _("pause, in seconds"),
        default=2,
        validators=[MinValueValidator(0), MaxValueValidator(30)],
        help_text=_("Free text that arrives within this pause gets one answer. 0 turns it off."),
    )
    last_error = models.TextField(_("latest error"), blank=True, editable=False)
    last_error_at = models.DateTimeField(_("latest error at"), null=True, editable=False)
    # The provider will take nothing until it is mended, so its messages wait.
    is_held = models.BooleanField(default=False, db_default=False, editable=False)
    # Why it cannot send, until a test or a send succeeds.
    fault = models.TextField(default="", db_default="", editable=False)
    # Why a webhook was refused, until one is accepted.
    refusal = models.TextField(default="", db_default="", editable=False)
    refused_at = models.DateTimeField(null=True, editable=False)
    # When its connection is next tested.
    probe_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("channel")
        verbose_name_plural = _("channels")

    def __str__(self) -> str:
        return self.name or f"{self.provider.label} {self.provider.number}".strip()

    @property
    def provider(self) -> contract.Provider:
        return contract.kinds()[self.kind].of(reopened(self.settings))

    @property
    def is_remote(self) -> bool:
        """Otherwise this server is the provider, and reaches only those who came to it."""
        return issubclass(contract.kinds()[self.kind], contract.Remote)

    @property
    def remote(self) -> contract.Remote:
        provider = self.provider
        assert isinstance(provider, contract.Remote)
        return provider

    @property
    def label(self) -> str:
        return f"{self.PREFIX}{self.pk}"

    @property
    def trouble(self) -> str:
        """What is wrong with it now, as a stored error."""
        return self.fault or (self.last_error if self.is_held else "") or self.refusal

    @property
    def pause(self) -> timedelta:
        return timedelta(seconds=self.pause_seconds)


class Route(models.Model):
    """How a channel reaches a contact."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="routes")
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="routes")
    # As the provider last gave it.
    address = models.CharField(max_length=255)
    # The time of the contact's latest message, which opens the window.
    heard_at = models.DateTimeField(null=True)
    # Staff chose it while this was the id of the contact's latest message, or 0 with none.
    chosen_after = models.BigIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["contact", "channel"], name="one_route_a_channel")
        ]

    def __str__(self) -> str:
        return f"{self.contact_id} by {self.channel_id}"


class Arrival(models.Model):
    """A webhook's body. It holds personal data, so it is deleted as soon as it is handled."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="arrivals")
    body = models.TextField()
    # How many of its updates this attempt has gone through.
    position = models.PositiveIntegerField(default=0)
    # Those that failed, which are all that the next attempt handles.
    failed = models.JSONField(default=list)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    error = models.TextField(_("latest error"), blank=True)
    # Empty once it has run out of attempts.
    due_at = models.DateTimeField(_("next attempt"), null=True, default=timezone.now)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    def __str__(self) -> str:
        return f"{self.pk} at {self.channel_id}"


class Download(models.Model):
    """A file that the provider still holds. Its message's turn waits for it."""

    message = models.OneToOneField(Message, models.CASCADE, related_name="download")
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    media_id = models.TextField()
    name = models.TextField()
    content_type = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"for message {self.message_id}"


class Receipt(models.Model):
    """What the provider says of one WhatsApp message. A long reply or a file makes several."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    provider_id = models.CharField(max_length=255)
    # Empty while the status has arrived and our send has not returned.
    entry = models.ForeignKey(OutboxEntry, models.CASCADE, null=True, related_name="receipts")
    part = models.CharField(max_length=30, blank=True)
    tick = models.CharField(max_length=10)
    error = models.TextField(blank=True)
    window_closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["provider_id", "channel"], name="one_receipt_an_id")
        ]

    def __str__(self) -> str:
        return f"{self.pk} {self.tick}"
