"""The record of a chat's passing from hand to hand. The caller holds the contact's lock."""

from django.contrib.auth.models import User

from gatte.desk.models import Escalation
from gatte.desk.services import reading
from gatte.teams.models import Alert
from gatte.teams.services import alerts


def to_agent(escalation: Escalation, by: User | None, reason: str = "") -> None:
    contact, agent = escalation.contact, escalation.agent
    escalation.transfers.create(
        after=reading.last_message(escalation.contact), by=by, agent=agent, reason=reason
    )
    alerts.send(agent, Alert.Kind.GIVEN, contact, by=by, text=reason or escalation.reason)


def to_team(escalation: Escalation, by: User | None) -> None:
    escalation.transfers.create(
        after=reading.last_message(escalation.contact), by=by, team=escalation.team
    )
