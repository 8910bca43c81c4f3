"""Web and e-mail addresses in a text."""

import re

_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+", re.IGNORECASE)


def find(text: str) -> set[str]:
    return {found.rstrip(".,;:!?)*_/").lower() for found in _ADDRESS.findall(text)}
