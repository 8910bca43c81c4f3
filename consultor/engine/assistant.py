from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils import timezone

from balcao.core.accounts.services import accounts
from balcao.core.jobs.services.broker import Queue
from balcao.core.models import Thread, Turn
from balcao.core.turns.services.assistants import Assistant, Incoming, Outcome, Placement
from consultor.engine import executor, strategist
from consultor.engine.run import Run
from consultor.models import Analysis, Dataset, Deliverable, Session
from consultor.rules import actions, fallback, listening, notes, questions, reports, router
from consultor.rules.actions import Plan
from consultor.rules.brief import Learned
from consultor.rules.notes import Report, Status
from consultor.rules.phases import Phase
from consultor.services import briefs, content, datasets, evidence, results, sessions


@dataclass(frozen=True)
class Decision:
    plan: Plan
    learned: Learned = Learned()  # noqa: RUF009  # frozen, so safe to share
    engine: Turn.Engine = Turn.Engine.LOCAL
    # Of each attached file, in order.
    digests: tuple[str, ...] = ()
    sector: str = ""


class Consultor(Assistant[Decision]):
    name = sessions.ASSISTANT
    # A plan can take Claude half a minute, which must not delay a support reply.
    queue = Queue.GENERATION
    turn_defaults = {"context": {}, "actions": []}

    def place(self, incoming: Incoming) -> Placement:
        session = _session(incoming)
        sessions.check_open(session)
        return Placement(session.pk, session.state)

    def decide(self, incoming: Incoming) -> Decision:
        if not incoming.attachments:
            return self._plan(incoming)
        names = [each.name for each in incoming.attachments]
        decision = self._plan(incoming) if incoming.text.strip() else Decision(Plan("", ()))
        planned = decision.plan.actions
        if not any(isinstance(each, actions.Analyze) for each in planned):
            planned = (actions.Analyze("", is_open=True), *planned)
        message = f"{reports.received(names)} {decision.plan.message}".strip()
        digests = tuple(datasets.digest_of_stored(each) for each in incoming.attachments)
        return replace(decision, plan=Plan(message, planned), digests=digests)

    def _plan(self, incoming: Incoming) -> Decision:
        session = _session(incoming)
        phase = Phase(session.state)
        if incoming.payload:
            routed = router.route(incoming.payload["actions"], timezone.localtime())
            return Decision(Plan("", routed or fallback.complete((), phase, is_aside=False)))

        brief = briefs.read(session, before=incoming.message_id)
        brief = replace(brief, attached=[each.name for each in incoming.attachments])
        heard = listening.hear(incoming.text, brief, content.adapters())
        learned, sector = heard.learned, heard.guess.sector if heard.guess else ""
        brief = brief.knowing(learned, content.adapter(session.sector or sector))
        planned = strategist.plan(incoming.text, brief)
        is_aside = bool(brief.attached) or listening.is_aside(incoming.text)
        completed = fallback.complete(planned.plan.actions, phase, is_aside=is_aside)
        return Decision(
            Plan(planned.plan.message, completed),
            learned,
            planned.engine,
            sector=sector,
        )

    def commit(self, incoming: Incoming, decision: Decision) -> Outcome:
        session, plan, by_hand = _session(incoming), decision.plan, bool(incoming.payload)
        proposed = [each.question for each in plan.actions if isinstance(each, actions.Collect)]
        message, question = questions.limit(plan.message, proposed, session.asked)

        run = Run(session, incoming.user, incoming.message_id, by_hand, question)
        session.sector = session.sector or decision.sector
        run.learned = evidence.learn(session, decision.learned, incoming.message_id).context
        for attachment, digest in zip(incoming.attachments, decision.digests, strict=False):
            run.uploads.append(datasets.adopt(session, incoming.user, attachment, digest))
        run.datasets += [dataset.pk for dataset in run.uploads]
        outcomes = executor.execute(run, plan.actions)
        asked_for_phase = any(each.type == actions.Type.TRANSICAO_ESTADO for each in plan.actions)
        if not by_hand and not asked_for_phase and not run.uploads:
            sessions.move_on(session)
        if question:
            session.asked = [*session.asked, question]
        if question or not by_hand:
            session.open_question = question
        session.save()

        result = {
            "session": str(session.pk),
            "context": run.learned,
            "actions": [asdict(report) for report in outcomes],
        }
        return Outcome(
            Placement(session.pk, session.state),
            _reply(message, question, outcomes, _already_computed(run)),
            decision.engine,
            result,
            {"deliverables": run.awaited, "datasets": run.datasets, "analyses": run.analyses},
        )

    def apologise(self, incoming: Incoming) -> Outcome:
        session = _session(incoming)
        return Outcome(Placement(session.pk, session.state), notes.APOLOGY)

    def turn_fields(self, turn: Turn) -> Mapping[str, Any]:
        return {"session": str(turn.conversation), **super().turn_fields(turn)}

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


def _already_computed(run: Run) -> list[str]:
    """No worker will report these, as they need no work."""
    done = Analysis.objects.filter(pk__in=run.analyses, state=Analysis.State.DONE)
    return [reports.listed(each.title, results.lines(each)) for each in done]


def _reply(message: str, question: str, outcomes: list[Report], computed: list[str]) -> str:
    """The planner's words and what could not be done; with no words, what was done."""
    has_words = message not in ("", question)
    shown = [
        # A refusal can quote a model's title, and the turn has its one question already.
        replace(report, detail=report.detail.replace("?", "").replace("？", ""))
        for report in outcomes
        if report.status in (Status.REFUSED, Status.FAILED)
        or not (has_words or report.type == actions.Type.COLETAR_INFO)
    ]
    summary = notes.summary(shown)
    parts = (message, *computed, summary) if has_words else (summary, *computed, message)
    return "\n\n".join(filter(None, parts)) or notes.NOTED
