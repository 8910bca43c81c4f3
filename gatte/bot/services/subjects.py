"""What a conversation was about, which decides the team that gets its hand-over or its ticket."""

from balcao.core.models import Author, Message
from gatte.bot import flows
from gatte.bot.reading import digits
from gatte.conversations.models import Conversation
from gatte.conversations.rules.intents import Intent
from gatte.teams.models import Team
from gatte.teams.services import teams

EARLIER_MESSAGES = 10

_Occasion = Team.Occasion
# By a turn's flow, its intent, or the option of the menu that it picked.
_SUBJECTS: dict[object, Team.Occasion] = {
    **dict.fromkeys(
        (flows.LEAD.name, flows.DEMO.name, Intent.INFO_PRODUCT, Intent.INFO_PLAN, 2, 3),
        _Occasion.SALES,
    ),
    **dict.fromkeys(
        (flows.TICKET.name, Intent.OPEN_TICKET, Intent.CHECK_TICKET, Intent.QUERY_TICKET_LIST, 8),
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
    wish = digits.choice(message.said) if intent == Intent.MENU_OPTION else intent
    return _SUBJECTS.get(result.get("flow") or wish)
