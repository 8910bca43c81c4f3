"""The engine of every flow, built in or a firm's own.

Each turn walks the flow again from its last irreversible step, and stops at the first that needs
the customer. So a changed or withdrawn answer needs no more care: the branches are taken afresh,
and a look-up or a text is repeated only if what goes into it has changed.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from gatte.bot import position
from gatte.bot.dialogue import asking, booking, deeds, drafts, handover, informing, verifying
from gatte.bot.dialogue.effects import Ending
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.position import Own
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import PERSONAL, Draft, Kind, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules import definition, requests, stock, values
from gatte.flows.rules.definition import Ask, Book, Call, If, Say
from gatte.flows.rules.program import Flow, Node
from gatte.flows.rules.values import Missing

# The steps that say something.
_HEARD = (Ask, Say, Book, definition.OpenTicket, definition.SaveLead)


def start(out: Outcome, flow: Flow, opening: str = "", *, is_introduced: bool = False) -> None:
    """`is_introduced` leaves out the stock words that open it."""
    if out.flow:
        drafts.leave(out)
    out.flow = flow
    draft = out.memory.draft = Draft(
        flow=flow.name, version=out.scene.bot.version, run=out.scene.run, opening=opening
    )
    out.go(next(iter(flow.states.values()), State.FLOW))
    _carry_over(out)
    draft.step = flow.nodes[0].key
    for node in flow.nodes:
        if not isinstance(node.step, Say) or node.step.file:
            break
        if is_introduced and node.step.say in stock.SHARED:
            draft.is_news(node.key, drafts.worded(out, node.step.say))
        _say(out, node, node.step)
    _state_what_is_known(out)


def offer(out: Outcome, flow: Flow, about: str = "") -> None:
    worded = flow.definition.offer and drafts.worded(out, flow.definition.offer)
    out.paragraphs.append(worded or out.scene.wording(Text.OFFER_FLOW, title=flow.title))
    out.expect(Kind.OFFER, flow.name, about=about)


def resume(out: Outcome, at: position.Position) -> None:
    """Take up a form that format 1 left, which has its answers and its state and no more."""
    draft, flow = out.draft, at.flow
    draft.flow, draft.step = flow.name, at.node.key
    draft.trail = [node.key for node in flow.nodes[: flow.nodes.index(at.node)]]
    draft.reached = [*draft.trail, draft.step]
    first = flow.nodes[0]
    draft.is_news(
        first.key, drafts.worded(out, first.step.say) if isinstance(first.step, Say) else ""
    )


def advance(out: Outcome) -> None:
    """Raises Missing when a look-up fails, or something that a step needs is gone."""
    flow, draft = out.running, out.draft
    draft.trail = list(draft.settled)
    key = flow.at[draft.trail[-1]].after if draft.trail else flow.nodes[0].key
    while key:
        node, draft.step = flow.at[key], key
        draft.reached += [] if key in draft.reached else [key]
        if isinstance(node.step, If):
            key = node.after if _holds(out, node.step.condition) else node.otherwise
        elif _STEPS[type(node.step)](out, node, node.step):
            key = node.after
        else:
            if out.draft is draft and out.flow:
                draft.told = drafts.told(out) if draft.own else {}
                draft.is_open_ended = out.at.is_free_text
            return
        draft.trail.append(node.key)
    _finish(out)


def _carry_over(out: Outcome) -> None:
    """Begin with what the contact holds for this flow, and what they have just said."""
    flow, draft, memory = out.running, out.draft, out.memory
    if not flow.asks:
        return
    roles = {role: flow.asks[name] for name, role in flow.roles.items()}
    draft.fleeting = [role for role, ask in roles.items() if role in PERSONAL and not ask.keep]
    draft.answers = {role: said for role, said in out.known.items() if role not in draft.fleeting}
    if any(ask.keep and flow.roles.get(name) not in out.known for name, ask in flow.asks.items()):
        for name, said in out.scene.kept(flow).items():
            drafts.put(out, position.slot_of(flow, name), said)
    draft.answers |= {r: said for r, said in memory.given.items() if r in roles or r in PERSONAL}
    memory.given = {
        role: said
        for role, said in memory.given.items()
        if role in PERSONAL and role not in draft.fleeting
    }
    for name, said in out.early.items():
        if name in flow.asks:
            drafts.put(out, Own(name), said)
            if flow.asks[name].type is definition.Type.FILE:
                draft.files[name] = [file.id for file in out.message.files]
    out.early = {}


def _state_what_is_known(out: Outcome) -> None:
    """What will not be asked is said, so that it can be corrected."""
    flow, draft = out.running, out.draft
    name, email = (
        draft.answers.get(role) if role in flow.roles.values() else None
        for role in (Slot.NAME, Slot.EMAIL)
    )
    if name or email:
        text = Text.KNOWN_BOTH if name and email else Text.KNOWN_NAME if name else Text.KNOWN_EMAIL
        out.say(text, name=name, email=email)
    for slot, ask in flow.asks.items():
        said = position.answer(draft, position.slot_of(flow, slot))
        if said and flow.roles.get(slot) in (None, Slot.DOCUMENT):
            out.say(Text.NOTED_VALUE, label=ask.title, value=values.of_answer(ask, said).shown)


def _holds(out: Outcome, condition: definition.Condition) -> bool:
    if condition.present is not None:
        return drafts.is_present(out, condition.value) == condition.present
    return values.holds(condition, drafts.value(out, condition.value))


def _say(out: Outcome, node: Node, step: Say) -> bool:
    text = drafts.worded(out, step.say)
    if step.file and not out.scene.has_file(step.file):
        raise Missing(step.file)
    if out.draft.is_news(node.key, text):
        out.paragraphs.append(text)
        out.files += [step.file] if step.file else []
    return True


def _call(out: Outcome, node: Node, call: Call) -> bool:
    draft, request = out.draft, requests.build(call, partial(drafts.value, out))
    if draft.is_news(node.key, repr(request)):
        reply = out.scene.look_up(call, request, f"{draft.run}/{draft.flow}/{node.key}")
        draft.found[node.key] = dict(_wanted_of(reply, call, out.running))
    if call.method == "POST":
        drafts.settle(out, node)
    return True


def _wanted_of(reply: Any, call: Call, flow: Flow) -> Iterator[tuple[str, Any]]:
    """Only the fields that the flow names are remembered."""
    for path in flow.named:
        head, _, field = path.partition(".")
        if head == call.save:
            with suppress(Missing):
                is_nothing = reply is None and call.optional
                yield path, None if is_nothing else values.picked(reply, field)


def _hand_over(out: Outcome, node: Node, step: definition.HandOver) -> bool:
    reason, labels = out.draft.opening or out.running.title, drafts.labels(out)
    out.draft.told = drafts.told(out)
    drafts.remember(out)
    drafts.close(out, Ending.COMPLETED)
    informing.answer_deferred(out)
    handover.escalate(out, reason, team=step.team or "", labels=labels)
    return False


def _offer(out: Outcome, node: Node, step: definition.OfferFlow) -> bool:
    flow = out.scene.bot.flows.get(step.flow)
    is_wanted = bool(flow and not (flow.has(Book) and out.scene.booked_demo))
    _finish(out, is_followed=is_wanted)
    if flow and is_wanted:
        offer(out, flow)
    return False


def _start(out: Outcome, node: Node, step: definition.StartFlow) -> bool:
    text, flow = step.text and drafts.worded(out, step.text), out.scene.bot.flows.get(step.flow)
    _finish(out, is_followed=flow is not None)
    if flow:
        out.paragraphs += [text] if text else []
        start(out, flow, is_introduced=bool(text))
        advance(out)
    return False


def _finish(out: Outcome, *, is_followed: bool = False) -> None:
    flow, made = out.running, drafts.made(out.draft)
    # A customer whose last answer gets no word cannot tell that it was the last.
    heard = (flow.at[key].step for key in reversed(out.draft.trail))
    last = next((step for step in heard if isinstance(step, _HEARD)), None)
    is_unannounced = not is_followed and (last is None or isinstance(last, Ask) or not out.reply)
    drafts.remember(out)
    drafts.put_away(out, Ending.COMPLETED)
    if flow.asks:
        # The contact has them from now on, where staff may correct them.
        given = out.memory.given.items()
        out.memory.given = {k: v for k, v in given if k is Slot.DOCUMENT or not v}
    if flow.done:
        out.go(list(flow.states.values())[-1])
        out.go(flow.done)
    out.go(State.IDLE)
    if is_unannounced:
        out.say(Text.FLOW_DONE)
    if out.reply and (protocol := made.get("ticket.protocol")):
        out.expect(Kind.TICKET_DETAILS, protocol)
    elif out.reply and "booking.when" in made:
        out.expect(Kind.BOOKING, made["booking.when"], about=made["booking.calendar"])
    informing.answer_deferred(out)


# Each returns whether the flow goes on.
_STEPS: dict[type, Callable[[Outcome, Node, Any], bool]] = {
    Ask: asking.step,
    Say: _say,
    Call: _call,
    Book: booking.step,
    definition.Verify: verifying.step,
    definition.OpenTicket: deeds.open_ticket,
    definition.SaveLead: deeds.save_lead,
    definition.Label: deeds.label,
    definition.HandOver: _hand_over,
    definition.OfferFlow: _offer,
    definition.StartFlow: _start,
}
