"""What the bot missed, and the examples that supervisors teach it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Message
from balcao.core.records.models import user_field
from gatte.bot.teaching.rules import lessons
from gatte.contacts.models import Contact
from gatte.conversations.rules.intents import Intent


class Miss(models.Model):
    """A question that got no answer. It is deleted once a supervisor has dealt with it."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="misses")
    # The copy in `text` lasts no longer than the message.
    message = models.ForeignKey(Message, models.CASCADE, related_name="+")
    text = models.TextField()
    # Shared by alike messages.
    key = models.CharField(max_length=32, db_index=True)
    # What the bot took it for. An informative intent means that no article was good enough.
    intent = models.CharField(max_length=40)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.text

    @property
    def lacks_article(self) -> bool:
        return self.intent not in (Intent.UNKNOWN, Intent.OUT_OF_SCOPE)


class Example(models.Model):
    text = models.CharField(_("message"), max_length=lessons.LONGEST_EXAMPLE)
    key = models.CharField(max_length=32, unique=True, editable=False)
    intent = models.CharField(
        _("meaning"), max_length=40, choices=[(each.value, each.name) for each in lessons.TEACHABLE]
    )
    # Whose words these are, so that erasing the contact erases them too.
    contact = models.ForeignKey(
        Contact,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="examples",
        verbose_name=_("contact"),
    )
    taught_by = user_field(_("taught by"))
    updated_at = models.DateTimeField(_("updated"), auto_now=True, db_index=True)

    class Meta:
        verbose_name = _("taught example")
        verbose_name_plural = _("taught examples")

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = lessons.key(self.text)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if not self.text:
            return
        if not lessons.has_words(self.text):
            raise ValidationError({"text": _("An example needs at least one word.")})
        if lessons.is_ruled(self.text):
            message = _("A fixed rule already reads this message, and no example overrides one.")
            raise ValidationError({"text": message})
        if Example.objects.filter(key=lessons.key(self.text)).exclude(pk=self.pk).exists():
            raise ValidationError({"text": _("There is already an example with these words.")})
