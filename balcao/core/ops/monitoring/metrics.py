"""Gauges in Prometheus's text format.

All but one are read from the database, so every web process reports the work of all the processes.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max, Model, QuerySet
from django.utils import timezone

from balcao.core.delivery.models import DeliveryAttempt, OutboxEntry
from balcao.core.llm import claude
from balcao.core.llm.models import ClaudeCall
from balcao.core.ops.monitoring import backlog, pulse
from balcao.core.retrieval import index
from balcao.core.turns.models import Turn

WINDOW = timedelta(minutes=5)
# A scrape reads no more than this many of a table's latest rows.
MAX_ROWS = 20_000
QUANTILES = (0.5, 0.95, 0.99)
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})

# A value for each set of labels.
Samples = Mapping[tuple[str, ...], float]


def exposition() -> str:
    since = timezone.now() - WINDOW
    return "".join([*_turns(since), *_deliveries(since), *_claude(since), _reranks(), *_sweeps()])


def _turns(since: datetime) -> Iterator[str]:
    yield from _waiting("turns", "assistant", backlog.turns())
    finished = list(
        _latest(Turn)
        .filter(finished_at__gte=since)
        .values_list("thread__assistant", "status", "engine", "created_at", "finished_at")
    )
    yield _gauge(
        "turns_recent",
        "Turns finished in the last 5 minutes.",
        Counter(turn[:3] for turn in finished),
        "assistant status engine",
    )
    yield _gauge(
        "turn_seconds",
        "From storing a message to storing its answer, in the last 5 minutes.",
        _quantiles((name, (end - start).total_seconds()) for name, *_, start, end in finished),
        "assistant quantile",
    )


def _deliveries(since: datetime) -> Iterator[str]:
    lines = backlog.deliveries()
    yield from _waiting("deliveries", "kind", lines)
    failed: Counter[tuple[str, ...]] = Counter({(kind,): 0 for kind in lines})
    entries = _latest(OutboxEntry).filter(status=OutboxEntry.Status.FAILED)
    failed.update((backlog.kind_of(to),) for to in entries.values_list("destination", flat=True))
    yield _gauge("deliveries_failed", "Deliveries that need a retry by hand.", failed, "kind")
    attempts = _latest(DeliveryAttempt).filter(created_at__gte=since)
    yield _gauge(
        "delivery_attempts_recent",
        "Attempts in the last 5 minutes.",
        Counter(
            (backlog.kind_of(to), "error" if error else "ok")
            for to, error in attempts.values_list("entry__destination", "error")
        ),
        "kind outcome",
    )


def _claude(since: datetime) -> Iterator[str]:
    recent = _latest(ClaudeCall).filter(created_at__gte=since)
    calls = list(recent.values_list("model", "outcome", "milliseconds"))
    yield _gauge(
        "claude_calls_recent",
        "Calls in the last 5 minutes.",
        Counter(call[:2] for call in calls),
        "model outcome",
    )
    yield _gauge(
        "claude_seconds",
        "The time that a call took, in the last 5 minutes.",
        _quantiles((model, milliseconds / 1000) for model, _, milliseconds in calls),
        "model quantile",
    )
    yield _gauge("claude_tokens_today", "Tokens since midnight.", {(): claude.tokens_today()})
    yield _gauge(
        "claude_tokens_budget", "Tokens allowed a day.", {(): settings.CLAUDE_DAILY_TOKENS}
    )


def _reranks() -> str:
    about = "Searches in doubt since this process started. A queue of turns skips the reranker."
    return _gauge("reranks", about, {(name,): n for name, n in index.reranks.items()}, "outcome")


def _sweeps() -> Iterator[str]:
    age = pulse.age()
    samples: Samples = {(): math.inf if age is None else age}
    yield _gauge("sweep_age_seconds", "The time since a sweep last ran.", samples)


def _waiting(what: str, label: str, lines: Mapping[str, backlog.Line]) -> Iterator[str]:
    lengths: Samples = {(name,): line.length for name, line in lines.items()}
    waits: Samples = {(name,): line.seconds for name, line in lines.items()}
    yield _gauge(f"{what}_pending", f"The {what} that wait.", lengths, label)
    yield _gauge(f"{what}_oldest_seconds", "How long the first of them has waited.", waits, label)


def _latest(model: type[Model]) -> QuerySet[Any]:
    last = model._base_manager.aggregate(last=Max("pk"))["last"] or 0
    return model._base_manager.filter(pk__range=(last - MAX_ROWS + 1, last))


def _quantiles(measures: Iterable[tuple[str, float]]) -> Samples:
    groups = defaultdict(list)
    for name, seconds in sorted(measures):
        groups[name].append(seconds)
    return {
        (name, str(quantile)): values[math.ceil(quantile * len(values)) - 1]
        for name, values in groups.items()
        for quantile in QUANTILES
    }


def _gauge(name: str, meaning: str, samples: Samples, labels: str = "") -> str:
    lines = [f"# HELP balcao_{name} {meaning}", f"# TYPE balcao_{name} gauge"]
    for values, number in sorted(samples.items()):
        pairs = zip(labels.split(), values, strict=True)
        named = ",".join(f'{label}="{value.translate(_ESCAPES)}"' for label, value in pairs)
        shown = "+Inf" if math.isinf(number) else round(number, 6)
        lines.append(f"balcao_{name}{{{named}}} {shown}" if named else f"balcao_{name} {shown}")
    return "\n".join(lines) + "\n"
