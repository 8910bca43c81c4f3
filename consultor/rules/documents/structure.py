"""What every document is made of. A model reads these docstrings in the schema."""

import re
from enum import StrEnum

from pydantic import BaseModel, Field

from consultor.rules.process import Process

# "{{" is a plain brace.
REFERENCE = re.compile(r"\{\{|\{(?P<id>\d{1,18})(?:\.(?P<view>[a-z]+)(?P<index>\d{0,3}))?\}")


class Point(BaseModel):
    """One line of a list. Its label, in bold, may be empty."""

    label: str
    text: str


class Shown(StrEnum):
    # A chart of the money at stake in the problems that compare.
    STAKES = "stakes"
    CHART = "chart"
    FIGURES = "figures"
    ROADMAP = "roadmap"
    NEXT = "next"
    ACTION_PLAN = "action_plan"
    RACI = "raci"
    STEPS = "steps"
    SIPOC = "sipoc"
    FISHBONE = "fishbone"


class Exhibit(BaseModel):
    """A table or a picture that code draws, from the case and the board as they are.

    stakes: a chart of the problems' amounts. chart, figures: those of the one item in `evidence`.
    roadmap, next, action_plan, raci: views of the board. steps, sipoc: the process.
    fishbone: the section's text is the effect, and each point a cause, labelled by its category.
    """

    shows: Shown
    evidence: list[int] = []


class Score(BaseModel):
    """A row of a GUT matrix. Code multiplies, ranks and draws."""

    text: str
    gravity: int = Field(ge=1, le=5)
    urgency: int = Field(ge=1, le=5)
    trend: int = Field(ge=1, le=5)


class Section(BaseModel):
    """A section, or one slide of a deck. What is left empty is not printed."""

    title: str
    # It stands under the last section that is not one.
    is_subsection: bool = False
    text: str = ""
    points: list[Point] = []
    # The first row is the header.
    table: list[list[str]] = []
    scores: list[Score] = []
    exhibits: list[Exhibit] = []


class Document(BaseModel):
    """Plain text, with no Markdown. Any text refers to evidence by id, and code prints and links:

    {12} the item in the client's words, or a result's main finding. {12.gist} a short form, for
    a title. {12.stake} its amount. {12.working} how that amount was derived, and what it weighs.
    {12.actions} the board's cards on that problem, with owners and dates. {12.rest} a result's
    other findings. {12.figure0} the first of its figures. A line whose reference has nothing
    to print is left out.
    """

    sections: list[Section]
    # Replaces the process that code would draw, unless that is the client's own, as narrated.
    process: Process | None = None


def literal(text: str) -> str:
    """Text that must not be read for references."""
    return text.replace("{", "{{")


def referred(text: str) -> list[int]:
    return [int(found["id"]) for found in REFERENCE.finditer(text) if found["id"]]


def own_words(text: str) -> str:
    """What the writer wrote, without what code prints."""
    return REFERENCE.sub(lambda found: " " if found["id"] else "{", text)
