"""Why the bot answered as it did, as a turn stores it. It holds none of the customer's words."""

from collections.abc import Iterable

from balcao.core.retrieval.values import Hit
from gatte.bot.commands import Command, Fill, Reading, Start
from gatte.bot.dialogue.outcome import Outcome


def of(reading: Reading, out: Outcome) -> dict[str, object]:
    asked = reading.expectation
    return {
        "intents": reading.intents,
        "confidence": reading.confidence if reading.intents else None,
        "expectation": asked and {"kind": asked.kind, "subject": asked.subject},
        "passages": [{"title": hit.title, "score": round(hit.score, 2)} for hit in reading.hits],
        "commands": [_command(each) for each in reading.commands],
        "articles": titles(out.articles),
        "states": [out.scene.state, *out.path],
    }


def titles(hits: Iterable[Hit]) -> list[dict[str, object]]:
    return [{"id": key, "title": title} for key, title in {h.key: h.title for h in hits}.items()]


def _command(command: Command) -> dict[str, str]:
    subject = ""
    if isinstance(command, Fill):
        subject = str(command.slot)
    elif isinstance(command, Start):
        subject = command.flow
    return {"name": type(command).__name__, "subject": subject}
