"""Measure retrieval alone: `python -m benchmarks.retrieval quality|speed|fit [FILE ...]`.

It works in a temporary SQLite database, or in the empty one that `--database` names. Set
BALCAO_MODELS=off to measure it by words alone. The FAQs in `data/` are model-written; their
`unanswered` questions are on the subject, and no article answers them.
"""

import argparse
import json
import os
import random
import resource
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import django
import numpy as np

from balcao.core.retrieval.values import Document, Verdict

FAQS = sorted((Path(__file__).parent / "data").glob("faq_*.json"))
SIZES = (500, 5000)

Faq = dict[str, Any]


def documents(faq: Faq) -> list[Document]:
    return [
        Document(key, each["title"], (), each["body"]) for key, each in enumerate(faq["articles"])
    ]


def cases(faq: Faq) -> list[tuple[str, str, int | None]]:
    """Each message with its kind, and the key of the article that answers it."""
    keys = {each["name"]: key for key, each in enumerate(faq["articles"])}
    return [(each["text"], "questions", keys[each["article"]]) for each in faq["questions"]] + [
        (text, kind, None) for kind in ("off_topic", "unanswered") for text in faq.get(kind, [])
    ]


def quality(faq: Faq, collection: str) -> dict[str, float]:
    """Percentages, each of its own kind of message."""
    from balcao.core.retrieval import index

    index.put(collection, documents(faq))
    seen: Counter[str] = Counter()
    totals: Counter[str] = Counter()
    for text, kind, key in cases(faq):
        found = index.search(collection, text)
        answered, offered = found.verdict is Verdict.ANSWER, found.verdict is Verdict.SUGGEST
        right = answered and found.hits[0].key == key
        outcomes = {f"{kind} answered": answered, f"{kind} offered": offered}
        if key is not None:
            tapped = offered and key in {hit.key for hit in found.offered}
            outcomes = {"right": right, "one tap": right or tapped, "wrong": answered and not right}
            outcomes["strong"] = found.is_strong
        if found.is_strong:
            outcomes["right when strong"] = right
        totals.update(outcomes.keys())
        seen.update(name for name, happened in outcomes.items() if happened)
    return {name: round(100 * seen[name] / total, 1) for name, total in totals.items()}


def fit(faqs: Sequence[Faq]) -> None:
    """Print the most likely weights for each stage that the models allow."""
    from scipy.optimize import minimize

    from balcao.core.retrieval import index, ranking

    found = []
    for number, faq in enumerate(faqs):
        index.put(f"fit{number}", documents(faq))
        for text, _, key in cases(faq):
            first = index.candidates(f"fit{number}", text)
            if not any(each.is_exact or each.clashes for each in first):
                evidence = ranking.evidence(index.reranked(first, text))
                found.append((evidence, [each.key == key for each in first]))
    evidence, right = (np.array(column) for column in zip(*found, strict=True))

    def surprise(weights: np.ndarray) -> float:
        logits = evidence[..., : len(weights)] @ weights
        return float(np.log1p(np.exp(logits).sum(axis=1)).sum() - logits[right].sum())

    stages = ranking.Stage
    by_words = evidence.shape[2] == stages.WORDS.value
    for stage in [stages.WORDS] if by_words else [stages.MEANING, stages.RERANKED]:
        print(stage, minimize(surprise, np.zeros(stage.value)).x.round(2).tolist())


def speed(faqs: Sequence[Faq]) -> None:
    """The same questions over two sizes, in turn, so that a busy machine slows both alike."""
    from balcao.core.retrieval import index, vectors

    asked = [text for faq in faqs for text, _, _ in cases(faq)][::5]
    for size in SIZES:
        fill(str(size), faqs, size)
        started = time.process_time()
        index.search(str(size), asked[0])
        print(f"{size} passages: the first search takes {time.process_time() - started:.2f} s")
    print("Vectors are searched by", "pgvector" if vectors.pgvector_schema() else "numpy")
    stages = (("First stage", index.candidates, "?!"), ("Whole search", index.search, ".…"))
    for name, search, endings in stages:
        spent = {size: np.zeros(2) for size in SIZES}
        for text in asked:
            for size, ending in zip(SIZES, endings, strict=True):
                started = np.array([time.perf_counter(), time.process_time()])
                # The models remember a text, which must not favour the second size.
                search(str(size), text + ending)
                spent[size] += [time.perf_counter(), time.process_time()] - started
        small, large = (1000 * spent[size] / len(asked) for size in SIZES)
        for clock, before, after in zip(("wall", "CPU"), small, large, strict=True):
            print(f"{name}, {clock}: {before:.1f} ms, then {after:.1f} ms: {after / before:.2f}×")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def fill(collection: str, faqs: Sequence[Faq], size: int) -> None:
    """The FAQs' articles, then manuals of their words at random, up to `size` passages.

    The manuals' vectors are random too: a search reads them all the same, and it saves minutes.
    """
    from django.test import override_settings

    from balcao.core.models import Passage
    from balcao.core.retrieval import index

    real = documents({"articles": [each for faq in faqs for each in faq["articles"]]})
    words, chance = " ".join(each.body for each in real).split(), random.Random(1)

    def text(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    index.put(collection, real)
    manuals = [
        Document(len(real) + key, text(4), (), "\n\n".join(text(80) for _ in range(5)))
        for key in range((size - len(real) + 4) // 5)
    ]
    with override_settings(USE_MODELS=False):
        index.put(collection, manuals)
    rows, numbers = Passage.objects.filter(collection=collection), np.random.default_rng(1)
    if sample := rows.exclude(model="").first():
        for pk in list(rows.filter(model="").values_list("pk", flat=True)):
            vector = numbers.normal(0, 40, len(json.loads(sample.vector))).astype(int).tolist()
            stored = json.dumps(vector, separators=(",", ":"))
            rows.filter(pk=pk).update(model=sample.model, vector=stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["quality", "speed", "fit"])
    parser.add_argument("files", nargs="*", type=Path, default=FAQS)
    parser.add_argument("--database", default="", metavar="URL")
    arguments = parser.parse_args()
    faqs = [json.loads(path.read_text(encoding="utf-8")) for path in arguments.files]
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="balcao.settings",
            BALCAO_DATA_DIR=folder,
            DATABASE_URL=arguments.database,
        )
        django.setup()
        from django.core.management import call_command

        from balcao.core.inference import encoders

        call_command("migrate", verbosity=0)
        print("Model:", encoders.tag() or "none, by words alone")
        if arguments.what == "quality":
            for path, faq in zip(arguments.files, faqs, strict=True):
                print(path.stem, quality(faq, path.stem))
        else:
            {"speed": speed, "fit": fit}[arguments.what](faqs)


if __name__ == "__main__":
    main()
