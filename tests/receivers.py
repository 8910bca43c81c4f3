"""Servers on loopback that take what the outbox sends."""

import email
import email.policy
import json
import socket
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler

from aiosmtpd.controller import Controller

from balcao.core.delivery.services import outbox
from balcao.core.models import OutboxEntry, WebhookEndpoint
from tests.loopback import HOST, LoopbackServer


def deliver_due():
    """What a worker would do, for tests whose transaction never commits."""
    pending = OutboxEntry.objects.filter(status=OutboxEntry.Status.PENDING)
    for pk in pending.order_by("pk").values_list("pk", flat=True):
        outbox.deliver(pk)


class SmtpServer:
    def __init__(self, tls=None):
        self.messages, self.refusal = [], None
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self._controller = Controller(
            self, HOST, self.port, server_hostname="localhost", ssl_context=tls
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    def received(self):
        """Deliver what is due, and return every message so far."""
        deliver_due()
        return self.messages

    async def handle_RCPT(self, server, session, envelope, address, options):
        if not self.refusal:
            envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.SMTP))
        return "250 OK"


@dataclass
class Request:
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(Request(self.path, dict(self.headers), body))
        self.server.answer(self)

    def log_message(self, *args):
        """Quiet."""


class WebhookReceiver(LoopbackServer):
    """Answers `status` and `body`. Replace `answer` for anything stranger."""

    def __init__(self):
        super().__init__(_Handler)
        self.url += "/hook"
        self.requests, self.status, self.body = [], 200, b""

    def answer(self, handler):
        handler.send_response(self.status)
        handler.send_header("Location", f"{self.url}/moved")
        handler.send_header("Content-Length", str(len(self.body)))
        handler.end_headers()
        handler.wfile.write(self.body)

    def handle_error(self, request, address):
        """A client that hangs up early is part of some tests."""

    def subscribe(self, *events):
        return WebhookEndpoint.objects.create(name="CRM", url=self.url, events=list(events))

    def received(self):
        """Deliver what is due, and return every body so far."""
        deliver_due()
        return [request.json for request in self.requests]
