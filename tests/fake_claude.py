"""A loopback server that speaks Anthropic's Messages API, with scripted answers."""

import contextlib
import json
import math
from collections import deque
from http.server import BaseHTTPRequestHandler

from tests import claude_refusals
from tests.claude_refusals import MODELS, SIGNATURE, Refusal, as_blocks
from tests.loopback import LoopbackServer

CHARACTERS_PER_TOKEN = 3
IMAGE_TOKENS = 1600
THINKING_TOKENS = {"low": 300, "medium": 1500}
LONG_THINKING_TOKENS = 6000
LOW_CREDIT = (
    "Your credit balance is too low to access the Anthropic API. "
    "Please go to Plans & Billing to upgrade or purchase credits."
)
ERRORS = {
    400: ("invalid_request_error", "Invalid request"),
    401: ("authentication_error", "invalid x-api-key"),
    402: ("billing_error", "There is an issue with your payment information."),
    403: ("permission_error", "Your API key does not have permission to use this resource."),
    404: ("not_found_error", "Not Found"),
    413: ("request_too_large", "Request exceeds the maximum allowed number of bytes."),
    429: ("rate_limit_error", "This request would exceed the rate limit for your organization."),
    500: ("api_error", "Internal server error"),
    529: ("overloaded_error", "Overloaded"),
}


def system_of(request):
    return "".join(block["text"] for block in as_blocks(request["system"]))


def blocks_of(request, kind):
    """The blocks of the last message that are a "text", an "image" or a "document"."""
    blocks = as_blocks(request["messages"][-1]["content"])
    return [block for block in blocks if block["type"] == kind]


def data_of(request):
    return json.loads(as_blocks(request["messages"][0]["content"])[-1]["text"])


def orders(*commands, mood="plain", confidence=0.9):
    """What gatte's reader answers. Each command is its name, target, words and passages."""
    fields = ("command", "target", "words", "passages")
    listed = [
        dict(zip(fields, (*each, *("", "", [])[len(each) - 1 :]), strict=True)) for each in commands
    ]
    return {"commands": listed, "mood": mood, "confidence": confidence}


class FakeClaude(LoopbackServer):
    def __init__(self):
        self.requests = []
        # The product falls back in silence, so one that is left here fails the test on exit.
        self.refusals = []
        # Called with each request before it is answered, to change things mid-turn.
        self.meanwhile = None
        self._script = deque()
        self._cached = set()
        super().__init__(self._handler())

    def __exit__(self, *error):
        super().__exit__(*error)
        assert not self.refusals, f"The API would have refused: {self.refusals}"

    def says(self, text, *, cites=(), stop_reason="end_turn", after=0):
        """Queue an answer, or a function of the request. After the last, calls get a 500.

        `cites` holds positions among the request's documents, or is a function of the request.
        """

        def body(request):
            said = text(request) if callable(text) else text
            said = said if isinstance(said, str) else json.dumps(said, ensure_ascii=False)
            cited = cites(request) if callable(cites) else cites
            return json.dumps(self._message(request, said, cited, stop_reason))

        self.responds(200, body, after=after)

    def uses(self, *calls):
        """Queue a round of tool uses, each a name and its input."""

        def body(request):
            message, at = self._message(request, "", (), "tool_use"), len(self.requests)
            message["content"] += [
                {"type": "tool_use", "id": f"toolu_{at}_{n}", "name": name, "input": given}
                for n, (name, given) in enumerate(calls)
            ]
            return json.dumps(message)

        self.responds(200, body)

    def fails(self, status, message=None, *, retry_after=None):
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        self.responds(status, _error(status, message), headers=headers)

    def has_no_credit(self):
        self.fails(400, LOW_CREDIT)

    def responds(self, status, body, *, after=0, headers=None):
        self._script.append((status, body, after, headers or {}))

    def _answer(self, request):
        self.requests.append(request)
        unscripted = (500, _error(500), 0, {})
        status, body, after, headers = self._script.popleft() if self._script else unscripted
        if self.meanwhile:
            self.meanwhile(request)
        self._stopping.wait(after)
        return status, body(request) if callable(body) else body, headers

    def _message(self, request, text, cited, stop_reason):
        thought = min(_thinking_tokens(request), request["max_tokens"])
        room = (request["max_tokens"] - thought) * CHARACTERS_PER_TOKEN
        if len(text) > room:
            text, stop_reason = text[:room], "max_tokens"
        thinking = [{"type": "thinking", "thinking": "", "signature": SIGNATURE}] if thought else []
        return {
            "id": "msg_test",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "content": [*thinking, *_text_blocks(request, text, cited)],
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": {**self._input_usage(request), "output_tokens": thought + _tokens(text)},
        }

    def _input_usage(self, request):
        system = as_blocks(request.get("system") or [])
        said = [block for each in request["messages"] for block in as_blocks(each["content"])]
        marked = max(
            (at + 1 for at, each in enumerate(system) if "cache_control" in each), default=0
        )
        cached = sum(map(_block_tokens, system[:marked]))
        if cached < MODELS[request["model"]].least_cached_tokens:
            cached = 0
        key = json.dumps([request["model"], request.get("output_config"), system[:marked]])
        is_hit = key in self._cached
        self._cached.add(key)
        return {
            "input_tokens": sum(map(_block_tokens, [*system, *said])) - cached,
            "cache_creation_input_tokens": 0 if is_hit else cached,
            "cache_read_input_tokens": cached if is_hit else 0,
        }

    def _handler(self):
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                try:
                    claude_refusals.check_envelope(self.path, self.headers)
                    claude_refusals.check(request)
                except Refusal as refusal:
                    fake.refusals.append(str(refusal))
                    self.reply(refusal.status, _error(refusal.status, str(refusal)), {})
                else:
                    self.reply(*fake._answer(request))

            def reply(self, status, text, headers):
                body = text.encode()
                with contextlib.suppress(ConnectionError):  # The client may have given up.
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Content-Length", str(len(body)))
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        return Handler


def _tokens(text):
    return math.ceil(len(text) / CHARACTERS_PER_TOKEN)


def _block_tokens(block):
    return IMAGE_TOKENS if block["type"] == "image" else _tokens(block.get("text") or str(block))


def _thinking_tokens(request):
    usual = "adaptive" if MODELS[request["model"]].thinks_by_default else "disabled"
    if request.get("thinking", {"type": usual})["type"] == "disabled":
        return 0
    effort = request.get("output_config", {}).get("effort", "medium")
    return THINKING_TOKENS.get(effort, LONG_THINKING_TOKENS)


def _text_blocks(request, text, cited):
    """A cited answer comes in pieces, and only documents that allow it are cited."""
    citations = [
        {
            "type": "char_location",
            "cited_text": document["source"]["data"],
            "document_index": index,
            "document_title": document.get("title"),
            "start_char_index": 0,
            "end_char_index": len(document["source"]["data"]),
        }
        for index in cited
        if (document := blocks_of(request, "document")[index]).get("citations", {}).get("enabled")
    ]
    cut = len(text) // 2 if citations else len(text)
    pieces = [
        {"type": "text", "text": text[:cut]},
        {"type": "text", "text": text[cut:], "citations": citations},
    ]
    return [piece for piece in pieces if piece["text"]]


def _error(status, message=None):
    kind, usual = ERRORS.get(status, ERRORS[500])
    error = {"type": kind, "message": message or usual}
    return json.dumps({"type": "error", "error": error, "request_id": "req_test"})
