"""Transcribing in a child process, so that the model's memory is held only while there is work."""

import json
import logging
import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings

import balcao
from balcao.core.inference import store
from balcao.core.inference.voice import Heard, Unheard

logger = logging.getLogger(__name__)

COMMAND = (sys.executable, "-m", "balcao.core.inference.listener")
# Notes come a few at a time, and loading the model takes as long as hearing one.
LINGER_SECONDS = 20.0
# A note gets this long, and twice the longest length allowed.
PATIENCE_SECONDS = 60.0
HEARTBEAT_SECONDS = 2.0


class Crashed(Exception):
    """The child ended with no answer. The next note gets a new one."""


class _Child:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.process = subprocess.Popen(
            [*COMMAND, str(folder.absolute())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=Path(balcao.__file__).parents[1],
            # numpy would otherwise take every core.
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            # Ctrl-C is for the parent, which lets the note in hand finish.
            start_new_session=True,
        )

    def hear(self, path: Path, is_wanted: Callable[[], bool]) -> Heard | None:
        """None when it is still at work, and the wait is over."""
        orders, answers = self.process.stdin, self.process.stdout
        assert orders
        assert answers
        with suppress(BrokenPipeError):
            orders.write(json.dumps([str(path), settings.MAX_VOICE_SECONDS]).encode() + b"\n")
        deadline = time.monotonic() + PATIENCE_SECONDS + 2 * settings.MAX_VOICE_SECONDS
        # `select.select` refuses the high descriptors of a busy server.
        waiting = select.poll()
        waiting.register(answers, select.POLLIN)
        while not waiting.poll(HEARTBEAT_SECONDS * 1000):
            if time.monotonic() > deadline or not is_wanted():
                return None
        if not (line := answers.readline()):
            raise Crashed(f"The speech process ended with code {self.process.wait()}")
        answer = json.loads(line)
        return Heard(answer["transcript"], answer["unheard"] and Unheard(answer["unheard"]))

    def kill(self) -> None:
        with self.process:
            self.process.kill()


_lock = threading.RLock()
_child: _Child | None = None
_lingering: threading.Timer | None = None


def is_on() -> bool:
    """The model may still be missing, which only the machine that transcribes can tell."""
    return bool(settings.USE_MODELS)


def transcribe(path: Path, is_wanted: Callable[[], bool] = lambda: True) -> Heard:
    """One note at a time. `is_wanted` is asked every few seconds. Raises `Crashed`."""
    global _child
    folder = store.speech_folder()
    if folder is None:
        return Heard(unheard=Unheard.NO_MODEL)
    with _lock:
        if _child is None or _child.folder != folder or _child.process.poll() is not None:
            stop()
            _child = _Child(folder)
        heard = None
        try:
            heard = _child.hear(path.absolute(), is_wanted)
        finally:
            # Its late answer would be taken for the next note's.
            _linger() if heard else stop()
    if heard is None:
        logger.warning("Stopped transcribing a note that took too long, or is no longer wanted")
    return heard or Heard(unheard=Unheard.DAMAGED)


def stop() -> None:
    global _child
    with _lock:
        if _child:
            _child.kill()
        _child = None


def _linger() -> None:
    global _lingering
    if _lingering:
        _lingering.cancel()
    _lingering = threading.Timer(LINGER_SECONDS, _stop_if_idle)
    _lingering.daemon = True
    _lingering.start()


def _stop_if_idle() -> None:
    with _lock:
        # A note that came meanwhile has set another timer.
        if _lingering is threading.current_thread():
            stop()
