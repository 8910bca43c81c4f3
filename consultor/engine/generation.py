"""Writing a deliverable in a worker: write with no lock held, then save."""

import json
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from pydantic import BaseModel

from balcao.core.jobs.services import jobs
from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from consultor.engine import strategist
from consultor.models import Deliverable, Version
from consultor.rules import bpmn, documents
from consultor.rules.brief import Brief
from consultor.rules.kinds import Kind, Order
from consultor.services import briefs, computations, deliverables, events, sessions

# On top of Claude's time-out: after this, the worker is taken for dead.
GRACE = timedelta(seconds=15)
# The kinds that print a result's figures also draw its chart.
CHARTED = (Kind.DIAGNOSIS, Kind.MEMO)


def _write(deliverable: Deliverable) -> None:
    order, brief = deliverable.as_order, briefs.read(deliverable.session)
    content, engine = _fill(order, brief)
    rendered = documents.render(order, content, brief)
    version = Version(markdown=rendered.markdown, engine=engine)
    if order.kind in CHARTED:
        cited = deliverable.session.evidence.filter(pk__in=rendered.cited)
        version.charts = [row.chart for row in cited if row.chart]
    if rendered.process and order.as_diagram:
        version.xml, version.svg = bpmn.to_xml(rendered.process), bpmn.to_svg(rendered.process)
    _save(deliverable, version, rendered.cited, deliverables.fingerprint(order, brief))


def _give_up(deliverable: Deliverable) -> None:
    deliverable.fingerprint = ""
    deliverable.save()
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.fail.__name__))


def _fill(order: Order, brief: Brief) -> tuple[BaseModel, Turn.Engine]:
    draft = documents.build(order, brief)
    # A memo only reports evidence, which leaves a model nothing to add.
    if order.kind is Kind.MEMO or not claude.available(settings.CLAUDE_MIDDLE_MODEL):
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
        is_background=True,
    )
    written = claude.extract(
        request, type(draft), lambda found: documents.check(found, draft, brief)
    )
    return (written, Turn.Engine.CLAUDE) if written else (draft, Turn.Engine.LOCAL)


def _content(version: Version) -> tuple[object, ...]:
    return version.markdown, version.xml, version.charts


@transaction.atomic
def _save(leased: Deliverable, version: Version, cited: frozenset[int], inputs: str) -> None:
    deliverable = jobs.finish(leased)
    if deliverable is None:
        return  # It was asked for again meanwhile, and that request's worker has newer inputs.
    brief = briefs.read(deliverable.session)
    current = deliverable.current
    is_kept = current and (not current.engine or deliverable.state == Deliverable.State.APPROVED)
    last = deliverable.versions.exclude(engine="").last()
    is_new = last is None or _content(last) != _content(version)
    if is_new:
        # The first is announced to other systems, so it stays.
        version.is_working_draft = last is not None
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
    deliverable.save()
    if is_new:
        deliverable.versions.filter(is_working_draft=True).exclude(pk=version.pk).delete()
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.finish.__name__))
    # The evidence changed under the writer, so what it cites may already be wrong.
    if deliverables.fingerprint(deliverable.as_order, brief) != inputs:
        jobs.queue(deliverable)


WRITING = jobs.Handler(
    Deliverable,
    _write,
    _give_up,
    lease=timedelta(seconds=settings.CLAUDE_DOCUMENT_SECONDS) + GRACE,
    lock_first=sessions.hold_for,
    is_ready=lambda deliverable: not computations.has_figures_coming(deliverable.session),
)
