"""The diagram in the docs is generated from the machine. Run with UPDATE_DOCS=1 to redraw it."""

import os
import re
from collections import defaultdict
from pathlib import Path

from gatte.conversations.rules.states import DONE, STEPS, State
from gatte.models import Conversation

PAGE = Path(__file__).parents[3] / "docs" / "gatte.md"
BLOCK = re.compile(r"```mermaid\n.*?```", re.DOTALL)


def draw():
    """An edge that every step of a flow has is drawn once, from the flow's box."""
    flows = defaultdict(list)
    for state in STEPS:
        if state is State.FLOW:
            continue
        flows[state.name.rpartition("_")[0]].append(state)
    sources = defaultdict(set)
    for transition in Conversation().get_all_state_transitions():
        sources[State(transition.target)].add(State(transition.source))

    lines = ["flowchart LR"]
    for flow, steps in flows.items():
        lines += [f"  subgraph {flow}", *(f"    {step.name}" for step in steps), "  end"]
    for target in State:
        left = set(sources[target])
        if left >= set(State) - {target, State.CLOSED}:
            lines.append(f"  any([any open state]) --> {target.name}")
            continue
        for flow, steps in flows.items():
            if target not in DONE and left >= set(steps):
                lines.append(f"  {flow} --> {target.name}")
                left -= set(steps)
        for source in (state for state in State if state in left):
            both_ways = source in STEPS and target in STEPS and target in sources[source]
            if not both_ways:
                lines.append(f"  {source.name} --> {target.name}")
            elif source < target:
                lines.append(f"  {source.name} <--> {target.name}")
    return "\n".join(["```mermaid", *lines, "```"])


def test_the_documented_diagram_is_the_machine():
    if os.environ.get("UPDATE_DOCS"):
        PAGE.write_text(BLOCK.sub(draw(), PAGE.read_text("utf-8")), "utf-8")
    assert BLOCK.search(PAGE.read_text("utf-8"))[0] == draw()
