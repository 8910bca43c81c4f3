"""Writing a deliverable in a worker: write with no lock held, then save."""

import json
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from balcao.core.jobs.services import jobs
from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from consultor.engine import strategist
from consultor.models import Deliverable
from consultor.rules import documents
from consultor.rules.brief import Brief
from consultor.rules.documents import Document
from consultor.rules.kinds import Order
from consultor.services import briefs, computations, deliverables, sessions

# On top of Claude's time-out: after this, the worker is taken for dead.
GRACE = timedelta(seconds=15)


def _write(deliverable: Deliverable) -> None:
    order, brief = deliverable.as_order, briefs.read(deliverable.session)
    content, engine = _fill(order, brief)
    _save(deliverable, content, engine, deliverables.fingerprint(order, brief))


def _give_up(deliverable: Deliverable) -> None:
    deliverable.fingerprint = ""
    deliverable.save()
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.fail.__name__))


def _fill(order: Order, brief: Brief) -> tuple[Document, Turn.Engine]:
    draft = documents.build(order, brief)
    if not deliverables.is_for_claude(order):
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


@transaction.atomic
def _save(leased: Deliverable, content: Document, engine: Turn.Engine, inputs: str) -> None:
    deliverable = jobs.finish(leased)
    if deliverable is None:
        return  # It was asked for again meanwhile, and that request's worker has newer inputs.
    brief = briefs.read(deliverable.session)
    deliverables.store(deliverable, content, engine, brief)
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
