"""HTTP requests to other servers: bounded in time and size, with no redirect and no proxy.

`request` is for addresses that the operator configured, and `post_guarded` and
`get_guarded` for those that a user typed.
"""

import contextlib
import http.client
import selectors
import socket
import ssl
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.parse import quote, urlsplit

from balcao.core.jobs.services import alarms, pacing

PORTS = {"http": 80, "https": 443}
SECONDS = 10.0
MAX_ANSWER_BYTES = 64 * 1024
# Servers commonly close an idle connection after 5 s, and a request must not cross with that.
IDLE_SECONDS = 4.0
_URL_PUNCTUATION = "/?%:@!$&'()*+,;="

Origin = tuple[str, str, int]


class ForbiddenAddress(Exception):
    """The host has no public address."""


class NotConnected(OSError):
    """No connection was made, so nothing was sent."""


@dataclass(frozen=True)
class Answer:
    status: int
    # Cut at the request's limit.
    body: bytes
    # Where a redirect points.
    location: str = ""
    content_type: str = ""


def request(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    *,
    seconds: float = SECONDS,
    limit: int = MAX_ANSWER_BYTES,
) -> Answer:
    return _exchange(method, url, body, headers, seconds, limit, None)


def post_guarded(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    *,
    allowed_hosts: Collection[str] = (),
    seconds: float = SECONDS,
    limit: int = MAX_ANSWER_BYTES,
) -> Answer:
    """Connects only to a public address, unless the URL's host is one of `allowed_hosts`."""
    admits = _guard(url, allowed_hosts)
    return _exchange("POST", url, body, headers, seconds, limit, admits)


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


def is_surely_forbidden(url: str, allowed_hosts: Collection[str]) -> bool:
    """Whether the guard will refuse a URL, as far as its text tells. No name is looked up."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    if host.rpartition(".")[2] == "localhost":
        host = "127.0.0.1"
    try:
        found = socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)
    except (OSError, UnicodeError):
        return False
    return not _guard(url, allowed_hosts)(str(found[0][4][0]))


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


# By scheme, host and port: each with the time at which it was last used, oldest first.
_idle: defaultdict[Origin, deque[tuple[float, socket.socket]]] = defaultdict(deque)
_idle_lock = threading.Lock()


@pacing.waiting()
def _exchange(
    method: str,
    url: str,
    body: bytes | None,
    headers: Mapping[str, str],
    seconds: float,
    limit: int,
    admits: Callable[[str], bool] | None,
) -> Answer:
    """With no guard, the connection is kept for the next request."""
    parts = urlsplit(url)
    if parts.scheme not in PORTS or not parts.hostname:
        raise ValueError("The URL must start with http:// or https:// and name a host.")
    origin = parts.scheme, parts.hostname, parts.port or PORTS[parts.scheme]
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    deadline = time.monotonic() + seconds
    connection = http.client.HTTPConnection(*origin[1:])
    connection.default_port = PORTS[parts.scheme]
    with contextlib.closing(connection):
        connection.sock = (None if admits else _take_idle(origin)) or _open(
            origin, deadline, admits
        )
        try:
            with _cut_at(deadline, connection.sock):
                connection.request(method, quote(target, _URL_PUNCTUATION), body, dict(headers))
                answer, is_whole = _read(connection, method, limit)
        except (OSError, http.client.HTTPException):
            if time.monotonic() < deadline:
                raise
        if time.monotonic() >= deadline:
            raise TimeoutError(f"No complete answer within {seconds:g} s")
        if is_whole and connection.sock and not admits:
            with _idle_lock:
                _idle[origin].append((time.monotonic(), connection.sock))
            connection.sock = None
        return answer


def _read(connection: http.client.HTTPConnection, method: str, limit: int) -> tuple[Answer, bool]:
    with connection.getresponse() as response:
        read = response.read(limit)
        if response.length and len(read) < limit and method == "GET":
            raise http.client.IncompleteRead(b"", response.length)
        said = (response.getheader(name, "") for name in ("Location", "Content-Type"))
        return Answer(response.status, read, *said), response.isclosed()


def _take_idle(origin: Origin) -> socket.socket | None:
    with _idle_lock:
        idle = _idle[origin]
        while idle and idle[0][0] < time.monotonic() - IDLE_SECONDS:
            idle.popleft()[1].close()
        while idle:
            opened = idle.pop()[1]
            # Anything to read on an idle connection means that the server has closed it.
            with selectors.DefaultSelector() as selector:
                selector.register(opened, selectors.EVENT_READ)
                if not selector.select(0):
                    return opened
            opened.close()
    return None


def _open(origin: Origin, deadline: float, admits: Callable[[str], bool] | None) -> socket.socket:
    scheme, host, port = origin
    try:
        opened = _connect(host, port, deadline, admits or (lambda address: True))
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if scheme == "http":
            return opened
        with opened, _cut_at(deadline, opened):
            return tls().wrap_socket(opened, server_hostname=host)
    except OSError as error:
        if admits:
            raise
        raise NotConnected(str(error)) from error


@contextlib.contextmanager
def _cut_at(deadline: float, opened: socket.socket) -> Iterator[None]:
    """A socket's time-out starts again with each byte, so a trickle would never reach it."""
    left = max(deadline - time.monotonic(), 0.001)
    guard = threading.Lock()
    handle = socket.socket(fileno=socket.dup(opened.fileno()))

    def cut() -> None:
        with guard, contextlib.suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    # After the copy is made, which may reset the mode that the two share.
    opened.settimeout(left)
    alarm = alarms.set_for(left, cut)
    try:
        yield
    finally:
        alarm.cancel()
        with guard:
            handle.close()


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
