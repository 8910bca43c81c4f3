"""HTTP requests to other servers: bounded in time and size, with no redirect and no proxy.

`post` and `request` are for addresses that the operator configured, and `post_guarded` and
`get_guarded` for those that a user typed.
"""

import contextlib
import http.client
import socket
import ssl
import threading
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.parse import quote, urlsplit

from balcao.core.jobs.services import pacing

PORTS = {"http": 80, "https": 443}
SECONDS = 10.0
MAX_ANSWER_BYTES = 64 * 1024
_URL_PUNCTUATION = "/?%:@!$&'()*+,;="


class ForbiddenAddress(Exception):
    """The host has no public address."""


@dataclass(frozen=True)
class Answer:
    status: int
    # Cut at the request's limit.
    body: bytes
    # Where a redirect points.
    location: str = ""
    content_type: str = ""


def post(url: str, body: bytes, headers: Mapping[str, str], *, seconds: float = SECONDS) -> Answer:
    return request("POST", url, body, headers, seconds=seconds)


def request(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    *,
    seconds: float = SECONDS,
    limit: int = MAX_ANSWER_BYTES,
) -> Answer:
    return _exchange(method, url, body, headers, seconds, limit, lambda address: True)


def post_guarded(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    *,
    allowed_hosts: Collection[str] = (),
    seconds: float = SECONDS,
) -> Answer:
    """Connects only to a public address, unless the URL's host is one of `allowed_hosts`."""
    admits = _guard(url, allowed_hosts)
    return _exchange("POST", url, body, headers, seconds, MAX_ANSWER_BYTES, admits)


def get_guarded(
    url: str,
    headers: Mapping[str, str],
    *,
    allowed_hosts: Collection[str] = (),
    seconds: float = SECONDS,
    limit: int = MAX_ANSWER_BYTES,
) -> Answer:
    """Guarded as `post_guarded` is. To follow a redirect, call it again."""
    return _exchange("GET", url, None, headers, seconds, limit, _guard(url, allowed_hosts))


def resolve(host: str, port: int) -> list[tuple[socket.AddressFamily, tuple[Any, ...]]]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return [(family, address) for family, _type, _protocol, _name, address in found]


@cache
def tls() -> ssl.SSLContext:
    """Loading the system's certificates takes longer than answering a message."""
    return ssl.create_default_context()


def _guard(url: str, allowed_hosts: Collection[str]) -> Callable[[str], bool]:
    if urlsplit(url).hostname in {host.strip(" []").lower() for host in allowed_hosts}:
        return lambda address: True
    return is_public


@pacing.waiting()
def _exchange(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    seconds: float,
    limit: int,
    admits: Callable[[str], bool],
) -> Answer:
    parts = urlsplit(url)
    if parts.scheme not in PORTS or not parts.hostname:
        raise ValueError("The URL must start with http:// or https:// and name a host.")
    host, port = parts.hostname, parts.port or PORTS[parts.scheme]
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    deadline = time.monotonic() + seconds
    connection = http.client.HTTPConnection(host, port)
    connection.default_port = PORTS[parts.scheme]

    with _connect(host, port, deadline, admits) as opened, opened.dup() as handle:
        # A socket's time-out starts again with each byte, so a trickle would never reach it.
        watchdog = threading.Timer(deadline - time.monotonic(), _cut, [handle])
        watchdog.daemon = True
        watchdog.start()
        try:
            connection.sock = opened
            if parts.scheme == "https":
                connection.sock = tls().wrap_socket(opened, server_hostname=host)
            connection.request(method, quote(target, _URL_PUNCTUATION), body, dict(headers))
            with connection.getresponse() as response:
                read = response.read(limit)
                if response.length and len(read) < limit and method == "GET":
                    raise http.client.IncompleteRead(b"", response.length)
                said = (response.getheader(name, "") for name in ("Location", "Content-Type"))
                answer = Answer(response.status, read, *said)
        except (OSError, http.client.HTTPException):
            if time.monotonic() < deadline:
                raise
        else:
            if time.monotonic() < deadline:
                return answer
        finally:
            watchdog.cancel()
            connection.close()
    raise TimeoutError(f"No complete answer within {seconds:g} s")


def _connect(host: str, port: int, deadline: float, admits: Callable[[str], bool]) -> socket.socket:
    """Resolves once and connects to the address that was checked, so a name cannot change."""
    found = [(family, address) for family, address in resolve(host, port) if admits(address[0])]
    failure: Exception = ForbiddenAddress(host)
    for tried, (family, address) in enumerate(found):
        left = max(deadline - time.monotonic(), 0.001)
        try:
            with contextlib.ExitStack() as on_failure:
                opened = on_failure.enter_context(socket.socket(family, socket.SOCK_STREAM))
                # An address that hangs leaves time for the next.
                opened.settimeout(left / (len(found) - tried))
                opened.connect(address)
                opened.settimeout(left)
                on_failure.pop_all()
                return opened
        except OSError as error:
            failure = error
    raise failure


def _cut(handle: socket.socket) -> None:
    with contextlib.suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        address = _carried(address) or address
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _carried(address: IPv6Address) -> IPv4Address | None:
    """The IPv4 address where packets for this one end up."""
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour
