"""Audio files for tests, in Ogg Opus as WhatsApp records them."""

import io
import subprocess
import wave

import av
import numpy as np

RATE = 16_000


def opus(samples, rate=RATE):
    frame = av.AudioFrame.from_ndarray(np.asarray([samples], np.int16), "s16", "mono")
    frame.sample_rate = rate
    file = io.BytesIO()
    with av.open(file, "w", "ogg") as container:
        stream = container.add_stream("libopus", rate=48_000, layout="mono")
        stream.bit_rate = 64_000
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


def silence(seconds):
    return opus(np.zeros(seconds * RATE))


def noise(seconds):
    return opus(np.random.default_rng(0).normal(0, 4000, seconds * RATE))


def spoken(text):
    command = ["espeak-ng", "-v", "pt-br", "-s", "140", "--stdout", text]
    with wave.open(io.BytesIO(subprocess.check_output(command))) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        return opus(samples, sound.getframerate())
