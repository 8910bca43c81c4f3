"""What a supervisor edits: the company, its hours and the bot's texts."""

import calendar
from datetime import time

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from gatte.company.rules import texts

STATES = "AC AL AM AP BA CE DF ES GO MA MG MS MT PA PB PE PI PR RJ RN RO RR RS SC SE SP TO"
TARGET_HOURS = [MinValueValidator(1), MaxValueValidator(500)]


class Company(models.Model):
    """There is one."""

    class Kind(models.TextChoices):
        RESELLER = "reseller", _("Software reseller")
        CLINIC = "clinic", _("Clinic")
        SHOP = "shop", _("Shop")
        BLANK = "blank", pgettext_lazy("kind of business", "Blank")

    name = models.CharField(_("name"), max_length=120, default="GATTE Tecnologia")
    # Empty until someone chooses, and a reseller meanwhile.
    kind = models.CharField(max_length=20, choices=Kind, default="", db_default="", editable=False)
    subdivision = models.CharField(
        _("state holidays"),
        max_length=2,
        blank=True,
        choices=[(code, code) for code in STATES.split()],
        help_text=_("National holidays, Carnaval and Corpus Christi always count."),
    )
    demo_minutes = models.PositiveSmallIntegerField(
        _("length of a demo, in minutes"),
        default=60,
        validators=[MinValueValidator(10), MaxValueValidator(480)],
    )
    sla_critical_hours = models.PositiveSmallIntegerField(
        _("critical ticket, in business hours"), default=4, validators=TARGET_HOURS
    )
    sla_high_hours = models.PositiveSmallIntegerField(
        _("high-priority ticket, in business hours"), default=8, validators=TARGET_HOURS
    )
    sla_medium_hours = models.PositiveSmallIntegerField(
        _("medium-priority ticket, in business hours"), default=20, validators=TARGET_HOURS
    )
    sla_low_hours = models.PositiveSmallIntegerField(
        _("low-priority ticket, in business hours"), default=40, validators=TARGET_HOURS
    )
    sla_reply_minutes = models.PositiveSmallIntegerField(
        _("first reply to an escalation, in business minutes"),
        default=15,
        validators=[MinValueValidator(1), MaxValueValidator(6000)],
    )
    claim_minutes = models.PositiveSmallIntegerField(
        _("claim time-out, in minutes"),
        default=15,
        validators=[MaxValueValidator(10080)],
        help_text=_(
            "A claim that leaves the customer unanswered this long returns to the queue. "
            "0 turns it off."
        ),
    )
    reminder_minutes = models.PositiveSmallIntegerField(
        _("booking reminder, in minutes before"),
        default=120,
        validators=[MaxValueValidator(10080)],
        help_text=_("0 turns it off."),
    )
    signs_replies = models.BooleanField(
        _("show the agent's name on their replies"),
        default=False,
        db_default=False,
        help_text=_("On WhatsApp, each reply starts with the name of the agent who wrote it."),
    )
    retention_days = models.PositiveSmallIntegerField(
        _("erase contacts after, in days of silence"),
        null=True,
        blank=True,
        validators=[MinValueValidator(30), MaxValueValidator(7300)],
        help_text=_(
            "Erases them for good, with their messages, tickets and leads, unless they have open "
            "work. Leave it empty to keep everyone."
        ),
    )
    retention_due_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = _("company")
        verbose_name_plural = _("company")
        permissions = [("view_reports", "Can see the reports")]
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_company")]

    def __str__(self) -> str:
        return self.name


class Shift(models.Model):
    weekday = models.PositiveSmallIntegerField(
        _("weekday"), choices=list(WEEKDAYS.items()), default=calendar.MONDAY
    )
    opens = models.TimeField(_("opens"))
    closes = models.TimeField(_("closes"))

    class Meta:
        abstract = True
        verbose_name = _("opening hours")
        verbose_name_plural = _("opening hours")
        ordering = ["weekday", "opens"]

    def __str__(self) -> str:
        return f"{self.get_weekday_display()} {self.opens:%H:%M}–{self.closes:%H:%M}"


def has_a_length(name: str) -> models.CheckConstraint:
    return models.CheckConstraint(
        condition=~models.Q(closes=models.F("opens")) | models.Q(opens=time.min),
        name=name,
        violation_error_message=_(
            "It opens and closes at the same time. For 24 hours, use 00:00 to 00:00."
        ),
    )


class OpeningHours(Shift):
    company = models.ForeignKey(Company, models.CASCADE, related_name="hours")

    class Meta(Shift.Meta):
        constraints = [has_a_length("closes_at_another_time")]


class ClosedDay(models.Model):
    company = models.ForeignKey(Company, models.CASCADE, related_name="closed_days")
    day = models.DateField(_("day"), unique=True)
    name = models.CharField(_("reason"), max_length=80)

    class Meta:
        verbose_name = _("closed day")
        verbose_name_plural = _("closed days")
        ordering = ["day"]

    def __str__(self) -> str:
        return self.name


class BotText(models.Model):
    key = models.CharField(_("key"), max_length=60, unique=True)
    text = models.TextField(
        _("your wording"), blank=True, help_text=_("Leave it empty to use the original.")
    )

    class Meta:
        verbose_name = _("bot text")
        verbose_name_plural = _("bot texts")
        ordering = ["pk"]

    def __str__(self) -> str:
        return Truncator(self.original).chars(60) or self.key

    @property
    def original(self) -> str:
        known = texts.Text.__members__.get(self.key)
        return known.value if known else ""

    def clean(self) -> None:
        used, offered = texts.placeholders(self.text), texts.placeholders(self.original)
        if unknown := used - offered - {"company"}:
            message = _("This text has no %(names)s to fill in.")
            raise ValidationError({"text": message % {"names": _braced(unknown)}})
        # A confirmation without its protocol, say, would leave the customer with nothing.
        if self.text and (missing := (offered - used) & texts.ESSENTIAL):
            message = _("Keep %(names)s in the text.")
            raise ValidationError({"text": message % {"names": _braced(missing)}})


def _braced(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names))
