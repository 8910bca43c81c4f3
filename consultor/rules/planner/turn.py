"""One turn: do what was asked, answer what was put, or else do the phase's work; then ask."""

import re
from datetime import datetime

from balcao.core.text.normalising import words
from consultor.rules import actions
from consultor.rules.actions import Action, Plan
from consultor.rules.brief import Brief
from consultor.rules.listening.heard import Act, Heard
from consultor.rules.phases import Phase
from consultor.rules.planner import answers, board, requests, schedule, scopes, steps, wording
from consultor.rules.planner.draft import Draft
from consultor.rules.receipts import MINUTES

CAPTION_WORDS = 15
MOST_REQUESTS = 8
SOCIAL = {Act.GREETING, Act.THANKS, Act.ASSENT}
_GO_ON = re.compile(r"\b(?:s[ei]g[au]|continu|prossi|avanc|proxim|bora)")


def plan(heard: Heard, brief: Brief, now: datetime, look_up: answers.LookUp) -> Plan:
    """`brief` does not hold the message yet. `look_up` finds the methods that answer a question."""
    draft = _draft(heard, brief, now)
    acts = {part.act for part in heard.parts}
    is_minutes = len(heard.learned.items) >= MINUTES
    asking = [part for part in heard.parts if part.act in (Act.REQUEST, Act.QUESTION)]
    if not asking and not goes_on(heard):
        draft.say(wording.HELLO if Act.GREETING in acts else wording.WELCOME * (Act.THANKS in acts))
    for part in asking[:MOST_REQUESTS]:
        if part.act is Act.REQUEST:
            requests.obey(draft, part.text, look_up)
        elif is_minutes:
            draft.say(wording.left_open(part.text))
        else:
            answers.answer(draft, part.text, look_up)
    if len(asking) > MOST_REQUESTS:
        draft.say(wording.too_many(asking[MOST_REQUESTS].text))

    if narrated := steps.narrated(draft.brief):
        draft.write(narrated)
    if brief.attached:
        # "Segue a curva ABC" asks for nothing, and still says what the file is for.
        playbook = brief.playbook(draft.text)
        if not asking and playbook and playbook.columns:
            is_caption = len(draft.text.split()) <= CAPTION_WORDS
            scope = scopes.of(draft.text, playbook, brief.company) if is_caption else ""
            draft.do(actions.Analyze(playbook.method, scope=scope))
    elif brief.phase is Phase.CONCLUIDO:
        draft.say("" if asking else wording.IS_CONCLUDED)
    elif goes_on(heard):
        # Not knowing one fact is no reason to skip the process.
        passes = Act.SHRUG in acts and brief.open_question in wording.ASKS_FOR.values()
        is_urged = not heard.learned.items and (
            Act.ASSENT in acts or passes or not brief.work.has_lead
        )
        steps.advance(draft, is_urged=is_urged)
        if Act.SHRUG in acts:
            steps.assume(draft)
        steps.lead_on(draft, may_probe=not is_minutes, is_urged=is_urged)
    elif not asking and Act.CORRECTION not in acts and not heard.learned.files:
        draft.say(steps.hint(draft) if acts <= SOCIAL else "")
    return draft.finish()


def errands(heard: Heard, brief: Brief, now: datetime) -> tuple[Action, ...]:
    """The changes to check-ins and cards that a message asks for, whoever plans the rest."""
    draft = _draft(heard, brief, now)
    for request in heard.said(Act.REQUEST)[:MOST_REQUESTS]:
        for piece in requests.pieces(request, brief):
            _ = schedule.obey(draft, piece) or board.change(draft, piece)
    return tuple(draft.planned)


def goes_on(heard: Heard) -> bool:
    """Whether a message takes the work forward. Asking, correcting and chat do not."""
    acts, items = {part.act for part in heard.parts}, heard.learned.items
    if Act.REQUEST in acts or (Act.QUESTION in acts and len(items) < MINUTES):
        return False
    if items or Act.SHRUG in acts:
        return True
    assent = " ".join(words(" ".join(heard.said(Act.ASSENT))))
    return (
        bool(assent)
        and "nao" not in assent
        and (acts == {Act.ASSENT} or bool(_GO_ON.search(assent)))
    )


def _draft(heard: Heard, brief: Brief, now: datetime) -> Draft:
    text = "\n".join(part.text for part in heard.parts)
    return Draft(brief.knowing(heard.learned, brief.adapter), now, text)
