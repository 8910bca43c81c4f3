"""The process that holds the speech model. It reads a JSON line for each note, and writes one.

It takes the model's folder as its argument, and loads no Django.
"""

import json
import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from balcao.core.inference import voice
from balcao.core.inference.voice import Heard, Unheard

logger = logging.getLogger(__name__)

SAMPLES_A_SECOND = 16_000
# FFmpeg also reads playlists, which would have it open other files and addresses.
FORMATS = "ogg,mp3,mov,aac,amr,wav,flac,matroska"
MOST_THREADS = 4
NICENESS = 5


def hear(path: Path, most_seconds: int, folder: str) -> Heard:
    samples = read(path, most_seconds)
    if isinstance(samples, Unheard):
        return Heard(unheard=samples)
    try:
        model = _model(folder)
    except (RuntimeError, OSError, ValueError):
        logger.exception("The speech model in %s could not be loaded", folder)
        return Heard(unheard=Unheard.NO_MODEL)
    segments, _about = model.transcribe(
        samples,
        language="pt",
        vad_filter=True,
        # Sampling invents words, and earlier text carries a mistake on to the next half minute.
        temperature=0,
        condition_on_previous_text=False,
    )
    return voice.heard(
        voice.Segment(each.text, each.avg_logprob, each.no_speech_prob, each.compression_ratio)
        for each in segments
    )


def read(path: Path, most_seconds: int) -> NDArray[np.float32] | Unheard:
    """The length is counted while decoding, which stops at the limit: a header can lie."""
    pieces, count = [], 0
    try:
        for piece in _decoded(path):
            pieces.append(piece)
            count += len(piece)
            if count > most_seconds * SAMPLES_A_SECOND:
                return Unheard.TOO_LONG
    except (av.FFmpegError, OSError, ValueError):
        return Unheard.DAMAGED
    return (np.concatenate(pieces) / 2**15).astype(np.float32) if count else Unheard.DAMAGED


def _decoded(path: Path) -> Iterator[NDArray[Any]]:
    resampler = av.AudioResampler("s16", "mono", SAMPLES_A_SECOND)
    options = {"format_whitelist": FORMATS}
    with av.open(str(path), container_options=options, metadata_errors="ignore") as container:
        for stream in container.streams.audio[:1]:
            for packet in container.demux(stream):
                # A bad packet is a click to a listener, and the rest still plays.
                with suppress(av.InvalidDataError):
                    for frame in packet.decode():
                        yield from (each.to_ndarray()[0] for each in resampler.resample(frame))
            yield from (each.to_ndarray()[0] for each in resampler.resample(None))


@cache
def _model(folder: str) -> Any:
    # A note that is too long or damaged is refused without this import.
    from faster_whisper import WhisperModel

    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    threads = max(1, min(cores - 1, MOST_THREADS))
    return WhisperModel(folder, "cpu", compute_type="int8", cpu_threads=threads)


def _take_orders(orders: SimpleQueue[str]) -> None:
    for line in sys.stdin:
        orders.put(line)
    # The pipe closes when the parent ends, however that ends.
    os._exit(0)


def _serve(folder: str) -> None:
    os.nice(NICENESS)
    orders: SimpleQueue[str] = SimpleQueue()
    threading.Thread(target=_take_orders, args=(orders,), daemon=True).start()
    while True:
        path, most_seconds = json.loads(orders.get())
        sys.stdout.write(json.dumps(asdict(hear(Path(path), most_seconds, folder))) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    except Exception:
        logger.exception("The speech process failed")
        # An ordinary exit would wait for the thread that reads the pipe.
        os._exit(1)
