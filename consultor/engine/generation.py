"""Writing a deliverable in a worker: reserve it, write with no lock held, then save."""

import json
import logging
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel

from balcao.core import claude, prompts
from balcao.core.models import Turn
from balcao.core.services import sweeps, transitions, turns
from balcao.core.services.transitions import Move
from consultor.engine import strategist
from consultor.models import Deliverable, Version
from consultor.rules import bpmn, documents
from consultor.rules.brief import Brief
from consultor.rules.kinds import Kind, Order
from consultor.services import briefs, deliverables, events, jobs

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
# On top of Claude's time-out: after this, the worker is taken for dead.
GRACE = timedelta(seconds=15)
# The kinds that print a result's figures also draw its chart.
CHARTED = (Kind.DIAGNOSIS, Kind.MEMO)


def generate(deliverable_id: int) -> None:
    deliverable = _reserve(deliverable_id)
    if deliverable is None:
        return
    order = deliverable.as_order
    try:
        brief = briefs.read(deliverable.session)
        content, engine = _fill(order, brief)
        rendered = documents.render(order, content, brief)
        version = Version(markdown=rendered.markdown, engine=engine)
        if order.kind in CHARTED:
            cited = deliverable.session.evidence.filter(pk__in=rendered.cited)
            version.charts = [row.chart for row in cited if row.chart]
        if rendered.process and order.as_diagram:
            version.xml, version.svg = bpmn.to_xml(rendered.process), bpmn.to_svg(rendered.process)
        _save(deliverable, version, rendered.cited, deliverables.fingerprint(order, brief))
    except Exception:
        logger.exception("Could not write deliverable %s", deliverable_id)
        with transaction.atomic():
            Deliverable.objects.filter(pk=deliverable_id).update(due_at=timezone.now())
            deliverables.wake(deliverable_id)


def sweep() -> None:
    """Requeue deliverables whose wake-up was lost, or whose worker died."""
    due = Deliverable.objects.filter(due_at__lte=timezone.now() - turns.REQUEUE_AFTER)
    for pk in due.order_by("due_at").values_list("pk", flat=True)[: sweeps.BATCH]:
        deliverables.wake(pk)


def release_all() -> None:
    """For a process that knows itself to be the only worker, as it starts."""
    Deliverable.objects.exclude(due_at=None).update(due_at=timezone.now())


@transaction.atomic
def _reserve(deliverable_id: int) -> Deliverable | None:
    found = Deliverable.objects.filter(pk=deliverable_id).first()
    deliverable = deliverables.lock(found) if found else None
    if not deliverable or not deliverable.due_at or deliverable.due_at > timezone.now():
        return None
    if jobs.has_figures_coming(deliverable.session):
        return None  # The last of them to finish wakes it.
    if deliverable.attempts >= MAX_ATTEMPTS:
        deliverable.due_at, deliverable.fingerprint = None, ""
        deliverable.save()
        if deliverable.state == Deliverable.State.GENERATING:
            transitions.make(deliverable, Move(deliverable.fail.__name__))
        return None
    deliverable.attempts += 1
    deliverable.due_at = (
        timezone.now() + timedelta(seconds=settings.CLAUDE_DOCUMENT_SECONDS) + GRACE
    )
    deliverable.save()
    return deliverable


def _fill(order: Order, brief: Brief) -> tuple[BaseModel, Turn.Engine]:
    draft = documents.build(order, brief)
    # A memo only reports evidence, which leaves a model nothing to add.
    if order.kind is Kind.MEMO or not claude.available():
        return draft, Turn.Engine.LOCAL
    data = strategist.describe(brief) | {
        "title": order.title,
        "sections": order.sections,
        "draft": draft.model_dump(mode="json"),
    }
    request = claude.Request(
        purpose="consultor.write",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("consultor", "write"),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_DOCUMENT_TOKENS,
        seconds=settings.CLAUDE_DOCUMENT_SECONDS,
    )
    written = claude.extract(
        request, type(draft), lambda found: documents.check(found, draft, brief)
    )
    return (written, Turn.Engine.CLAUDE) if written else (draft, Turn.Engine.LOCAL)


def _content(version: Version) -> tuple[object, ...]:
    return version.markdown, version.xml, version.charts


@transaction.atomic
def _save(reserved: Deliverable, version: Version, cited: frozenset[int], inputs: str) -> None:
    deliverable = deliverables.lock(reserved)
    if deliverable.due_at != reserved.due_at:
        return  # It was asked for again meanwhile, and that request's worker has newer inputs.
    brief = briefs.read(deliverable.session)
    current = deliverable.current
    is_kept = current and (not current.engine or deliverable.state == Deliverable.State.APPROVED)
    last = deliverable.versions.exclude(engine="").last()
    is_new = last is None or _content(last) != _content(version)
    if is_new:
        deliverables.add_version(deliverable, version)
    if last is None:
        events.deliverable_created(deliverable, version)
    evidence = deliverable.session.evidence.filter(pk__in=cited)
    if is_kept:
        deliverable.evidence.add(*evidence)
    else:
        deliverable.current = version if is_new else last
        deliverable.is_stale = False
        deliverable.evidence.set(evidence)
    deliverable.due_at = None
    # The evidence changed under the writer, so what it cites may already be wrong.
    if deliverables.fingerprint(deliverable.as_order, brief) != inputs:
        deliverable.due_at, deliverable.attempts = timezone.now(), 0
        deliverables.wake(deliverable.pk)
    deliverable.save()
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.finish.__name__))
    transaction.on_commit(turns.announce)
