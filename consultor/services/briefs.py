"""Reading a session into the values that the rules take."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone

from balcao.core.models import Author, Message
from balcao.core.turns.services import messages
from consultor.models import Analysis, Card, Dataset, Deliverable, Evidence, Session
from consultor.models.data import Analyses
from consultor.rules.brief import (
    Appointment,
    Brief,
    Item,
    Said,
    Sheet,
    Source,
    Status,
    Task,
    Unanswered,
)
from consultor.rules.catalog import Domain
from consultor.rules.items import Nature
from consultor.rules.kinds import Order
from consultor.rules.phases import Phase, Work
from consultor.rules.previews import Proposal
from consultor.rules.queries.spec import Query
from consultor.services import content, tracking

HISTORY = 10
IS_A_LEAD = (Q(source=Source.HYPOTHESIS) | Q(kind=Nature.PROBLEM)) & ~Q(state=Status.REJECTED)


def read(session: Session, *, before: int | None = None) -> Brief:
    """`before` is the id of a message being answered, which the history then stops short of."""
    said = messages.recent(session.pk, before=before, limit=HISTORY)
    datasets = sheets(session)
    return Brief(
        today=timezone.localdate(),
        adapter=content.adapter(session.sector),
        playbooks=content.playbooks(),
        company=session.company,
        phase=Phase(session.state),
        facts=session.context,
        evidence=[_item(row) for row in session.evidence.prefetch_related("based_on")],
        cards=tasks(session),
        deliverables=_orders(session),
        asked=session.asked,
        open_question=session.open_question,
        history=[
            Said(m.author == Author.CONTACT, m.text)
            for m in said
            if "actions" not in (m.payload or {})
        ],
        sheets=datasets,
        checkins=[
            Appointment(each.pk, timezone.localtime(each.due_at), each.topic)
            for each in session.checkins.filter(done_at=None, cancelled_at=None)
        ],
        last_query=last_query(session.analyses.all()) if datasets else None,
        is_querying=bool(datasets) and session.analyses.questions().exclude(due_at=None).exists(),
        unanswered=_unanswered(session, said) if datasets else None,
    )


def last_query(among: Analyses) -> tuple[int, Query] | None:
    answered = among.questions().filter(state=Analysis.State.DONE, repeats=None)
    last = answered.values_list("dataset", "query").last()
    return (last[0], Query.model_validate(last[1])) if last else None


def _unanswered(session: Session, said: Sequence[Message]) -> Unanswered | None:
    previous = [m.pk for m in said if m.author == Author.CONTACT][-1:]
    failed = session.analyses.questions().filter(state=Analysis.State.FAILED, repeats=None)
    last = failed.filter(message__in=previous).exclude(question="").last()
    return Unanswered(last.question, last.error) if last else None


def sheets(session: Session) -> list[Sheet]:
    readable = session.datasets.exclude(state=Dataset.State.FAILED)
    parts = readable.values_list(
        "pk", "name", "preview__columns", "preview__proposals", "preview__others"
    )
    if not parts:
        return []
    # What one request narrowed in words is no default for the next.
    standing = session.analyses.methods().filter(question="").exclude(state=Analysis.State.FAILED)
    run = list(standing.defer("result").reverse())
    return [
        Sheet(
            pk,
            name,
            tuple(column["header"] for column in columns or ()),
            (
                *(Proposal.of(each.as_request) for each in run if each.dataset_id == pk),
                *map(Proposal.model_validate, [*(proposals or ()), *(others or ())]),
            ),
        )
        for pk, name, columns, proposals, others in parts
    ]


def tasks(session: Session) -> list[Task]:
    cards = session.cards.filter(removed_at=None).order_by("pk").prefetch_related("evidence")
    measures = tracking.standings(cards)
    return [
        Task(
            card.title,
            card.description,
            card.owner,
            card.due,
            card.state == Card.State.DONE,
            tuple(row.pk for row in card.evidence.all()),
            card.state,
            card.decision_id,
            measures.get(card.pk),
        )
        for card in cards
    ]


def work(session: Session) -> Work:
    leads = session.evidence.filter(IS_A_LEAD)
    has_card = session.cards.filter(removed_at=None).exists()
    return Work(leads.exists(), has_card, _orders(session))


def _orders(session: Session) -> list[Order]:
    rows = session.deliverables.exclude(state=Deliverable.State.FAILED)
    return [Order.model_validate(order) for order in rows.values_list("order", flat=True)]


def _item(row: Evidence) -> Item:
    return Item(
        id=row.pk,
        source=Source(row.source),
        status=Status(row.state),
        text=row.text,
        label=row.label,
        domain=Domain(row.domain) if row.domain else None,
        formula=row.formula,
        columns=tuple(row.columns),
        based_on=tuple(basis.pk for basis in row.based_on.all()),
        method=row.method,
        figures=tuple((label, value) for label, value in row.figures),
        origin=row.origin,
        chart=row.chart,
        nature=Nature(row.kind) if row.kind else None,
        quote=row.quote,
        subject=row.subject,
        quantity=row.quantity,
        owner=row.owner,
        due=row.due,
        key=row.key if row.source == Source.FACT and not row.rival_id else "",
        position=row.position,
        is_corrected=row.is_corrected,
        rival=row.rival_id,
    )
