"""A loopback server that speaks Anthropic's Messages API, with scripted answers."""

import contextlib
import json
from collections import deque
from http.server import BaseHTTPRequestHandler

from tests.loopback import LoopbackServer


class FakeClaude(LoopbackServer):
    def __init__(self):
        self.requests = []
        # Called with each request before it is answered, to change things mid-turn.
        self.meanwhile = None
        self._script = deque()
        super().__init__(self._handler())

    def says(self, text, *, stop_reason="end_turn", after=0):
        """Queue an answer, or a function of the request. After the last, calls get a 500."""

        def body(request):
            said = text(request) if callable(text) else text
            return _message(said if isinstance(said, str) else json.dumps(said), stop_reason)

        self.responds(200, body, after=after)

    def fails(self, status):
        self.responds(status, _error(status))

    def responds(self, status, body, *, after=0):
        self._script.append((status, body, after))

    def _answer(self, request):
        self.requests.append(request)
        status, body, after = self._script.popleft() if self._script else (500, _error(500), 0)
        if self.meanwhile:
            self.meanwhile(request)
        self._stopping.wait(after)
        return status, (body(request) if callable(body) else body).encode()

    def _handler(self):
        fake = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                status, body = fake._answer(request)
                with contextlib.suppress(ConnectionError):  # The client may have given up.
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.send_header("Content-Length", str(len(body)))
                    self.send_header("Retry-After", "600")
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *arguments):
                pass

        return Handler


def _message(text, stop_reason):
    return json.dumps(
        {
            "id": "msg_test",
            "type": "message",
            "role": "assistant",
            "model": "claude-test",
            "content": [{"type": "text", "text": text}],
            "stop_reason": stop_reason,
            "stop_sequence": None,
            "usage": {"input_tokens": 120, "output_tokens": 30},
        }
    )


def _error(status):
    return json.dumps({"type": "error", "error": {"type": "api_error", "message": str(status)}})
