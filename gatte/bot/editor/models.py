from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class BotDraft(models.Model):
    """One supervisor's unpublished menu and flows."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # The id of the BotVersion that it began from, or 0 for the stock bot.
    base = models.PositiveIntegerField()
    # As JSON text, since PostgreSQL would put the flows in an order of its own.
    source = models.TextField()
    # What Undo goes back to, as pairs of `base` and `source`, the latest last.
    earlier = models.JSONField(default=list)
    # The card that was last typed in. All that is typed there in one go is undone together.
    typed_in = models.TextField(blank=True)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("draft of the bot")
        verbose_name_plural = _("drafts of the bot")
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user)
