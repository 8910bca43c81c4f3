"""Reading a message in the light of the campaign that its sender got."""

from dataclasses import replace

from gatte.bot import position
from gatte.bot.commands import (
    Chat,
    Command,
    Complain,
    Confirm,
    HandOver,
    OptIn,
    OptOut,
    Reading,
)
from gatte.bot.reading import consent, interest, local
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.consent import Refusal
from gatte.bot.scene import Heard, is_with_agent
from gatte.bot.services.scene import DatabaseScene
from gatte.campaigns.services.answers import Received
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts, opt_outs
from gatte.conversations.rules.memory import Expectation, Kind
from gatte.conversations.rules.states import State

# A longer message is about something else, whatever words it has.
LONGEST = 600


def read(message: Heard, scene: DatabaseScene) -> Reading:
    """The local reading. With no campaign in sight, only words of refusal cost a query."""
    if scene.state is State.CLOSED or len(message.text) > LONGEST:
        return local.read(message, scene)
    received, is_engaged = scene.campaign, _is_engaged(scene)
    is_answer = received is not None and received.is_addressed and not is_engaged
    meant = interest.as_meant(message.text, received.text) if received and is_answer else ""
    if command := _consent(message.text, meant, scene, is_engaged=is_engaged):
        return Reading(message, (command, *_calls(message, scene)), is_certain=True)
    if received and is_answer:
        return _answer(message, meant, received, scene)
    # "Bom dia", the menu, and only then "tenho interesse".
    is_near = received and received.is_recent and received.replies == 1 and not is_engaged
    if received and is_near and not scene.memory.asked and interest.is_declared(message.text):
        return _answer(message, "", received, scene)
    return local.read(message, scene)


def _calls(message: Heard, scene: DatabaseScene) -> list[Command]:
    """A request for a person, or a complaint, that comes with it."""
    may_leave = consent.names_a_contract(message.text)
    return [
        each
        for each in local.read(message, scene).commands
        if isinstance(each, Complain | HandOver)
        and each.is_explicit
        and (may_leave or not (isinstance(each, HandOver) and each.is_leaving))
    ]


def _is_engaged(scene: DatabaseScene) -> bool:
    inquiry = scene.memory.inquiry
    return is_with_agent(scene) or bool(position.at(scene) or (inquiry and inquiry.awaits))


def _consent(
    text: str, meant: str, scene: DatabaseScene, *, is_engaged: bool
) -> OptOut | OptIn | None:
    if consent.asks_again(text) and opt_outs.of(scene.contact):
        return OptIn()
    refusal = max(consent.refusal(text), consent.refusal(consent.as_request(meant)))
    if refusal is Refusal.NONE:
        return None
    received = scene.last_campaign
    if received is None or not (received.is_recent or received.is_quoted or not received.replies):
        # It may have come from before Balcão, or long ago.
        needed = None if is_engaged else Refusal.STATED if scene.memory.greeted else Refusal.KEYWORD
    elif is_engaged and not received.is_quoted:
        needed = Refusal.NAMED
    else:
        needed = Refusal.CURT if received.is_addressed else Refusal.PLAIN
    if needed is None or refusal < needed:
        return None
    if scene.contact.address.startswith(phones.VISITOR) and not contacts.phone(scene.contact):
        return OptOut(is_anonymous=True) if refusal >= Refusal.STATED else None
    return OptOut(received.recipient if received else None)


def _answer(message: Heard, meant: str, received: Received, scene: DatabaseScene) -> Reading:
    flow = scene.bot.flows.get(received.flow)
    asked = Expectation(
        kind=Kind.OFFER, subject=received.flow, question=received.text, at=scene.now
    )
    # The campaign is what was asked last, for both readers. An older question no longer stands.
    scene.memory.asked = asked if flow else None
    # A number means what the campaign said, and not what the menu does.
    heard = replace(message, text=meant) if meant and message.text[:1].isdigit() else message
    reading, clues = local.read(heard, scene), Clues(heard, scene)
    found = list(reading.commands)
    if declined := interest.declined(clues, found, asked):
        return replace(reading, commands=tuple(declined), expectation=asked)
    is_chosen = bool(meant) or interest.is_button(message.text, received.text)
    taken = flow and interest.accepted(clues, found, flow, received.text, is_chosen=is_chosen)
    if not taken:
        is_nod = found and all(isinstance(e, Chat) and e.act is Act.ACKNOWLEDGE for e in found)
        if flow and is_nod and "?" in received.text:
            # To a question, "ok" may be a yes. The menu would bury it.
            nod = Confirm(asked, agrees=True, confidence=0)
            return replace(reading, commands=(nod,), expectation=asked)
        return reading
    return Reading(heard, tuple(local.with_own_values(clues, taken)), asked, reading.hits, True)
