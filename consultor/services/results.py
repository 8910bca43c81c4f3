"""An analysis's result as evidence, and bringing what rests on it up to date.

Whatever writes here is called with the session's lock held.
"""

from collections.abc import Iterator

from balcao.core.jobs.services import jobs
from balcao.core.text.normalising import fold
from consultor.models import Analysis, Deliverable, Evidence, Session
from consultor.rules import charts, digests, mappings, reports, strategy
from consultor.rules.analyses import running, wording
from consultor.rules.analyses.spec import Change, Label, Result, Unit
from consultor.rules.brief import Source
from consultor.rules.kinds import Kind
from consultor.rules.strategy import measures
from consultor.services import briefs, content, deliverables, upkeep

MOST_CHANGES = 3


def record(analysis: Analysis) -> None:
    """Make a finished analysis the evidence of its mapping."""
    session = analysis.session
    if analysis.is_question:
        key = analysis.series = analysis.series or _series(analysis)
    else:
        key = mappings.series(analysis.as_request)
    row, _ = session.evidence.get_or_create(source=Source.COMPUTED.value, key=key)
    earlier = row.analyses.filter(state=Analysis.State.DONE, pk__lt=analysis.pk)
    analysis.evidence, analysis.previous = row, earlier.exclude(dataset=analysis.dataset).last()
    if (
        not analysis.is_question
        and not analysis.question
        and analysis.filters
        and analysis.previous
    ):
        # Repeated on a later file, it keeps the title that says which rows it is of.
        analysis.title = analysis.previous.title
    analysis.headline = next(iter(lines(analysis)), "")
    analysis.save()
    _restate(row, *(told(row) or [analysis]))
    _replace_requests(session, row)
    _link_cards(session)
    analysis.refreshed.set(deliverables.follow(session))


def withdraw(analysis: Analysis) -> None:
    row, session = analysis.evidence, analysis.session
    if row is None:
        return
    analysis.evidence = None
    analysis.save(update_fields=["evidence"])
    row.analyses.filter(previous=analysis).update(previous=analysis.previous)
    if left := told(row):
        _restate(row, *left)
    else:
        upkeep.mark_stale(row)
        row.delete()
    deliverables.follow(session)


def release(analysis: Analysis) -> None:
    """Withdraw it, and rid what was generated of its figures."""
    row = analysis.evidence
    if row and (analysis in told(row) or not row.analyses.filter(pk__gt=analysis.pk).exists()):
        upkeep.restate(row, None)
    withdraw(analysis)
    upkeep.drop_empty_memos(analysis.session)


def remove(analysis: Analysis) -> None:
    release(analysis)
    # Its runs on newer files that did not apply, or have yet to.
    analysis.session.analyses.filter(repeats=analysis, evidence=None).delete()
    analysis.delete()


def release_documents(session: Session) -> None:
    """Wake the deliverables that were waiting for figures."""
    jobs.wake(session.deliverables.all())


def told(row: Evidence) -> list[Analysis]:
    """The analysis that a row states, then its runs on newer files that only add a line to it."""
    done = row.analyses.filter(state=Analysis.State.DONE).select_related("dataset")
    found: list[Analysis] = []
    for each in done.defer("result", "dataset__preview"):
        if not (found and _only_adds(each, found[0], row)):
            found = [each]
        elif (each.dataset_id or 0) > (found[0].dataset_id or 0):
            found.append(each)
    return found


def _only_adds(run: Analysis, stated: Analysis, row: Evidence) -> bool:
    """A file that was there at the pinning was not the one chosen, and a month is no trend."""
    if not (run.repeats_id and run.dataset):
        return False
    if run.dataset.created_at < row.created_at:
        return True
    return run.as_query.is_in_time and run.as_result.months < stated.as_result.months


def changes(analysis: Analysis) -> list[Change]:
    if analysis.previous is None or not analysis.previous.result or not analysis.result:
        return []
    return running.compare(analysis.previous.as_result, analysis.as_result)


def lines(analysis: Analysis) -> list[str]:
    """Its findings, then what changed since the file before."""
    result = analysis.as_result
    found = result.findings or [f"{name}: {value}." for _, name, value in figures(result)]
    found = [*found, *result.notices] if analysis.is_question else found
    changed = (c for c in changes(analysis) if c.before != c.after and _compares(analysis, c))
    moved = [c.sentence for c in changed][:MOST_CHANGES]
    if moved and analysis.previous:
        return [*found, f"Em relação a {analysis.previous.dataset}: {' '.join(moved)}"]
    return found


