"""Teams, their agents, labels, and what asks for an agent's attention."""

import re
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core.db import reliance
from balcao.core.records.models import name_of, user_field
from balcao.core.text.normalising import fold
from gatte.company.models import Shift, has_a_length
from gatte.contacts.models import Contact

WORK = "gatte.change_escalation"
NAME_LENGTH = 60


class Named(models.Model):
    """People and programs refer to it by its name, in any case or accenting."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH)

    class Meta:
        abstract = True
        ordering = [Lower("name")]
        constraints = [models.UniqueConstraint(Lower("name"), name="one_%(class)s_a_name")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def called(cls, name: str) -> Self | None:
        wanted = fold(name)
        return next((row for row in cls._default_manager.all() if fold(row.name) == wanted), None)

    @classmethod
    def numbered(cls, digits: str) -> Self | None:
        is_id = re.fullmatch("[0-9]{1,18}", digits)
        return cls._default_manager.filter(pk=digits).first() if is_id else None

    def clean(self) -> None:
        try:
            self.check_name()
        except ValidationError as error:
            raise ValidationError({"name": error}) from None

    def check_name(self) -> None:
        if self.called(self.name) not in (None, self):
            raise ValidationError(_("This name is already in use."), "unique")
        stored = type(self)._default_manager.filter(pk=self.pk).first() if self.pk else None
        is_renamed = stored and fold(stored.name) != fold(self.name)
        if stored and is_renamed and (why := reliance.why_it_stays(stored)):
            raise ValidationError(why, "in_use")

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        reliance.refuse_deleting(self)
        return super().delete(*args, **kwargs)


class Team(Named):
    class Routing(models.TextChoices):
        MANUAL = "manual", _("Manual: members take from the queue")
        ROUND_ROBIN = "round_robin", _("In turn")
        LEAST_BUSY = "least_busy", _("To the least busy")

    class Occasion(models.TextChoices):
        COMPLAINT = "complaint", _("Formal complaints")
        SALES = "sales", _("Chats about products, plans, becoming a customer or a demo")
        SUPPORT = "support", _("Chats about opening or checking a ticket")
        CHAT = "chat", _("Any other chat that asks for a person")
        TICKET = "ticket", _("Any other ticket")

    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="teams", verbose_name=_("members")
    )
    routing = models.CharField(_("routing"), max_length=20, choices=Routing, default=Routing.MANUAL)
    # Each is an Occasion.
    takes = models.JSONField(_("the bot sends it"), default=list, blank=True)
    keywords = models.TextField(
        _("and whatever mentions"),
        blank=True,
        max_length=2000,
        help_text=_(
            "Words or phrases, separated by commas, such as: boleto, nota fiscal. "
            "A customer can also ask for the team by its name."
        ),
    )
    # The ids of the members whose turn came last.
    chat_turn = models.PositiveBigIntegerField(default=0, editable=False)
    ticket_turn = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta(Named.Meta):
        verbose_name = _("team")
        verbose_name_plural = _("teams")

    def check_takes(self) -> None:
        """An occasion has one team, or nobody could tell where it goes."""
        for other in Team.objects.exclude(pk=self.pk or 0):
            if shared := [each for each in self.takes if each in other.takes]:
                names = {"team": other.name, "what": self.Occasion(shared[0]).label}
                raise ValidationError(_("The team %(team)s already takes “%(what)s”.") % names)


class TeamHours(Shift):
    team = models.ForeignKey(Team, models.CASCADE, related_name="hours")

    class Meta(Shift.Meta):
        constraints = [has_a_length("team_closes_at_another_time")]


class Agent(models.Model):
    """What routing may give to a user. One who has no row is available, with no limit."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        related_name="as_agent",
        verbose_name=_("user"),
    )
    available = models.BooleanField(_("available"), default=True)
    chat_limit = models.PositiveSmallIntegerField(
        _("most chats at once"), null=True, blank=True, validators=[MaxValueValidator(1000)]
    )
    ticket_limit = models.PositiveSmallIntegerField(
        _("most tickets at once"), null=True, blank=True, validators=[MaxValueValidator(1000)]
    )

    class Meta:
        verbose_name = _("agent")
        verbose_name_plural = _("agents")

    def __str__(self) -> str:
        return name_of(self.user)


class Label(Named):
    class Colour(models.TextChoices):
        GREY = "grey", _("Grey")
        BLUE = "blue", _("Blue")
        GREEN = "green", _("Green")
        ORANGE = "orange", _("Orange")
        RED = "red", _("Red")

    colour = models.CharField(_("colour"), max_length=10, choices=Colour, default=Colour.GREY)
    contacts = models.ManyToManyField(Contact, blank=True, editable=False, related_name="labels")

    class Meta(Named.Meta):
        verbose_name = pgettext_lazy("on a chat or a ticket", "label")
        verbose_name_plural = _("labels")


class Queued(models.Model):
    """A chat or a ticket, as teams sort it and put it off."""

    team = models.ForeignKey(
        Team,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="%(class)ss",
        verbose_name=_("team"),
    )
    labels = models.ManyToManyField(
        Label, blank=True, related_name="%(class)ss", verbose_name=_("labels")
    )
    # Who last gave it up. Routing does not give it back to them.
    passed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        editable=False,
        related_name="+",
    )
    snoozed_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Null while it is snoozed means that only the customer wakes it.
    snoozed_until = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)

    class Meta:
        abstract = True


class Alert(models.Model):
    """Something that needs one agent: in a ticket if it names one, or else in a contact's chat."""

    class Kind(models.TextChoices):
        MENTION = "mention", _("Mentioned you")
        GIVEN = "given", _("Passed to you")
        ANSWER = "answer", _("The customer answered")
        WOKE = "woke", _("Back from snooze")
        MISSED = "missed", _("Left unanswered, so you are now away")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    contact = models.ForeignKey(Contact, models.CASCADE, null=True, blank=True, related_name="+")
    ticket = models.ForeignKey(
        "gatte.Ticket", models.CASCADE, null=True, blank=True, related_name="+"
    )
    by = user_field(_("author"))
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_kind_display()
