"""The steps that make a record. Each says what it made, and nothing says so before it."""

from balcao.core.text.normalising import fold
from gatte.bot.dialogue import drafts, effects
from gatte.bot.dialogue.outcome import Outcome
from gatte.company.rules.texts import Text
from gatte.conversations.rules.memory import Slot
from gatte.flows.rules import stock
from gatte.flows.rules.definition import Label, OpenTicket, SaveLead
from gatte.flows.rules.own_fields import OF_A_LEAD, OF_A_TICKET
from gatte.flows.rules.program import Node
from gatte.tickets.rules.states import PRIORITY_TEXT, Priority

_LEVELS = dict(zip(map(fold, stock.PRIORITIES), Priority, strict=True))


def open_ticket(out: Outcome, node: Node, step: OpenTicket) -> bool:
    given = {**out.known, **out.draft.answers}
    chosen = _LEVELS.get(fold(drafts.answers(out).get(Slot.PRIORITY, "")))
    ticket = effects.OpenTicket(
        protocol=out.scene.new_protocol(),
        name=given.get(Slot.NAME, ""),
        email=given.get(Slot.EMAIL, ""),
        description=_description(out, step),
        priority=step.priority or chosen or Priority.MEDIUM,
        files=out.hand_over_files(),
        own=_own(out, OF_A_TICKET),
        team=step.team or "",
        labels=drafts.labels(out),
    )
    drafts.remember(out)
    out.effects.append(ticket)
    out.memory.tried, out.memory.topic = [], None
    priority = out.scene.wording(PRIORITY_TEXT[ticket.priority])
    out.say(Text.TICKET_OPENED, protocol=ticket.protocol, priority=priority)
    out.draft.found[node.key] = {"ticket.protocol": ticket.protocol}
    drafts.settle(out, node)
    return True


def save_lead(out: Outcome, node: Node, step: SaveLead) -> bool:
    given = {**out.known, **out.draft.answers}
    name, email, company, interest = (given.get(slot, "") for slot in OF_A_LEAD)
    drafts.remember(out)
    own = _own(out, OF_A_LEAD)
    out.effects.append(effects.SaveLead(name, company, interest or out.running.title, email, own))
    out.say(Text.LEAD_SAVED if name else Text.LEAD_SAVED_NO_NAME, name=name)
    drafts.settle(out, node)
    return True


def label(out: Outcome, node: Node, step: Label) -> bool:
    if out.draft.is_news(node.key, step.label):
        out.effects.append(effects.LabelContact(step.label))
    return True


def _description(out: Outcome, step: OpenTicket) -> str:
    if step.description:
        return drafts.worded(out, step.description)
    if out.draft.answers.get(Slot.DESCRIPTION):
        return drafts.described(out, out.draft)
    told = drafts.told(out, besides=OF_A_TICKET).items()
    lines = "\n".join((out.running.title, *(f"{label}: {said}" for label, said in told)))
    rest = drafts.described(out, out.draft.model_copy(update={"answers": {}}))
    return f"{lines}\n\n{rest}".strip()


def _own(out: Outcome, columns: tuple[Slot, ...]) -> effects.Answers:
    flow = out.running
    given = drafts.answers(out).items()
    return effects.Answers(flow, {s: said for s, said in given if flow.roles.get(s) not in columns})
