from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from balcao.core.accounts.services import accounts
from balcao.core.jobs.services.broker import Queue
from balcao.core.models import Attachment, Thread, Turn
from balcao.core.text.normalising import fold
from balcao.core.turns.services.assistants import Assistant, Incoming, Outcome, Placement
from consultor.engine import advice, executor, replying, strategist
from consultor.engine.run import Run
from consultor.models import Analysis, Dataset, Deliverable, Session
from consultor.rules import (
    actions,
    claims,
    fallback,
    listening,
    notes,
    planner,
    questions,
    receipts,
    reports,
    router,
)
from consultor.rules.actions import Plan, Type
from consultor.rules.brief import Brief
from consultor.rules.catalog import GENERIC
from consultor.rules.items import Attached
from consultor.rules.listening.heard import Act, Guess, Heard, Part
from consultor.rules.notes import Report, Status
from consultor.rules.phases import Phase
from consultor.services import (
    briefs,
    content,
    datasets,
    evidence,
    library,
    minutes,
    noting,
    queries,
    sessions,
)


@dataclass(frozen=True)
class Decision:
    plan: Plan
    # The session before the message.
    brief: Brief
    heard: Heard = Heard()  # noqa: RUF009  # frozen, so safe to share
    engine: Turn.Engine = Turn.Engine.LOCAL
    # Each attached spreadsheet, with its digest.
    sheets: tuple[tuple[Attachment, str], ...] = ()
    # What there is to say of the attachments.
    remarks: tuple[str, ...] = ()


class Consultor(Assistant[Decision]):
    name = sessions.ASSISTANT
    # A plan can take Claude half a minute, which must not delay a support reply.
    queue = Queue.GENERATION
    hears = True
    turn_defaults = {"context": {}, "actions": []}

    def place(self, incoming: Incoming) -> Placement:
        session = _session(incoming)
        sessions.check_open(session)
        return Placement(session.pk, session.state)

    def decide(self, incoming: Incoming) -> Decision:
        session = _session(incoming)
        brief = briefs.read(session, before=incoming.message_id)
        if incoming.payload:
            routed = router.route(incoming.payload["actions"], timezone.localtime())
            posted = routed or fallback.complete((), brief.phase, is_aside=False)
            informed = tuple(advice.informed(each, brief, by_hand=True) for each in posted)
            return Decision(Plan("", informed), brief)

        files = minutes.read(incoming.attachments)
        brief = replace(brief, attached=[each.name for each in files.sheets])
        pins, text = planner.pins(incoming.text, brief)
        decision = _plan(text, files.texts, session, brief)
        planned = (*decision.plan.actions, *pins)
        if files.sheets and not any(isinstance(e, actions.Analyze | actions.Ask) for e in planned):
            planned = (actions.Analyze("", is_open=True), *planned)
        remarks = [
            reports.received([each.name for each in files.texts]),
            *files.notes,
            replying.unheard(incoming.unheard) if incoming.unheard else "",
        ]
        return replace(
            decision,
            plan=replace(decision.plan, actions=planned or fallback.ONLY_LISTEN),
            sheets=tuple((each, datasets.digest_of_stored(each)) for each in files.sheets),
            remarks=tuple(remarks),
        )

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        session, plan, heard = _session(incoming), decision.plan, decision.heard
        before = dict(session.deliverables.values_list("pk", "fingerprint"))
        saved = noting.learn(session, heard.learned, incoming.message_id)
        run = Run(
            session,
            incoming.user,
            incoming.message_id,
            bool(incoming.payload),
            saved,
            before,
            incoming.text,
        )
        sector, brief = _set_sector(run, heard.guess), run.brief()
        conflicts, which_value = replying.conflicts(run, brief)
        # A message that only disputes a fact takes the work nowhere until that is settled.
        goes_on = planner.goes_on(heard) and bool(saved.added or not saved.conflicts)
        if planner.goes_on(heard) and not goes_on and decision.engine == Turn.Engine.LOCAL:
            plan = Plan("", fallback.ONLY_LISTEN)
        message = _settle_question(run, plan, plan.needed or which_value)
        for attachment, digest in decision.sheets:
            run.uploads.append(datasets.adopt(session, incoming.user, attachment, digest))
        run.datasets += [dataset.pk for dataset in run.uploads]

        outcomes = executor.execute(run, plan.actions)
        holding = actions.ChangePhase | actions.Ask | actions.Pin
        is_held = run.uploads or any(isinstance(each, holding) for each in plan.actions)
        may_move = goes_on and not is_held
        has_moved = may_move and sessions.move_on(session)
        session.save()
        has_news = saved.context or saved.corrected or saved.deleted
        rewritten = run.follow() if has_news or any(map(_changed_the_case, outcomes)) else []

        paragraphs = [
            *decision.remarks,
            *replying.saved(run, heard, decision.brief, brief),
            sector,
            *replying.done(run, plan.actions, outcomes),
            replying.following(run, rewritten),
            notes.moved(Phase(session.state)) if has_moved else "",
            *conflicts,
            message,
        ]
        result = {
            "session": str(session.pk),
            "context": saved.context,
            "actions": [asdict(report) for report in outcomes],
        }
        return Outcome(
            Placement(session.pk, session.state),
            "\n\n".join(filter(None, paragraphs)) or ("" if run.analyses else notes.NOTHING_DONE),
            decision.engine,
            result,
            {"deliverables": run.awaited, "datasets": run.datasets, "analyses": run.analyses},
        )

    def apologise(self, incoming: Incoming) -> Outcome:
        session = _session(incoming)
        return Outcome(Placement(session.pk, session.state), notes.APOLOGY)

    def turn_fields(self, turn: Turn) -> Mapping[str, Any]:
        fields = {"session": str(turn.conversation), **super().turn_fields(turn)}
        asked = Analysis.objects.questions().filter(pk__in=turn.trace.get("analyses", []))
        if answers := [queries.described(e) for e in asked.filter(state=Analysis.State.DONE)]:
            fields |= {"answer": answers[-1], "answers": answers}
        return fields

    def is_settled(self, turn: Turn) -> bool:
        """Looked at in the order in which one starts the next, so that no gap reads as the end."""
        read, run = turn.trace.get("datasets", []), turn.trace.get("analyses", [])
        documents = Q(pk__in=turn.trace.get("deliverables", []))
        if read or run:
            analyses = Analysis.objects.filter(
                Q(pk__in=run) | Q(dataset__in=read, message__turn=turn)
            )
            for work in (Dataset.objects.filter(pk__in=read), analyses):
                if work.exclude(due_at=None).exists():
                    return False
            documents |= Q(pk__in=analyses.values("refreshed"))
        return not Deliverable.objects.filter(documents).exclude(due_at=None).exists()

    def thread_for(self, party: str) -> int:
        return sessions.find_or_create(accounts.ensure_admin(), party).thread_id

    def may_read(self, user: User, thread: Thread) -> bool:
        return sessions.visible_to(user).filter(thread=thread).exists()


