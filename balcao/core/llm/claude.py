"""The only door to Claude. A call gives a checked answer or None, and never raises for a fault."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone
from pydantic import BaseModel

from balcao.core import pace
from balcao.core.models import ClaudeCall
from balcao.core.rules.text import storable

if TYPE_CHECKING:
    import anthropic

logger = logging.getLogger(__name__)

Outcome = ClaudeCall.Outcome
Answer = TypeVar("Answer")
Shape = TypeVar("Shape", bound=BaseModel)

FAILURES_BEFORE_PAUSE = 3
PAUSE_SECONDS = 30.0
PROBE_TOKENS = 32

BY_STATUS = {
    401: Outcome.UNAUTHORISED,
    402: Outcome.NO_CREDIT,
    403: Outcome.UNAUTHORISED,
    429: Outcome.RATE_LIMITED,
    529: Outcome.OVERLOADED,
}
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
    system: str
    # Everything that a user wrote goes here, as data, and never into `system`.
    content: str
    max_tokens: int
    seconds: float
    # Whether an answer that ran out of tokens is still worth reading.
    keeps_partial: bool = False


class Readiness(BaseModel):
    ok: bool


class Needed(Exception):
    """A decision wanted Claude where no call may be made."""


class Breaker:
    """Stops this process from calling for a while after several failed calls in a row."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failures = 0
        self._paused_until = 0.0

    @property
    def is_open(self) -> bool:
        return time.monotonic() < self._paused_until

    def record(self, *, reached: bool) -> None:
        with self._lock:
            self._failures = 0 if reached else self._failures + 1
            if self._failures >= FAILURES_BEFORE_PAUSE:
                self._paused_until = time.monotonic() + PAUSE_SECONDS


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


def available() -> bool:
    if not settings.ANTHROPIC_API_KEY or breaker.is_open:
        return False
    return bool(tokens_today() < settings.CLAUDE_DAILY_TOKENS)


def tokens_today() -> int:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    calls = ClaudeCall.objects.filter(created_at__gte=midnight)
    return calls.aggregate(total=Sum(F("input_tokens") + F("output_tokens")))["total"] or 0


def write(request: Request, read: Callable[[str], Answer]) -> Answer | None:
    """Ask for prose. `read` raises ValueError to reject it."""
    return _call(request, read, None)


def extract(
    request: Request, shape: type[Shape], check: Callable[[Shape], Shape] = lambda found: found
) -> Shape | None:
    """Ask for JSON of a given shape. `check` may tidy it, or raise ValueError to reject it."""
    return _call(request, lambda text: check(shape.model_validate_json(text)), shape)


def probe(model: str) -> ClaudeCall:
    """One tiny call, whatever the budget says. It is not saved, so it needs no database."""
    request = Request(
        "doctor", model, "Set ok to true.", "Ready?", PROBE_TOKENS, settings.CLAUDE_REPLY_SECONDS
    )
    return _timed(request, Readiness)[0]


def _call(
    request: Request, read: Callable[[str], Answer], shape: type[BaseModel] | None
) -> Answer | None:
    if not available():
        return None
    if _withheld.get():
        raise Needed
    with pace.waiting():
        call, text = _timed(request, shape)
    answer = None
    if call.outcome == Outcome.OK or (request.keeps_partial and call.outcome == Outcome.TRUNCATED):
        try:
            answer = read(text)
        except ValueError:
            call.outcome = Outcome.INVALID
    if answer is None:
        logger.warning("Claude gave no answer for %s: %s", request.purpose, call.outcome)
    with transaction.atomic():
        call.save()
    return answer


def _timed(request: Request, shape: type[BaseModel] | None) -> tuple[ClaudeCall, str]:
    call = ClaudeCall(purpose=request.purpose, model=request.model)
    started = time.monotonic()
    text = _send(request, shape, call)
    call.milliseconds = round((time.monotonic() - started) * 1000)
    return call, text


def _send(request: Request, shape: type[BaseModel] | None, call: ClaudeCall) -> str:
    """Return the reply's text, and note the outcome and the tokens on `call`."""
    import anthropic

    options: dict[str, Any] = {}
    if shape:
        schema = anthropic.transform_schema(shape)
        options["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    try:
        # parse() would hide the stop reason behind a validation error.
        reply = _client(settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL).messages.create(
            model=request.model,
            max_tokens=request.max_tokens,
            system=request.system,
            messages=[{"role": "user", "content": request.content}],
            thinking={"type": "disabled"},  # It would count toward max_tokens.
            timeout=request.seconds,
            **options,
        )
        text = storable("".join(part.text for part in reply.content if part.type == "text"))
        call.input_tokens = max(int(reply.usage.input_tokens), 0)
        call.output_tokens = max(int(reply.usage.output_tokens), 0)
    except anthropic.APITimeoutError:
        call.outcome = Outcome.TIMED_OUT
    except anthropic.APIConnectionError:
        call.outcome = Outcome.UNREACHABLE
    except anthropic.APIStatusError as error:
        call.outcome = BY_STATUS.get(error.status_code, Outcome.ERROR)
    except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
        # The SDK does not validate a 200, so a proxy's page arrives as an object of any shape.
        call.outcome = Outcome.ERROR
    else:
        call.outcome = BY_STOP_REASON.get(reply.stop_reason or "", Outcome.OK)
        breaker.record(reached=True)
        return text.strip()
    breaker.record(reached=False)
    return ""


@lru_cache(maxsize=1)
def _client(key: str, base_url: str) -> "anthropic.Anthropic":
    import anthropic

    # The SDK's retries obey any Retry-After, however long; the local engine answers instead.
    return anthropic.Anthropic(api_key=key, base_url=base_url, max_retries=0)
