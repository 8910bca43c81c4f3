"""One session's page: the phase bar, the chat, and one tab beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Message
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import turns
from balcao.core.turns.views import live
from consultor.models import Session
from consultor.models.sessions import LABELS
from consultor.rules import phases
from consultor.rules.phases import Phase
from consultor.services import cards, sessions
from consultor.views import access, asks, board, data, documents, findings, forms, settings


@dataclass(frozen=True)
class Tab:
    label: str | Promise
    read: Callable[[StaffRequest, Session], dict[str, Any]]
    count: Callable[[Session], int] = lambda session: 0


# Each has templates/consultor/tabs/<name>.html, which polling redraws. The first is the default.
TABS = {
    "deliverables": Tab(_("Deliverables"), documents.tab, lambda s: s.deliverables.count()),
    "evidence": Tab(_("Evidence"), findings.tab, lambda s: findings.of(s).count()),
    "data": Tab(_("Data"), data.tab, data.count),
    "board": Tab(_("Board"), board.tab, lambda s: cards.on_board(s).count()),
    "settings": Tab(_("Settings"), settings.tab),
}


@pages.page(access.VIEW)
def page(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = access.session(request, pk)
    chosen = request.GET.get("tab", "")
    name = chosen if chosen in TABS else next(iter(TABS))
    phase = Phase(session.state)
    context = {
        "title": _("Workspace"),
        "session": session,
        "tab": name,
        "as_text": "consultor/questions/in_chat.html",
        # Where the chat and a tab do not both fit, the chat shows until a tab is chosen.
        "is_chosen": chosen in TABS,
        "tabs": [(key, each.label, each.count(session)) for key, each in TABS.items()],
        "phases": [(each, LABELS[each], phases.is_forward(each, phase)) for each in Phase],
        "missing": [asks.FOR_NEED[need] for need in sessions.missing(session)],
        "following": phases.following(phase),
        "is_answering": turns.pending(session.thread_id).exists(),
        "being_read": session.datasets.exclude(due_at=None).defer("preview").first(),
        "being_computed": session.analyses.exclude(due_at=None).defer("result").first(),
        "being_written": session.deliverables.exclude(due_at=None),
        **settings.sectors(session),
        **TABS[name].read(request, session),
    }
    return live.show(
        request,
        "consultor/workspace/page.html",
        context,
        regions={
            "heading": "consultor/workspace/heading.html",
            "tabs": "consultor/workspace/tabs.html",
            "notice": "consultor/workspace/notice.html",
            "tab": f"consultor/tabs/{name}.html",
        },
        transcript=Message.objects.filter(thread_id=session.thread_id),
    )


@pages.action(sessions.CONSULT)
def change_phase(request: StaffRequest, pk: UUID) -> HttpResponse:
    session = access.session(request, pk)
    name = pages.cleaned(forms.MoveForm(request.POST))["name"]
    sessions.perform(session, Move(name, request.user))
    return pages.done()
