"""What came of listening to a voice note."""

from enum import StrEnum


class Unheard(StrEnum):
    """Why a voice note has no transcript."""

    NO_SPEECH = "no_speech"
    TOO_LONG = "too_long"
    DAMAGED = "damaged"
    NO_MODEL = "no_model"
