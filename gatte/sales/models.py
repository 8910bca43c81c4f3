"""Leads, calendars and what is booked on them."""

from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import RETURN_VALUE, FSMField, transition

from balcao.core.records.models import user_field
from gatte.company.models import Shift, has_a_length
from gatte.contacts.models import Contact, Customisable
from gatte.conversations.models import Conversation
from gatte.teams.models import Named

CHANGE_LEAD = "gatte.change_lead"
CHANGE_DEMO = "gatte.change_demo"


class LeadState(models.TextChoices):
    NEW = "new", _("New")
    CONTACTED = "contacted", _("Contacted")
    QUALIFIED = "qualified", _("Qualified")
    WON = "won", _("Won")
    LOST = "lost", _("Lost")


OPEN_LEAD = [LeadState.NEW.value, LeadState.CONTACTED.value, LeadState.QUALIFIED.value]


class Lead(Customisable):
    State = LeadState

    contact = models.ForeignKey(
        Contact,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="leads",
        verbose_name=_("contact"),
    )
    conversation = models.ForeignKey(
        Conversation,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="leads",
        verbose_name=_("conversation"),
    )
    name = models.CharField(_("name"), max_length=200)
    company = models.CharField(_("company"), max_length=200, blank=True)
    interest = models.TextField(_("interest"), blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    # The ad that its contact came from, as `conversations.rules.ads.Ad`.
    ad = models.JSONField(null=True, editable=False)
    owner = user_field(_("owner"))
    state = FSMField(_("state"), choices=State.choices, default=State.NEW.value, db_index=True)
    outcome_reason = models.TextField(_("why it was won or lost"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("lead")
        verbose_name_plural = _("leads")
        constraints = [
            models.UniqueConstraint(
                fields=["contact"],
                condition=models.Q(state__in=OPEN_LEAD),
                name="one_open_lead_a_contact",
            )
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.company})" if self.company else self.name

    @transition(
        state,
        State.NEW,
        State.CONTACTED,
        permission=CHANGE_LEAD,
        custom={"label": _("Mark as contacted")},
    )
    def mark_contacted(self) -> None: ...

    @transition(
        state,
        State.CONTACTED,
        State.QUALIFIED,
        permission=CHANGE_LEAD,
        custom={"label": _("Qualify")},
    )
    def qualify(self) -> None: ...

    @transition(
        state,
        OPEN_LEAD,
        State.WON,
        permission=CHANGE_LEAD,
        custom={"label": _("Mark as won"), "takes": "reason"},
    )
    def win(self) -> None: ...

    @transition(
        state,
        OPEN_LEAD,
        State.LOST,
        permission=CHANGE_LEAD,
        custom={"label": _("Mark as lost"), "needs": "reason"},
    )
    def lose(self) -> None: ...

    @transition(
        state,
        State.WON,
        RETURN_VALUE(*OPEN_LEAD),
        permission=CHANGE_LEAD,
        custom={"label": _("Undo the win")},
    )
    def reopen(self, stage: str) -> str:
        self.outcome_reason = ""
        return stage


class Calendar(Named):
    """A person, a room or a service that takes one booking at a time."""

    minutes = models.PositiveSmallIntegerField(
        _("length of a booking, in minutes"),
        default=30,
        validators=[MinValueValidator(5), MaxValueValidator(720)],
    )

    class Meta(Named.Meta):
        verbose_name = _("calendar")
        verbose_name_plural = _("calendars")

    @property
    def length(self) -> timedelta:
        return timedelta(minutes=self.minutes)


class CalendarHours(Shift):
    calendar = models.ForeignKey(Calendar, models.CASCADE, related_name="hours")

    class Meta(Shift.Meta):
        constraints = [has_a_length("calendar_closes_at_another_time")]


class Demo(models.Model):
    """A booking. One with no calendar is a demonstration, whose length the company sets."""

    class State(models.TextChoices):
        SCHEDULED = "scheduled", pgettext_lazy("of a booking", "Scheduled")
        DONE = "done", pgettext_lazy("of a booking", "Done")
        NO_SHOW = "no_show", _("No-show")
        CANCELLED = "cancelled", pgettext_lazy("of a booking", "Cancelled")

    contact = models.ForeignKey(
        Contact,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="demos",
        verbose_name=_("contact"),
    )
    lead = models.ForeignKey(
        Lead, models.SET_NULL, null=True, blank=True, related_name="demos", verbose_name=_("lead")
    )
    calendar = models.ForeignKey(
        Calendar,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="bookings",
        verbose_name=_("calendar"),
    )
    starts_at = models.DateTimeField(_("starts"))
    ends_at = models.DateTimeField(_("ends"), editable=False, db_index=True)
    host = user_field(_("host"))
    state = FSMField(_("state"), choices=State.choices, default=State.SCHEDULED.value)
    # Where the calendar file was last sent.
    invited_email = models.EmailField(blank=True, editable=False)
    # Null once the reminder is sent, and when there is none to send.
    remind_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("booking")
        verbose_name_plural = _("bookings")
        constraints = [
            models.UniqueConstraint(
                fields=["starts_at"],
                condition=models.Q(state="scheduled", calendar=None),
                name="one_demo_a_slot",
            ),
            models.UniqueConstraint(
                fields=["calendar", "starts_at"],
                condition=models.Q(state="scheduled"),
                name="one_booking_a_slot",
            ),
        ]

    def __str__(self) -> str:
        return f"{timezone.localtime(self.starts_at):%d/%m/%Y %H:%M}"

    @property
    def calendar_name(self) -> str:
        """Empty for a demonstration."""
        return self.calendar.name if self.calendar else ""

    @transition(
        state,
        State.SCHEDULED,
        State.DONE,
        permission=CHANGE_DEMO,
        custom={"label": _("Mark as done")},
    )
    def complete(self) -> None: ...

    @transition(
        state,
        State.SCHEDULED,
        State.NO_SHOW,
        permission=CHANGE_DEMO,
        custom={"label": _("Mark as no-show")},
    )
    def miss(self) -> None: ...

    @transition(
        state,
        [State.SCHEDULED, State.NO_SHOW, State.CANCELLED],
        State.SCHEDULED,
        permission=CHANGE_DEMO,
        custom={"label": _("Reschedule"), "needs": "starts_at"},
    )
    def reschedule(self, starts_at: datetime, ends_at: datetime) -> None:
        self.starts_at, self.ends_at = starts_at, ends_at

    @transition(
        state,
        State.SCHEDULED,
        State.CANCELLED,
        permission=CHANGE_DEMO,
        custom={"label": _("Cancel the booking"), "takes": "reason"},
    )
    def cancel(self) -> None: ...
