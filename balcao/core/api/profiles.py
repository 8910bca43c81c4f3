"""What core's routes need to know of each assistant. Its `api.urls` registers that."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Profile:
    # The fields that its turns show until their result fills them in.
    turn_defaults: Mapping[str, Any] = field(default_factory=dict)
    # Who may read private notes and their files, among those who may read the thread.
    notes_permission: str = ""


registered: dict[str, Profile] = {}
