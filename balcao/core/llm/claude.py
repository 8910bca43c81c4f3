"""The only door to Claude. A call gives a checked answer or None, and never raises for a fault."""

import base64
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone
from pydantic import BaseModel

from balcao.core.jobs.services import pacing, retries
from balcao.core.llm import errors, images, shapes, thinking, tools
from balcao.core.llm.models import ClaudeCall
from balcao.core.llm.shapes import Shape
from balcao.core.text.normalising import shorten, storable

if TYPE_CHECKING:
    import anthropic

logger = logging.getLogger(__name__)

Outcome = ClaudeCall.Outcome
Answer = TypeVar("Answer")

FAILURES_BEFORE_PAUSE = 3
PAUSE_SECONDS = 30.0
PROBE_TOKENS = 32
# What a call gets when the look-ups have used up the time.
LAST_SECONDS = 1.0
MOST_IMAGES = 8
TITLE_CHARACTERS = 200
# A token read from the cache is billed at a tenth of the price, or less.
CACHED_TOKENS_FOR_ONE = 10

BUSY = (Outcome.RATE_LIMITED, Outcome.OVERLOADED)
BY_STOP_REASON = {
    "refusal": Outcome.REFUSED,
    "max_tokens": Outcome.TRUNCATED,
    "model_context_window_exceeded": Outcome.TRUNCATED,
    "schema_enforcement_failed": Outcome.INVALID,
}


@dataclass(frozen=True)
class Request:
    purpose: str
    model: str
    # It is cached, so it should be the same from call to call.
    system: str
    # Everything that a user wrote goes here, as data, and never into `system`.
    content: str
    # The longest answer. Room for thinking is added to it.
    max_tokens: int
    seconds: float
    # Files as they were uploaded. Of those that are pictures, the last MOST_IMAGES are sent.
    images: tuple[bytes, ...] = ()
    # Nobody is waiting, so a busy API is tried again, within `seconds` in all.
    is_background: bool = False
    # Each use is one more call, within `seconds` in all.
    look_ups: tuple[tools.Tool, ...] = ()


@dataclass(frozen=True)
class Reply:
    text: str = ""
    # Positions among the documents that were sent, in the order of their first citation.
    cited: tuple[int, ...] = ()
    retry_after: float | None = None
    # The tools that it waits for, and its blocks, which go back with their results unchanged.
    uses: tuple[tools.Use, ...] = ()
    blocks: tuple[object, ...] = ()


class Readiness(BaseModel):
    ok: bool


class Needed(Exception):
    """A decision wanted Claude where no call may be made."""


