import random

import pytest

from balcao.core.inference import listener
from balcao.core.inference.voice import Unheard
from tests import sounds
from tests.fake_whatsapp import PHOTO, VOICE


@pytest.fixture
def read(tmp_path):
    def read(data, most_seconds=3):
        (tmp_path / "note").write_bytes(data)
        return listener.read(tmp_path / "note", most_seconds)

    return read


def test_a_note_of_just_the_limit_is_read_whole(read):
    assert len(read(sounds.noise(3))) == 3 * listener.SAMPLES_A_SECOND


def test_decoding_stops_at_the_limit(read, monkeypatch):
    decode, counts = listener._decoded, []
    counted = lambda path: (counts.append(len(each)) or each for each in decode(path))  # noqa: E731
    monkeypatch.setattr(listener, "_decoded", counted)
    assert read(sounds.silence(20)) is Unheard.TOO_LONG
    assert sum(counts) < 4 * listener.SAMPLES_A_SECOND


@pytest.mark.parametrize("data", [b"", b"not audio", VOICE, PHOTO], ids=len)
def test_what_holds_no_audio_is_damaged(read, data):
    assert read(data) is Unheard.DAMAGED


def test_a_playlist_does_not_lead_to_another_file(read, tmp_path):
    (tmp_path / "other.ogg").write_bytes(sounds.noise(1))
    assert read(b"ffconcat version 1.0\nfile other.ogg\n") is Unheard.DAMAGED


def test_a_cut_or_scrambled_note_is_read_as_far_as_it_goes_or_is_damaged(read):
    whole, chance = sounds.noise(3), random.Random(0)
    for _ in range(40):
        data = bytearray(whole[: chance.randrange(1, len(whole))])
        data[chance.randrange(len(data))] = chance.randrange(256)
        found = read(bytes(data))
        assert found is Unheard.DAMAGED or 0 < len(found) <= 3 * listener.SAMPLES_A_SECOND
