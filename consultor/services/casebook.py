"""consultor's side of a referral: its findings, and the board that takes a verdict."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.errors import Forbidden
from balcao.core.records.referrals import Casebook, Finding, Link, Task
from consultor.models import Card, Evidence, Session
from consultor.services import cards, sessions

OPENINGS = {
    Evidence.Source.HYPOTHESIS.value: "Hipótese da consultoria",
    Evidence.Source.COMPUTED.value: "Resultado calculado na consultoria",
}
PROBLEM = "Problema relatado na consultoria"


def is_finding(row: Evidence) -> bool:
    is_standing = row.state != Evidence.State.REJECTED and not row.rival_id
    return is_standing and (row.kind == Evidence.Kind.PROBLEM or row.source in OPENINGS)


class Consulting(Casebook):
    def finding(self, user: User, pk: int) -> Finding | None:
        rows = Evidence.objects.filter(session__in=_sessions(user, "consultor.view_evidence"))
        row = rows.select_related("session").filter(pk=pk).first()
        if row is None or not is_finding(row):
            return None
        opening = f"{OPENINGS.get(row.source, PROBLEM)}: {row}"
        url = reverse("consultor:evidence", args=[row.pk])
        return Finding(row.pk, row.session_id, str(row.session), str(row), opening, url)

    def board(self, user: User, case: UUID) -> Link | None:
        session = _sessions(user, "consultor.add_card").filter(pk=case).first()
        return Link(str(session), _board_url(case)) if session else None

    @transaction.atomic
    def add_card(self, user: User, task: Task) -> int:
        session = _sessions(user, "consultor.add_card").filter(pk=task.case).first()
        if session is None:
            raise Forbidden(_("Only a consultant of that session can add a card to its board."))
        values = {field: getattr(task, field) for field in cards.EDITABLE}
        card = cards.add(sessions.hold_open(session), user, values)
        card.evidence.set(session.evidence.filter(pk=task.finding or 0))
        return card.pk

    def card(self, user: User, pk: int) -> Link | None:
        rows = Card.objects.filter(session__in=_sessions(user, "consultor.view_card"))
        card = rows.filter(pk=pk, removed_at=None).first()
        return Link(card.title, _board_url(card.session_id)) if card else None


def _sessions(user: User, permission: str) -> QuerySet[Session]:
    return sessions.visible_to(user) if user.has_perm(permission) else Session.objects.none()


def _board_url(session: UUID) -> str:
    return reverse("consultor:workspace", args=[session], query={"tab": "board"})
