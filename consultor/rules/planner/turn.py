"""One turn: take in what was said, do what was asked or else the phase's work, then ask."""

from consultor.rules import actions, listening, phases, questions, strategy
from consultor.rules.actions import Plan
from consultor.rules.brief import Brief, Source
from consultor.rules.kinds import Kind
from consultor.rules.listening import answers, speech
from consultor.rules.listening.speech import Act
from consultor.rules.phases import Phase
from consultor.rules.planner import asides, hypotheses, requests, steps, wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import assumptions, cues

MOST_REQUESTS = 5
# Someone who let this many questions pass wants the work, not another question.
MOST_UNANSWERED = 2
# After the diagnosis, no answer would change what comes next.
ASKING_PHASES = (Phase.ANAMNESE, Phase.AS_IS, Phase.DIAGNOSTICO)


def plan(text: str, brief: Brief) -> Plan:
    draft, said = Draft(brief, text=text), speech.clauses(text)
    asked_for = [clause.text for clause in said if clause.act is Act.REQUEST][:MOST_REQUESTS]
    question = next((clause.text for clause in said if clause.act is Act.QUESTION), "")
    if brief.attached:
        return _with_a_file(draft, asked_for)
    if listening.is_aside(text) or (brief.phase is Phase.CONCLUIDO and not asked_for):
        _chat(draft, {clause.act for clause in said}, question)
        return draft.finish()

    is_news = any(item.id < 0 for item in brief.evidence)
    draft.say(wording.noted(hypotheses.news(brief, Source.FACT)))
    if question:
        draft.say(asides.answer(question, brief))
    if not asked_for and _needs_a_complaint(brief):
        draft.say(wording.WHAT_HURTS)
        draft.do(actions.Collect(question=wording.WHAT_HURTS))
        return draft.finish()

    _take_in(draft, is_directed=bool(asked_for))
    if not asked_for:
        _assume(draft)
        _advance(draft)
    for request in asked_for:
        requests.obey(draft, request)
    if is_news or draft.planned:
        refreshed = draft.refresh()
        draft.say(wording.refreshed(refreshed) if is_news and _is_planned(brief) else "")
    if not asked_for and hypotheses.exist(draft.brief):
        draft.say(wording.NEXT[_upcoming(draft)], _ask(draft))
    return draft.finish()


def _with_a_file(draft: Draft, asked_for: list[str]) -> Plan:
    """The file's findings are the answer, so the phase's own work waits and nothing is asked."""
    draft.say(wording.noted(hypotheses.news(draft.brief, Source.FACT)))
    _take_in(draft, is_directed=True)
    for request in asked_for:
        requests.obey(draft, request)
    # "Segue a curva ABC" asks for nothing, and still says what the file is for.
    playbook = draft.brief.playbook(draft.text)
    if not asked_for and playbook and playbook.columns:
        draft.do(actions.Analyze(playbook.method))
    return draft.finish()


def _chat(draft: Draft, acts: set[Act], question: str) -> None:
    brief = draft.brief
    draft.say(
        wording.HELLO if Act.GREETING in acts else wording.WELCOME if Act.THANKS in acts else "",
        wording.SAVED_FOR_LATER if any(item.id < 0 for item in brief.evidence) else "",
        asides.answer(question, brief) if question else "",
    )
    if brief.phase is Phase.CONCLUIDO:
        draft.say(wording.IS_CONCLUDED)
    elif not hypotheses.exist(brief):
        draft.say(wording.INVITATION)
    else:
        draft.say(wording.NEXT[_upcoming(draft)])


def _needs_a_complaint(brief: Brief) -> bool:
    """The one critical question. Like any other, it is put only once."""
    is_blank = not hypotheses.exist(brief) and not hypotheses.has_a_lead(brief)
    return is_blank and not questions.is_repeat(wording.WHAT_HURTS, brief.asked)


def _take_in(draft: Draft, *, is_directed: bool) -> None:
    if hypotheses.exist(draft.brief):
        has_grown = hypotheses.widen(draft)
    else:
        can_open = not is_directed or hypotheses.has_a_lead(draft.brief)
        has_grown = can_open and hypotheses.open_up(draft)
    if has_grown and draft.work.has(Kind.ACTION_PLAN) and (cards := steps.new_cards(draft)):
        draft.add_cards(cards)
        draft.say(wording.carded(cards))


def _assume(draft: Draft) -> None:
    question = answers.open_question(draft.brief)
    if question and question.fact not in draft.brief.facts:
        assumption = assumptions.about(question.label)
        draft.do(actions.Collect(assumptions=(assumption,)))
        draft.suppose(assumption)
        draft.say(wording.assumed(question.label))


def _advance(draft: Draft) -> None:
    phase = draft.brief.phase
    if hypotheses.exist(draft.brief) and not _is_planned(draft.brief):
        steps.STEPS[phase](draft)


def _is_planned(brief: Brief) -> bool:
    """With the plan made, a turn only keeps it up to date."""
    has_plan = any(order.kind is Kind.ACTION_PLAN for order in brief.deliverables)
    return brief.phase is Phase.PLANO and has_plan and bool(brief.cards)


def _upcoming(draft: Draft) -> Phase:
    """The phase that the engine leaves the session in, or the end once the plan is made."""
    phase = draft.brief.phase
    return phase if phases.missing(phase, draft.work) else phases.following(phase)


def _ask(draft: Draft) -> str:
    brief = draft.brief
    unanswered = sum(bool(assumptions.label_of(item.text)) for item in brief.evidence)
    if brief.phase not in ASKING_PHASES or unanswered >= MOST_UNANSWERED:
        return ""
    order = [*strategy.domains(brief), None]
    known = {item.label for item in brief.of(Source.FACT)}
    useful = [
        question
        for question in brief.adapter.questions
        if question.domain in order
        and question.fact not in brief.facts
        and question.label not in known
        and not questions.is_repeat(question.text, brief.asked)
        and not _was_told(question.text, brief)
    ]
    if not useful:
        return ""
    chosen = min(useful, key=lambda question: order.index(question.domain))
    draft.do(actions.Collect(question=chosen.text))
    return chosen.text


def _was_told(question: str, brief: Brief) -> bool:
    """Whether the client already named one of the answers that the question lists."""
    options = cues.roots(question.partition(":")[2])
    return any(options & cues.roots(item.text) for item in brief.of(Source.STATEMENT))
