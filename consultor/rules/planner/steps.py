"""The work of each phase, and the one question that would help the next."""

from consultor.rules import actions, phases, questions, router, strategy
from consultor.rules.brief import Brief, Source
from consultor.rules.catalog import Question
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind, Order, Style
from consultor.rules.phases import Phase
from consultor.rules.planner import wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import assumptions, cues, denials

DOCUMENTS = {
    Phase.ANAMNESE: router.document(Kind.ANAMNESIS),
    Phase.AS_IS: router.process_map(Style.AS_IS),
    Phase.DIAGNOSTICO: router.document(Kind.DIAGNOSIS),
    Phase.TO_BE: router.process_map(Style.TO_BE),
    Phase.PLANO: router.document(Kind.ACTION_PLAN),
}
# Someone who let this many questions pass wants the work, not another question.
MOST_UNANSWERED = 2


def advance(draft: Draft, *, is_urged: bool) -> None:
    """Write the phase's document once the case has its matter, or when told to go on."""
    phase = draft.brief.phase
    if is_urged and _is_written(draft, phase) and not phases.missing(phase, draft.work):
        phase = min(phases.following(phase), Phase.PLANO, key=phases.ORDER.index)
    is_ready = _has_matter(draft.brief, phase) or (is_urged and phase is not Phase.ANAMNESE)
    if is_ready and not _is_written(draft, phase):
        draft.write(DOCUMENTS[phase])
        if phase is Phase.AS_IS and not _has_matter(draft.brief, phase):
            draft.say(wording.NOT_NARRATED)


def narrated(brief: Brief) -> Order | None:
    """The map that a message's steps call for. One that exists follows them by itself."""
    told = brief.said(Nature.STEP)
    is_new = len(told) > 1 and any(step.id < 0 for step in told)
    has_map = brief.work.has(Kind.PROCESS_MAP, Style.AS_IS)
    return DOCUMENTS[Phase.AS_IS] if is_new and not has_map else None


def assume(draft: Draft) -> None:
    """What the client cannot tell becomes a hypothesis, and the work goes on."""
    brief = draft.brief
    for question in brief.adapter.questions:
        if question.text == brief.open_question and question.fact not in brief.facts:
            draft.do(actions.Collect(assumptions=(assumptions.about(question.label),)))


def lead_on(draft: Draft, *, may_probe: bool, is_urged: bool) -> None:
    brief, phase = draft.brief, _upcoming(draft)
    proposed = [_lacking(brief, phase), _probe(brief) if may_probe else ""]
    if not brief.said(Nature.PROBLEM):
        proposed = [wording.WHAT_HURTS]
    question = next((q for q in proposed if q and not questions.is_repeat(q, brief.asked)), "")
    if question:
        draft.do(actions.Collect(question=question))
    # A way forward is offered once, and again to whoever tried to go on.
    next_step = hint(draft, phase)
    was_offered = any(next_step in said.text for said in brief.history)
    if question != wording.WHAT_HURTS and (is_urged or not was_offered):
        draft.say(next_step)


def hint(draft: Draft, phase: Phase | None = None) -> str:
    """What "pode seguir" would do next."""
    phase = phase or draft.brief.phase
    if phase is Phase.CONCLUIDO:
        return wording.IS_CONCLUDED
    if phase is Phase.ANAMNESE and not draft.work.has_lead:
        return wording.INVITATION
    if not phases.missing(phase, draft.work):
        return wording.NEXT[phases.following(phase)]
    return wording.NEEDS_CARDS if _is_written(draft, phase) else wording.NEXT[phase]


def _is_written(draft: Draft, phase: Phase) -> bool:
    order = DOCUMENTS[phase]
    return draft.work.has(order.kind, order.style)


def _has_matter(brief: Brief, phase: Phase) -> bool:
    if phase is Phase.AS_IS:
        return bool(brief.said(Nature.STEP))
    if phase is Phase.PLANO:
        return brief.work.has_card
    return phase is not Phase.TO_BE and brief.work.has_lead


def _upcoming(draft: Draft) -> Phase:
    """The phase that the engine leaves the session in."""
    phase = draft.brief.phase
    stays = phase is Phase.PLANO or phases.missing(phase, draft.work)
    return phase if stays else phases.following(phase)


def _lacking(brief: Brief, phase: Phase) -> str:
    return "" if _has_matter(brief, phase) else wording.ASKS_FOR.get(phase, "")


def _probe(brief: Brief) -> str:
    """The sector's most useful question. After the diagnosis, no answer would change it."""
    known = brief.adapter.questions
    passed = [q for q in known if q.text in brief.asked and not _was_told(q, brief)]
    if brief.work.has(Kind.DIAGNOSIS) or len(passed) >= MOST_UNANSWERED:
        return ""
    order = [*strategy.domains(brief), None]
    troubles = cues.roots(" ".join(item.text for item in brief.said(Nature.PROBLEM)))
    useful = [
        question
        for question in known
        if question.domain in order
        and (question.domain is None or troubles & cues.roots(question.text))
        and not questions.is_repeat(question.text, brief.asked)
        and not _was_told(question, brief)
        and not denials.rules_out(f"{question.label} {question.text}", brief)
    ]
    return min(useful, key=lambda question: order.index(question.domain)).text if useful else ""


def _was_told(question: Question, brief: Brief) -> bool:
    """By its key, by its subject, or as one of the answers that it lists."""
    if question.fact in brief.facts or (question.fact == "objetivo" and brief.said(Nature.GOAL)):
        return True
    subject, options = (
        questions.subjects(question.label),
        cues.roots(question.text.partition(":")[2]),
    )
    told = [f"{item.label} {item.text}" for item in brief.of(Source.FACT, Source.STATEMENT)]
    return any(
        (subject and subject <= questions.subjects(text))
        or options & cues.roots(text)
        or len(questions.subjects(question.text) & questions.subjects(text)) > 1
        for text in told
    )
