"""Planning a turn: one call to Claude, or else the local planner."""

import json
from dataclasses import dataclass

from django.conf import settings
from django.utils import timezone

from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.text.normalising import shorten
from consultor.rules import grounding, notes, phases, planner, replies, router, strategy
from consultor.rules.actions import Plan, Refused
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.brief import Brief, Sheet
from consultor.rules.listening.heard import Heard
from consultor.services import library

HISTORY_CHARACTERS = 1500
MOST_EVIDENCE = 80
MOST_SHEETS, MOST_HEADERS = 6, 60


@dataclass(frozen=True)
class Planned:
    plan: Plan
    engine: Turn.Engine
    heard: Heard


def plan(text: str, brief: Brief, heard: Heard) -> Planned:
    is_available = claude.available(settings.CLAUDE_MIDDLE_MODEL)
    reply = claude.write(_request(text, brief), _read) if is_available else None
    if reply is None:
        return Planned(
            planner.plan(heard, brief, timezone.localtime(), library.playbooks),
            Turn.Engine.LOCAL,
            heard,
        )

    known = f"{grounding.sources(brief)}\n{text}"
    routed = router.route(reply.actions, timezone.localtime())
    if reply.was_cut:
        routed += (Refused("?", notes.CUT_SHORT),)
    planned = Plan(
        grounding.keep_grounded(reply.prose, known),
        tuple(grounding.ground(action, known) for action in routed),
    )
    return Planned(planned, Turn.Engine.CLAUDE, heard)


def describe(brief: Brief) -> dict[str, object]:
    """The session, as every prompt carries it."""
    return {
        "today": brief.today.isoformat(),
        "company": brief.company,
        "sector": brief.adapter.name,
        "phase": brief.phase,
        "evidence": [
            {"id": e.id, "source": e.source, "status": e.status, "label": e.label, "text": e.text}
            for e in brief.evidence[-MOST_EVIDENCE:]
        ],
        "open_cards": [
            {"title": card.title, "owner": card.owner, "due": card.due and card.due.isoformat()}
            for card in brief.cards
            if not card.is_done
        ],
    }


def _sheet(sheet: Sheet) -> dict[str, object]:
    """Its headers, and never its rows."""
    return {
        "id": sheet.id,
        "name": sheet.name,
        "headers": sheet.headers[:MOST_HEADERS],
        "proposals": {each.method: each.columns for each in reversed(sheet.mappings)},
    }


def _read(text: str) -> replies.Reply:
    reply = replies.parse(text)
    if not reply.prose and not reply.actions:
        raise ValueError("neither prose nor actions")
    return reply


def _request(text: str, brief: Brief) -> claude.Request:
    domains, adapter = strategy.domains(brief), brief.adapter
    data = describe(brief) | {
        "domains_in_play": domains,
        "phase_needs": list(phases.MINIMUM[brief.phase]),
        "deliverables": [order.title for order in brief.deliverables],
        "kpis": {kpi.name: kpi.formula for kpi in adapter.kpis if kpi.domain in domains},
        "useful_questions": [q.text for q in adapter.questions if q.fact not in brief.facts],
        "sector_methods": adapter.methods,
        "typical_causes": [cause.statement for cause in adapter.causes if cause.domain in domains],
        "playbooks": {each.method: each.content for each in strategy.playbooks(brief, text)},
        "all_methods": [each.method for each in brief.playbooks],
        "datasets": [_sheet(sheet) for sheet in brief.sheets[-MOST_SHEETS:]],
        "attached_now": list(brief.attached),
        "analyses": {
            name: {"roles": [r.name for r in each.roles], "params": [p.name for p in each.params]}
            for name, each in METHODS.items()
            if brief.sheets or not each.needs_table
        },
        "already_asked": list(brief.asked),
        "earlier": [
            {
                "from": "user" if said.by_user else "you",
                "text": shorten(said.text, HISTORY_CHARACTERS),
            }
            for said in brief.history
        ],
        "message": text,
    }
    return claude.Request(
        purpose="consultor.plan",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("consultor", "plan"),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_DOCUMENT_TOKENS,
        seconds=settings.CLAUDE_DOCUMENT_SECONDS,
        keeps_partial=True,
    )
