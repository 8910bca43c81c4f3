"""What a conversation was about, which decides the team that gets its hand-over or its ticket."""

from balcao.core.models import Author, Message
from gatte.bot.reading import digits
from gatte.conversations.models import Conversation
from gatte.conversations.rules.intents import Intent
from gatte.flows.rules.definition import DEMO, LEAD, TICKET, Action
from gatte.flows.services import versions
from gatte.teams.models import Team
from gatte.teams.services import teams

EARLIER_MESSAGES = 10

_Occasion = Team.Occasion
# By a turn's flow, its intent, or the option of the menu that it picked.
_SUBJECTS: dict[object, Team.Occasion] = {
    **dict.fromkeys(
        (LEAD, DEMO, Intent.INFO_PRODUCT, Intent.INFO_PLAN, Action.PRODUCTS, Action.PLANS),
        _Occasion.SALES,
    ),
    **dict.fromkeys(
        (TICKET, Intent.OPEN_TICKET, Intent.CHECK_TICKET, Intent.QUERY_TICKET_LIST, Action.TICKETS),
        _Occasion.SUPPORT,
    ),
}


def team_for_chat(
    conversation: Conversation | None, asked: str, *, is_complaint: bool
) -> Team | None:
    earlier = []
    if conversation:
        said = Message.objects.filter(conversation=conversation.pk, author=Author.CONTACT)
        earlier = list(said.select_related("turn").order_by("-pk")[:EARLIER_MESSAGES])
    subject = next(filter(None, map(_subject, earlier)), _Occasion.CHAT)
    occasions = [*([_Occasion.COMPLAINT] if is_complaint else []), subject, _Occasion.CHAT]
    return teams.choose(occasions, [asked, *(message.said for message in earlier)], asked)


def team_for_ticket(description: str, *, is_complaint: bool = False) -> Team | None:
    occasions = [_Occasion.COMPLAINT] if is_complaint else []
    return teams.choose([*occasions, _Occasion.TICKET], [description])


def _subject(message: Message) -> Team.Occasion | None:
    result = (message.turn.result if message.turn else None) or {}
    intent = result.get("intent")
    if intent == Intent.MENU_OPTION:
        options = dict(enumerate(versions.current().menu, 1))
        intent = (
            option.action if (option := options.get(digits.choice(message.said) or 0)) else None
        )
    return _SUBJECTS.get(result.get("flow") or intent)
