"""Asking for deliverables, and what a consultant does with their versions."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import jobs
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import storable
from consultor.models import Deliverable, Session, Version
from consultor.rules import digests, markup
from consultor.rules.brief import Brief
from consultor.rules.kinds import Kind, Order
from consultor.services import briefs, sessions

LONGEST_MARKDOWN = 200_000


def request(session: Session, order: Order, user: User | None) -> tuple[Deliverable, bool]:
    """Have a deliverable written, unless it was from these same inputs. The caller holds the lock.

    Returns the row and whether there is new writing to do.
    """
    deliverable = session.deliverables.filter(key=order.key).first() or Deliverable(
        session=session, key=order.key, type=order.kind.value, phase=session.state, created_by=user
    )
    inputs = fingerprint(order, briefs.read(session))
    if deliverable.fingerprint == inputs and deliverable.state != Deliverable.State.FAILED:
        return deliverable, False
    deliverable.title, deliverable.order = order.title, order.model_dump(mode="json")
    deliverable.fingerprint = inputs
    _queue(deliverable)
    return deliverable, True


def follow(session: Session) -> list[Deliverable]:
    """Write again whatever the evidence or the board has left behind. The caller holds the lock.

    Returns those that are being written.
    """
    brief, queued = briefs.read(session), []
    for deliverable in session.deliverables.exclude(state=Deliverable.State.FAILED):
        inputs = fingerprint(deliverable.as_order, brief)
        if inputs != deliverable.fingerprint:
            deliverable.fingerprint = inputs
            _queue(deliverable)
        if deliverable.is_being_written:
            queued.append(deliverable)
    return queued


def fingerprint(order: Order, brief: Brief) -> str:
    if order.kind is Kind.MEMO and order.evidence:
        return digests.of_value((order, [e for e in brief.evidence if e.id in order.evidence]))
    cards = [replace(card, is_done=False) for card in brief.cards]
    return digests.of_value((order, brief.company, brief.adapter.sector, brief.evidence, cards))


@transaction.atomic
def regenerate(deliverable: Deliverable) -> Deliverable:
    """Write it again from the session as it is now. An edit or an approval is kept."""
    deliverable = lock(deliverable)
    fix(deliverable)
    deliverable.fingerprint = fingerprint(deliverable.as_order, briefs.read(deliverable.session))
    _queue(deliverable)
    return deliverable


@transaction.atomic
def edit(
    deliverable: Deliverable, user: User, markdown: str, *, base: int | None = None
) -> Deliverable:
    """Save a consultant's text. `base` is the version that they started from."""
    deliverable = lock(deliverable)
    current, markdown = deliverable.current, storable(markdown).replace("\r\n", "\n").strip()
    if current is None:
        raise Conflict(_("This deliverable has not been written yet."))
    if not markdown:
        raise Invalid(_("A deliverable cannot be empty."), field="markdown")
    if len(markdown) > LONGEST_MARKDOWN:
        message = _("A deliverable has at most %(limit)s characters.") % {"limit": LONGEST_MARKDOWN}
        raise Invalid(message, field="markdown")
    if markdown == current.markdown.strip():
        return deliverable
    if base not in (None, current.number):
        raise Conflict(_("Version %(number)s was saved meanwhile.") % {"number": current.number})
    _adopt(deliverable, _with_pictures(markdown, current), user)
    return deliverable


@transaction.atomic
def restore(deliverable: Deliverable, user: User, number: int) -> Deliverable:
    """Make another version the current one, as a new version."""
    deliverable = lock(deliverable)
    chosen = deliverable.versions.filter(number=number).first()
    if chosen is None:
        raise Invalid(_("There is no such version."), field="version")
    fix(deliverable)
    if chosen == proposal(deliverable):
        deliverable.is_stale = False
        _show(deliverable, chosen, user)
    elif chosen != deliverable.current:
        _adopt(deliverable, _with_pictures(chosen.markdown, chosen), user)
    return deliverable


def proposal(deliverable: Deliverable) -> Version | None:
    """A newer version that was held back so as not to overwrite an edit or an approval."""
    if deliverable.current is None:
        return None
    return deliverable.versions.filter(number__gt=deliverable.current.number).last()


@transaction.atomic
def perform(deliverable: Deliverable, move: Move) -> Deliverable:
    deliverable = lock(deliverable)
    if move.name == deliverable.approve.__name__:
        deliverable.is_stale = False  # The consultant has read it and stands by it.
        fix(deliverable)
    transitions.make(deliverable, move)
    if deliverable.state == Deliverable.State.GENERATING:
        _queue(deliverable)
    return deliverable


def lock(deliverable: Deliverable) -> Deliverable:
    return sessions.hold_for(deliverable).deliverables.get(pk=deliverable.pk)


def fix(deliverable: Deliverable) -> None:
    """Keep the working draft as a version for good. The caller holds the lock."""
    deliverable.versions.filter(is_working_draft=True).update(is_working_draft=False)


def add_version(deliverable: Deliverable, version: Version) -> None:
    """The caller holds the lock."""
    version.deliverable = deliverable
    version.number = (deliverable.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version.html = markup.to_html(version.markdown)
    version.save()


def _queue(deliverable: Deliverable) -> None:
    jobs.queue(deliverable)
    if deliverable.state == Deliverable.State.FAILED:
        transitions.make(deliverable, Move(deliverable.retry.__name__))


def _with_pictures(markdown: str, source: Version) -> Version:
    return Version(markdown=markdown, xml=source.xml, svg=source.svg, charts=source.charts)


def _adopt(deliverable: Deliverable, version: Version, user: User) -> None:
    fix(deliverable)
    version.author = user
    add_version(deliverable, version)
    _show(deliverable, version, user)


def _show(deliverable: Deliverable, version: Version, user: User) -> None:
    deliverable.current = version
    deliverable.save()
    # The client's link shows only text that was approved.
    if deliverable.state == Deliverable.State.APPROVED:
        transitions.make(deliverable, Move(deliverable.reopen.__name__, user))
