"""Posting a session's turns, and saying what a turn did."""

from collections.abc import Iterator
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Turn
from balcao.core.turns.services import intake
from balcao.core.turns.services.messages import Draft
from balcao.core.turns.views import composer
from balcao.core.turns.views.traces import Fact, Glossary
from consultor.models.sessions import LABELS
from consultor.rules.actions import Type
from consultor.rules.notes import Status
from consultor.services import sessions
from consultor.views import access, asks, forms

# Long enough for the local engine. A slower answer comes with a poll.
WAIT_SECONDS = 0.5
ACTIONS = {
    Type.DIAGNOSE: _("Diagnosis"),
    Type.ANALYZE_DATASET: _("Analysis"),
    Type.QUERY_DATASET: _("Analysis"),
    Type.PIN_ANSWER: _("Analysis"),
    Type.COMPUTE_KPIS: _("KPIs"),
    Type.WHAT_IF: _("Scenario"),
    Type.DESIGN_PROCESS_MAP: _("Process map"),
    Type.CREATE_DOC: _("Deliverable"),
    Type.GERAR_ENTREGAVEL: _("Deliverable"),
    Type.REVISE_DOC: _("Deliverable"),
    Type.UPDATE_KANBAN: _("Board"),
    Type.ENSURE_KANBAN: _("Board"),
    Type.SCHEDULE_CHECKIN: _("Check-in"),
    Type.TRANSICAO_ESTADO: _("Phase"),
    Type.COLETAR_INFO: _("Context"),
    Type.APLICAR_METODOLOGIA: _("Method"),
}
SETBACKS = {Status.REFUSED: _("Refused"), Status.FAILED: _("Failed")}
PURPOSES = {
    "consultor.plan": _("Planning a turn"),
    "consultor.query": _("Reading a question on data"),
    "consultor.write": _("Writing a deliverable"),
}


@pages.action(sessions.CONSULT)
def say(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, draft = access.session(request, pk), composer.read(request)
    intake.post(session.thread_id, draft, wait=WAIT_SECONDS)
    return pages.done()


@pages.action(sessions.CONSULT)
def ask(request: StaffRequest, pk: UUID) -> HttpResponse:
    session, posted = access.session(request, pk), pages.cleaned(forms.AskForm(request.POST))
    text, action = asks.named(posted["what"]).about(posted["subject"])
    intake.post(session.thread_id, Draft(text, request.user, payload={"actions": [action]}))
    return pages.done()


def trace(turn: Turn) -> Iterator[Fact]:
    for report in turn.result.get("actions", []):
        # The reply already holds the question, and a turn that noted nothing has no news.
        is_talk = report["type"] == Type.COLETAR_INFO and (
            report["status"] == Status.UNCHANGED or report["detail"].endswith("?")
        )
        if not is_talk:
            label = SETBACKS.get(report["status"]) or ACTIONS[report["type"]]
            yield Fact(str(label), report["detail"])


GLOSSARY = Glossary("consultor", _("Assistant"), trace, LABELS)
