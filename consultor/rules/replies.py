"""The shape of Claude's answer to a turn. Its docstrings are in the schema that Claude reads."""

from collections import defaultdict
from typing import Literal

from pydantic import BaseModel

from consultor.rules.items import Nature


class Part(BaseModel):
    """A stretch of the typed message, word for word, and what it does. Each request is one."""

    text: str
    act: Literal[
        "statement", "answer", "request", "question", "correction",
        "greeting", "thanks", "assent", "shrug", "chat",
    ]  # fmt: skip
    served_by: str


class Item(BaseModel):
    """One thing that the client said. A field that does not apply is an empty string."""

    kind: Nature
    quote: str
    subject: str
    amount: str
    name: str
    owner: str
    due: str
    about: str


class Change(BaseModel):
    """To a row of `evidence`. With no item in `becomes`, it is deleted."""

    id: int
    text: str
    becomes: list[Item]


class Pair(BaseModel):
    name: str
    value: str


class Card(BaseModel):
    title: str
    description: str
    owner: str
    due: str


class Action(BaseModel):
    type: str
    fields: list[Pair]
    cards: list[Card]

    def as_posted(self) -> dict[str, object]:
        """As a program would post it. A repeated name is a list, and a dotted one a mapping."""
        lists: defaultdict[str, list[str]] = defaultdict(list)
        mappings: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for pair in self.fields:
            name, _, inner = pair.name.partition(".")
            if inner:
                mappings[name][inner] = pair.value
            else:
                lists[name].append(pair.value)
        plain = {name: values if values[1:] else values[0] for name, values in lists.items()}
        cards = [card.model_dump() for card in self.cards]
        return {**plain, **mappings, "cards": cards, "type": self.type}


class Reply(BaseModel):
    """`message` is the seed's part A, and `actions` its part B."""

    parts: list[Part]
    company: str
    items: list[Item]
    changes: list[Change]
    actions: list[Action]
    message: str

    def unserved(self, *, has_errands: bool) -> list[str]:
        """The requests whose `served_by` names nothing that is there."""
        there = {action.type for action in self.actions}
        there |= {"message"} if self.message.strip() else set()
        there |= {"code"} if has_errands else set()
        return [p.text for p in self.parts if p.act == "request" and p.served_by not in there]
