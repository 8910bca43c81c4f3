"""Fetching the models while `up` answers. A child does the work, and takes its memory away."""

import itertools
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from django.conf import settings
from django.utils import translation

from balcao.core.inference import causes, store
from balcao.core.inference.causes import Unusable
from balcao.core.jobs.services import retries
from balcao.core.ops.embedded import setup

NICENESS = 10
LOOK_SECONDS = 0.5


class Fetcher:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._reads = bool(store.text_folders())
        self._is_needed = settings.USE_MODELS and not _are_ready()
        self._said = ""

    @property
    def summary(self) -> str:
        if not settings.USE_MODELS:
            return "off (BALCAO_MODELS), so the bot reads by words alone"
        if not self._is_needed:
            return "ready"
        if self._reads:
            return "ready for text; fetching the one for voice notes in the background"
        return "fetching in the background; until then the bot reads by words alone"

    def start(self) -> None:
        if self._is_needed:
            threading.Thread(target=self._run, name="models", daemon=True).start()

    def _run(self) -> None:
        translation.activate("en")
        waits = itertools.chain(retries.MODELS.waits, itertools.repeat(retries.MODELS.waits[-1]))
        due = 0.0
        # It goes on looking after a failure, since `balcao models` may be run by hand.
        while not _are_ready():
            if time.monotonic() >= due and (failure := self._attempt()):
                # The other causes need a person.
                will_retry = failure.cause == causes.UNREACHABLE
                due = time.monotonic() + (next(waits) if will_retry else math.inf)
                self._report("\nBalcão will try again later." if will_retry else "")
            self._look()
        self._look()
        self._report()

    def _attempt(self) -> Unusable | None:
        with ExitStack() as held:
            # Another `up` may hold it. A folder that cannot be written fails in the child too.
            with suppress(OSError):
                held.enter_context(store.lock(store.WANTED_LOCK).acquire(timeout=1))
            store.record(None)
            # In a group of its own, so that Ctrl-C reaches only `up`.
            child = held.enter_context(
                setup.child("models", "--end-with-input", stdin=subprocess.PIPE, process_group=0)
            )
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, child.pid, NICENESS)
            while child.poll() is None:
                self._look()
            if _are_ready():
                return None
            if store.last_failure().cause == causes.NOT_FETCHED:
                store.record(Unusable(causes.STOPPED, str(child.returncode)))
            return store.last_failure()

    def _look(self) -> None:
        time.sleep(LOOK_SECONDS)
        if not self._reads and store.text_folders():
            self._reads = True
            setup.preload()
            self._say("Models: the text models are ready, and the bot now reads by meaning.")

    def _report(self, more: str = "") -> None:
        ready = "all are ready. " if _are_ready() else ""
        line = f"Models: {ready}{store.status().description}"
        if line != self._said:
            self._said = line
            self._say(line + more)


def _are_ready() -> bool:
    return bool(store.text_folders() and store.speech_folder())
