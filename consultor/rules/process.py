"""A process as steps in lanes. Starter content, Claude and the diagram all use this shape."""

from typing import Self

from pydantic import BaseModel, Field, model_validator


class Branch(BaseModel):
    # The id of the next step, or "end".
    to: str
    # The answer that leads there, when the step is a decision.
    label: str = ""


class Step(BaseModel):
    id: str
    name: str = Field(min_length=1)
    lane: str = Field(min_length=1)
    # Empty leads to the following step, or to the end after the last. Several make a decision.
    next: list[Branch] = []
    # What tends to go wrong here, or what changes here in the proposed process.
    note: str = ""


END = "end"
MOST_STEPS = 80
# What a process has where its narrator named no trigger, no outcome or no one.
START, FINISH, NOBODY = "Início", "Fim", "Sem responsável"
# How a map's text names its limits, and heads its table of steps.
BEGINS, ENDS = "Começa quando", "Termina com"
HEADER = ("Etapa", "O que acontece", "Quem faz", "Segue para")


class Process(BaseModel):
    name: str = Field(min_length=1)
    trigger: str = Field(min_length=1)
    outcome: str = Field(min_length=1)
    # The first one follows the trigger.
    steps: list[Step] = Field(min_length=1, max_length=MOST_STEPS)

    def branches(self, step: Step) -> list[Branch]:
        following = self.steps[self.steps.index(step) + 1 :]
        return step.next or [Branch(to=following[0].id if following else END)]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        ids = [step.id for step in self.steps]
        if len({*ids, END}) <= len(ids):
            raise ValueError(f"step ids must differ from each other and from '{END}'")
        edges = {(step.id, branch.to) for step in self.steps for branch in self.branches(step)}
        if unknown := {target for _, target in edges} - {*ids, END}:
            raise ValueError(f"no step has the id {sorted(unknown)[0]!r}")
        if lost := set(ids) - _reached(ids[0], edges):
            raise ValueError(f"nothing leads to step {sorted(lost)[0]!r}")
        if stuck := set(ids) - _reached(END, {(target, source) for source, target in edges}):
            raise ValueError(f"step {sorted(stuck)[0]!r} never reaches the end")
        return self


def _reached(start: str, edges: set[tuple[str, str]]) -> set[str]:
    seen = {start}
    while new := {target for source, target in edges if source in seen} - seen:
        seen |= new
    return seen
