"""Play the same conversations against Balcão and Rasa: `make bench-rasa`.

RASA_VENV names Rasa's environment, and RASA_PYTHON the Python 3.10 that creates it.
"""

import argparse
import itertools
import json
import os
import statistics
import time
import uuid
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from http.client import HTTPConnection

from benchmarks import rasa_sides
from benchmarks.rasa_sides import Side

MANY_CLIENTS = 8
# For each message, words that both sides' replies must hold.
REPLIES = (
    "Abrir um chamado",
    None,
    "o seu nome",
    "o seu e-mail",
    "Descreva o problema",
    "Qual é o impacto",
    "Chamado aberto",
)
# A conversation's messages, and words of the answer to its question.
CONVERSATIONS = (
    (
        ("oi", "quais produtos vocês vendem?", "quero abrir um chamado"),
        ("Marina Souza", "marina@example.com", "o pdv trava ao emitir a nota", "2"),
        "é o sistema de gestão",
    ),
    (
        ("bom dia", "me fala um pouco sobre a empresa", "preciso abrir um chamado no suporte"),
        ("Carlos Lima", "carlos@example.com", "a impressora parou de imprimir os cupons", "3"),
        "é uma revenda",
    ),
    (
        ("menu", "como funciona o sistema de vocês?", "quero abrir um chamado técnico"),
        ("Ana Paula Reis", "ana@example.com", "o relatório de estoque sai em branco", "1"),
        "é o sistema de gestão",
    ),
)


@dataclass(frozen=True)
class Round:
    per_second: float
    median_ms: float


@dataclass(frozen=True)
class Figures:
    """Medians over the rounds, and the memory after the last."""

    throughput: float
    median: float
    memory: float

    def over(self, other: "Figures") -> dict[str, float]:
        return {
            f"{name}_ratio": round(ours / getattr(other, name), 3)
            for name, ours in vars(self).items()
        }


def converse(side: Side, seconds: float) -> list[float]:
    """Play whole conversations, each from a new contact, and return each reply's time."""
    times: list[float] = []
    deadline, conversations = time.perf_counter() + seconds, itertools.cycle(CONVERSATIONS)
    with closing(HTTPConnection("127.0.0.1", side.port, timeout=60)) as web:
        while time.perf_counter() < deadline:
            opening, form, answer = next(conversations)
            contact = f"customer-{uuid.uuid4().hex}"
            for text, expected in zip(opening + form, REPLIES, strict=True):
                sent = time.perf_counter()
                reply = side.say(web, contact, text)
                times.append(time.perf_counter() - sent)
                if (expected or answer) not in reply:
                    raise RuntimeError(f"{side.name} answered {text!r} with {reply!r}")
    return times


def play(side: Side, clients: int, seconds: float) -> Round:
    with ThreadPoolExecutor(clients) as pool:
        began = time.perf_counter()
        playing = [pool.submit(converse, side, seconds) for _ in range(clients)]
        times = [each for client in playing for each in client.result()]
        elapsed = time.perf_counter() - began
    return Round(len(times) / elapsed, 1000 * statistics.median(times))


def compare(sides: list[Side], repeats: int, seconds: float) -> list[Figures]:
    for side, clients in itertools.product(sides, (1, MANY_CLIENTS)):
        play(side, clients, 1)  # Warms it up.
    rounds: dict[tuple[str, int], list[Round]] = defaultdict(list)
    for repeat, clients in itertools.product(range(repeats), (1, MANY_CLIENTS)):
        # Each side takes its turn at going first.
        first = repeat % len(sides)
        for side in sides[first:] + sides[:first]:
            rounds[side.name, clients].append(play(side, clients, seconds))

    print(f"\n{'':16}{'Clients':>8}{'Messages a second':>24}{'Median, ms':>26}")
    for side, clients in itertools.product(sides, (1, MANY_CLIENTS)):
        played = rounds[side.name, clients]
        speed = _spread([each.per_second for each in played], 0)
        median = _spread([each.median_ms for each in played], 1)
        print(f"{side.name:16}{clients:8}{speed:>24}{median:>26}")
    return [
        Figures(
            statistics.median(each.per_second for each in rounds[side.name, MANY_CLIENTS]),
            statistics.median(each.median_ms for each in rounds[side.name, 1]),
            side.megabytes(),
        )
        for side in sides
    ]


def _spread(values: list[float], places: int) -> str:
    low, middle, high = (f"{pick(values):.{places}f}" for pick in (min, statistics.median, max))
    return f"{middle} ({low}–{high})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9, help="default: %(default)s")
    parser.add_argument("--seconds", type=float, default=2, help="of a round; default: %(default)s")
    parser.add_argument("--embedded-only", action="store_true", help="skip the other sides")
    arguments = parser.parse_args()
    starters = [rasa_sides.rasa, rasa_sides.embedded]
    if not arguments.embedded_only:
        starters += [rasa_sides.with_models, rasa_sides.through_celery]
        if rasa_sides.has_servers():
            starters.append(rasa_sides.on_servers)
        else:
            print("Skipping the run on servers, which needs PostgreSQL's and Redis's programs.")

    print(f"{os.cpu_count()} cores, with a load of {os.getloadavg()[0]:.2f} before starting.")
    with ExitStack() as stack:
        sides = [stack.enter_context(start()) for start in starters]
        figures = compare(sides, arguments.repeats, arguments.seconds)

    rasa, embedded = figures[:2]
    print(f"\n{'Over Rasa':16}{'MB':>8}{'Throughput':>12}{'Median':>12}{'Memory':>12}")
    for side, each in zip(sides, figures, strict=True):
        ratios = "".join(f"{ratio:12.2f}" for ratio in each.over(rasa).values())
        print(f"{side.name:16}{each.memory:8.0f}{ratios}")
    print(json.dumps(embedded.over(rasa)))


if __name__ == "__main__":
    main()
