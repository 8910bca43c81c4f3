"""The menu and its options."""

from gatte.bot.commands import Command, HandOver, Query, Start
from gatte.bot.dialogue import drafts, informing
from gatte.bot.dialogue.outcome import Outcome
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Kind
from gatte.conversations.rules.states import State
from gatte.flows.rules import menus
from gatte.flows.rules.definition import Action, MenuOption

_ACTIONS: dict[Action, Command] = {
    Action.TICKETS: Query(Intent.CHECK_TICKET),
    Action.PERSON: HandOver(),
}


def command(option: MenuOption, label: str) -> Command | None:
    """Picking an option is the same as asking for this. None is for the knowledge base to serve."""
    if option.flow:
        return Start(option.flow)
    if option.team:
        return HandOver(team=option.team, words=label)
    return _ACTIONS.get(option.action) if option.action else None


def show(out: Outcome) -> None:
    drafts.put_away(out)
    informing.answer_deferred(out)
    out.memory.inquiry = None
    out.go(State.MENU)
    if out.scene.place:
        out.say(Text.STILL_QUEUED)
    for asked in out.scene.asked_by_staff:
        ticket = out.scene.ticket(asked.subject) if asked.kind is Kind.TICKET_QUESTION else None
        if ticket and ticket.is_waiting:
            out.say(Text.TICKET_AWAITS_ANSWER, protocol=ticket.protocol)
    out.paragraphs.append(menus.text(out.scene.bot, out.scene.wording))
