"""Asking for deliverables, and what a consultant does with their versions."""

from dataclasses import replace
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import jobs
from balcao.core.llm import claude
from balcao.core.models import Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import storable
from consultor.models import Deliverable, Session, Version
from consultor.rules import bpmn, digests, documents, markup
from consultor.rules.brief import Brief
from consultor.rules.documents import Document, Rendered, redrawing
from consultor.rules.kinds import Kind, Order
from consultor.services import briefs, events, sessions

LONGEST_MARKDOWN = 200_000


def request(session: Session, order: Order, user: User | None) -> tuple[Deliverable, bool]:
    """Have a deliverable written, unless it was from these same inputs. The caller holds the lock.

    Returns the row and whether there is new writing to do.
    """
    deliverable = session.deliverables.filter(key=order.key).first() or Deliverable(
        session=session, key=order.key, type=order.kind.value, phase=session.state, created_by=user
    )
    brief = briefs.read(session)
    inputs = fingerprint(order, brief)
    if deliverable.fingerprint == inputs and deliverable.state != Deliverable.State.FAILED:
        return deliverable, _catch_up(deliverable, brief)
    deliverable.is_stale |= _is_kept(deliverable) and deliverable.as_order == order
    deliverable.title, deliverable.order = order.title, order.model_dump(mode="json")
    deliverable.fingerprint = inputs
    _queue(deliverable)
    return deliverable, True


def follow(session: Session) -> list[Deliverable]:
    """Bring up to date whatever the evidence or the board has left behind, with no call made.

    Returns those that changed, or that are being written. The caller holds the lock.
    """
    rows = list(session.deliverables.exclude(state=Deliverable.State.FAILED))
    if not rows:
        return []
    brief = briefs.read(session)
    return [each for each in rows if _catch_up(each, brief) or each.is_being_written]


def fingerprint(order: Order, brief: Brief) -> str:
    """Of what the rules would show, but for the board and the date, which need no writer."""
    undated = replace(brief, cards=(), today=date.min)
    shown = documents.render(order, documents.build(order, undated), undated)
    return digests.of_value((order, shown.markdown, shown.charts))


def is_for_claude(order: Order) -> bool:
    # A memo only reports evidence, which leaves a model nothing to add.
    return order.kind is not Kind.MEMO and claude.available(settings.CLAUDE_MIDDLE_MODEL)


def store(deliverable: Deliverable, content: Document, engine: str, brief: Brief) -> bool:
    """Render it, and show it unless that would lose an edit or an approval.

    Returns whether it made a new version. The caller holds the lock.
    """
    order, last = deliverable.as_order, _written(deliverable)
    rendered = documents.render(order, content, brief)
    version = last
    if version is None or not _shows(version, rendered, order):
        version = version_of(order, content, rendered, engine)
        # The first is announced to other systems, so it stays.
        version.is_working_draft = last is not None
        add_version(deliverable, version)
    if last is None:
        events.deliverable_created(deliverable, version)
    if _is_kept(deliverable):
        deliverable.evidence.add(*rendered.cited)
    else:
        deliverable.current, deliverable.is_stale = version, False
        deliverable.evidence.set(rendered.cited)
    deliverable.save()
    if version != last:
        deliverable.versions.filter(is_working_draft=True).exclude(pk=version.pk).delete()
    return version != last


def version_of(order: Order, content: Document, rendered: Rendered, engine: str) -> Version:
    version = Version(markdown=rendered.markdown, charts=rendered.charts, engine=engine)
    version.content = content.model_dump(mode="json")
    if rendered.process and order.as_diagram:
        version.xml, version.svg = bpmn.to_xml(rendered.process), bpmn.to_svg(rendered.process)
    return version


def _catch_up(deliverable: Deliverable, brief: Brief) -> bool:
    """Returns whether anything that it shows has changed."""
    order, last = deliverable.as_order, _written(deliverable)
    inputs = fingerprint(order, brief)
    has_moved, deliverable.fingerprint = inputs != deliverable.fingerprint, inputs
    # Something that it cites was corrected or deleted.
    is_wrong = deliverable.is_stale and (has_moved or not _is_kept(deliverable))
    if last is None or (deliverable.is_being_written and not (is_wrong or deliverable.instruction)):
        if has_moved:
            _queue(deliverable)
        return has_moved
    is_claudes = last.engine == Turn.Engine.CLAUDE and last.content
    is_asked = (has_moved or (is_wrong and is_claudes)) and is_for_claude(order)
    # Claude's prose may paraphrase what was wrong, so the rules' text stands in until it rewrites.
    if is_claudes and not is_wrong and (is_asked or not has_moved):
        content, engine = Document.model_validate(last.content), Turn.Engine.CLAUDE
    else:
        content, engine = documents.build(order, brief), Turn.Engine.LOCAL
    then = replace(brief, today=timezone.localdate(last.created_at))
    has_changed = not _shows(last, documents.render(order, content, then), order)
    deliverable.is_stale = _is_kept(deliverable) and (deliverable.is_stale or has_changed)
    if has_changed:
        waiting = None if has_moved or is_wrong else proposal(deliverable)
        store(deliverable, content, engine, brief)
        if waiting and waiting.instruction:
            _propose_again(deliverable, waiting, brief)
    elif has_moved or is_wrong:
        deliverable.save()
    if is_asked:
        _queue(deliverable)
    return bool(has_changed or is_asked)


