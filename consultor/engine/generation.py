"""Writing a deliverable in a worker: write with no lock held, then save."""

import json
from datetime import timedelta

from django.conf import settings
from django.db import transaction

from balcao.core.jobs.services import jobs
from balcao.core.llm import claude, prompts
from balcao.core.models import Author, Turn
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from consultor.engine import strategist
from consultor.models import Deliverable
from consultor.rules import documents, markup, reports
from consultor.rules.brief import Brief
from consultor.rules.documents import Document
from consultor.services import briefs, computations, deliverables, revisions, sessions

# On top of Claude's time-out: after this, the worker is taken for dead.
GRACE = timedelta(seconds=15)


def _write(deliverable: Deliverable) -> None:
    order, brief = deliverable.as_order, briefs.read(deliverable.session)
    draft = documents.build(order, brief)
    written = _ask(deliverable, draft, brief) if deliverables.is_for_claude(order) else None
    _save(deliverable, draft, written, deliverables.fingerprint(order, brief))


def _give_up(deliverable: Deliverable) -> None:
    if deliverable.instruction:
        _conclude_revision(deliverable, None)
    deliverable.fingerprint = ""
    deliverable.save()
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.fail.__name__))


def _ask(deliverable: Deliverable, draft: Document, brief: Brief) -> Document | None:
    order, current = deliverable.as_order, deliverable.current
    data = strategist.describe(brief) | {
        "type": order.kind,
        "title": order.title,
        "sections": order.sections,
        "draft": draft.model_dump(mode="json"),
        "instructions": revisions.instructions(deliverable),
    }
    if deliverable.instruction and current and current.content:
        data["draft"] = current.content
    elif deliverable.instruction and current:
        data["edited_text"] = markup.without_citations(current.markdown)
    request = claude.Request(
        purpose="consultor.write",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("consultor", "write"),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_DOCUMENT_TOKENS,
        seconds=settings.CLAUDE_DOCUMENT_SECONDS,
        is_background=True,
    )
    return claude.extract(request, Document, lambda found: documents.check(found, draft, brief))


@transaction.atomic
def _save(leased: Deliverable, draft: Document, written: Document | None, inputs: str) -> None:
    deliverable = jobs.finish(leased)
    if deliverable is None:
        return  # It was asked for again meanwhile, and that request's worker has newer inputs.
    brief = briefs.read(deliverable.session)
    # The evidence changed under the writer, so what it cites may already be wrong.
    is_outdated = deliverables.fingerprint(deliverable.as_order, brief) != inputs
    if not deliverable.instruction:
        engine = Turn.Engine.CLAUDE if written else Turn.Engine.LOCAL
        deliverables.store(deliverable, written or draft, engine, brief)
    elif not is_outdated:
        number = revisions.propose(deliverable, written, brief) if written else None
        _conclude_revision(deliverable, number)
    if deliverable.state == Deliverable.State.GENERATING:
        transitions.make(deliverable, Move(deliverable.finish.__name__))
    if is_outdated:
        jobs.queue(deliverable)


def _conclude_revision(deliverable: Deliverable, number: int | None) -> None:
    session, note = deliverable.session, reports.revised(deliverable.title, number)
    messages.write(session.thread_id, session.pk, Author.BOT, Draft(note))
    deliverable.instruction = ""
    deliverable.save()


WRITING = jobs.Handler(
    Deliverable,
    _write,
    _give_up,
    lease=timedelta(seconds=settings.CLAUDE_DOCUMENT_SECONDS) + GRACE,
    lock_first=sessions.hold_for,
    is_ready=lambda deliverable: not computations.has_figures_coming(deliverable.session),
)
