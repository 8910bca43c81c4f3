"""Reading an error from the API: its outcome, and a text that is safe to keep."""

import re

from balcao import logs
from balcao.core.llm.models import ClaudeCall
from balcao.core.text.normalising import fold, shorten, storable, words

Outcome = ClaudeCall.Outcome

LONGEST = 400
BY_STATUS = {
    400: Outcome.REJECTED,
    401: Outcome.UNAUTHORISED,
    402: Outcome.NO_CREDIT,
    403: Outcome.UNAUTHORISED,
    404: Outcome.UNKNOWN_MODEL,
    413: Outcome.REJECTED,
    429: Outcome.RATE_LIMITED,
    529: Outcome.OVERLOADED,
}

# Low credit and a spend limit are a 400 or a 429 that only the text tells from the others.
_BILLING = re.compile(r"Your credit balance is too low|You have reached your [\w ]*usage limits")
_JSON_KEY = re.compile(r'"\w+":')


def read(status: int, body: object, sent: str) -> tuple[Outcome, str]:
    """`sent` is what users wrote. A call outlives their erasure, so its text keeps none of it."""
    match body:
        case {"error": {"message": str(message)}}:
            message = shorten(logs.without_secrets(storable(message)), LONGEST)
        case _:
            return BY_STATUS.get(status, Outcome.ERROR), f"HTTP {status}"
    if _BILLING.match(message):
        return Outcome.NO_CREDIT, f"HTTP {status}: {message}"
    return BY_STATUS.get(status, Outcome.ERROR), f"HTTP {status}: {_without(sent, message)}"


def _without(sent: str, message: str) -> str:
    said = fold(_JSON_KEY.sub(" ", sent).replace("\\n", " "))
    whole = set(words(said))

    def is_echo(piece: str) -> bool:
        # An echo may be escaped, or cut in the middle of a word.
        found = (w in said if len(w) > 3 else len(w) == 3 and w in whole for w in words(piece))
        return not piece.isascii() or "\\" in piece or any(found)

    kept = " ".join("…" if is_echo(piece) else piece for piece in message.split())
    return re.sub(r"…(?: (?:\S{1,2} )*…)+", "…", kept)
