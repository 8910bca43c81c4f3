"""Answers from the contact's own records. No model writes these."""

from balcao.core.text.normalising import shorten
from gatte.bot.commands import Query
from gatte.bot.dialogue import booking, informing, verifying
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.scene import TicketFacts
from gatte.company.rules.texts import Text
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import Kind, Offer
from gatte.tickets.rules.states import STATUS_TEXT

MOST_TICKETS = 5
SUMMARY_LENGTH = 90


def serve(out: Outcome, query: Query) -> None:
    out.converse()
    if query.about in (Intent.QUERY_SERVICES, Intent.QUERY_CERTIFICATE):
        if not out.scene.keeps(query.about):
            informing.instead(out, query.words or out.message.text)
        elif not out.memory.doubted:
            verifying.serve(out, query.about, taxpayer_ids.find(query.words))
        elif not out.is_in_flow:
            verifying.await_document(out, query.about)
    elif query.about is Intent.SCHEDULE_DEMO:
        _tell_demo(out)
    else:
        _tell_tickets(out, query)


def _tell_demo(out: Outcome) -> None:
    for each in out.scene.bookings:
        booking.tell(out, Text.DEMO_BOOKED, each)
    if not out.scene.bookings:
        booking.say_none(out)


def _tell_tickets(out: Outcome, query: Query) -> None:
    if not query.protocol:
        _list_tickets(out)
    elif ticket := out.scene.ticket(query.protocol):
        out.paragraphs.append(_ticket_line(out, ticket))
    else:
        # Someone else's protocol gets the same words as one that does not exist.
        out.say(Text.TICKET_NOT_FOUND)
    if out.is_in_flow:
        return
    if query.wants_change and out.scene.latest_ticket():
        out.offer(Offer.PERSON, Text.OFFER_TICKET_CHANGE, about=query.words)
    else:
        out.expect(Kind.PROTOCOL)


def _list_tickets(out: Outcome) -> None:
    if tickets := out.scene.open_tickets():
        lines = (_ticket_line(out, ticket) for ticket in tickets[:MOST_TICKETS])
        out.say(Text.TICKET_LIST, tickets="\n\n".join(lines))
        if len(tickets) > MOST_TICKETS:
            out.say(Text.TICKET_LIST_MORE, count=len(tickets) - MOST_TICKETS)
    elif latest := out.scene.latest_ticket():
        out.say(Text.LATEST_TICKET, ticket=_ticket_line(out, latest))
    else:
        out.say(Text.ASK_PROTOCOL)


def _ticket_line(out: Outcome, ticket: TicketFacts) -> str:
    return out.scene.wording(
        Text.TICKET_LINE,
        protocol=ticket.protocol,
        opened=f"{ticket.opened:%d/%m/%Y}",
        status=out.scene.wording(STATUS_TEXT[ticket.state]),
        summary=shorten(ticket.description, SUMMARY_LENGTH),
    )