def _propose_again(deliverable: Deliverable, revision: Version, brief: Brief) -> None:
    """A moved card must not bury a revision that nobody has judged yet."""
    order, content = deliverable.as_order, Document.model_validate(revision.content)
    version = version_of(order, content, documents.render(order, content, brief), revision.engine)
    version.instruction, version.is_working_draft = revision.instruction, True
    add_version(deliverable, version)


def _written(deliverable: Deliverable) -> Version | None:
    """The latest version that no person wrote, other than a revision that nobody adopted."""
    unadopted = ~Q(instruction="") & Q(author=None)
    return deliverable.versions.exclude(engine="").exclude(unadopted).last()


def _is_kept(deliverable: Deliverable) -> bool:
    current = deliverable.current
    is_approved = deliverable.state == Deliverable.State.APPROVED
    return current is not None and (not current.engine or is_approved)


def _shows(version: Version, rendered: Rendered, order: Order) -> bool:
    has_diagram = bool(rendered.process and order.as_diagram)
    shown = (version.markdown, version.charts, bool(version.xml))
    return shown == (rendered.markdown, rendered.charts, has_diagram)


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
    version = _with_pictures(markdown, current)
    if deliverable.type == Kind.PROCESS_MAP and deliverable.as_order.as_diagram:
        _redraw(version, current.markdown)
    _adopt(deliverable, version, user)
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
        if chosen.instruction:
            chosen.author = user
            chosen.save(update_fields=["author"])
        deliverable.is_stale = False
        _show(deliverable, chosen, user)
    elif chosen != deliverable.current:
        _adopt(deliverable, _with_pictures(chosen.markdown, chosen), user)
    return deliverable


def proposal(deliverable: Deliverable) -> Version | None:
    """A newer version: a revision, or one held back so that an edit or an approval stays."""
    if deliverable.current is None:
        return None
    return deliverable.versions.filter(number__gt=deliverable.current.number).last()


@transaction.atomic
def perform(deliverable: Deliverable, move: Move) -> Deliverable:
    deliverable = lock(deliverable)
    if move.name == deliverable.approve.__name__:
        # The consultant has read it and stands by it.
        deliverable.is_stale = deliverable.is_withheld = False
        fix(deliverable)
    transitions.make(deliverable, move)
    if deliverable.state == Deliverable.State.GENERATING:
        _queue(deliverable)
    return deliverable


@transaction.atomic
def remove(deliverable: Deliverable) -> None:
    """With its versions. A worker that is writing it stores nothing."""
    sessions.hold(deliverable.session).deliverables.filter(pk=deliverable.pk).delete()


def lock(deliverable: Deliverable) -> Deliverable:
    if fresh := sessions.hold_for(deliverable).deliverables.filter(pk=deliverable.pk).first():
        return fresh
    raise Conflict(_("This deliverable was deleted."))


def fix(deliverable: Deliverable) -> None:
    """Keep the working draft as a version for good. The caller holds the lock."""
    deliverable.versions.filter(is_working_draft=True).update(is_working_draft=False)


def add_version(deliverable: Deliverable, version: Version) -> None:
    """The caller holds the lock."""
    version.deliverable = deliverable
    version.number = (deliverable.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    version.html = markup.to_html(version.markdown)
    version.save()


def charts_kept(markdown: str, source: Version) -> list[Any]:
    """An edit that takes out every picture must not bring them all back at the end."""
    is_cleared = "](#chart-" in source.markdown and "](#chart-" not in markdown
    return [] if is_cleared else list(source.charts)


def _queue(deliverable: Deliverable) -> None:
    jobs.queue(deliverable)
    if deliverable.state == Deliverable.State.FAILED:
        transitions.make(deliverable, Move(deliverable.retry.__name__))


def _with_pictures(markdown: str, source: Version) -> Version:
    charts = charts_kept(markdown, source)
    return Version(markdown=markdown, xml=source.xml, svg=source.svg, charts=charts)


def _redraw(version: Version, before: str) -> None:
    """A map's diagram follows its steps. A text with none keeps the diagram that it had."""
    try:
        process = redrawing.read(version.markdown, unless_as_in=before)
    except redrawing.Undrawable as error:
        raise Invalid(str(error), field="markdown") from error
    if process:
        version.xml, version.svg = bpmn.to_xml(process), bpmn.to_svg(process)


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
