"""A reply as Meta's text, list and button messages, within its limits."""

from balcao.core.text.normalising import shorten
from gatte.channels.rules.options import Option, question
from gatte.channels.rules.splitting import length, split

BODY_LIMIT = 1024
MOST_BUTTONS = 3
BUTTON_LIMIT = 20
MOST_ROWS = 10
ROW_TITLE_LIMIT = 24
ROW_DESCRIPTION_LIMIT = 72
OPEN_LIST = "Ver opções"

# A message's type, and the object that goes under that name.
Part = tuple[str, dict[str, object]]


def plain(text: str) -> list[Part]:
    return [("text", {"body": part}) for part in split(text)]


def tappable(text: str) -> list[Part]:
    """The text with its options as buttons or a list; plain, if they do not fit."""
    asked = question(text)
    if asked is None or len(asked.options) > MOST_ROWS:
        return plain(text)
    start = 0 if length(text) <= BODY_LIMIT else asked.start
    body = text[start:].strip()
    if length(body) > BODY_LIMIT:
        return plain(text)
    action: dict[str, object]
    if _fit_buttons(asked.options):
        # Buttons show their labels. A list hides its rows, so there the lines stay in the body.
        kind, body = "button", text[start : asked.end].strip() or body
        replies = ({"id": option.id, "title": option.label} for option in asked.options)
        action = {"buttons": [{"type": "reply", "reply": reply} for reply in replies]}
    else:
        kind = "list"
        action = {"button": OPEN_LIST, "sections": [{"rows": _rows(asked.options)}]}
    message: Part = ("interactive", {"type": kind, "body": {"text": body}, "action": action})
    return [*plain(text[:start]), message]


def _fit_buttons(options: tuple[Option, ...]) -> bool:
    labels = {option.label for option in options}
    return len(labels) == len(options) <= MOST_BUTTONS and max(map(length, labels)) <= BUTTON_LIMIT


def _rows(options: tuple[Option, ...]) -> list[dict[str, str]]:
    rows = [_row(option) for option in options]
    if len({row["title"] for row in rows}) == len(rows):
        return rows
    # Labels that start alike are cut alike. Their numbers lead to their whole lines in the body.
    return [
        {
            "id": option.id,
            "title": _within(f"{option.id}. {option.label}", ROW_TITLE_LIMIT),
            "description": _within(_distinct_part(option, options), ROW_DESCRIPTION_LIMIT),
        }
        for option in options
    ]


def _distinct_part(option: Option, options: tuple[Option, ...]) -> str:
    """The label; or, if it is too long for a description, from the word that sets it apart."""
    if length(option.label) <= ROW_DESCRIPTION_LIMIT:
        return option.label
    words = option.label.split()
    others = [other.label.split() for other in options if other.label != option.label]
    shared = max(n for n in range(len(words)) if not n or any(o[:n] == words[:n] for o in others))
    return "…" + " ".join(words[shared:]) if shared else option.label


def _row(option: Option) -> dict[str, str]:
    if length(option.label) <= ROW_TITLE_LIMIT:
        return {"id": option.id, "title": option.label}
    title, _, description = option.label.partition(": ")
    if not (title and description and length(title) <= ROW_TITLE_LIMIT):
        title = description = option.label
    return {
        "id": option.id,
        "title": _within(title, ROW_TITLE_LIMIT),
        "description": _within(description, ROW_DESCRIPTION_LIMIT),
    }


def _within(text: str, limit: int) -> str:
    shorter = (shorten(text, characters) for characters in range(limit, 0, -1))
    return next(line for line in shorter if length(line) <= limit)
