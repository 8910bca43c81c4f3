"""A delivery's stored error: a cause, then any words of the other side's in brackets."""

from django.utils.translation import gettext


def told(error: str) -> str:
    """With its cause in the reader's language, if that is one of our fixed sentences."""
    cause, bracket, said = error.partition(" [")
    return gettext(cause) + bracket + said if cause else error


def cause_alone(error: str) -> str:
    return error.partition(" [")[0]
