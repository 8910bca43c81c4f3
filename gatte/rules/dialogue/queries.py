"""Answers from the database: tickets, services and certificates. No model writes these."""

from collections.abc import Callable
from datetime import date
from functools import partial

from balcao.core.rules.text import shorten
from gatte.rules import protocols
from gatte.rules.dialogue import verifying
from gatte.rules.dialogue.memory import Offer
from gatte.rules.dialogue.talk import Talk
from gatte.rules.dialogue.world import TicketFacts
from gatte.rules.intents import Intent
from gatte.rules.texts import Text
from gatte.rules.tickets import STATUS_TEXT

MOST_TICKETS = 5
SUMMARY_LENGTH = 90


def ticket_status(talk: Talk, protocol: str) -> None:
    if ticket := talk.world.ticket(protocol):
        talk.paragraphs.append(_ticket_line(talk, ticket))
    else:
        # Someone else's protocol gets the same words as one that does not exist.
        talk.offer(Offer.PROTOCOL, Text.TICKET_NOT_FOUND)


def _check_ticket(talk: Talk) -> None:
    if protocol := protocols.find(talk.text):
        ticket_status(talk, protocol)
    else:
        _list_tickets(talk)


def _list_tickets(talk: Talk) -> None:
    talk.memory.offer = Offer.PROTOCOL
    if tickets := talk.world.open_tickets():
        lines = (_ticket_line(talk, ticket) for ticket in tickets[:MOST_TICKETS])
        talk.say(Text.TICKET_LIST, tickets="\n\n".join(lines))
        if len(tickets) > MOST_TICKETS:
            talk.say(Text.TICKET_LIST_MORE, count=len(tickets) - MOST_TICKETS)
    elif latest := talk.world.latest_ticket():
        talk.say(Text.LATEST_TICKET, ticket=_ticket_line(talk, latest))
    else:
        talk.say(Text.ASK_PROTOCOL)


HANDLERS: dict[Intent, Callable[[Talk], None]] = {
    Intent.CHECK_TICKET: _check_ticket,
    Intent.QUERY_TICKET_LIST: _list_tickets,
    Intent.QUERY_SERVICES: partial(verifying.serve, question=Intent.QUERY_SERVICES),
    Intent.QUERY_CERTIFICATE: partial(verifying.serve, question=Intent.QUERY_CERTIFICATE),
}


def _ticket_line(talk: Talk, ticket: TicketFacts) -> str:
    return talk.world.wording(
        Text.TICKET_LINE,
        protocol=ticket.protocol,
        opened=_numeric(ticket.opened),
        status=talk.world.wording(STATUS_TEXT[ticket.state]),
        summary=shorten(ticket.description, SUMMARY_LENGTH),
    )


def _numeric(day: date) -> str:
    return day.strftime("%d/%m/%Y")
