"""Posting a session's turns, and saying what a turn did."""

from collections.abc import Iterator
from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _

from balcao.core.console import composer, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.console.traces import Fact
from balcao.core.models import Turn
from balcao.core.services import intake
from balcao.core.services.messages import Draft
from consultor.rules.actions import Type
from consultor.rules.notes import Status
from consultor.services import sessions
from consultor.views import access, asks, forms

# Long enough for the local engine. A slower answer comes with a poll.
WAIT_SECONDS = 0.5
STATUSES = {
    Status.DONE: _("Done"),
    Status.UNCHANGED: _("Unchanged"),
    Status.REFUSED: _("Refused"),
    Status.FAILED: _("Failed"),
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
            yield Fact(str(STATUSES[report["status"]]), report["detail"])
