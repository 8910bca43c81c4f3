"""The queue for a person, canned replies, and how far each agent has read."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.records.models import nobody, user_field
from gatte.contacts.models import Contact
from gatte.conversations.models import Conversation
from gatte.desk import rules as canned
from gatte.teams.models import NAME_LENGTH, Team
from gatte.tickets.models import Ticket, Timed

VIEW = "gatte.view_escalation"
WORK = "gatte.change_escalation"
SUPERVISE = "gatte.supervise_escalation"


def holds_or_supervises(escalation: Any, user: Any) -> bool:
    holds = escalation.agent_id == user.pk and user.has_perm(WORK)
    return bool(holds or user.has_perm(SUPERVISE))


class Escalation(Timed):
    RUNNING = models.Q(first_response_at=None, ended_at=None)

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        CLAIMED = "claimed", _("Claimed")
        HANDED_BACK = "handed_back", _("Handed back")
        CLOSED = "closed", _("Closed")

    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="escalations", verbose_name=_("contact")
    )
    # The latest conversation that it was part of: an escalation outlives an expiry.
    conversation = models.ForeignKey(
        Conversation, models.CASCADE, related_name="escalations", verbose_name=_("conversation")
    )
    reason = models.TextField(_("what the customer said"), blank=True)
    # An agent took over or wrote first, so nobody was kept waiting.
    by_staff = models.BooleanField(default=False, editable=False)
    collected = models.JSONField(_("what the bot collected"), default=dict, blank=True)
    complaint = models.ForeignKey(
        Ticket,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        verbose_name=_("formal complaint"),
    )
    agent = user_field(_("agent"))
    rating = models.PositiveSmallIntegerField(
        _("rating"), null=True, blank=True, validators=[MinValueValidator(1), MaxValueValidator(5)]
    )
    rating_comment = models.TextField(_("comment on the rating"), blank=True)
    state = FSMField(_("state"), choices=State.choices, default=State.WAITING.value, db_index=True)
    created_at = models.DateTimeField(_("asked"), default=timezone.now, db_index=True)
    claimed_at = models.DateTimeField(_("claimed"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True, db_index=True)
    # When the claim returns to the queue. Null unless its holder owes the customer an answer.
    claim_due_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)

    class Meta:
        verbose_name = _("escalation")
        verbose_name_plural = _("escalations")
        permissions = [("supervise_escalation", "Can act on any agent's claim")]
        constraints = [
            models.UniqueConstraint(
                fields=["contact"],
                condition=models.Q(ended_at=None),
                name="one_open_escalation_a_contact",
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk} · {self.contact}"

    @transition(state, State.WAITING, State.CLAIMED, permission=WORK, custom={"label": _("Claim")})
    def claim(self, agent: User) -> None:
        self.agent, self.claimed_at = agent, timezone.now()

    @transition(
        state,
        State.CLAIMED,
        State.WAITING,
        permission=holds_or_supervises,
        custom={"label": _("Return to the queue")},
    )
    def release(self) -> None:
        self.agent = self.claimed_at = self.claim_due_at = None

    @transition(
        state,
        State.CLAIMED,
        State.CLAIMED,
        permission=holds_or_supervises,
        custom={"label": _("Transfer"), "needs": "agent"},
    )
    def transfer(self, agent: User) -> None:
        self.agent, self.claimed_at = agent, timezone.now()

    @transition(
        state,
        State.CLAIMED,
        State.HANDED_BACK,
        permission=holds_or_supervises,
        custom={"label": _("Hand back to the bot")},
    )
    def hand_back(self) -> None:
        self.ended_at, self.claim_due_at = timezone.now(), None

    @transition(
        state,
        State.CLAIMED,
        State.CLOSED,
        permission=holds_or_supervises,
        custom={"label": pgettext_lazy("bring to an end", "Close")},
    )
    def close(self) -> None:
        self.ended_at, self.claim_due_at = timezone.now(), None

    # The inbox alone offers it: to the API's clients, a closed escalation has no transitions.
    @transition(state, State.CLOSED, State.CLAIMED, permission=nobody)
    def reopen(self) -> None:
        self.ended_at = None


class Transfer(models.Model):
    """A chat's passing to an agent, a team or both, which the inbox shows among its messages."""

    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="transfers")
    # The id of the message that it followed.
    after = models.PositiveBigIntegerField()
    # Empty when the bot or routing did it.
    by = user_field(_("author"))
    agent = user_field(_("agent"))
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"#{self.pk}"


class SavedFilter(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    # The inbox's query string.
    query = models.TextField()

    class Meta:
        default_permissions = ()
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_filter_a_name")]

    def __str__(self) -> str:
        return self.name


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
