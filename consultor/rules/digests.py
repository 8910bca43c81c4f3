"""Short, stable stand-ins for a text or a value."""

from hashlib import sha256

from balcao.core.text.normalising import words


def of_words(text: str) -> str:
    """The same whatever the case, accents, spacing and punctuation."""
    return of_value(words(text) or text.strip())


def of_value(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()
