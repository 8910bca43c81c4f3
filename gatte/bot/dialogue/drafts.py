"""What a flow under way holds: its answers, the values that its steps name, and how it ends."""

from functools import partial
from typing import Any

from balcao.core.text.prose import listing
from gatte.bot import position
from gatte.bot.dialogue import effects
from gatte.bot.dialogue.outcome import Outcome
from gatte.bot.position import Own
from gatte.bot.reading import free_text
from gatte.company.rules.texts import Text
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.memory import KEPT, PERSONAL, Draft, Slot
from gatte.conversations.rules.states import State
from gatte.flows.rules import stock, values
from gatte.flows.rules.checking import CONTACT, FIRM
from gatte.flows.rules.definition import Ask, Call, Label, Verify
from gatte.flows.rules.program import MOVE, Node
from gatte.flows.rules.values import Missing, Value
from gatte.tickets.rules.states import Priority

_LEVELS = dict(zip(Priority, stock.PRIORITIES, strict=True))


def put(out: Outcome, slot: Slot | Own, value: str | None) -> None:
    """None withdraws the answer."""
    draft = out.draft
    if isinstance(slot, Own) and value is None:
        draft.own.pop(slot.name, None)
        draft.files.pop(slot.name, None)
    elif isinstance(slot, Own):
        draft.own[slot.name] = value or ""
    elif value is None:
        draft.answers.pop(slot, None)
    else:
        draft.answers[slot] = value


def default(out: Outcome, ask: Ask) -> str:
    if out.running.roles.get(ask.ask) is Slot.PRIORITY:
        return next((level for level, label in _LEVELS.items() if label == ask.default), "")
    return ask.default or ""


def answers(out: Outcome) -> dict[str, str]:
    """By slot, those of the branches that were taken."""
    flow, draft = out.running, out.draft
    found = {}
    for name in position.passed(flow, draft, out.state):
        slot = position.slot_of(flow, name)
        if (stored := position.answer(draft, slot)) is not None:
            found[name] = _LEVELS[Priority(stored)] if stored and slot is Slot.PRIORITY else stored
    return found


def told(out: Outcome, *, besides: tuple[Slot, ...] = tuple(Slot)) -> dict[str, str]:
    """As staff read them, by label."""
    flow = out.running
    return {
        flow.asks[name].title: values.of_answer(flow.asks[name], stored).shown
        for name, stored in answers(out).items()
        if stored and flow.roles.get(name) not in besides
    }


def labels(out: Outcome) -> tuple[str, ...]:
    steps = (out.running.at[key].step for key in out.draft.trail) if out.flow else ()
    return tuple(step.label for step in steps if isinstance(step, Label))


def value(out: Outcome, path: str) -> Value:
    """Raises Missing for a field that a reply lacks, or that holds a list or an object."""
    flow, draft = out.flow, out.draft
    if flow and path in flow.asks:
        return values.of_answer(flow.asks[path], answers(out).get(path, ""))
    if path == FIRM:
        return values.of_plain(out.scene.wording.fill("{company}"))
    if path in CONTACT:
        return values.of_plain(_of_contact(out, path.partition(".")[2]))
    for key in reversed(draft.trail):
        step, found = out.running.at[key].step, draft.found.get(key, {})
        if path in found and not isinstance(found[path], list):
            return values.of_plain(found[path])
        if isinstance(step, Call) and step.save == path.partition(".")[0]:
            raise Missing(path)
    return values.of_plain(None)


def is_present(out: Outcome, path: str) -> bool:
    try:
        return value(out, path).is_present
    except Missing:
        return any(out.draft.found.get(key, {}).get(path) == [True] for key in out.draft.trail)


def worded(out: Outcome, template: str) -> str:
    """Raises Missing."""
    if text := stock.SHARED.get(template):
        return out.scene.wording(text)
    return values.fill(template, partial(value, out))


def settle(out: Outcome, node: Node) -> None:
    """What this step did cannot be undone, so the way to it is never walked again."""
    out.draft.settled = [*out.draft.trail, node.key]


def is_settled(out: Outcome, slot: Slot | Own) -> bool:
    for step in (out.running.at[key].step for key in out.draft.settled):
        if isinstance(step, Ask) and position.slot_of(out.running, step.ask) == slot:
            return True
        if isinstance(step, Verify) and slot is Slot.DOCUMENT:
            return True
    return False


def remember(out: Outcome) -> None:
    """Put on the contact what the flow keeps."""
    flow, details = out.running, out.draft.details
    if not flow.asks:
        return
    if any(out.known.get(slot) != said for slot, said in details.items() if said and slot in KEPT):
        out.effects.append(effects.Remember(details))
        out.remembered |= {slot: said for slot, said in details.items() if said and slot in KEPT}
    given = answers(out).items()
    own = {s: said for s, said in given if flow.asks[s].keep and flow.roles.get(s) not in KEPT}
    if own:
        out.effects.append(effects.Keep(flow, own))


def made(draft: Draft) -> dict[str, Any]:
    """What its actions gave, by placeholder."""
    found = draft.found.items()
    return {k: v for key, each in found if key.startswith("do:") for k, v in each.items()}


def close(out: Outcome, ending: effects.Ending) -> None:
    """Note how the run ended. Its draft stays, for a hand-over to read."""
    if out.flow and out.flow.name != MOVE:
        draft, is_whole = out.draft, ending is effects.Ending.COMPLETED
        kept = answers(out) if is_whole else {}
        files = {slot: ids for slot, ids in draft.files.items() if slot in kept}
        results = made(draft) if is_whole else {}
        out.effects.append(
            effects.EndRun(
                out.flow, draft.version, ending, draft.reached, draft.step, kept, files, results
            )
        )
    out.flow = None


def put_away(out: Outcome, ending: effects.Ending = effects.Ending.LEFT) -> None:
    """Drop the draft, but not who the person said that they are."""
    close(out, ending)
    out.memory.given |= {s: said for s, said in out.draft.details.items() if s in PERSONAL}
    out.memory.draft = Draft()


def leave(out: Outcome, ending: effects.Ending = effects.Ending.LEFT) -> None:
    put_away(out, ending)
    out.memory.tried = []
    out.go(State.IDLE)


def summary(out: Outcome) -> str:
    """The flow and its answers, for whoever takes it up."""
    lines = (f"{label}: {said}" for label, said in told(out, besides=()).items())
    return "\n".join((out.running.title, *lines))


def described(out: Outcome, draft: Draft) -> str:
    """All that the customer told of a problem, each line once, and what the bot tried."""
    say, said = out.scene.wording, draft.answers.get(Slot.DESCRIPTION, "")
    opening = draft.opening if free_text.tells(draft.opening) else ""
    more = "\n".join(line for line in said.splitlines() if not line or line not in opening)
    parts = [opening, more.strip()]
    if out.memory.tried:
        parts.append(say(Text.TRIED, titles=listing([f"“{each}”" for each in out.memory.tried])))
    if (document := draft.answers.get(Slot.DOCUMENT)) and not taxpayer_ids.find("\n".join(parts)):
        parts.append(taxpayer_ids.display(document))
    return "\n\n".join(filter(None, parts))


def _of_contact(out: Outcome, field: str) -> values.Plain:
    scene, known = out.scene, out.known
    match field:
        case "phone":
            return scene.phone
        case "verified":
            return bool(scene.accounts or out.verified)
        case "known":
            return bool(Slot.NAME in known or scene.accounts or out.verified)
    return out.draft.details.get(Slot(field)) or known.get(Slot(field))
