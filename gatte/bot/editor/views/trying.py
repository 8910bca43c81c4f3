"""Trying a draft: in the playground beside it, and one look-up at a time."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.models import Message
from balcao.core.turns.views import composer
from gatte.bot.editor.services import drafts
from gatte.bot.editor.services.drafts import Draft
from gatte.bot.editor.views import cards
from gatte.bot.editor.views.scope import Scope
from gatte.bot.views import playground
from gatte.conversations.rules.states import State
from gatte.flows.services import versions

# The throw-away contact is not the one that talks to the published bot.
SEAT = "draft-"


@pages.action(versions.PUBLISH)
def say(request: StaffRequest) -> HttpResponse:
    message = composer.read(request)
    try:
        trial = versions.for_trial(drafts.of(request.user).document, request.user)
    except versions.Unfit:
        raise Invalid(_("Fix the draft's errors to try it. Your message is kept.")) from None
    playground.send(request.user, message.carrying({versions.TRIAL: trial}), SEAT)
    return pages.done()


@pages.action(versions.PUBLISH)
def restart(request: StaffRequest) -> HttpResponse:
    return playground.start_again(request.user, SEAT)


def standing(user: User, draft: Draft) -> tuple[dict[str, Any], QuerySet[Message]]:
    """The playground's own context, with the step that it waits at."""
    context, said = playground.standing(user, SEAT)
    conversation = context.get("conversation")
    is_over = not conversation or conversation.state in (State.HUMAN, State.CLOSED)
    run = {} if is_over else context["conversation"].memory.get("draft", {})
    if flow := run.get("flow"):
        bot = versions.with_id(run.get("version", 0))
        running = versions.document(bot)["flows"].get(flow) if bot else None
        context |= {
            "current": f"{cards.mark(flow)} {cards.mark(flow, run.get('step', ''))}",
            "current_flow": Scope(draft.document).title(flow),
            "is_outdated": running and running != draft.document["flows"].get(flow),
        }
    return context, said
