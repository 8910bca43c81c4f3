"""What came of listening to a voice note."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

# Whisper's own limits for a decoding that has failed.
LEAST_LOG_PROBABILITY = -1.0
MOST_COMPRESSION = 2.4
MOST_SILENCE = 0.6
# Below this it is guessing, even where someone speaks. Short answers score near its own limit.
GUESSING_LOG_PROBABILITY = -1.2
# Stands for speech that was not understood, between words that were.
GAP = "[…]"

# Whisper learnt from subtitles, and fills a noise with their credits and sound captions.
_FROM_SUBTITLES = re.compile(
    r"amara\.org|^\W*legendas? (?:pela|por)\b|^\W*legendado por\b|inscreva-se no canal"
    r"|obrigad[oa] por assistir|^\W*m[úu]sica\W*$|^\s*[\[(*♪][^\])]*[\])*♪]\W*$",
    re.IGNORECASE,
)


class Unheard(StrEnum):
    """Why a voice note has no transcript."""

    NO_SPEECH = "no_speech"
    TOO_LONG = "too_long"
    DAMAGED = "damaged"
    NO_MODEL = "no_model"


@dataclass(frozen=True)
class Heard:
    """One of the two is set."""

    transcript: str = ""
    unheard: Unheard | None = None


@dataclass(frozen=True)
class Segment:
    text: str
    # The mean over its tokens.
    log_probability: float
    # The probability that nobody speaks.
    silence: float
    # How well its text compresses: a loop of words does very well.
    compression: float


def is_audio(content_type: str) -> bool:
    return content_type.startswith("audio/")


def heard(segments: Iterable[Segment]) -> Heard:
    parts: list[str] = []
    for segment in filter(_is_speech, segments):
        if _is_understood(segment):
            parts.append(segment.text.strip())
        elif parts[-1:] != [GAP]:
            parts.append(GAP)
    return Heard(" ".join(parts)) if set(parts) - {GAP} else Heard(unheard=Unheard.NO_SPEECH)


def _is_speech(segment: Segment) -> bool:
    is_noise = segment.silence > MOST_SILENCE and segment.log_probability < LEAST_LOG_PROBABILITY
    has_words = any(map(str.isalnum, segment.text))
    return has_words and not is_noise and not _FROM_SUBTITLES.search(segment.text)


def _is_understood(segment: Segment) -> bool:
    is_loop = segment.compression > MOST_COMPRESSION
    return segment.log_probability >= GUESSING_LOG_PROBABILITY and not is_loop
