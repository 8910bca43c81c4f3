"""Why a service says no. The API and the console both show these to the person who asked."""

from django.utils.functional import Promise


class Refusal(Exception):
    def __init__(self, reason: str | Promise, *, field: str = "") -> None:
        super().__init__(reason)
        self.reason = str(reason)
        self.field = field


class Invalid(Refusal):
    """The request itself is wrong."""


class Conflict(Refusal):
    """The request does not fit the record as it is now."""


class Forbidden(Refusal):
    """This user may not do it."""
