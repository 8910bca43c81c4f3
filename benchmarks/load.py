"""What load benchmarks share: open-loop requests, their figures, and processor time.

A request leaves on schedule whether or not earlier ones were answered, and is timed from when it
was due. So a stalled server cannot slow the load down and flatter its own figures.
"""

import asyncio
import math
import os
import statistics
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

GIVE_UP_SECONDS = 60


@dataclass(frozen=True)
class Post:
    url: str
    body: bytes
    headers: Mapping[str, str]


@dataclass(frozen=True)
class Outcome:
    # 0 when no answer came.
    status: int
    seconds: float


async def send(post: Post, due: float) -> Outcome:
    """Post JSON on a new connection at `due`, a time of `time.monotonic`."""
    await asyncio.sleep(due - time.monotonic())
    try:
        status = await asyncio.wait_for(_exchange(post), GIVE_UP_SECONDS)
    except (OSError, EOFError):
        status = 0
    return Outcome(status, time.monotonic() - due)


async def at_rate(posts: Iterable[Post], per_second: float, start: float) -> list[Outcome]:
    return await asyncio.gather(
        *(send(post, start + index / per_second) for index, post in enumerate(posts))
    )


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def describe(outcomes: Sequence[Outcome], slow_seconds: float) -> str:
    seconds = [outcome.seconds for outcome in outcomes]
    slow = sum(each > slow_seconds for each in seconds) / len(seconds)
    accepted = sum(outcome.status // 100 == 2 for outcome in outcomes)
    return (
        f"{accepted}/{len(outcomes)} accepted, median {1000 * statistics.median(seconds):.0f} ms, "
        f"99th percentile {1000 * percentile(seconds, 0.99):.0f} ms, "
        f"{slow:.2%} above {slow_seconds:g} s"
    )


def processor_seconds(pid: int) -> float:
    """What a running process has used so far. NaN outside Linux."""
    stat = Path(f"/proc/{pid}/stat")
    if not stat.exists():
        return math.nan
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _exchange(post: Post) -> int:
    url = urlsplit(post.url)
    headers = {
        "Host": url.netloc,
        "Connection": "close",
        "Content-Type": "application/json",
        "Content-Length": len(post.body),
        **post.headers,
    }
    lines = [f"POST {url.path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    try:
        writer.write("\r\n".join([*lines, "", ""]).encode() + post.body)
        status_line = await reader.readuntil(b"\r\n")
        await reader.read()
    finally:
        writer.close()
    return int(status_line.split()[1])
