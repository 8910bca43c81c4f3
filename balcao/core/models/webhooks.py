from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.rules import signatures


class WebhookEndpoint(models.Model):
    """Another system's URL, and the events that it is sent."""

    PREFIX = "webhook:"

    name = models.CharField(_("name"), max_length=100, help_text=_("For example: CRM"))
    url = models.CharField("URL", max_length=500, validators=[URLValidator(["http", "https"])])
    events = models.JSONField(_("events"), default=list)
    is_active = models.BooleanField(_("active"), default=True)
    secret = models.CharField(max_length=100, default=signatures.new_secret, editable=False)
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
