"""waitress, on a socket that is opened first so that a busy port is a clear error."""

import ipaddress
import socket
import time
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver
from waitress import create_server, wasyncore

# Threads that callers who wait for a turn can never take.
SPARE_THREADS = 12
MAX_CONNECTIONS = 500
# Browsers keep connections open, and those of a web chat's visitors could take them all.
CROWDED_CONNECTIONS = 200
IDLE_SECONDS = 3


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    return socket.create_server((host, port), family=family)


def url(host: str, port: int) -> str:
    """Where a browser on this machine finds the server."""
    if _is_every_address(host):
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://{_bracketed(host)}:{port}"


def names_for(host: str) -> list[str]:
    """The Host headers that callers send to a server that listens on this address."""
    return ["*"] if _is_every_address(host) else [_bracketed(host)]


class Web:
    def __init__(self, listener: socket.socket) -> None:
        application = get_internal_wsgi_application()
        # Imports every view now, which the first caller would otherwise wait for.
        get_resolver().check()
        self._sockets: dict[int, Any] = {}
        self._server: Any = create_server(
            application,
            map=self._sockets,
            sockets=[listener],
            threads=settings.MAX_WAITING_CALLERS + SPARE_THREADS,
            connection_limit=MAX_CONNECTIONS,
            max_request_body_size=settings.MAX_BODY_BYTES,
            clear_untrusted_proxy_headers=not settings.PUBLIC_URL,
            ident="Balcao",
        )

    def serve(self, seconds: float) -> None:
        """Handle what the sockets have ready, waiting at most `seconds` for anything."""
        wasyncore.loop(timeout=seconds, use_poll=True, map=self._sockets, count=1)
        if len(self._server.active_channels) > CROWDED_CONNECTIONS:
            self._close_idle()

    def stop(self, seconds: float) -> None:
        """Refuse new connections, and give the requests in progress `seconds` to finish."""
        deadline = time.monotonic() + seconds
        wasyncore.dispatcher.close(self._server)
        while self._is_busy and time.monotonic() < deadline:
            self.serve(0.05)
        wasyncore.close_all(self._sockets)

    def _close_idle(self) -> None:
        since = time.time() - IDLE_SECONDS
        for channel in list(self._server.active_channels.values()):
            is_at_work = channel.request or channel.requests or channel.total_outbufs_len
            if channel.last_activity < since and not is_at_work:
                channel.will_close = True

    @property
    def _is_busy(self) -> bool:
        channels = list(self._server.active_channels.values())
        return any(channel.requests or channel.total_outbufs_len for channel in channels)


def _is_every_address(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_unspecified
    except ValueError:
        return not host


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
