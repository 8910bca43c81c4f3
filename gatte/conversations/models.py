"""A conversation with a contact, and its state machine."""

import uuid
from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField

from balcao.core.records.models import Entries
from gatte.contacts.models import Contact
from gatte.conversations.rules.states import SOURCES, State

LIFETIME = timedelta(hours=4)

LABELS = {
    State.IDLE: _("Idle"),
    State.MENU: _("Menu"),
    State.AI_FREE: _("Free conversation"),
    State.TICKET_FLOW_S1: _("Ticket: name"),
    State.TICKET_FLOW_S2: _("Ticket: e-mail"),
    State.TICKET_FLOW_S3: _("Ticket: description"),
    State.TICKET_FLOW_S4: _("Ticket: priority"),
    State.TICKET_FLOW_DONE: _("Ticket: opened"),
    State.LEAD_FLOW_S1: _("Lead: name"),
    State.LEAD_FLOW_S2: _("Lead: company"),
    State.LEAD_FLOW_S3: _("Lead: interest"),
    State.LEAD_FLOW_S4: _("Lead: e-mail"),
    State.LEAD_FLOW_DONE: _("Lead: saved"),
    State.DEMO_FLOW_S1: _("Demo: date and time"),
    State.DEMO_FLOW_S2: _("Demo: confirmation"),
    State.DEMO_FLOW_DONE: _("Demo: booked"),
    State.FLOW: _("In a flow"),
    State.HUMAN: _("With an agent"),
    State.CLOSED: pgettext_lazy("of a conversation", "Closed"),
}
TRANSITION_INTO = Entries(SOURCES, "gatte.change_conversation")
_into = TRANSITION_INTO.declare


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="conversations", verbose_name=_("contact")
    )
    state = FSMField(
        _("state"),
        default=State.IDLE.value,
        choices=[(state.value, label) for state, label in LABELS.items()],
    )
    memory = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(_("started"), default=timezone.now, db_index=True)
    expires_at = models.DateTimeField(_("expires"))
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)

    class Meta:
        verbose_name = _("conversation")
        verbose_name_plural = _("conversations")
        permissions = [("post_message", "Can post a contact's messages")]
        constraints = [
            models.UniqueConstraint(
                fields=["contact"],
                condition=models.Q(closed_at=None),
                name="one_open_conversation_a_contact",
            )
        ]
        indexes = [
            models.Index(
                fields=["expires_at"], condition=models.Q(closed_at=None), name="expiring_next"
            )
        ]

    def __str__(self) -> str:
        return f"{self.contact} · {timezone.localtime(self.created_at):%d/%m/%Y %H:%M}"

    @_into(state, State.IDLE)
    def rest(self) -> None: ...

    @_into(state, State.MENU)
    def show_menu(self) -> None: ...

    @_into(state, State.AI_FREE)
    def converse(self) -> None: ...

    @_into(state, State.TICKET_FLOW_S1)
    def ask_ticket_name(self) -> None: ...

    @_into(state, State.TICKET_FLOW_S2)
    def ask_ticket_email(self) -> None: ...

    @_into(state, State.TICKET_FLOW_S3)
    def ask_ticket_description(self) -> None: ...

    @_into(state, State.TICKET_FLOW_S4)
    def ask_ticket_priority(self) -> None: ...

    @_into(state, State.TICKET_FLOW_DONE)
    def finish_ticket(self) -> None: ...

    @_into(state, State.LEAD_FLOW_S1)
    def ask_lead_name(self) -> None: ...

    @_into(state, State.LEAD_FLOW_S2)
    def ask_lead_company(self) -> None: ...

    @_into(state, State.LEAD_FLOW_S3)
    def ask_lead_interest(self) -> None: ...

    @_into(state, State.LEAD_FLOW_S4)
    def ask_lead_email(self) -> None: ...

    @_into(state, State.LEAD_FLOW_DONE)
    def finish_lead(self) -> None: ...

    @_into(state, State.DEMO_FLOW_S1)
    def ask_demo_time(self) -> None: ...

    @_into(state, State.DEMO_FLOW_S2)
    def ask_demo_confirmation(self) -> None: ...

    @_into(state, State.DEMO_FLOW_DONE)
    def finish_demo(self) -> None: ...

    @_into(state, State.FLOW)
    def ask_own_step(self) -> None: ...

    @_into(state, State.HUMAN, _("Take over"))
    def take_over(self) -> None: ...

    @_into(state, State.CLOSED, pgettext_lazy("bring to an end", "Close"))
    def close(self) -> None:
        self.closed_at = timezone.now()
