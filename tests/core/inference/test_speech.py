import os
import subprocess
import sys
from pathlib import Path

import pytest

from balcao.core.inference import speech, store
from balcao.core.inference.voice import Heard, Unheard
from tests import sounds
from tests.running import ROOT, eventually

# The real process, with a file's name for what the model would do.
SCRIPTED = """
import os, time
from balcao.core.inference import listener

def hear(path, most_seconds, folder):
    if path.name == "crash":
        os.kill(os.getpid(), 9)
    if path.name == "hang":
        time.sleep(600)
    return listener.Heard(str(os.getpid()))

listener.hear = hear
listener._serve("")
"""


@pytest.fixture(autouse=True)
def no_child_left():
    yield
    speech.stop()


@pytest.fixture
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "speech_folder", lambda: tmp_path)


@pytest.fixture
def scripted(empty_folder, monkeypatch):
    monkeypatch.setattr(speech, "COMMAND", (sys.executable, "-c", SCRIPTED))
    monkeypatch.setattr(speech, "HEARTBEAT_SECONDS", 0.02)


@pytest.fixture
def transcribe(tmp_path):
    def transcribe(data):
        (tmp_path / "note").write_bytes(data)
        return speech.transcribe(tmp_path / "note")

    return transcribe


def child():
    return int(speech.transcribe(Path("note")).transcript)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_with_no_model_nothing_is_started(monkeypatch):
    monkeypatch.setattr(speech, "COMMAND", ("no-such-program",))
    assert speech.transcribe(Path("note")) == Heard(unheard=Unheard.NO_MODEL)


def test_one_child_hears_notes_in_a_row_and_ends_when_idle(scripted, monkeypatch):
    first = child()
    monkeypatch.setattr(speech, "LINGER_SECONDS", 0.05)
    assert child() == first != os.getpid()
    eventually(lambda: not is_running(first))


def test_a_crash_costs_only_that_note(scripted):
    with pytest.raises(speech.Crashed, match="-9"):
        speech.transcribe(Path("crash"))
    assert is_running(child())


@pytest.mark.parametrize(("patience", "is_wanted"), [(-(10**6), True), (60, False)])
def test_the_child_is_killed_on_a_time_out_or_when_the_note_is_gone(
    scripted, monkeypatch, patience, is_wanted
):
    first = child()
    monkeypatch.setattr(speech, "PATIENCE_SECONDS", patience)
    assert speech.transcribe(Path("hang"), lambda: is_wanted).unheard is Unheard.DAMAGED
    assert not is_running(first)


def test_a_busy_child_ends_when_its_parent_s_pipe_closes():
    command = [sys.executable, "-c", SCRIPTED]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as busy:
        busy.stdin.write(b'["note", 1]\n["hang", 1]\n')
        busy.stdin.flush()
        busy.stdout.readline()
        busy.stdin.close()
        assert busy.wait(60) == 0


def test_long_and_damaged_notes_are_told_from_a_model_that_does_not_load(
    empty_folder, transcribe, settings
):
    settings.MAX_VOICE_SECONDS = 2
    causes = [transcribe(data).unheard for data in (sounds.silence(3), b"x", sounds.silence(1))]
    assert causes == [Unheard.TOO_LONG, Unheard.DAMAGED, Unheard.NO_MODEL]


@pytest.mark.slow
def test_whisper_hears_portuguese_and_invents_nothing_for_silence_or_noise(real_models, transcribe):
    heard = transcribe(sounds.spoken("Quero falar com uma pessoa."))
    assert "falar com uma pessoa" in heard.transcript
    for data in (sounds.silence(4), sounds.noise(4)):
        assert transcribe(data) == Heard(unheard=Unheard.NO_SPEECH)
