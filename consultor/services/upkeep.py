"""What was made from a piece of evidence follows it. The caller holds the session's lock."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from consultor.models import Analysis, Card, Deliverable, Evidence, Session
from consultor.rules import digests, mappings, restating
from consultor.rules.actions import SUGGESTED
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.brief import Source, Status
from consultor.rules.catalog import Adapter
from consultor.rules.kinds import Kind
from consultor.rules.listening import quantities
from consultor.rules.restating import Change
from consultor.services import briefs, computations, content

SAID = (Source.FACT, Source.STATEMENT)
RECOMPUTING = "O cálculo está sendo refeito com os números corrigidos."


def mark_stale(row: Evidence) -> None:
    affected = [row, *row.supports.filter(source=Source.HYPOTHESIS)]
    Deliverable.objects.filter(evidence__in=affected).update(is_stale=True)
    Card.objects.filter(evidence__in=affected).update(is_stale=True)


def retract(rows: Iterable[Evidence]) -> None:
    """These were wrong, so the client must not go on reading what was approved with them."""
    for row in rows:
        mark_stale(row)
        row.deliverables.filter(state=Deliverable.State.APPROVED).update(is_withheld=True)


def restate(old: Evidence, new: Evidence | None) -> None:
    """Rid all that was generated of a row's old value. The row is still stored as it was."""
    session = old.session
    text, amount = (new.text, new.amount) if new else (None, None)
    change = restating.between(old.text, text, (old.amount, amount))
    if old.is_said and old.message_id:
        _restate_twins(old, change)
    others = session.evidence.filter(source__in=SAID, rival=None).exclude(pk=old.pk)
    held = {figure for row in others for figure in _figures(row)}
    retract([old])
    if change.before != change.after or change.figures:
        _restate_cards(old, change, held)
        _restate_suppositions(old, change, held)
        if old.is_said:
            _recompute(old, change, held)


def drop_hypotheses(row: Evidence) -> None:
    """The open ones that rest on it alone."""
    for hypothesis in row.supports.filter(source=Source.HYPOTHESIS, state=Status.NEEDS_VALIDATION):
        if hypothesis.based_on.count() == 1:
            drop(hypothesis)


def drop_suggestions(row: Evidence) -> list[str]:
    """The cards that were suggested for it, and that nobody took up. Returns their titles."""
    suggested = row.cards.filter(removed_at=None, title__startswith=SUGGESTED)
    untouched = [card for card in suggested if card.is_untouched]
    for card in untouched:
        card.delete()
    return [card.title for card in untouched]


def drop(row: Evidence) -> None:
    if row.source != Source.COMPUTED:
        drop_suggestions(row)
    restate(row, None)
    row.delete()
    drop_empty_memos(row.session)


def drop_empty_memos(session: Session) -> None:
    """A memo goes with the last evidence that it reports, unless someone edited or approved it."""
    memos = session.deliverables.filter(type=Kind.MEMO).exclude(state=Deliverable.State.APPROVED)
    for memo in memos.exclude(versions__engine=""):
        reported = memo.as_order.evidence
        if reported and not session.evidence.filter(pk__in=reported).exists():
            memo.delete()


def stock(adapter: Adapter) -> set[str]:
    """The keys of all that an adapter can put in a session."""
    remedies = [remedy for cause in adapter.causes for remedy in cause.remedies]
    texts = [
        *(text for cause in adapter.causes for text in (cause.statement, cause.objective)),
        *(text for remedy in remedies for text in (remedy.title, remedy.how)),
        *(kpi.name for kpi in adapter.kpis),
        *(question.text for question in adapter.questions),
    ]
    return {digests.of_words(text) for text in texts}


def is_among(text: str, keys: set[str]) -> bool:
    return digests.of_words(text.removeprefix(SUGGESTED)) in keys


def behind(analysis: Analysis) -> list[Evidence]:
    """The items that state the numbers of an analysis that has no file."""
    given = {each for value in analysis.params.values() for each in restating.figures_in(value)}
    said = analysis.session.evidence.filter(source__in=SAID, rival=None)
    return [row for row in said if given & _figures(row)]


def _figures(row: Evidence) -> set[Decimal]:
    return {*restating.figures_in(row.text), *filter(None, [row.amount])}


