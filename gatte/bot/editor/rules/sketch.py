"""A flow as Claude writes it. A structured answer cannot be recursive, so its branches are flat."""

from typing import Literal

from pydantic import BaseModel

from balcao.core.text.normalising import shorten
from gatte.bot.editor.rules import blanks, naming
from gatte.bot.editor.rules.tree import Part
from gatte.contacts.rules import custom_values
from gatte.flows.rules.checking import DEEPEST
from gatte.flows.rules.definition import Type


class Line(BaseModel):
    kind: Literal[
        "say",
        "ask",
        "if",
        "else",
        "end",
        "call",
        "open_ticket",
        "save_lead",
        "book",
        "verify",
        "label",
        "hand_over",
        "offer",
        "start",
    ]
    text: str
    name: str
    target: str
    type: Type
    options: list[str]
    test: Literal["", "equals", "yes", "no", "present", "absent", "more_than", "less_than"]
    optional: bool


class Sketch(BaseModel):
    title: str
    description: str
    examples: list[str]
    lines: list[Line]
    # What was asked for and no step can do.
    left_out: str


def flow_of(sketch: Sketch) -> Part:
    """Raises ValueError if it is not a flow that the cards can show."""
    steps: list[Part] = []
    # Each branch that is open, with the list that its next step joins.
    forks: list[tuple[Part, list[Part]]] = []
    for line in sketch.lines:
        if line.kind in ("else", "end"):
            if not forks:
                raise ValueError("closes a branch that is not open")
            fork, _ = forks.pop()
            forks += [(fork, fork.setdefault("else", []))] if line.kind == "else" else []
            continue
        step = _step(line)
        (forks[-1][1] if forks else steps).append(step)
        forks += [(step, step.setdefault("then", []))] if line.kind == "if" else []
        if len(forks) > DEEPEST:
            raise ValueError("nests too deeply")
    if not steps:
        raise ValueError("has no steps")
    about = sketch.model_dump(include={"description", "examples"})
    flow = {"title": shorten(sketch.title, naming.LONGEST_TITLE), **about, "steps": steps}
    return dict(blanks.tidied({"menu": [], "flows": {"new": flow}})["flows"]["new"])


def _step(line: Line) -> Part:
    match line.kind:
        case "say":
            return {"say": line.text}
        case "ask":
            options = line.options if line.type is Type.CHOICE else []
            asked = {"ask": line.name, "type": line.type.value, "text": line.text}
            return asked | _given(label=line.target, options=options, optional=line.optional)
        case "if":
            return {"if": {"value": line.name, **_test(line)}}
        case "call":
            more = _given(path=line.text, save=line.name, optional=line.optional)
            return {"call": line.target, **more}
    return {"do": line.kind} | {
        "open_ticket": _given(description=line.text, team=line.target),
        "book": _given(calendar=line.options, text=line.text),
        "label": {"label": line.target},
        "hand_over": _given(team=line.target),
        "offer": {"flow": line.target},
        "start": {"flow": line.target, **_given(text=line.text)},
    }.get(line.kind, {})


def _test(line: Line) -> Part:
    match line.test:
        case "yes" | "no":
            return {"equals": line.test == "yes"}
        case "present" | "absent":
            return {"present": line.test == "present"}
        case "more_than" | "less_than":
            return {line.test: custom_values.number(line.text)}
    return _given(equals=line.text)


def _given(**keys: object) -> Part:
    return {key: value for key, value in keys.items() if value}
