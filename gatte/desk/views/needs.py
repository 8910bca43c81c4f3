"""What needs an agent, which the inbox counts, lists and announces."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.db.models import F, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.records.models import name_of
from gatte.desk.models import Escalation
from gatte.desk.views import queue
from gatte.teams.models import Alert

LISTED = 100
ANNOUNCED = 5


@dataclass(frozen=True)
class Need:
    # "alert" or "message". Within a kind, a higher number is newer.
    kind: str
    number: int
    who: str
    why: str
    text: str
    url: str
    at: datetime


class Needs:
    def __init__(self, user: User) -> None:
        self._user = user
        waiting_or_own = Q(agent=user) | Q(queue.open_to(user), agent=None)
        chats = Escalation.objects.filter(waiting_or_own, ended_at=None, snoozed_at=None)
        self._unread = queue.with_marks(chats, user).filter(heard__gt=F("seen"))
        self._holders = dict(self._unread.values_list("contact", "agent"))
        self._alerts = Alert.objects.filter(user=user)
        self._subjects = list(self._alerts.values_list("pk", "contact", "ticket"))
        self.contacts = {contact for _pk, contact, _ticket in self._subjects if contact}
        self.tickets = {ticket for _pk, _contact, ticket in self._subjects if ticket}

    @property
    def count(self) -> int:
        """The chats and tickets that need this agent in particular."""
        own = {contact for contact, holder in self._holders.items() if holder}
        return len(own | self.contacts) + len(self.tickets)

    @property
    def unread(self) -> int:
        """Those, and the chats with news that wait in this agent's queues."""
        return len(self._holders.keys() | self.contacts) + len(self.tickets)

    def last_alert(self, contact: int | None, ticket: int | None) -> int:
        about = [pk for pk, *subject in self._subjects if subject == [contact, ticket]]
        return max(about, default=0)

    @cached_property
    def listed(self) -> list[Need]:
        """Newest first."""
        own = Q(agent=self._user) & ~Q(contact__in=self.contacts)
        found = [*self._of_alerts(LISTED), *self._of_chats(own, LISTED)]
        return sorted(found, key=lambda need: need.at, reverse=True)

    @cached_property
    def latest(self) -> list[Need]:
        """For the sound and the browser's notifications. An alert replaces its chat's message."""
        return [*self._of_chats(Q(), ANNOUNCED), *self._of_alerts(ANNOUNCED)]

    def _of_alerts(self, limit: int) -> list[Need]:
        chat = Escalation.objects.filter(contact=OuterRef("contact"), ended_at=None)
        rows = self._alerts.select_related("contact", "ticket__contact", "by").order_by("-pk")
        found = rows.annotate(chat=Subquery(chat.values("pk")))[:limit] if self._subjects else ()
        return [_from_alert(alert) for alert in found]

    def _of_chats(self, which: Q, limit: int) -> list[Need]:
        rows = self._unread.filter(which).select_related("contact").order_by("-heard")
        found = queue.with_preview(rows, "contact__thread")[:limit] if self._holders else ()
        return [
            Need(
                "message",
                chat.heard,
                str(chat.contact),
                _("New message"),
                chat.last_text or _("Attachment"),
                reverse("gatte:escalation", args=[chat.pk]),
                chat.last_at,
            )
            for chat in found
        ]


def _from_alert(alert: Any) -> Need:
    if ticket := alert.ticket:
        who = " · ".join(filter(None, [ticket.name or str(ticket.contact or ""), ticket.protocol]))
        url = reverse("gatte:ticket", args=[ticket.pk])
    else:
        who = str(alert.contact)
        page, pk = ("escalation", alert.chat) if alert.chat else ("contact", alert.contact_id)
        url = reverse(f"gatte:{page}", args=[pk])
    why = " · ".join(filter(None, [alert.get_kind_display(), name_of(alert.by)]))
    return Need("alert", alert.pk, who, why, alert.text, url, alert.created_at)
