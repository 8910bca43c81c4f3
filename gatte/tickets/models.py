"""Tickets, their comments and their deadlines."""

from datetime import timedelta
from typing import ClassVar

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField, transition

from balcao.core.models import Attachment, Message
from balcao.core.records.models import user_field
from gatte.contacts.models import Contact, Customer, Customisable
from gatte.conversations.models import Conversation
from gatte.teams.models import Queued
from gatte.tickets.rules import protocols
from gatte.tickets.rules import states as ticket_rules
from gatte.tickets.rules.states import TicketState

CHANGE = "gatte.change_ticket"


class Timed(Queued):
    """A record with a deadline: a ticket's resolution, or an escalation's first reply."""

    # The records whose clock is running.
    RUNNING: ClassVar[models.Q]

    first_response_at = models.DateTimeField(_("first response"), null=True, blank=True)
    # Null while a ticket waits for the customer. A resolved one keeps the deadline that it had.
    sla_due_at = models.DateTimeField(_("SLA deadline"), null=True, blank=True, db_index=True)
    sla_breached_at = models.DateTimeField(_("SLA breached"), null=True, blank=True)

    class Meta:
        abstract = True


class Ticket(Timed, Customisable):
    RUNNING = models.Q(state__in=(TicketState.OPEN, TicketState.IN_PROGRESS))

    class State(models.TextChoices):
        OPEN = TicketState.OPEN.value, _("Open")
        IN_PROGRESS = TicketState.IN_PROGRESS.value, _("In progress")
        WAITING_CUSTOMER = TicketState.WAITING_CUSTOMER.value, _("Waiting for the customer")
        RESOLVED = TicketState.RESOLVED.value, _("Resolved")
        CLOSED = TicketState.CLOSED.value, _("Closed")

    class Priority(models.TextChoices):
        LOW = ticket_rules.Priority.LOW.value, _("Low")
        MEDIUM = ticket_rules.Priority.MEDIUM.value, _("Medium")
        HIGH = ticket_rules.Priority.HIGH.value, _("High")
        CRITICAL = ticket_rules.Priority.CRITICAL.value, _("Critical")

    class Kind(models.TextChoices):
        SUPPORT = "support", _("Support")
        COMPLAINT = "complaint", _("Formal complaint")

    protocol = models.CharField(
        _("protocol"), max_length=20, unique=True, default=protocols.generate, editable=False
    )
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.SUPPORT)
    contact = models.ForeignKey(
        Contact,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="tickets",
        verbose_name=_("contact"),
    )
    customer = models.ForeignKey(
        Customer,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tickets",
        verbose_name=_("customer"),
    )
    conversation = models.ForeignKey(
        Conversation,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="tickets",
        verbose_name=_("conversation"),
    )
    name = models.CharField(_("name"), max_length=200, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    description = models.TextField(_("description"))
    priority = models.CharField(
        _("priority"), max_length=10, choices=Priority, default=Priority.MEDIUM
    )
    assignee = user_field(_("assignee"))
    attachments = models.ManyToManyField(
        Attachment, blank=True, related_name="+", verbose_name=_("attachments")
    )
    # The message that last asked the customer something.
    question = models.ForeignKey(
        Message, models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    state = FSMField(_("state"), choices=State.choices, default=State.OPEN.value, db_index=True)
    created_at = models.DateTimeField(_("opened"), default=timezone.now, db_index=True)
    resolved_at = models.DateTimeField(_("resolved"), null=True, blank=True, db_index=True)
    # The SLA's clock: the business time of its earlier runs, and when the current run began.
    sla_spent = models.DurationField(default=timedelta, editable=False)
    sla_running_since = models.DateTimeField(null=True, blank=True, editable=False)
    # How far agents' screens have shown it, as a `reading.position`.
    seen = models.PositiveBigIntegerField(default=0, db_default=0, editable=False)

    class Meta:
        verbose_name = _("ticket")
        verbose_name_plural = _("tickets")

    def __str__(self) -> str:
        return self.protocol

    @transition(
        state, State.OPEN, State.IN_PROGRESS, permission=CHANGE, custom={"label": _("Start")}
    )
    def start(self) -> None: ...

    @transition(
        state,
        State.IN_PROGRESS,
        State.WAITING_CUSTOMER,
        permission=CHANGE,
        custom={"label": _("Ask the customer"), "takes": "reason"},
    )
    def ask_customer(self) -> None: ...

    @transition(
        state,
        State.WAITING_CUSTOMER,
        State.IN_PROGRESS,
        permission=CHANGE,
        custom={"label": _("Resume")},
    )
    def resume(self) -> None: ...

    @transition(
        state,
        [State.IN_PROGRESS, State.WAITING_CUSTOMER],
        State.RESOLVED,
        permission=CHANGE,
        custom={"label": _("Resolve")},
    )
    def resolve(self) -> None:
        self.resolved_at = timezone.now()

    @transition(
        state,
        State.RESOLVED,
        State.CLOSED,
        permission=CHANGE,
        custom={"label": pgettext_lazy("bring to an end", "Close")},
    )
    def close(self) -> None: ...

    @transition(
        state,
        [State.RESOLVED, State.CLOSED],
        State.OPEN,
        permission=CHANGE,
        custom={"label": _("Reopen")},
    )
    def reopen(self) -> None:
        self.resolved_at = None


# The priorities' values sort as words, not by urgency.
URGENCY = models.Case(
    *(models.When(priority=value, then=rank) for rank, value in enumerate(Ticket.Priority))
)


class Comment(models.Model):
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="comments")
    user = user_field(_("author"))
    from_customer = models.BooleanField(_("from the customer"), default=False)
    is_public = models.BooleanField(_("send to the customer"), default=False)
    text = models.TextField(_("text"))
    # What carried a public one to the customer.
    message = models.ForeignKey(
        Message, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    # The composer's id for the draft, by which a repeated post is known.
    external_id = models.CharField(max_length=255, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("comment")
        verbose_name_plural = _("comments")
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["ticket", "user", "external_id"],
                condition=~models.Q(external_id=""),
                name="one_copy_of_a_comment",
            )
        ]

    def __str__(self) -> str:
        return f"{timezone.localtime(self.created_at):%d/%m/%Y %H:%M}"
