"""Measure how a firm's own flows are recognised: `python -m benchmarks.flows dev|frozen|fit`.

Set BALCAO_MODELS=off to measure it by words alone.
"""

import argparse
import os
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import django
import numpy as np

DATA = tomllib.loads((Path(__file__).parent / "data" / "flows.toml").read_text("utf-8"))
# Keeps a weight from growing on a handful of messages.
SHRINKAGE = 0.01

Firm = dict[str, Any]


def cases(firm: Firm, *, frozen: bool) -> Iterator[tuple[str, str | None]]:
    """Each message, with the flow that it should start."""
    lists = [(flow["starts"], name) for name, flow in firm["flows"].items()]
    for texts, name in (*lists, (firm["others"], None), (DATA["everywhere"], None)):
        yield from ((text, name) for at, text in enumerate(texts) if (at % 3 == 2) == frozen)


def install(firm: Firm) -> None:
    """Its articles and flows. Only the reseller keeps the samples and the built-in flows."""
    from gatte.bot.knowledge import services as knowledge
    from gatte.flows.rules import stock
    from gatte.flows.services import versions
    from gatte.models import Article, Calendar

    Article.objects.all().delete()
    Article.objects.bulk_create(Article(title=title, body=body) for title, body in firm["articles"])
    Calendar.objects.get_or_create(name="Agenda")
    document = {"menu": [{"label": "Atendente", "action": "person"}], "flows": {}}
    if firm.get("samples"):
        knowledge.load_samples()
        document = stock.document()
    for name, flow in firm["flows"].items():
        steps = [{"ask": "detalhe", "text": "Conte mais."}]
        steps += [{"do": "book", "calendar": "Agenda"}] if flow.get("books") else []
        written = {key: flow[key] for key in ("title", "description", "examples") if key in flow}
        document["flows"][name] = {**written, "steps": steps}
    versions.publish(document, None)


def grade(text: str, expected: str | None, own: Sequence[str]) -> tuple[str, object]:
    from gatte.bot.commands import Start
    from gatte.bot.services import rehearsal
    from gatte.flows.services import versions

    commands = rehearsal.read(text).commands
    starts = [each for each in commands if isinstance(each, Start)]
    serving = versions.current().serving
    started = {flow.name for each in starts if each.is_explicit and (flow := serving(each.flow))}
    offered = {name for each in starts for name in (each.flow, *each.rivals)}
    if expected is None:
        acted = (("started", started), ("offered", offered))
        return next((how for how, names in acted if names & {*own}), "left alone"), commands
    if started:
        return "started" if started == {expected} else "wrongly started", commands
    return "offered" if expected in offered else "missed", commands


def told(commands: Any) -> list[str]:
    names = (getattr(each, "flow", type(each).__name__) for each in commands)
    return [f"{name} {each.confidence:.2f}" for name, each in zip(names, commands, strict=True)]


def score(*, frozen: bool, errors: bool) -> None:
    requests: Counter[str] = Counter()
    others: Counter[str] = Counter()
    for firm in DATA["firm"]:
        install(firm)
        for text, expected in cases(firm, frozen=frozen):
            got, commands = grade(text, expected, list(firm["flows"]))
            (requests if expected else others)[got] += 1
            if errors and got != ("started" if expected else "left alone"):
                print(f"{got} ({expected}): {text} -> {told(commands)}")
    for title, counts in (("Requests for a flow", requests), ("Other messages", others)):
        shares = (f"{how} {n} ({n / counts.total():.0%})" for how, n in counts.most_common())
        print(f"{title}, {counts.total()}: {', '.join(shares)}")


def fit() -> None:
    """Print the most likely weights for the dev set.

    A request also counts against the other flows with its own taken away, as a firm may lack it.
    """
    from scipy.optimize import minimize

    from gatte.bot.services import rehearsal

    found = []
    for firm in DATA["firm"]:
        install(firm)
        matcher = rehearsal.StrangersScene().matcher
        for text, expected in cases(firm, frozen=False):
            rows = matcher.evidence(text) if matcher else {}
            if expected or text in DATA["everywhere"]:
                found.append((rows, expected))
            if expected:
                found.append(({name: rows[name] for name in rows.keys() - {expected}}, None))

    def surprise(weights: np.ndarray) -> float:
        return SHRINKAGE * float(weights @ weights) + sum(
            np.log1p(np.exp(np.dot(list(rows.values()), weights)).sum())
            - (np.dot(rows[expected], weights) if expected else 0)
            for rows, expected in found
        )

    size = len(next(iter(found[0][0].values())))
    print(minimize(surprise, np.zeros(size)).x.round(1).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["dev", "frozen", "fit"])
    what = parser.parse_args().what
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="balcao.settings",
            BALCAO_DATA_DIR=folder,
            DATABASE_URL="",
            ANTHROPIC_API_KEY="",
        )
        django.setup()
        from django.core.management import call_command

        from balcao.core.inference import encoders
        from gatte.bot.reading import classifiers

        call_command("migrate", verbosity=0)
        classifiers.warm_up()
        print("Model:", encoders.tag() or "none, by words alone")
        if what == "fit":
            fit()
        else:
            score(frozen=what == "frozen", errors=what == "dev")


if __name__ == "__main__":
    main()
