"""A stored error: a fixed cause in English, then any details in brackets."""

from django.utils.translation import gettext


def stored(cause: str, details: object = "") -> str:
    return f"{cause} [{details}]" if details else cause


def told(error: str) -> str:
    """With its cause in the reader's language, if that is one of our fixed sentences."""
    cause, bracket, said = error.partition(" [")
    return gettext(cause) + bracket + said if cause else error


def cause_alone(error: str) -> str:
    return error.partition(" [")[0]