def _session(incoming: Incoming) -> Session:
    return Session.objects.get(thread=incoming.thread)


def _plan(text: str, files: Sequence[Attached], session: Session, brief: Brief) -> Decision:
    if not text.strip() and not files:
        return Decision(Plan("", ()), brief)
    now = timezone.localtime()
    if not files and (request := planner.resumed(text, brief, now)):
        heard = Heard((Part(request, Act.REQUEST),))
        return Decision(planner.plan(heard, brief, now, library.playbooks), brief, heard)
    if not files and not brief.attached and (again := planner.adjusted(text, brief, now)):
        return Decision(again, brief, Heard((Part(text, Act.REQUEST),)))
    heard = listening.hear(text, brief, content.adapters(), files)
    if heard.guess and _takes(session, heard.guess):
        brief = replace(brief, adapter=content.adapter(heard.guess.sector))
    if not files and (completed := planner.completed(text, heard, brief, now)):
        return Decision(Plan("", (completed,)), brief, Heard((Part(text, Act.QUESTION),)))
    planned = strategist.plan(text, session, brief, heard)
    plan, is_local = planned.plan, planned.engine == Turn.Engine.LOCAL
    heard = _without_questions(planned.heard, plan)
    knowing = brief.knowing(heard.learned, brief.adapter)
    if not is_local:
        plan = advice.vetted(plan, heard, knowing, planned.errands, planned.unserved)
        is_aside = bool(brief.attached) or not planner.goes_on(heard)
        plan = replace(
            plan, actions=fallback.complete(plan.actions, brief.phase, is_aside=is_aside)
        )
    every = (*advice.implied(heard, knowing, plan.actions, suggests=is_local), *plan.actions)
    informed = tuple(advice.informed(each, knowing, by_hand=False) for each in every)
    return Decision(replace(plan, actions=informed), brief, heard, planned.engine)


def _without_questions(heard: Heard, plan: Plan) -> Heard:
    """ "Vendas do PR em 2025" reads like a fact, and is no item once it is taken as a question."""
    asked = [each.question for each in plan.actions if isinstance(each, actions.Ask)]
    items = (e for e in heard.learned.items if not any(fold(e.quote) in fold(q) for q in asked))
    return replace(heard, learned=replace(heard.learned, items=tuple(items)))


def _changed_the_case(report: Report) -> bool:
    is_talk = report.type in (Type.SCHEDULE_CHECKIN, Type.QUERY_DATASET) or report.detail.endswith(
        "?"
    )
    return report.status is Status.DONE and not is_talk


def _takes(session: Session, guess: Guess) -> bool:
    """A person's choice stands, and a guess gives way only to what is said outright."""
    if not session.sector:
        return True
    is_open = guess.is_stated or session.sector == GENERIC
    return session.sector_score is not None and guess.sector != session.sector and is_open


def _set_sector(run: Run, guess: Guess | None) -> str:
    session, former = run.session, run.session.sector
    if guess is None or guess.sector == former:
        return ""
    if not _takes(session, guess):
        return receipts.sector_stands(content.adapter(former).name) if guess.is_stated else ""
    session.sector, session.sector_score = guess.sector, guess.score
    run.saved.context["sector"] = guess.sector
    if former:
        evidence.forget_sector(session)
    session.save()
    if guess.sector == GENERIC and not former:
        return ""
    return receipts.sector(content.adapter(guess.sector).name, guess.score, is_changed=bool(former))


def _settle_question(run: Run, plan: Plan, needed: str) -> str:
    """The plan's words with the turn's one question: the one that is needed, or else its own."""
    session = run.session
    if needed:
        is_repeat = needed in session.asked
        message = claims.without(plan.message, questions.is_question)
        message = f"{message}\n\n{replying.as_a_statement(needed) if is_repeat else needed}".strip()
        run.question = "" if is_repeat else needed
    else:
        proposed = [each.question for each in plan.actions if isinstance(each, actions.Collect)]
        message, run.question = questions.limit(plan.message, proposed, session.asked)
    if run.question:
        session.asked = [*session.asked, run.question]
    if run.question or not run.by_hand:
        session.open_question = needed or run.question
    # An action that fails reads the session again.
    session.save()
    return message
