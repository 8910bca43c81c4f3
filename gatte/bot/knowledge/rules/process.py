"""Reading files in a child process, so that none can hang, exhaust or crash the server.

The parent writes one request a line, and the child answers with lines of progress and a last one.
"""

import contextlib
import json
import os
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from dataclasses import asdict
from typing import Self

from pydantic import TypeAdapter

from balcao.core.tables.values import MEGABYTE, Unreadable
from gatte.bot.knowledge.rules import formats
from gatte.bot.knowledge.rules.articles import Reading
from gatte.bot.knowledge.rules.formats import Request

SECONDS = 120.0
MAX_MEMORY_BYTES = 1536 * MEGABYTE
TOO_HEAVY = (
    "O arquivo está danificado, ou é pesado demais para ser lido. "
    "Salve-o de novo, ou divida-o em partes menores."
)
# Each thread's stack would count against the memory limit.
ONE_THREAD = {"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Reader:
    """Reads one file after another, for the length of a `with` block."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[str] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
            self._child = None

    def read(self, request: Request, progress: Callable[[float], None]) -> Reading:
        child = self._child = self._child or subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        watchdog = threading.Timer(SECONDS, child.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            with contextlib.suppress(BrokenPipeError):
                print(json.dumps(asdict(request)), file=child.stdin, flush=True)
            while child.stdout and (line := child.stdout.readline()).endswith("\n"):
                match json.loads(line):
                    case {"progress": share}:
                        progress(share)
                    case {"error": cause}:
                        raise Unreadable(cause)
                    case reading:
                        return TypeAdapter(Reading).validate_python(reading)
        finally:
            watchdog.cancel()
        self.__exit__()
        raise Unreadable(TOO_HEAVY)


def _serve() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    # What a library prints must not be taken for an answer.
    answers, sys.stdout = sys.stdout, sys.stderr

    def say(answer: object) -> None:
        answers.write(json.dumps(answer) + "\n")
        answers.flush()

    for line in sys.stdin:
        try:
            request = Request(**json.loads(line))
            say(asdict(formats.read(request, lambda share: say({"progress": share}))))
        except Unreadable as error:
            say({"error": str(error)})
        except MemoryError:
            say({"error": TOO_HEAVY})
        except Exception:
            # Damage surfaces as almost any error of the libraries that parse it.
            sys.stderr.write(f"A source could not be read: {traceback.format_exc(-1)}")
            say({"error": formats.DAMAGED})


if __name__ == "__main__":
    _serve()