def _restate_twins(row: Evidence, change: Change) -> None:
    """The same words can be read into two items, such as a problem and its cause, or its fact."""
    session = row.session
    alike = session.evidence.filter(source__in=SAID, message=row.message_id, rival=None)
    for twin in alike.exclude(pk=row.pk).exclude(quote=""):
        if not (restating.find(twin.quote, row.quote) or restating.find(row.quote, twin.quote)):
            continue
        # Two facts of one sentence are different things, even when their figures are equal.
        if twin.source == row.source == Source.FACT:
            continue
        text = restating.restate(twin.text, change, is_linked=True, held=())
        if change.after is None and twin.source == row.source:
            text = restating.without(twin.text, row.text)
        if text is None and twin.source == Source.FACT and not twin.rivals.exists():
            retract([twin])
            session.context.pop(twin.key, None)
            twin.delete()
        elif text and text != twin.text:
            retract([twin])
            twin.text, twin.is_corrected = text, text not in twin.quote
            if twin.amount is not None and twin.amount in change.figures:
                twin.amount = change.figures[twin.amount]
            twin.save()
            if twin.source == Source.FACT:
                session.context[twin.key] = text
    session.save(update_fields=["context"])


def _restate_cards(row: Evidence, change: Change, held: set[Decimal]) -> None:
    typical = stock(content.adapter(row.session.sector))
    near = {row.pk, *row.supports.values_list("pk", flat=True)}
    for card in row.session.cards.filter(removed_at=None).prefetch_related("evidence"):
        is_linked = any(each.pk in near for each in card.evidence.all())
        if row.source == Source.COMPUTED and not is_linked:
            continue
        mend = partial(restating.restate, change=change, is_linked=is_linked, held=held)
        title: str | None = card.title
        description = card.description
        # A decision's own wording names its card.
        if not ("title" in card.edited or card.decision_id or is_among(card.title, typical)):
            title = mend(card.title)
        if "description" not in card.edited and not is_among(description, typical):
            kept = (mend(part) or "" for part in restating.sentences(description))
            description = mend(description) or "".join(kept).strip()
        if title is None and card.is_untouched:
            card.delete()
        elif (title, description) != (card.title, card.description):
            card.title, card.description = (title or card.title)[:200], description
            card.is_stale = True
            card.save()


def _restate_suppositions(row: Evidence, change: Change, held: set[Decimal]) -> None:
    typical = stock(content.adapter(row.session.sector))
    supposed = row.session.evidence.filter(source__in=(Source.HYPOTHESIS, Source.GOAL))
    linked = set(row.supports.values_list("pk", flat=True))
    if not row.is_said:
        # A result has so many figures that any text would share one by chance.
        supposed = supposed.filter(pk__in=linked)
    for each in supposed.exclude(key__in=typical):
        is_linked = each.source == Source.HYPOTHESIS or each.pk in linked
        text = restating.restate(each.text, change, is_linked=is_linked, held=held)
        if text is None:
            drop(each)
        elif text != each.text:
            _restate_cards(each, Change(each.text, text, {}), held)
            retract([each])
            each.text = text
            each.save()


def _recompute(row: Evidence, change: Change, held: set[Decimal]) -> None:
    """A number that was deleted is left out, and the analysis then says that it lacks it."""
    session = row.session
    loose = session.analyses.methods().filter(dataset=None)
    for analysis in loose.select_related("message", "evidence"):
        params = dict(analysis.params)
        for name, value in analysis.params.items():
            figure = next(iter(restating.figures_in(value)), None)
            if figure is None or figure not in change.figures or name.endswith("_change"):
                continue
            # Any number can be posted, and two items can state the same one.
            is_plain = analysis.message and not analysis.message.payload and figure not in held
            if is_plain or name in _stated_by(row, analysis):
                heir = change.figures[figure]
                params[name] = heir is not None and restating.with_amount(value, figure, heir)
        if params != analysis.params:
            _run_again(analysis, {name: value for name, value in params.items() if value})


def _stated_by(row: Evidence, analysis: Analysis) -> set[str]:
    brief = briefs.read(row.session)
    alone = replace(brief, evidence=[e for e in brief.evidence if e.id == row.pk], history=())
    return set(quantities.stated(METHODS[analysis.method], "", alone))


def _run_again(analysis: Analysis, params: dict[str, str]) -> None:
    analysis.params, analysis.message, analysis.headline = params, None, ""
    computations.queue(analysis)
    if result := analysis.evidence:
        restate(result, None)
        result.text, result.origin, result.figures, result.chart = RECOMPUTING, "", [], None
        # A scenario's evidence is known by its numbers, and keeps its id for what cites it.
        key = mappings.series(analysis.as_request)
        twin = analysis.session.evidence.filter(source=Source.COMPUTED, key=key).first()
        if twin in (None, result):
            result.key = key
            result.save()
        else:
            drop(result)
