"""Processes to lay out: the starter ones, a long one, and random ones."""

import random
import tomllib
from pathlib import Path

import consultor
from consultor.rules.catalog import Adapter
from consultor.rules.process import END, Branch, Process, Step

LANES = ("Comercial", "Expedição", "Financeiro", "Pós-venda e atendimento ao cliente")
WORDS = "conferir a nota fiscal de devolução e o pedido responsabilização já WWWW".split()  # noqa: SIM905


def step(key, name="Conferir", lane=LANES[0], **answers):
    branches = [Branch(to=to, label=label) for label, to in answers.items()]
    return Step(id=key, name=name, lane=lane, next=branches)


def process(*steps):
    return Process(name="Pedido", trigger="Pedido recebido", outcome="Pedido pago", steps=steps)


def starters():
    found = {}
    for path in sorted(Path(consultor.__file__).parent.glob("starter/sectors/*.toml")):
        adapter = Adapter.model_validate(tomllib.loads(path.read_text(encoding="utf-8")))
        for number, flow in enumerate(adapter.flows):
            found[f"{path.stem}-{number}-as-is"] = flow.as_is
            found[f"{path.stem}-{number}-to-be"] = flow.to_be
    return found


def long_process():
    """30 tasks in 4 lanes, with a loop."""
    steps = [step(f"t{n}", f"Conferir a remessa nº {n}", LANES[n // 3 % 4]) for n in range(30)]
    steps.insert(17, step("ok", "A carga está completa?", LANES[1], Sim="t17", Não="t7"))
    return process(*steps)


def random_process(seed):
    """Sound because every step can go on to the following one. Other branches go anywhere."""
    chance = random.Random(seed)

    def phrase(most):
        return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))

    keys = [f"nº {n}" for n in range(chance.randint(1, 12))]
    lanes = LANES[: chance.randint(1, 4)]
    steps = []
    for key, following in zip(keys, [*keys[1:], END], strict=True):
        others = chance.choices([*keys, key, following, END], k=chance.choice((0, 0, 1, 1, 2, 4)))
        targets = chance.sample([following, *others], k=len(others) + 1)
        branches = [Branch(to=to, label=chance.choice(("", "Sim", phrase(4)))) for to in targets]
        name = phrase(10) + chance.choice(("", "?"))
        steps.append(Step(id=key, name=name, lane=chance.choice(lanes), next=branches))
    return Process(name=phrase(8), trigger=phrase(6), outcome=phrase(6), steps=steps)


def awkward_process():
    text = '<b>P&D</b> "já" ]]> \x00\x0b\ufffe 納品 🚚 → ' + "x" * 60
    first = Step(id="<1>", name=text, lane=text, note=text)
    answers = [Branch(to="<1>", label=text), Branch(to=END, label=" ")]
    blank = Step(id="1 é", name="\x01", lane=" ", next=answers)
    return Process(name=text, trigger=text * 9, outcome="\ufeff", steps=[first, blank])


def every_process():
    randoms = {f"random-{seed}": random_process(seed) for seed in range(40)}
    return starters() | randoms | {"long": long_process(), "awkward": awkward_process()}
