"""Starting sessions, their members and their phases."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Thread
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import threads
from consultor.models import Analysis, ClientLink, Dataset, Deliverable, Session, Version
from consultor.rules import notes, phases
from consultor.rules.phases import Phase
from consultor.services import briefs, content

ASSISTANT = "consultor"
CONSULT = "consultor.change_session"


def visible_to(user: User) -> QuerySet[Session]:
    """Every page, route and file of a session starts from this."""
    if not user.has_perm("consultor.view_session"):
        return Session.objects.none()
    return Session.objects.all() if user.is_superuser else Session.objects.filter(members=user)


@transaction.atomic
def create(
    owner: User, *, company: str = "", sector: str = "", conversation_id: str = ""
) -> Session:
    check_sector(sector)
    session = Session.objects.create(
        thread=Thread.objects.create(assistant=ASSISTANT),
        owner=owner,
        company=company,
        sector=sector,
        conversation_id=conversation_id,
    )
    session.members.add(owner)
    return session


def find_or_create(owner: User, conversation_id: str) -> Session:
    named = Session.objects.filter(owner=owner, conversation_id=conversation_id)
    try:
        return named.first() or create(owner, conversation_id=conversation_id)
    except IntegrityError:
        return named.get()  # Another request with the same first message got there first.


def hold(session: Session) -> Session:
    """Lock a session for a change, and return a fresh copy. A turn in progress decides again."""
    threads.outdate(session.thread_id)
    return Session.objects.get(pk=session.pk)


def hold_quietly(session: Session) -> Session:
    """The same, for a change that no plan depends on: dragging a card costs no planning call."""
    threads.lock(session.thread_id)
    return Session.objects.get(pk=session.pk)


def hold_open(session: Session) -> Session:
    session = hold_quietly(session)
    check_open(session)
    return session


def check_open(session: Session) -> None:
    if not session.is_active:
        raise Conflict(_("This session is archived. Restore it to go on."))


def hold_for(job: Dataset | Analysis | Deliverable) -> Session:
    return hold_quietly(job.session)


def add_member(session: Session, user: User) -> None:
    if not user.has_perm(CONSULT):
        raise Invalid(_("Only a consultant can be a member."), field="members")
    session.members.add(user)


def remove_member(session: Session, user: User) -> None:
    if user.pk == session.owner_id:
        raise Conflict(_("The owner cannot be removed."), field="members")
    session.members.remove(user)


def set_members(session: Session, users: Iterable[User]) -> None:
    """The owner always stays."""
    present, wanted = set(session.members.all()), {session.owner, *users}
    for user in wanted - present:
        add_member(session, user)
    for user in present - wanted:
        remove_member(session, user)


@transaction.atomic
def perform(session: Session, move: Move) -> Session:
    session = hold(session)
    change_phase(session, move)
    return session


def change_phase(session: Session, move: Move) -> None:
    """The caller holds the lock. With a user, the phase counts as a person's choice."""
    transitions.check(session, move)
    source = Phase(session.state)
    if phases.is_forward(source, Phase(move.name)) and (needs := missing(session)):
        raise Conflict(notes.lacking(source, needs), field="name")
    session.chosen_at_evidence = _newest_evidence(session) if move.user else None
    transitions.make(session, move)
    drafts = Version.objects.filter(deliverable__session=session, is_working_draft=True)
    drafts.update(is_working_draft=False)


def missing(session: Session) -> list[phases.Need]:
    return phases.missing(Phase(session.state), briefs.work(session))


def move_on(session: Session) -> bool:
    """Go one phase forward if its minimum is met. The caller holds the lock."""
    target = phases.following(Phase(session.state))
    is_chosen = session.chosen_at_evidence == _newest_evidence(session)
    if target is Phase.CONCLUIDO or is_chosen or missing(session):
        return False
    change_phase(session, Move(target))
    return True


def active_link(session: Session) -> ClientLink | None:
    return session.links.filter(revoked_at=None).first()


@transaction.atomic
def share(session: Session) -> ClientLink:
    return active_link(hold_quietly(session)) or session.links.create()


def revoke_links(session: Session) -> None:
    session.links.filter(revoked_at=None).update(revoked_at=timezone.now())


def _newest_evidence(session: Session) -> int:
    return session.evidence.aggregate(newest=Max("pk"))["newest"] or 0


def check_sector(sector: str) -> None:
    known = [adapter.sector for adapter in content.adapters()]
    if sector and sector not in known:
        message = _("Choose one of these sectors: %(known)s.") % {"known": ", ".join(sorted(known))}
        raise Invalid(message, field="sector")
