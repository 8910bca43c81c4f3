"""Reading outsiders' files in child processes, so that none can hang, exhaust or crash the server.

A call goes to the child as a pickle. Its result comes back as JSON, whose length is what the
parent will have to hold. A child loads no Django, and is kept for a while for the next call.
"""

import atexit
import inspect
import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter

from balcao.core.tables.values import MEGABYTE, Unreadable

T = TypeVar("T")
Progress = Callable[[float], object]

HEARTBEAT_SECONDS = 10.0
LINGER_SECONDS = 60.0
# The parent looks at a child's resident memory this often. The kernel's limits count address
# space, of which Polars reserves several times what it uses, so they are only a last resort.
WATCH_SECONDS = 0.02
RESERVED_PER_RESIDENT = 4
MAX_ANSWER_BYTES = 128 * MEGABYTE
TOO_HEAVY = (
    "O arquivo está danificado, ou é pesado demais para ser lido. "
    "Salve-o de novo, ou divida-o em partes menores."
)
# Each thread has a stack and an arena of its own, and the server needs the other cores.
FEW_THREADS = {"POLARS_MAX_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}

# The first byte of each message from a child.
_PROGRESS, _RESULT, _REFUSAL, _CRASH = b"p", b"r", b"u", b"c"


class Crashed(Exception):
    """The function raised something other than Unreadable. The message is its traceback."""


class _Child:
    def __init__(self, memory_bytes: int) -> None:
        self.pipe, theirs = Pipe()
        self.memory_bytes = memory_bytes
        self.lingering: threading.Timer | None = None
        with theirs:
            program = f"import {__name__} as it; it.serve({theirs.fileno()}, {memory_bytes})"
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", program],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, **FEW_THREADS, "PYTHONPATH": os.pathsep.join(sys.path)},
                # Ctrl-C is for the parent, which lets the file in hand finish.
                start_new_session=True,
            )

    def ask(self, call: bytes, seconds: float, progress: Progress) -> bytes:
        try:
            self.pipe.send((call, seconds))
        except OSError:
            raise Unreadable(TOO_HEAVY) from None
        share = 0.0
        while True:
            if message := self._listen():
                if not message.startswith(_PROGRESS):
                    return message
                share = float(message[1:])
            progress(share)

    def _listen(self) -> bytes:
        """The next message, or none within a heartbeat."""
        deadline = time.monotonic() + HEARTBEAT_SECONDS
        with suppress(EOFError, OSError):
            while self.resident_bytes() <= self.memory_bytes:
                if self.pipe.poll(WATCH_SECONDS):
                    return self.pipe.recv_bytes(MAX_ANSWER_BYTES)
                if time.monotonic() > deadline:
                    return b""
        raise Unreadable(TOO_HEAVY)

    def resident_bytes(self) -> int:
        """Zero where the system does not tell, as only Linux does."""
        try:
            pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        except OSError:
            return 0
        return int(pages) * resource.getpagesize()

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        self.pipe.close()


@dataclass
class Pool:
    """At most `size` children at once, each with these caps on a call. Other calls wait."""

    size: int
    memory_bytes: int
    seconds: float

    def __post_init__(self) -> None:
        self._seats = threading.BoundedSemaphore(self.size)
        self._lock = threading.Lock()
        self._idle: list[_Child] = []
        atexit.register(self.close)

    def run(
        self, work: Callable[..., T], *arguments: object, progress: Progress = lambda share: None
    ) -> T:
        """Calls a module's function, whose annotation gives the type of its result.

        `progress` gets the last share given to `report`, at least at every heartbeat, so it can
        renew a lease. It may raise to stop the work. Raises Unreadable, also past a cap.
        """
        call = pickle.dumps((work, arguments))
        while not self._seats.acquire(timeout=HEARTBEAT_SECONDS):
            progress(0.0)
        try:
            kind, body = self._ask(call, progress)
        finally:
            self._seats.release()
        if kind == _REFUSAL:
            raise Unreadable(body.decode())
        if kind == _CRASH:
            raise Crashed(body.decode())
        result: T = _adapter(work).validate_json(body)[0]
        return result

    def close(self) -> None:
        """Ends the children that are idle."""
        for child in list(self._idle):
            self._retire(child)

    def _ask(self, call: bytes, progress: Progress) -> tuple[bytes, bytes]:
        child, answer = self._take(), _CRASH
        try:
            answer = child.ask(call, self.seconds, progress)
        finally:
            # Allocators keep what they have taken, which would leave the next file less.
            is_lean = child.resident_bytes() < child.memory_bytes // 4
            if is_lean and not answer.startswith(_CRASH):
                self._keep(child)
            else:
                child.end()
        return answer[:1], answer[1:]

    def _take(self) -> _Child:
        with self._lock:
            while self._idle:
                child = self._idle.pop()
                if child.lingering:
                    child.lingering.cancel()
                if child.process.poll() is None:
                    return child
                child.end()
        return _Child(self.memory_bytes)

    def _keep(self, child: _Child) -> None:
        child.lingering = threading.Timer(LINGER_SECONDS, self._retire, [child])
        child.lingering.daemon = True
        with self._lock:
            self._idle.append(child)
            child.lingering.start()

    def _retire(self, child: _Child) -> None:
        with self._lock:
            # A call may have taken it just as its time ran out.
            if child in self._idle:
                self._idle.remove(child)
                child.end()


FILES = Pool(size=2, memory_bytes=1536 * MEGABYTE, seconds=120)
# Apart, as a turn waits for its pictures and must not queue behind a long import.
PICTURES = Pool(size=2, memory_bytes=1024 * MEGABYTE, seconds=10)


@cache
def _adapter(work: Callable[..., object]) -> TypeAdapter[Any]:
    # Wrapped in a list, since a model or a dataclass takes no configuration from outside.
    shape: Any = list[inspect.signature(work).return_annotation]  # type: ignore[misc]
    return TypeAdapter(shape, config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


_parent: Connection | None = None


def report(share: float) -> None:
    """From a function that runs in a child: how much of it is done, from 0 to 1."""
    if _parent:
        _parent.send_bytes(_PROGRESS + str(share).encode())


def serve(descriptor: int, memory_bytes: int) -> None:
    """The child's whole life. The pipe closes when the parent ends, however that ends."""
    global _parent
    _parent = Connection(descriptor)
    _confine(RESERVED_PER_RESIDENT * memory_bytes)
    with suppress(EOFError, ConnectionError):
        while True:
            call, seconds = _parent.recv()
            # The kernel ends the process, even inside native code or with no parent left.
            signal.setitimer(signal.ITIMER_REAL, seconds)
            kind, body = _answer(call)
            signal.setitimer(signal.ITIMER_REAL, 0)
            _parent.send_bytes(kind + body)


def _confine(reserved_bytes: int) -> None:
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        _, inherited = resource.getrlimit(resource.RLIMIT_DATA)
        if inherited == resource.RLIM_INFINITY or inherited > reserved_bytes:
            resource.setrlimit(resource.RLIMIT_DATA, (reserved_bytes, reserved_bytes))
        # On a machine with less memory than the cap, the kernel ends this before the server.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def _answer(call: bytes) -> tuple[bytes, bytes]:
    try:
        work, arguments = pickle.loads(call)
        return _RESULT, _adapter(work).dump_json([work(*arguments)])
    except Unreadable as error:
        return _REFUSAL, str(error).encode(errors="replace")
    except MemoryError:
        os._exit(1)
    except Exception:
        return _CRASH, traceback.format_exc().encode(errors="replace")