class Breaker:
    """Stops this process from calling a model for a while after several failed calls in a row."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures: Counter[str] = Counter()
        self._paused_until: dict[str, float] = {}

    def is_open(self, model: str) -> bool:
        return time.monotonic() < self._paused_until.get(model, 0.0)

    def record(self, model: str, *, reached: bool) -> None:
        with self._lock:
            self._failures[model] = 0 if reached else self._failures[model] + 1
            if self._failures[model] >= FAILURES_BEFORE_PAUSE:
                self._paused_until[model] = time.monotonic() + PAUSE_SECONDS


breaker = Breaker()
_withheld = ContextVar("claude_withheld", default=False)


@contextmanager
def withheld() -> Iterator[None]:
    """Inside this block, a call that would be made raises Needed instead."""
    token = _withheld.set(True)
    try:
        yield
    finally:
        _withheld.reset(token)


def available(model: str = "") -> bool:
    """Without a model, it tells only whether there is a key and budget left."""
    if not settings.ANTHROPIC_API_KEY or breaker.is_open(model):
        return False
    return bool(tokens_today() < settings.CLAUDE_DAILY_TOKENS)


def tokens_today() -> int:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    spent = F("input_tokens") + F("output_tokens") + F("cached_tokens") / CACHED_TOKENS_FOR_ONE
    calls = ClaudeCall.objects.filter(created_at__gte=midnight)
    return calls.aggregate(total=Sum(spent))["total"] or 0


def write(request: Request, read: Callable[[str], Answer]) -> Answer | None:
    """Ask for prose. `read` raises ValueError to reject it."""
    return _call(request, lambda reply: read(reply.text))


def extract(
    request: Request, shape: type[Shape], check: Callable[[Shape], Shape] = lambda found: found
) -> Shape | None:
    """Ask for JSON of a given shape. `check` may tidy it, or raise ValueError to reject it."""
    return _call(request, lambda reply: check(shapes.parse(reply.text, shape)), shape=shape)


def cite(
    request: Request, passages: Sequence[tuple[str, str]], read: Callable[[str], Answer]
) -> tuple[Answer, tuple[int, ...]] | None:
    """Ask for prose from (title, text) passages, and give the positions of those that it cites."""
    # The API refuses an empty document.
    sent = [position for position, (_, text) in enumerate(passages) if text.strip()]

    def read_cited(reply: Reply) -> tuple[Answer, tuple[int, ...]]:
        return read(reply.text), tuple(sent[at] for at in reply.cited if 0 <= at < len(sent))

    return _call(request, read_cited, passages=[passages[position] for position in sent])


def probe(model: str) -> ClaudeCall:
    """One tiny call, whatever the budget says. It is not saved, so it needs no database."""
    request = Request(
        "doctor", model, "Set ok to true.", "Ready?", PROBE_TOKENS, settings.CLAUDE_REPLY_SECONDS
    )
    return _send(request, _parameters(request, Readiness, ()), request.seconds)[0]


def _call(
    request: Request,
    read: Callable[[Reply], Answer],
    *,
    shape: type[BaseModel] | None = None,
    passages: Sequence[tuple[str, str]] = (),
) -> Answer | None:
    if not available(request.model):
        return None
    if _withheld.get():
        raise Needed
    calls, reply = _rounds(request, _parameters(request, shape, passages))
    call, answer = calls[-1], None
    breaker.record(request.model, reached=call.was_served)
    if call.outcome == Outcome.OK:
        try:
            answer = read(reply)
        except ValueError:
            call.outcome = Outcome.INVALID
    if answer is None:
        logger.warning("Claude gave no answer for %s: %s", request.purpose, call.outcome)
    with transaction.atomic():
        ClaudeCall.objects.bulk_create(calls)
    return answer


def _rounds(request: Request, parameters: dict[str, Any]) -> tuple[list[ClaudeCall], Reply]:
    deadline, calls, used = time.monotonic() + request.seconds, [], 0
    while True:
        with pacing.waiting():
            made, reply = _attempts(request, parameters)
        calls += made
        if not reply.uses or not request.look_ups or used >= tools.MOST_USES:
            return calls, reply
        numbered = enumerate(reply.uses, used + 1)
        results = [tools.result(use, request.look_ups, number) for number, use in numbered]
        parameters["messages"] += [
            {"role": "assistant", "content": list(reply.blocks)},
            {"role": "user", "content": results},
        ]
        used += len(results)
        if used >= tools.MOST_USES:
            parameters["tool_choice"] = {"type": "none"}
        request = replace(request, seconds=max(deadline - time.monotonic(), LAST_SECONDS))


def _attempts(request: Request, parameters: dict[str, Any]) -> tuple[list[ClaudeCall], Reply]:
    deadline = time.monotonic() + request.seconds
    call, reply = _send(request, parameters, request.seconds)
    calls = [call]
    for usual in retries.CLAUDE.waits if request.is_background else ():
        wait = usual if reply.retry_after is None else reply.retry_after
        left = deadline - time.monotonic() - wait
        # A job's lease covers `seconds`, and the answer needs a fair share of them.
        if call.outcome not in BUSY or left < request.seconds / 2:
            break
        time.sleep(wait)
        call, reply = _send(request, parameters, left)
        calls.append(call)
    return calls, reply


def _parameters(
    request: Request, shape: type[BaseModel] | None, passages: Sequence[tuple[str, str]]
) -> dict[str, Any]:
    import anthropic

    pictures = [*filter(None, map(images.prepare, request.images))][-MOST_IMAGES:]
    blocks = [*(_document(*passage) for passage in passages), *map(_picture, pictures)]
    content = [*blocks, {"type": "text", "text": request.content}] if blocks else request.content
    thinks = thinking.of(request.model)
    output: dict[str, Any] = {"effort": "low"} if thinks.is_low_effort else {}
    if shape:
        output["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(shape)}
    offered = [
        {
            "name": tool.name,
            "description": tool.description,
            "input_schema": anthropic.transform_schema(tool.shape),
        }
        for tool in request.look_ups
    ]
    return {
        "model": request.model,
        "max_tokens": request.max_tokens + thinks.room_tokens,
        "system": [
            {"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}
        ],
        "messages": [{"role": "user", "content": content}],
        "tools": offered or anthropic.omit,
        "thinking": {"type": "disabled"} if thinks.is_disabled else anthropic.omit,
        "output_config": output or anthropic.omit,
    }


def _document(title: str, text: str) -> dict[str, Any]:
    return {
        "type": "document",
        "source": {"type": "text", "media_type": "text/plain", "data": text},
        "title": shorten(title, TITLE_CHARACTERS) or None,
        "citations": {"enabled": True},
    }


def _picture(prepared: bytes) -> dict[str, Any]:
    data = base64.b64encode(prepared).decode()
    return {
        "type": "image",
        "source": {"type": "base64", "media_type": images.MEDIA_TYPE, "data": data},
    }


def _send(request: Request, parameters: dict[str, Any], seconds: float) -> tuple[ClaudeCall, Reply]:
    import anthropic

    call, reply = ClaudeCall(purpose=request.purpose, model=request.model), Reply()
    started = time.monotonic()
    try:
        client = _client(settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL)
        # parse() would hide the stop reason behind a validation error.
        reply = _received(client.messages.create(**parameters, timeout=seconds), call)
    except anthropic.APITimeoutError:
        call.outcome = Outcome.TIMED_OUT
    except anthropic.APIConnectionError:
        call.outcome = Outcome.UNREACHABLE
    except anthropic.APIStatusError as error:
        call.outcome, call.error = errors.read(error.status_code, error.body, request.content)
        named = error.response.headers.get("retry-after", "")
        reply = Reply(retry_after=float(named) if named.isdecimal() else None)
    except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
        # The SDK does not validate a 200, so a proxy's page arrives as an object of any shape.
        call.outcome = Outcome.ERROR
    call.milliseconds = round((time.monotonic() - started) * 1000)
    return call, reply


def _received(message: "anthropic.types.Message", call: ClaudeCall) -> Reply:
    """Also notes the outcome and the tokens on `call`."""
    usage = message.usage
    call.input_tokens = max(int(usage.input_tokens + (usage.cache_creation_input_tokens or 0)), 0)
    call.cached_tokens = max(int(usage.cache_read_input_tokens or 0), 0)
    call.output_tokens = max(int(usage.output_tokens), 0)
    call.outcome = BY_STOP_REASON.get(message.stop_reason or "", Outcome.OK)
    parts = [part for part in message.content if part.type == "text"]
    citations = (citation for part in parts for citation in part.citations or ())
    cited = (int(each.document_index) for each in citations if each.type == "char_location")
    text = storable("".join(part.text for part in parts)).strip()
    uses = (tools.Use(p.id, p.name, p.input) for p in message.content if p.type == "tool_use")
    waits = tuple(uses) if message.stop_reason == "tool_use" else ()
    return Reply(text, tuple(dict.fromkeys(cited)), uses=waits, blocks=tuple(message.content))


@lru_cache(maxsize=1)
def _client(key: str, base_url: str) -> "anthropic.Anthropic":
    import anthropic

    # The SDK's retries obey any Retry-After, however long.
    return anthropic.Anthropic(api_key=key, base_url=base_url, max_retries=0)
