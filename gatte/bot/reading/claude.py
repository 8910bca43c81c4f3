"""Reading a message with Claude's small model: one structured call, which gives commands.

Nothing that comes back is trusted: each command is checked against the scene, and each value
against its type and the message.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from django.conf import settings
from pydantic import BaseModel, Field

from balcao.core.llm import claude, prompts
from balcao.core.retrieval.values import Hit
from balcao.core.text.normalising import shorten, words
from gatte.bot import commands, position
from gatte.bot.commands import Command, Reading
from gatte.bot.expectations import ON_TICKETS, standing
from gatte.bot.position import Own
from gatte.bot.reading import answers, emails, follow_ups, moments, own_slots, slots, typed_answers
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.bot.reading.mood import Mood
from gatte.bot.scene import Scene, as_hit
from gatte.contacts.rules import codes
from gatte.conversations.rules.intents import Intent
from gatte.conversations.rules.memory import KEPT, PERSONAL, Draft, Expectation, Kind, Slot
from gatte.flows.rules.definition import DEMO, TICKET, Ask, Type
from gatte.flows.rules.program import Flow
from gatte.flows.rules.values import NO, YES

MOST_COMMANDS = 8
MOST_EXAMPLES = 5
PASSAGE_CHARACTERS = 700
# Added to the setting, which an installation may have at the size of a single label.
ROOM_FOR_COMMANDS = 500
QUERIES = {
    "ticket": Intent.CHECK_TICKET,
    "ticket_change": Intent.CHECK_TICKET,
    "tickets": Intent.QUERY_TICKET_LIST,
    "services": Intent.QUERY_SERVICES,
    "certificate": Intent.QUERY_CERTIFICATE,
    "demo": Intent.SCHEDULE_DEMO,
}
CHATS = (
    Act.THANKS,
    Act.GOODBYE,
    Act.WAIT,
    Act.ACKNOWLEDGE,
    Act.SOLVED,
    Act.FEEDBACK,
    Act.HAS_QUESTION,
)
_YES_OR_NO = (Kind.OFFER, Kind.VALUES, Kind.SOLVED)


class Order(BaseModel):
    command: Literal[
        "answer", "solve", "suggest", "start", "fill", "correct", "skip", "back", "cancel", "yes",
        "no", "menu", "query", "reply_to_ticket", "rate", "hand_over", "complain", "chat", "unsure",
    ]  # fmt: skip
    target: str
    words: str
    passages: list[int]


class Orders(BaseModel):
    commands: list[Order] = Field(min_length=1)
    mood: Mood
    confidence: float = Field(ge=0, le=1)


def read(
    local: Reading, scene: Scene, earlier: Sequence[object], images: tuple[bytes, ...]
) -> Reading | None:
    """None when Claude gives nothing that can be run, and the local reading stands."""
    reader = _Reader(Clues(local.message, scene))
    request = claude.Request(
        purpose="gatte.classify",
        model=settings.CLAUDE_SMALL_MODEL,
        system=prompts.read("gatte", "read"),
        content=json.dumps({**reader.describe(), "earlier": earlier}, ensure_ascii=False),
        max_tokens=settings.CLAUDE_CLASSIFY_TOKENS + ROOM_FOR_COMMANDS,
        seconds=settings.CLAUDE_CLASSIFY_SECONDS,
        images=images,
    )
    return reader.reading if claude.extract(request, Orders, reader.take) else None


def _described(flow: Flow) -> dict[str, object]:
    slots = {
        name: " | ".join(ask.options) if name not in flow.roles and ask.options else ask.type
        for name, ask in flow.asks.items()
    }
    when = flow.description or flow.title
    return {
        "name": flow.name,
        "when": when,
        "examples": flow.examples[:MOST_EXAMPLES],
        "slots": slots,
    }


class _Reader:
    def __init__(self, clues: Clues) -> None:
        self.clues, self.scene = clues, clues.scene
        self.asked = {each.key: each for each in standing(self.scene)}
        self.hits = {hit.key: hit for hit in self._passages()}
        self.at = clues.at
        # The flow whose slots can be filled: the one under way, or else the one that is asked for.
        self.flow = self.at.flow if self.at else None
        self.answered: Expectation | None = None
        self.reading: Reading | None = None

    def describe(self) -> dict[str, object]:
        """JSON, so that nothing a customer types can pass for part of the instructions."""
        scene, memory = self.scene, self.scene.memory
        flow, booked = self.flow, scene.booked_demo
        known = {**scene.known, **memory.given, **memory.draft.answers}
        asks = flow.asks if flow else {}
        own = [(k, v) for k, v in memory.draft.own.items() if asks[k].type is not Type.DOCUMENT]
        under_way = {flow.name: flow} if flow else {}
        return {
            "flows": [_described(each) for each in {**scene.bot.flows, **under_way}.values()],
            "now": f"{scene.now:%A %Y-%m-%d %H:%M}",
            "flow": flow.name if flow else None,
            "known": {
                slot: codes.hide(value)
                for slot, value in (*known.items(), *own)
                if slot is not Slot.DOCUMENT
            },
            "demo": f"{booked:%A %Y-%m-%d %H:%M}" if booked else None,
            "expected": [
                {
                    "id": key,
                    "by": "agent" if each.by_agent else "bot",
                    "question": shorten(codes.hide(each.question), PASSAGE_CHARACTERS),
                }
                for key, each in self.asked.items()
            ],
            "passages": [
                {"id": key, "title": hit.title, "text": shorten(hit.passage, PASSAGE_CHARACTERS)}
                for key, hit in self.hits.items()
            ],
            "message": codes.hide(self.clues.text),
        }

    def take(self, orders: Orders) -> Orders:
        # Claude's word for the mood is not enough to act on what the grammar finds hedged.
        hedged = self.clues.wish.mood if self.clues.wish.mood is Mood.CONDITION else Mood.PLAIN
        how = {
            "confidence": orders.confidence,
            "mood": hedged if orders.mood is Mood.PLAIN else orders.mood,
        }
        for order in orders.commands:
            if order.command == "start":
                self.flow = self.flow or self.scene.bot.flows.get(order.target)
        found = [
            replace(command, **how)  # type: ignore[arg-type]
            for order in orders.commands[:MOST_COMMANDS]
            for command in self._commands(order)
        ]
        if not found:
            raise ValueError("no command fits the scene")
        if self.flow and self.clues.message.files:
            given = own_slots.volunteered(self.flow, self.clues, self.at)
            asks = self.flow.asks
            if files := [each for each in given if asks[str(each.slot)].type is Type.FILE]:
                found = [*files, *(e for e in found if not isinstance(e, commands.Unsure))]
        message, hits = self.clues.message, tuple(self.hits.values())
        self.reading = Reading(message, tuple(found), self.answered, hits, by_claude=True)
        return orders

    def _passages(self) -> Iterator[Hit]:
        clues, memory = self.clues, self.scene.memory
        yield from clues.found.hits
        if follow_up := follow_ups.search(clues.text, clues):
            yield from follow_up[1].hits
        offered = memory.asked.options if memory.asked and memory.asked.kind is Kind.TITLES else ()
        for key in (
            *(int(each.key) for each in offered),
            *([memory.topic.article] if memory.topic else []),
        ):
            if entry := self.scene.passage(key, clues.text):
                yield as_hit(entry)

    def _commands(self, order: Order) -> Iterator[Command]:
        text, asked = self.clues.text, self.asked.get(order.target)
        step = next((each for each in self.asked.values() if each.kind is Kind.STEP), None)
        match order.command:
            case "answer" | "solve" | "suggest":
                yield from self._from_passages(order)
            case "start" if self.scene.bot.flow(order.target):
                yield commands.Start(order.target, words=text)
            case "fill" | "correct" if self.flow and order.target in self.flow.asks:
                slot = position.slot_of(self.flow, order.target)
                if isinstance(slot, Own):
                    yield from self._own(self.flow.asks[slot.name], order)
                else:
                    yield from self._fill(slot, order.words, order.command == "correct")
            case "fill" | "correct" if order.target in tuple(Slot):
                yield from self._fill(Slot(order.target), order.words, order.command == "correct")
            case "skip" if step and self.at and self.at.ask:
                self.answered = step
                yield commands.Skip()
            case "back":
                yield commands.Back()
            case "cancel":
                yield commands.Cancel(is_of_demo=order.target == DEMO)
            case "yes" | "no" if asked and asked is step and self.at and self._is_yes_no():
                self.answered = step
                yield commands.Fill(self.at.slot, YES if order.command == "yes" else NO)
            case "yes" | "no" if asked and self._takes(asked, order.command):
                self.answered = asked
                yield commands.Confirm(asked, agrees=order.command == "yes", words=text)
            case "menu":
                yield commands.Menu()
            case "query" if order.target in QUERIES:
                yield commands.Query(
                    QUERIES[order.target], "", order.target == "ticket_change", words=text
                )
            case "reply_to_ticket" if asked and asked.kind in ON_TICKETS:
                self.answered = asked
                yield commands.ReplyToTicket(asked, words=text)
            case "rate" if rating := next(
                (e for e in self.asked.values() if e.kind is Kind.RATING), None
            ):
                self.answered = rating
                yield commands.Rate(
                    int(order.target) if order.target in tuple("12345") else None, text
                )
            case "hand_over":
                yield commands.HandOver(is_leaving=order.target == "leaving")
            case "complain":
                yield commands.Complain()
            case "chat":
                act = Act(order.target) if order.target in CHATS else Act.CHAT
                yield commands.Chat(act, words=text)
            case "unsure":
                yield self._unsure(order, step)

    def _is_yes_no(self) -> bool:
        return bool(self.at and self.at.ask and self.at.ask.type is Type.YES_NO)

    def _own(self, ask: Ask, order: Order) -> Iterator[Command]:
        clues, slot, is_correction = self.clues, Own(ask.ask), order.command == "correct"
        is_asked = self.at is not None and self.at.slot == slot
        if is_asked:
            self.answered = next(each for each in self.asked.values() if each.kind is Kind.STEP)
        # Claude may say which option was meant. Any other value is the customer's own words.
        is_said = "".join(words(order.words)) in "".join(words(clues.text))
        is_trusted = order.words and (is_said or ask.type in (Type.CHOICE, Type.YES_NO))
        sources = [order.words] if is_trusted else []
        sources += [clues.text] if is_asked else []
        draft = self.scene.memory.draft if is_asked else Draft()
        read = (typed_answers.read(ask, each, clues, draft) for each in sources)
        if (value := next(filter(None, read), None)) or is_correction:
            yield commands.Fill(slot, value, is_correction=is_correction)

    def _takes(self, asked: Expectation, word: str) -> bool:
        is_confirmation = asked.kind is Kind.STEP and bool(self.at and self.at.takes_yes_or_no)
        return (
            asked.kind in _YES_OR_NO or is_confirmation or (asked.kind, word) == (Kind.TITLES, "no")
        )

    def _from_passages(self, order: Order) -> Iterator[Command]:
        question = order.words or self.clues.text
        hits = tuple(self.hits[key] for key in dict.fromkeys(order.passages) if key in self.hits)[
            :3
        ]
        if order.command == "solve":
            # The words may hold what a screenshot showed, which the scene was not searched for.
            found = self.scene.search(question)
            hits = hits or (found.hits[:1] if found.is_strong else ())
            yield (
                commands.Answer(hits, Intent.OPEN_TICKET, words=question)
                if hits
                else commands.Start(TICKET, words=self.clues.text)
            )
        elif not hits:
            yield answers.from_search(question, self.scene.search(question), Intent.FAQ, self.clues)
        elif order.command == "suggest":
            yield commands.Suggest(hits, words=question)
        else:
            entry = self.scene.article(hits[0].key)
            yield commands.Answer(hits, entry.topic if entry else Intent.FAQ, words=question)

    def _fill(self, slot: Slot, given: str, is_correction: bool) -> Iterator[Command]:
        clues, at = self.clues, self.at
        if at and at.slot is slot:
            self.answered = next(each for each in self.asked.values() if each.kind is Kind.STEP)
        if slot is Slot.WHEN:
            # The grammar reads the date, from the customer's words or else from Claude's.
            readable = (
                each
                for each in (clues.text, given)
                if moments.read(each, self.scene.memory.draft, self.scene.now)
            )
            if at and at.is_booking and (said := next(readable, None)):
                yield commands.Fill(slot, said)
        elif slot in (Slot.CODE, Slot.CONFIRMATION):
            return
        elif is_correction and not given and slot in PERSONAL:
            yield commands.Fill(slot, None, is_correction=True)
        elif value := slots.typed(slot, given, clues):
            if slot is Slot.DESCRIPTION and not any(file.is_image for file in clues.message.files):
                value = clues.text  # The agent reads the customer's own words.
            is_said = "".join(words(value)) in "".join(words(clues.text))
            is_doubtful = slot in PERSONAL and not is_said
            if slot is Slot.EMAIL and value != emails.email(clues.text):
                is_doubtful = True
            yield slots.fill(
                slot,
                value,
                clues,
                is_doubtful=is_doubtful,
                is_correction=is_correction and slot in KEPT,
            )

    def _unsure(self, order: Order, step: Expectation | None) -> Command:
        text = self.clues.text
        rivals = tuple(
            each for each in self.asked.values() if each.kind in (*ON_TICKETS, Kind.STEP)
        )
        if order.target == "which" and len(rivals) > 1:
            return commands.Unsure(among=rivals, words=text)
        if step:
            return commands.Unsure(among=(step,))
        return commands.Unsure(
            Intent.OUT_OF_SCOPE if order.target == "off_topic" else Intent.UNKNOWN, words=text
        )
