"""What the inbox keeps for agents: canned replies, and how far each has read."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from gatte.models.contacts import Contact
from gatte.rules import canned


class CannedReply(models.Model):
    shortcut = models.SlugField(
        _("shortcut"), max_length=30, unique=True, help_text=_("What an agent types after the /.")
    )
    text = models.TextField(
        _("text"),
        help_text=_("Variables: {name}, {first_name}, {protocol}, {agent}, {company}, {hours}."),
    )

    class Meta:
        verbose_name = _("canned reply")
        verbose_name_plural = _("canned replies")
        ordering = ["shortcut"]

    def __str__(self) -> str:
        return f"/{self.shortcut}"

    def clean(self) -> None:
        if names := canned.unknown(self.text):
            error = _("There is no variable called “%(name)s”.") % {"name": names[0]}
            raise ValidationError({"text": error})


class ReadMark(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    contact = models.ForeignKey(Contact, models.CASCADE, related_name="+")
    # The id of the last message that this user's screen has shown.
    seen = models.PositiveBigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["user", "contact"], name="one_read_mark")]

    def __str__(self) -> str:
        return str(self.seen)
