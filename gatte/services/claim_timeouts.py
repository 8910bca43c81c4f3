"""Returning to the queue the claims whose time has run out."""

from django.db import transaction
from django.utils import timezone

from balcao.core.jobs.services import sweeps
from balcao.core.records.services.transitions import Move
from gatte.models import Escalation
from gatte.services import claims, contacts, escalations


def sweep() -> None:
    due = Escalation.objects.filter(claim_due_at__lte=timezone.now())
    for found in due.select_related("contact").order_by("claim_due_at")[: sweeps.BATCH]:
        with transaction.atomic():
            contacts.hold(found.contact)
            if escalation := due.filter(pk=found.pk).first():
                claims.watch(escalation)
                if escalation.claim_due_at:
                    move = Move(escalation.release.__name__, reason=claims.TIMED_OUT)
                    escalations.perform(escalation, move)
