"""Correcting who the client is, and archiving a session."""

from django.db import transaction

from consultor.models import Session
from consultor.services import deliverables, evidence, sessions


@transaction.atomic
def edit(
    session: Session,
    *,
    company: str | None = None,
    sector: str | None = None,
    is_active: bool | None = None,
) -> Session:
    """None leaves a value alone. A sector that a person gives is no longer a guess."""
    session = sessions.hold(session)
    sessions.check_sector(sector or "")
    was = session.company, session.sector
    for field, value in (("company", company), ("sector", sector), ("is_active", is_active)):
        if value is not None:
            setattr(session, field, value)
    if sector is not None:
        session.sector_score = None
    if session.sector != was[1]:
        evidence.forget_sector(session)
    session.save()
    if (session.company, session.sector) != was:
        session.deliverables.exclude(current=None).update(is_stale=True)
        deliverables.follow(session)
    return session
