"""A firm's own system on loopback, for look-ups. The fixture `erp` connects one as "erp".

erp.answers["/boletos/1"] = {"aberto": True}  # JSON; any other path is a 404
erp.answers["/boletos/2"] = status(500)  # or any of FAULTS, or a function of the handler
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler

from tests.loopback import LoopbackServer

TOKEN = "erp-secret-5f2c9a"


@dataclass
class Request:
    method: str
    # With its query, as it was sent.
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def status(code, body=b"{}", **headers):
    def answer(handler):
        handler.send_response(code)
        for name, value in {"Content_Length": len(body), **headers}.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body)

    return answer


def silence(handler):
    """Until the server stops."""
    handler.server._stopping.wait()


def trickle(handler):
    status(200, b"", Content_Length=100_000)(handler)
    while not handler.server._stopping.wait(0.02):
        handler.wfile.write(b" ")


def hang_up(handler):
    handler.close_connection = True


# Each of these makes a look-up fail. With the first two, shorten `lookups.SECONDS`.
FAULTS = {
    "silent": silence,
    "trickling": trickle,
    "hanging up": hang_up,
    "cut short": status(200, b'{"a": 1}', Content_Length=50),
    "broken": status(500),
    "denying": status(401),
    "redirecting": status(302, Location="/elsewhere"),
    "huge": status(200, b"[" + b"1," * 1_000_000 + b"1]"),
    "html": status(200, b"<html>Entrar</html>"),
    "empty": status(200, b""),
    "deep": status(200, b"[" * 100_000 + b"]" * 100_000),
    "nan": status(200, b'{"a": NaN}'),
    "infinite": status(200, b'{"a": 1e999}'),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(Request(self.command, self.path, dict(self.headers), body))
        answers = self.server.answers
        found = answers.get(self.path, answers.get(self.path.partition("?")[0], status(404)))
        with suppress(OSError):
            (found if callable(found) else status(200, json.dumps(found).encode()))(self)

    do_POST = do_GET

    def log_message(self, *args):
        """Quiet."""


class FakeErp(LoopbackServer):
    def __init__(self):
        super().__init__(_Handler)
        self.answers, self.requests = {}, []
