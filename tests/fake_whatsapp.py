"""What the loopback stand-ins for Meta and Evolution share, so one story can run on both."""

import contextlib
import itertools
import json
import math
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler

from tests.loopback import LoopbackServer

CUSTOMER = "5541987991234"
# A whole PNG of one pixel, and the first page of an Ogg Opus stream.
PHOTO = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b55"
    "0000000a49444154789c63f80f0001010100b138f6140000000049454e44ae426082"
)
VOICE = b"OggS\x00\x02" + bytes(20) + b"\x01\x13OpusHead\x01\x01" + bytes(9)


@dataclass
class Hook:
    """A webhook: `client.post(url, hook.body, "application/json", headers=hook.headers)`."""

    body: bytes
    headers: dict
    # The id of the message that it is about.
    id: str = ""


@dataclass
class Call:
    method: str
    path: str
    headers: object
    body: bytes


@dataclass
class Sent:
    """A message that the stand-in accepted."""

    id: str
    to: str
    # text, list, button, template, image, audio, video or document.
    kind: str
    # The text, an interactive body, a caption or a template's body, filled in.
    text: str
    payload: dict
    file: bytes | None = None
    # The id of the message that it quotes.
    quoted: str | None = None


class FakeWhatsApp(LoopbackServer):
    """Subclasses give `settings`, `hook`, the bodies, `_serve` and the errors."""

    def __init__(self):
        # Every call, refused ones too; and the messages that were accepted.
        self.requests = []
        self.sent = []
        self.connections = 0
        # Called with each `Sent` before the sender is answered, to race a status against it.
        self.meanwhile = None
        self.files = {}
        # Numbers, in digits, that are not on WhatsApp.
        self.strangers = set()
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        super().__init__(self._handler())
        self.recovers()

    @property
    def texts(self):
        return [message.text for message in self.sent]

    # A fault lasts for `times` calls, or until `recovers`.

    def is_down(self, *, times=math.inf):
        self.responds(503, b"<h1>Service Unavailable</h1>", times=times)

    def hangs_up(self, *, times=math.inf):
        self.responds(None, b"", times=times)

    def is_slow(self, seconds, *, times=math.inf, accepts=False):
        """Waits, then hangs up. With `accepts`, it takes the message and answers late."""
        self._fault, self._times = (None if accepts else (None, b""), seconds), times

    def rate_limits(self, *, times=math.inf):
        self.responds(*self._too_fast(), times=times)

    def refuses(self, code=None, *, times=math.inf):
        """Refuses for good: by default, as a number that is not on WhatsApp."""
        self.responds(*self._refusal(code), times=times)

    def responds(self, status, body, *, times=math.inf):
        self._fault, self._times = ((status, body), 0), times

    def recovers(self):
        self._fault, self._times = (None, 0), 0

    # Each takes `sender` (digits, or a user id), `id`, `at` (Unix seconds), `name`, and
    # `quoting` (a message's id). With `ad`, the customer comes from one with that headline.

    def image(self, caption="", *, data=PHOTO, **about):
        return self.file(
            "image",
            data,
            "image/jpeg" if data[:2] == b"\xff\xd8" else "image/png",
            caption=caption,
            **about,
        )

    def voice(self, *, data=VOICE, **about):
        return self.file("audio", data, "audio/ogg; codecs=opus", **about)

    def _next(self):
        # The port keeps two stand-ins' ids apart.
        return f"{self.server_port}{next(self._ids):08}"

    def _seconds(self, at):
        return int(time.time() if at is None else at)

    def _accept(self, message):
        self.sent.append(message)
        if self.meanwhile:
            self.meanwhile(message)

    def _answer(self, call):
        with self._lock:
            self.requests.append(call)
            scripted, seconds = self._fault if self._times > 0 else (None, 0)
            self._times -= 1
        status, body = scripted or self._serve(call)
        self._stopping.wait(seconds)
        return status, body

    def _handler(self):
        fake = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def setup(self):
                super().setup()
                fake.connections += 1

            def handle(self):
                with contextlib.suppress(ConnectionError):
                    super().handle()

            def do_POST(self):
                given = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, body = fake._answer(Call(self.command, self.path, self.headers, given))
                if status is None or fake._stopping.is_set():
                    self.close_connection = True
                    return
                raw = isinstance(body, bytes)
                data = body if raw else json.dumps(body).encode()
                with contextlib.suppress(ConnectionError):  # The client may have given up.
                    self.send_response(status)
                    self.send_header(
                        "Content-Type", "application/octet-stream" if raw else "application/json"
                    )
                    self.send_header("Content-Length", str(len(data)))
                    self.end_headers()
                    self.wfile.write(data)

            do_GET = do_POST

            def log_message(self, *arguments):
                pass

        return Handler
