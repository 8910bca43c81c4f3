"""The menu and its options."""

from gatte.bot import flows
from gatte.bot.commands import Command, HandOver, Query, Start
from gatte.bot.dialogue import forms, informing
from gatte.bot.dialogue.outcome import Outcome
from gatte.company.rules.texts import Text
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Kind
from gatte.conversations.rules.states import State

# Picking an option is the same as asking for this. None is for the knowledge base to serve.
OPTIONS: dict[int, Command | None] = {
    1: None,
    2: None,
    3: None,
    4: Start(flows.TICKET),
    5: Start(flows.LEAD),
    6: None,
    7: Start(flows.DEMO),
    8: Query(Intent.CHECK_TICKET),
    9: HandOver(),
}


def show(out: Outcome) -> None:
    forms.put_away(out)
    informing.answer_deferred(out)
    out.memory.inquiry = None
    out.go(State.MENU)
    if out.scene.place:
        out.say(Text.STILL_QUEUED)
    for asked in out.scene.asked_by_staff:
        ticket = out.scene.ticket(asked.subject) if asked.kind is Kind.TICKET_QUESTION else None
        if ticket and ticket.is_waiting:
            out.say(Text.TICKET_AWAITS_ANSWER, protocol=ticket.protocol)
    out.say(Text.MENU)
