"""Planning a turn: Claude reads and plans, or else the local planner does."""

import json
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone
from pydantic import BaseModel

from balcao.core.llm import claude, prompts
from balcao.core.llm.tools import Tool
from balcao.core.models import Turn
from balcao.core.text.normalising import shorten
from consultor.engine import interpreting
from consultor.models import Session
from consultor.rules import grounding, phases, planner, replies, router, strategy, verifying
from consultor.rules.actions import Action, Ask, Collect, Pin, Plan
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.brief import Brief, Item, Sheet
from consultor.rules.listening.heard import Heard
from consultor.rules.strategy import cues
from consultor.services import library

HISTORY_CHARACTERS = 1500
MOST_EVIDENCE, MOST_FOUND = 150, 6
MOST_SHEETS, MOST_HEADERS = 6, 60


@dataclass(frozen=True)
class Planned:
    plan: Plan
    engine: Turn.Engine
    heard: Heard
    # Beside Claude's plan: the changes to cards and check-ins, which code reads for itself.
    errands: tuple[Action, ...] = ()
    # The requests that Claude's plan does not serve, by its own account.
    unserved: tuple[str, ...] = ()


class Search(BaseModel):
    question: str


def plan(text: str, session: Session, brief: Brief, heard: Heard) -> Planned:
    """`heard` is the local reading. `brief` does not hold the message yet."""
    now, reply, querier = timezone.localtime(), None, interpreting.Querier(session, brief.today)
    if claude.available(settings.CLAUDE_MIDDLE_MODEL):
        look_ups = (*_tools(brief), *([querier.tool] if brief.sheets else []))
        reply = claude.extract(_request(text, brief, heard, look_ups), replies.Reply, _check)
    if reply is None:
        return Planned(planner.plan(heard, brief, now, library.playbooks), Turn.Engine.LOCAL, heard)

    files = (file.text for file in heard.learned.files)
    stated = "\n".join([grounding.sources(brief), text, *files])
    known = "\n".join([stated, *querier.computed.values()])
    routed = router.route([action.as_posted() for action in reply.actions], now)
    errands = planner.errands(heard, brief, now)
    unserved = reply.unserved(has_errands=bool(errands))
    said = tuple(verifying.find(request, text) or text for request in unserved)
    message = grounding.keep_grounded(reply.message, known)
    is_idle = all(isinstance(each, Collect) for each in routed)
    if brief.sheets and is_idle and (message != reply.message.strip() or not message):
        # Claude answered with a figure of its own, or not at all: the data can still answer.
        local = planner.plan(heard, brief, now, library.playbooks).actions
        routed += tuple(each for each in local if isinstance(each, Ask))
    # Another answer would become the last one, which a follow-up changes and a pin takes.
    if not any(isinstance(each, Ask | Pin) for each in routed):
        routed += querier.quoted(message, stated)
    planned = Plan(message, tuple(grounding.ground(action, known) for action in routed))
    verified = verifying.heard(reply, text, brief, heard)
    return Planned(planned, Turn.Engine.CLAUDE, verified, errands, said)


def describe(brief: Brief) -> dict[str, object]:
    """The session, as every prompt carries it."""
    return {
        "today": brief.today.isoformat(),
        "company": brief.company,
        "sector": brief.adapter.name,
        "phase": brief.phase,
        "evidence": [_row(item) for item in brief.evidence[-MOST_EVIDENCE:]],
        "open_cards": [
            {"title": card.title, "owner": card.owner, "due": card.due and card.due.isoformat()}
            for card in brief.cards
            if not card.is_done
        ],
    }


def _row(item: Item) -> dict[str, object]:
    row = {
        "id": item.id,
        "kind": item.nature or item.source,
        "status": item.status,
        "label": item.label,
        "subject": item.subject,
        "text": item.text,
        "about": item.based_on,
        "figures": item.figures,
        "second_value_of": item.rival,
    }
    return {name: value for name, value in row.items() if value}


def _tools(brief: Brief) -> tuple[Tool, ...]:
    def search(asked: Search) -> object:
        found = library.search(asked.question, brief)[:MOST_FOUND]
        return [{"title": p.title, "method": p.method, "text": p.text} for p in found]

    def read_evidence(asked: Search) -> object:
        wanted = cues.roots(asked.question)
        shared = {e: len(wanted & cues.roots(f"{e.label} {e.text}")) for e in brief.evidence}
        ranked = sorted(filter(shared.get, shared), key=lambda item: -shared[item])
        return [_row(item) for item in ranked[:MOST_FOUND]]

    methods = "Finds typical causes, playbooks and the firm's own methods. Ask in Portuguese."
    return (
        Tool("search", methods, Search, search),
        Tool("read_evidence", "Finds rows of the case by their words.", Search, read_evidence),
    )


def _sheet(sheet: Sheet) -> dict[str, object]:
    """Its headers, and never its rows."""
    return {
        "id": sheet.id,
        "name": sheet.name,
        "headers": sheet.headers[:MOST_HEADERS],
        "proposals": {each.method: each.columns for each in reversed(sheet.mappings)},
    }


def _check(reply: replies.Reply) -> replies.Reply:
    if not (reply.message.strip() or reply.actions or reply.items or reply.changes):
        raise ValueError("nothing read, said or planned")
    return reply


def _request(text: str, brief: Brief, heard: Heard, look_ups: tuple[Tool, ...]) -> claude.Request:
    domains, adapter = strategy.domains(brief), brief.adapter
    data = describe(brief) | {
        "domains_in_play": domains,
        "phase_needs": list(phases.MINIMUM[brief.phase]),
        "deliverables": [order.title for order in brief.deliverables],
        "kpis": {kpi.name: kpi.formula for kpi in adapter.kpis if kpi.domain in domains},
        "useful_questions": [q.text for q in adapter.questions if q.fact not in brief.facts],
        "sector_methods": adapter.methods,
        "all_methods": [each.method for each in brief.playbooks],
        "datasets": [_sheet(sheet) for sheet in brief.sheets[-MOST_SHEETS:]],
        "attached_now": list(brief.attached),
        "analyses": {
            name: {"roles": [r.name for r in each.roles], "params": [p.name for p in each.params]}
            for name, each in METHODS.items()
            if brief.sheets or not each.needs_table
        },
        "already_asked": list(brief.asked),
        "open_question": brief.open_question,
        "earlier": [
            {
                "from": "user" if said.by_user else "you",
                "text": shorten(said.text, HISTORY_CHARACTERS),
            }
            for said in brief.history
        ],
        "minutes": {file.name: file.text for file in heard.learned.files},
        "message": text,
    }
    return claude.Request(
        purpose="consultor.plan",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("consultor", "plan"),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_DOCUMENT_TOKENS,
        seconds=settings.CLAUDE_DOCUMENT_SECONDS,
        look_ups=look_ups,
    )
