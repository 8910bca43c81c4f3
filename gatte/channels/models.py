"""WhatsApp numbers, and what is on its way in or out through them."""

import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Message, OutboxEntry
from gatte.contacts.models import Contact

WINDOW = timedelta(hours=24)

# A secret travels in a header, and the error for a bad header would quote it.
_FIT_FOR_A_HEADER = RegexValidator(r"\A[!-~]*\Z", _("Use no spaces or accents."))


def new_secret() -> str:
    return secrets.token_urlsafe(24)


class Channel(models.Model):
    # With the channel's id, this is a message's origin and an outbox destination.
    PREFIX = "channel:"
    SECRETS = ("access_token", "app_secret", "verify_token")

    class Kind(models.TextChoices):
        META = "meta", "WhatsApp Cloud API (Meta)"
        EVOLUTION = "evolution", "Evolution API"

    name = models.CharField(_("name"), max_length=100, blank=True)
    kind = models.CharField(_("provider"), max_length=10, choices=Kind)
    is_active = models.BooleanField(_("active"), default=True)
    number = models.CharField(
        _("phone number id or instance"),
        max_length=100,
        help_text=_("Meta's phone number id, or the name of the Evolution instance."),
    )
    base_url = models.CharField(
        _("server address"),
        max_length=200,
        blank=True,
        validators=[
            RegexValidator(
                r"\Ahttps?://[^\s/?#@]+[^\s?#]*\Z", _("Start with http:// or https:// and a host.")
            )
        ],
        help_text=_("Evolution only."),
    )
    access_token = models.CharField(
        _("access token or API key"), max_length=1000, validators=[_FIT_FOR_A_HEADER]
    )
    app_secret = models.CharField(
        _("app secret or webhook secret"), max_length=200, validators=[_FIT_FOR_A_HEADER]
    )
    verify_token = models.CharField(
        _("verify token"), max_length=200, blank=True, help_text=_("Meta only.")
    )
    path = models.CharField(max_length=64, unique=True, default=new_secret, editable=False)
    pause_seconds = models.FloatField(
        _("pause, in seconds"),
        default=2,
        validators=[MinValueValidator(0), MaxValueValidator(30)],
        help_text=_("Free text that arrives within this pause gets one answer. 0 turns it off."),
    )
    ticket_template = models.CharField(
        _("template for a ticket notice"),
        max_length=512,
        blank=True,
        help_text=_("{{1}} is the protocol, and {{2}} the news."),
    )
    demo_template = models.CharField(
        _("template for a demo reminder"),
        max_length=512,
        blank=True,
        help_text=_("{{1}} is the date and time."),
    )
    reopen_template = models.CharField(
        _("template for reopening a chat"),
        max_length=512,
        blank=True,
        help_text=_("It has no variables."),
    )
    template_language = models.CharField(_("templates' language"), max_length=10, default="pt_BR")
    last_error = models.TextField(_("latest error"), blank=True, editable=False)
    last_error_at = models.DateTimeField(_("latest error at"), null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("channel")
        verbose_name_plural = _("channels")

    def __str__(self) -> str:
        return self.name or f"{self.get_kind_display()} {self.number}"

    def clean(self) -> None:
        if self.kind == self.Kind.EVOLUTION and not self.base_url:
            raise ValidationError({"base_url": _("Evolution needs its server's address.")})
        if self.kind == self.Kind.META and not self.verify_token:
            raise ValidationError({"verify_token": _("Meta needs a verify token.")})

    @property
    def label(self) -> str:
        return f"{self.PREFIX}{self.pk}"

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
