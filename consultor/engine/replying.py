"""A turn's reply, built from what was saved and from what each action came to."""

import re
from collections.abc import Sequence

from django.conf import settings

from balcao.core.inference.voice import Unheard
from balcao.core.text import prose
from consultor.engine.run import Run
from consultor.models import Analysis, Deliverable
from consultor.rules import actions, notes, receipts, reports
from consultor.rules.actions import Action, Type
from consultor.rules.brief import Brief
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind
from consultor.rules.listening.heard import Heard
from consultor.rules.notes import Report, Status
from consultor.services import results

_UNHEARD = {
    Unheard.NO_SPEECH: "não entendi nenhuma fala nela",
    Unheard.DAMAGED: "o arquivo não abre como áudio",
    Unheard.TOO_LONG: "ela passa de {seconds} segundos",
    Unheard.NO_MODEL: "o modelo de fala não está instalado",
}
MOST_NAMED = 3


def unheard(cause: Unheard) -> str:
    why = _UNHEARD[cause].format(seconds=settings.MAX_VOICE_SECONDS)
    return f"Não consegui ouvir a gravação: {why}. Cole o texto, ou envie outra."


def conflicts(run: Run, brief: Brief) -> tuple[list[str], str]:
    """A line for each second value, and the question on the first."""
    items = {item.id: item for item in brief.evidence}
    pairs = [
        (items[row.rival_id], items[row.pk])
        for row in run.saved.conflicts
        if row.rival_id and row.pk in items
    ]
    return [receipts.conflict(*pair) for pair in pairs], receipts.which_value(
        *pairs[0]
    ) if pairs else ""


def saved(run: Run, heard: Heard, before: Brief, brief: Brief) -> list[str]:
    """Decisions are left to the action that gives them their cards."""
    done, items = run.saved, {item.id: item for item in brief.evidence}
    was = {item.id: item for item in before.evidence}
    added = [items[row.pk] for row in done.added if row.pk in items and row.kind != Nature.DECISION]
    kept = {card.title for card in brief.cards}
    gone = [e.title for e in before.cards if e.title not in kept] if done.deleted else []
    is_repeated = heard.learned.items and not (done.added or done.conflicts or done.corrected)
    return [
        receipts.noted(added, done.context.get("company", "")),
        *(
            receipts.corrected(was[row.pk], items[row.pk], items)
            for _, row in done.corrected
            if row.pk in items
        ),
        receipts.deleted(done.deleted, gone),
        receipts.KNOWN_ALREADY if is_repeated else "",
        *map(receipts.unclear, heard.unclear),
        receipts.skipped(heard, has_files=bool(run.uploads or heard.learned.files)),
    ]


def done(run: Run, planned: Sequence[Action], outcomes: Sequence[Report]) -> list[str]:
    said, ordered = [], []
    for action, report in zip(planned, outcomes, strict=True):
        is_a_setback = report.status in (Status.REFUSED, Status.FAILED)
        if isinstance(action, actions.Write) and report.status is Status.DONE:
            ordered.append(action.order.title)
        elif report.detail in (reports.ASKING, reports.WILL_PIN):
            # The worker's reply says it all.
            continue
        elif is_a_setback or report.type != Type.COLETAR_INFO or _has_news(action, report):
            said.append(report.detail)
    said.append(reports.writing(ordered) if ordered else "")
    # No worker will report these, as they need no work.
    computed = Analysis.objects.filter(pk__in=run.analyses, state=Analysis.State.DONE)
    # A detail can quote a model: JSON is never shown, and the turn has its own question.
    plain = (re.sub(r"[][{}\"`?？]", "", detail) for detail in said)
    return [*dict.fromkeys(plain), *(reports.listed(e.title, results.lines(e)) for e in computed)]


def following(run: Run, rewritten: Sequence[Deliverable]) -> str:
    """Documents always follow the case. That is worth saying when they showed something wrong."""
    if not run.saved.corrected and not run.saved.deleted:
        return ""
    groups: dict[str, list[str]] = {}
    for each in (row for row in rewritten if row.type != Kind.MEMO):
        done = "Há uma versão nova ao lado do seu texto em {}." if each.is_stale else "Refiz {}."
        coming = "Estou refazendo {} com isso."
        groups.setdefault(coming if each.is_being_written else done, []).append(each.title)
    return " ".join(
        sentence.format(
            f"{len(titles)} documentos" if len(titles) > MOST_NAMED else notes.titles(titles)
        )
        for sentence, titles in groups.items()
    )


def as_a_statement(question: str) -> str:
    """For what is still needed, after it was asked once."""
    return f"Falta dizer {prose.mid_sentence(question.rstrip('?'))}."


def _has_news(action: Action, report: Report) -> bool:
    is_saving = isinstance(action, actions.Collect) and bool(action.facts or action.assumptions)
    return is_saving and report.status is Status.DONE
