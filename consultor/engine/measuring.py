"""Turning an action into an analysis, where the session has the data for one."""

from collections.abc import Sequence

from balcao.core.errors import Refusal
from balcao.core.text import prose
from balcao.core.text.normalising import fold
from consultor.engine.run import Result, Run
from consultor.models import Analysis, Dataset
from consultor.rules import actions, reports, sourcing
from consultor.services import analyses

# An analysis, and whether this action started it.
Started = tuple[Analysis, bool]


def analyze(run: Run, action: actions.Analyze) -> Result | None:
    """None when there is nothing to compute from."""
    meant = named(run, action.dataset) if action.dataset else None
    if meant and meant.error:
        raise Refusal(reports.unreadable(meant.name, meant.error))
    if action.is_open and not action.columns:
        readable = run.session.datasets.exclude(state=Dataset.State.FAILED)
        if dataset := meant or next(iter(run.uploads), None) or readable.last():
            return _whatever_fits(run, dataset)
    started = start(run, action, meant or next(iter(run.uploads), None))
    return report([started]) if started else None


def start(run: Run, action: actions.Analyze, dataset: Dataset | None = None) -> Started | None:
    brief = run.brief()
    chosen = next((each for each in brief.sheets if dataset and each.id == dataset.pk), None)
    resolved = sourcing.resolve(action, brief, chosen, run.text)
    if resolved is None:
        return None
    asked, sheet = resolved
    dataset = run.session.datasets.get(pk=sheet.id) if sheet else None
    analysis, is_new = analyses.request(
        run.session, run.user, asked, dataset, run.message_id, scope=action.scope if dataset else ""
    )
    run.analyses.append(analysis.pk)
    return analysis, is_new


def report(started: Sequence[Started]) -> Result:
    if all(analysis.error for analysis, _ in started):
        raise Refusal(reports.not_computed(started[0][0].title, started[0][0].error))
    return any(is_new for _, is_new in started), " ".join(detail(*each) for each in started)


def detail(analysis: Analysis, is_new: bool) -> str:
    if analysis.state == Analysis.State.DONE:
        return f"“{analysis.title}” já estava calculado."
    if analysis.error:
        return reports.not_computed(analysis.title, analysis.error)
    source = f"“{analysis.dataset}”" if analysis.dataset else "os números informados"
    return f"Estou calculando “{analysis.title}” com {source}."


def _whatever_fits(run: Run, dataset: Dataset) -> Result:
    if dataset.state == Dataset.State.PENDING:
        # The reading starts them, for the message that it answers.
        run.session.datasets.filter(pk=dataset.pk, message=None).update(message=run.message_id)
        run.datasets.append(dataset.pk)
        return True, f"Estou lendo “{dataset}”."
    standing = dataset.analyses.methods().exclude(state=Analysis.State.FAILED)
    started = [(each, False) for each in standing]
    started = started or analyses.follow_up(dataset, run.user, run.message_id)
    if not started:
        raise Refusal(reports.NOTHING_FITS)
    run.analyses += [analysis.pk for analysis, _ in started]
    return report(started)


def named(run: Run, name: str) -> Dataset | None:
    """By id or by file name. In a session with no data, a name only says what to ask for."""
    known = list(run.session.datasets.defer("preview").reverse())
    for dataset in known:
        if fold(name) in (
            str(dataset.pk),
            fold(dataset.name),
            fold(dataset.name.rpartition(".")[0]),
        ):
            return dataset
    if known:
        names = prose.listing([f"“{dataset}”" for dataset in known])
        raise Refusal(f"Esta sessão não tem a planilha “{name}”. Tem: {names}.")
    return None
