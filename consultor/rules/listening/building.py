"""An item's parts: its quantity, its task, its domain and the problem that it is about."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from consultor.rules.items import REAIS, Nature, Noted
from consultor.rules.listening import amounts, causes, decisions, narration
from consultor.rules.listening.drafts import LONGEST_QUOTE, Draft, Drafts
from consultor.rules.listening.spans import Span, whole
from consultor.rules.strategy import areas


def items(drafts: Drafts, known: Sequence[str]) -> list[Noted]:
    """`known` are the quotations of the problems that are stored already, oldest first."""
    problems = [*known, *(d.span.quote for d in drafts.items if d.nature is Nature.PROBLEM)]
    topics = [causes.matter(quote, drafts.firm.names) for quote in problems[-300:]]
    explained = [_with_its_causes(each, drafts) for each in topics]
    return [
        noted
        for draft in drafts.items
        for noted in _finish(
            drafts, draft, explained if draft.nature is Nature.DECISION else topics, known
        )
    ]


def reread(text: str, nature: Nature, today: date) -> Noted:
    """The parts of one item whose kind is known."""
    span = whole(text[: LONGEST_QUOTE * 10]).cut()
    if nature is Nature.STEP:
        return replace(narration.noted(span), quote=text)
    task = decisions.read(span, today) if nature is Nature.DECISION else None
    return replace(_noted(nature, span, task), quote=text)


def _finish(
    drafts: Drafts, draft: Draft, problems: Sequence[causes.Matter], known: Sequence[str]
) -> list[Noted]:
    nature, span = draft.nature, draft.span
    sums = sum(each.is_money for each in amounts.asserted(span))
    named = sum(bool(it.quantity and it.quantity.unit == REAIS) for it in draft.ready)
    is_spent = named >= sums if draft.ready else _is_only_a_name(drafts, span)
    if nature is Nature.STEP or (nature is Nature.FACT and is_spent):
        return list(draft.ready)
    noted = _noted(nature, span, draft.task)
    if nature in (Nature.CAUSE, Nature.DECISION, Nature.GOAL):
        task = noted.label.partition(" ")[2] or draft.sentence.span.text
        said = causes.matter(draft.effect or task, drafts.firm.names)
        about = draft.about.span.quote if draft.about else causes.closest(said, problems)
        if nature is Nature.CAUSE and not about and known:
            about = known[-1]
        noted = replace(noted, about=about)
    subject = next((fact.subject for fact in draft.ready if fact.subject), "")
    return [replace(noted, subject=subject), *draft.ready]


def _with_its_causes(problem: causes.Matter, drafts: Drafts) -> causes.Matter:
    """A decision often acts on a cause, and shares no word with the problem itself."""
    own = (
        causes.matter(each.span.text, drafts.firm.names).topics
        for each in drafts.items
        if each.nature is Nature.CAUSE and each.about and each.about.span.quote == problem.quote
    )
    return replace(problem, topics=problem.topics.union(*own))


def _is_only_a_name(drafts: Drafts, span: Span) -> bool:
    rest = causes.topics(span.text) - causes.topics(
        f"{' '.join(drafts.firm.names)} somos sou dono dona chama estou atendendo"
    )
    return bool(drafts.firm.names & set(span.plain.split())) and len(
        rest
    ) <= drafts.grouper.introduces(span)


def _noted(nature: Nature, span: Span, task: decisions.Task | None) -> Noted:
    noted = Noted(nature, span.quote, domain=areas.domain_of(span.text))
    if task:
        return replace(noted, label=task.title, owner=task.owner, due=task.due)
    measure = {Nature.PROBLEM: amounts.at_stake, Nature.GOAL: amounts.target}.get(
        nature, amounts.main
    )
    return replace(noted, quantity=measure(span))