def _compares(analysis: Analysis, change: Change) -> bool:
    """One month's total has not fallen from that of six."""
    if not (analysis.is_question and analysis.previous) or analysis.as_query.period:
        return True
    if analysis.result.get("months") == analysis.previous.result.get("months"):
        return True
    measures = {f"measure:{at}": each for at, each in enumerate(analysis.as_query.measures)}
    measure = measures.get(change.figure)
    return change.unit is Unit.RATE or bool(measure and not measure.grows_with_rows)


def origin(analysis: Analysis) -> str:
    file = str(analysis.dataset or "")
    if analysis.is_question:
        return reports.query_origin(file, str(analysis.joined or ""), analysis.result["rows_used"])
    mapping = mappings.origin(analysis.as_request, file, analysis.result["rows_used"])
    return " ".join([mapping, *analysis.result.get("notices", ())])


def figures(result: Result) -> list[tuple[str, str, str]]:
    """Each figure's name, its label, and its value as people read it."""
    return [
        (name, label.label, wording.shown(value, label.unit))
        for name, value in result.figures.items()
        for label in [result.figure_labels.get(name) or Label(label=name, unit=Unit.TEXT)]
    ]


def openings(result: Result) -> dict[str, str]:
    """Each key that opens source rows, with the name of what it stands for."""
    first_cells = (next(iter(row.values()), "") or "" for row in result.table)
    cells = dict(_cells(result)) if result.method == Analysis.QUERY else {}
    chart = result.chart
    points = {p.key: charts.describe(chart, p) for p in chart.points} if chart else {}
    return {
        **dict(zip(result.row_keys, first_cells, strict=False)),
        **points,
        **cells,
        **{name: f"{label}: {value}" for name, label, value in figures(result)},
    }


def _cells(result: Result) -> Iterator[tuple[str, str]]:
    """In an answer each number has its own rows: two compared periods share none."""
    columns = result.column_labels.items()
    for row, key in zip(result.table, result.row_keys, strict=True):
        names = [row[name] or "" for name, each in columns if each.unit is Unit.TEXT]
        for name, each in columns:
            if each.unit is not Unit.TEXT and row[name] is not None:
                shown = f"{each.label}: {wording.shown(row[name], each.unit)}"
                yield f"{key}:{name}", " · ".join([*names, shown])


def _series(question: Analysis) -> str:
    """The same query on files with the same columns is one measure, whoever asked it."""
    pinned = question.session.analyses.filter(dataset=question.dataset).exclude(series="")
    twin = next((each for each in pinned.defer("result") if each.query == question.query), None)
    headers = sorted(map(fold, question.dataset.as_preview.headers if question.dataset else ()))
    return twin.series if twin else digests.of_value((question.as_query.model_dump_json(), headers))


def _restate(row: Evidence, analysis: Analysis, *later: Analysis) -> None:
    result, before = analysis.as_result, (row.text, row.figures)
    playbook = next((each for each in content.playbooks() if each.method == analysis.method), None)
    row.label, row.method, row.formula = analysis.title, analysis.method, result.formula
    row.domain = (playbook and playbook.category) or ""
    added = (f"Em {each.dataset}: {each.headline}" for each in later)
    row.text, row.origin = "\n".join([*lines(analysis), *added]), origin(analysis)
    row.figures = [[label, value] for _, label, value in figures(result)]
    row.chart = (
        result.chart.model_dump(mode="json") if result.chart and result.chart.points else None
    )
    row.save()
    if (row.text, row.figures) != before:
        upkeep.mark_stale(row)


def _replace_requests(session: Session, row: Evidence) -> None:
    """Whatever cited a request for this data cites the result instead."""
    brief = briefs.read(session)
    item = next(each for each in brief.evidence if each.id == row.pk)
    playbook = next(
        (each for each in brief.playbooks if row.method and each.method == row.method), None
    )
    for request in session.evidence.filter(source=Source.REQUEST):
        kpi = strategy.kpi(brief, request.label)
        is_kpi = kpi and kpi.name == request.label and measures.answers(item, kpi, brief)
        if is_kpi or request.label in {row.label, playbook and playbook.title}:
            row.deliverables.add(*request.deliverables.all())
            for memo in session.deliverables.filter(type=Kind.MEMO):
                _swap(memo, request.pk, row.pk)
            request.delete()


def _swap(memo: Deliverable, old: int, new: int) -> None:
    if old in (reported := set(memo.as_order.evidence)):
        memo.order["evidence"] = sorted(reported - {old} | {new})
        memo.save(update_fields=["order"])


def _link_cards(session: Session) -> None:
    brief = briefs.read(session)
    for card in session.cards.filter(removed_at=None).prefetch_related("evidence"):
        card.evidence.add(*measures.behind({row.pk for row in card.evidence.all()}, brief))
