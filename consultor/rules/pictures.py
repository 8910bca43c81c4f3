"""What a document can draw. A version stores these as JSON, and its Markdown places each."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from consultor.rules.analyses.spec import Chart


class Bone(BaseModel):
    category: str
    causes: list[str]


class Fishbone(BaseModel):
    kind: Literal["fishbone"] = "fishbone"
    # The effect, at the head.
    title: str
    bones: list[Bone]


Drawable = Chart | Fishbone
_ANY = TypeAdapter[Drawable](Annotated[Drawable, Field(discriminator="kind")])


def read(stored: Mapping[str, Any]) -> Drawable:
    return _ANY.validate_python(stored)


def index(address: str) -> int | None:
    """Which of a version's pictures a link names."""
    found = re.fullmatch(r"#chart-([0-9]{1,6})", address)
    return int(found[1]) if found else None


def caption(drawable: Drawable, typed: str = "") -> str:
    """A fishbone's head already says its title."""
    text = typed or drawable.title
    return "" if isinstance(drawable, Fishbone) and text == drawable.title else text


class Stock:
    """A version's pictures while its text is read. Each is given out once, and so are equals."""

    def __init__(self, stored: Iterable[Mapping[str, Any]]) -> None:
        self._all = [read(each) for each in stored]
        self._given: set[object] = set()
        self._is_placed = False

    def has(self, number: int) -> bool:
        return number < len(self._all)

    def take(self, number: int) -> Drawable | None:
        self._is_placed = True
        drawable = self._all[number]
        is_empty = isinstance(drawable, Chart) and not drawable.points
        if is_empty or _substance(drawable) in self._given:
            return None
        self._given.add(_substance(drawable))
        return drawable

    def unplaced(self) -> list[Drawable]:
        """What stands at the end of a text that places none."""
        numbers = range(0 if self._is_placed else len(self._all))
        return [each for each in map(self.take, numbers) if each]


def _substance(drawable: Drawable) -> object:
    if isinstance(drawable, Fishbone):
        return drawable.model_dump_json()
    return drawable.kind, drawable.unit, *((p.label, p.value, p.line) for p in drawable.points)
