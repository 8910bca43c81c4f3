"""Reading loosely shaped JSON, where each value has several possible names."""

from collections.abc import Mapping

from balcao.core.text.normalising import shorten, storable, words

LONGEST_TEXT = 1000
MOST_ITEMS = 50
_TEXT_NAMES = ("text", "texto", "title", "titulo", "name", "nome", "hypothesis", "hipotese")
# What a model writes where it has nothing to say.
_FILLERS = frozenset({"na", "null", "none", "undefined", "tbd", "adefinir", "naoinformado"})


def key(name: object) -> str:
    """Names match whatever their case, accents and separators."""
    return "".join(words(str(name)))


def as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return Fields(value).text(*_TEXT_NAMES, "description", "descricao")
    if isinstance(value, list):
        return shorten(", ".join(filter(None, map(as_text, value[:MOST_ITEMS]))), LONGEST_TEXT)
    if isinstance(value, bool) or value is None:
        return ""
    text = shorten(storable(str(value)), LONGEST_TEXT)
    return "" if not key(text) or key(text) in _FILLERS else text


class Fields:
    """Later layers win, and an empty value counts as absent."""

    def __init__(self, *layers: object) -> None:
        self._values = {
            key(name): value
            for layer in layers
            if isinstance(layer, Mapping)
            for name, value in layer.items()
            if value not in (None, "", [], {})
        }

    def get(self, *names: str) -> object:
        return next((self._values[key(n)] for n in names if key(n) in self._values), None)

    def text(self, *names: str) -> str:
        return as_text(self.get(*names))

    def items(self, *names: str) -> list[object]:
        """A list, or one value as a list of one."""
        value = self.get(*names)
        return value if isinstance(value, list) else [] if value is None else [value]

    def texts(self, *names: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(as_text, self.items(*names)[:MOST_ITEMS]))))

    def pairs(self, *names: str) -> dict[str, str]:
        value = self.get(*names)
        given = list(value.items())[:MOST_ITEMS] if isinstance(value, Mapping) else []
        return {as_text(n): as_text(v) for n, v in given if as_text(n) and as_text(v)}
