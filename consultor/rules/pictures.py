"""What a document can draw. A version stores these as JSON, and its Markdown places each."""

from collections.abc import Mapping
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
