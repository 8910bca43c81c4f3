"""How much 500 open chat pages slow the console down.

    python -m benchmarks.web_chat [--pages 500] [--seconds 10] [--every 4 2]

An agent loads three console pages in turn, with no chat page open and then with all of them, twice
over. Each chat page polls as the widget does, on a connection of its own. It fails if the
console's median time doubles, or a poll fails.
"""

import argparse
import asyncio
import json
import multiprocessing
import random
import re
import statistics
import sys
import time
from collections import defaultdict
from http.cookiejar import CookieJar
from multiprocessing.connection import Connection
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, OpenerDirector, ProxyHandler, build_opener

from tests.running import Product, eventually

LIMIT = 2
ROUNDS = 2
WAITING = 25
# Between the agent's requests, so that they do not fall in step with the polls.
LONGEST_REST = 0.05


def visit(product: Product, pages: int) -> list[bytes]:
    """Each visitor says something and is answered. Returns their next polls, as sent."""
    settings = {"kind": "web", "pause_seconds": 0, "visitors_per_minute": pages}
    base = urlsplit(product.post("gatte/channels/", settings).json["page_url"]).path
    tokens = [product.post(f"{base}visitors/", {}).json["token"] for _page in range(pages)]
    for number, token in enumerate(tokens):
        text = "quero falar com um atendente" if number < WAITING else "oi"
        assert product.post(f"{base}messages/", {"id": "1", "text": text}, key=token).status == 201
    for token in tokens:
        eventually(lambda key=token: product.get(f"{base}messages/", key=key, after=1).text)
    head = f"GET {base}messages/?after=2 HTTP/1.1\r\nHost: {urlsplit(product.url).netloc}\r\n"
    head += "Origin: https://clinica.example\r\nAccept-Language: pt-BR\r\n"
    return [f"{head}Authorization: Bearer {token}\r\n\r\n".encode() for token in tokens]


def keep_open(port: int, polls: list[bytes], every: float, pipe: Connection) -> None:
    """Poll until anything comes down the pipe, then send back the times and the failures."""
    times: list[float] = []
    failures = 0

    async def page(poll: bytes) -> None:
        nonlocal failures
        await asyncio.sleep(random.uniform(0, every))
        # A browser keeps the connection that loaded the widget, until the server closes it.
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while True:
            await asyncio.sleep(every * random.uniform(0.9, 1.1))
            began = time.perf_counter()
            try:
                if reader.at_eof():
                    writer.close()
                    reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(poll)
                answer = await reader.readuntil(b"\r\n\r\n")
            except (OSError, EOFError):
                answer = b""
            failures += not answer.startswith(b"HTTP/1.1 204")
            times.append(time.perf_counter() - began)

    async def run() -> None:
        pages = [asyncio.create_task(page(poll)) for poll in polls]
        await asyncio.to_thread(pipe.recv)
        pipe.send((times, failures + sum(each.done() for each in pages)))

    asyncio.run(run())


def log_in(product: Product) -> OpenerDirector:
    agent = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))
    address = f"{product.url}/admin/login/?next=/admin/"
    token = re.findall(r'csrfmiddlewaretoken" value="(\w+)', agent.open(address).read().decode())
    form = {"username": "admin", "password": product.password, "csrfmiddlewaretoken": token[0]}
    assert agent.open(address, urlencode(form).encode()).url.endswith("/admin/")
    return agent


def browse(
    agent: OpenerDirector, urls: dict[str, str], seconds: float, times: dict[str, list[float]]
) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for name, url in urls.items():
            time.sleep(random.uniform(0, LONGEST_REST))
            began = time.perf_counter()
            agent.open(url).read()
            times[name].append(time.perf_counter() - began)


def summary(times: list[float]) -> dict[str, float]:
    high = statistics.quantiles(times, n=20)[-1]
    return {"median_ms": round(statistics.median(times) * 1000, 1), "p95_ms": round(high * 1000, 1)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=10, help="of each measurement")
    parser.add_argument("--every", type=float, nargs="+", default=[4, 2], help="seconds a poll")
    asked = parser.parse_args()
    # By the seconds between polls, which are 0 with no page open.
    console: dict[float, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    polled: dict[float, list[float]] = defaultdict(list)
    failures = 0
    with Product() as product:
        polls, agent = visit(product, asked.pages), log_in(product)
        chat = product.get("gatte/escalations/").json["results"][0]["id"]
        inbox = f"{product.url}/console/gatte/inbox/"
        urls = {"Home": f"{product.url}/admin/", "Inbox": inbox, "A chat": f"{inbox}{chat}/"}
        browse(agent, urls, 1, defaultdict(list))
        for _round in range(ROUNDS):
            browse(agent, urls, asked.seconds, console[0])
            for every in asked.every:
                ours, theirs = multiprocessing.Pipe()
                given = (urlsplit(product.url).port, polls, every, theirs)
                crowd = multiprocessing.Process(target=keep_open, args=given, daemon=True)
                crowd.start()
                time.sleep(2 * every)
                browse(agent, urls, asked.seconds, console[every])
                ours.send(None)
                times, failed = ours.recv()
                crowd.join()
                polled[every] += times
                failures += failed
    ratios = []
    for every, pages in console.items():
        print(f"Each page polling every {every} s" if every else "No chat page open")
        for name, times in pages.items():
            ratios.append(statistics.median(times) / statistics.median(console[0][name]))
            print(f"  {name}: {json.dumps(summary(times))}, {ratios[-1]:.2f} times")
        if every:
            print(f"  {len(polled[every])} polls: {json.dumps(summary(polled[every]))}")
    print(f"{failures} polls failed.")
    return int(max(ratios) >= LIMIT or failures > 0)


if __name__ == "__main__":
    sys.exit(main())
