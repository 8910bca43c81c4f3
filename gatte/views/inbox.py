"""The inbox's pages: the queue, and beside it one contact's conversation."""

from typing import Any

from django.contrib.auth.models import User
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from balcao.core.console import live, pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Message
from balcao.core.services import roles, transitions
from gatte.models import Escalation
from gatte.models.escalations import WORK
from gatte.services import escalations
from gatte.views import dossier, queue

VIEW = "gatte.view_escalation"
PAGE = "gatte/inbox/page.html"
QUEUE = {"queue": "gatte/inbox/queue.html"}
CONVERSATION = {
    "heading": "gatte/inbox/heading.html",
    "notice": "gatte/inbox/notice.html",
    "dossier": "gatte/inbox/dossier.html",
}
# The usual next step has a button of its own; the other transitions share a menu.
PROMINENT = (escalations.CLAIM, escalations.CLOSE)


@pages.page(VIEW)
def queue_alone(request: StaffRequest) -> HttpResponse:
    return live.show(request, PAGE, {"title": _("Inbox"), **queue.context(request)}, regions=QUEUE)


@pages.page(VIEW, "gatte.view_conversation")
def conversation(request: StaffRequest, pk: int) -> HttpResponse:
    escalation = get_object_or_404(
        Escalation.objects.select_related("contact", "agent", "complaint"), pk=pk
    )
    contact = escalation.contact
    context = {
        "title": _("Inbox"),
        "subtitle": str(contact),
        "escalation": escalation,
        "speaker": str(contact),
        "successor": escalations.open_for(contact) if escalation.ended_at else None,
        **queue.context(request, queue.tab_of(escalation, request.user)),
        **_moves(escalation, request.user),
        **dossier.context(escalation),
    }
    return live.show(
        request,
        PAGE,
        context,
        regions=QUEUE | CONVERSATION,
        transcript=Message.objects.filter(thread_id=contact.thread_id),
    )


def _moves(escalation: Escalation, user: User) -> dict[str, Any]:
    moves = transitions.open_to(escalation, user)
    return {
        "main_moves": [move for move in moves if move.name in PROMINENT],
        "other_moves": [move for move in moves if move.name not in PROMINENT],
        "colleagues": roles.holders(WORK)
        .filter(is_staff=True)
        .exclude(pk=escalation.agent_id or 0)
        .order_by("first_name", "username"),
    }
