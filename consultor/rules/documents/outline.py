"""Which sections a document has, given the names that were asked for in any spelling."""

import re
from collections.abc import Sequence

from balcao.core.text import prose
from balcao.core.text.normalising import words
from consultor.rules.documents import sections
from consultor.rules.documents.case import Case
from consultor.rules.documents.sections import Common
from consultor.rules.documents.structure import Document, Part
from consultor.rules.keywords import terms

# A kind's own part, a common section, or the title of one that neither knows.
Slot = Part | Common | str

_QUALIFIERS = re.compile(
    r"top\d*|\d+d?|\d+dias|dias|days|exec|executivo|executiva|executive|principa(l|is)|chave|key"
    r"|cinco|geral|iniciais|[aeo]s?|d[aeo]s?|em|and|of"
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def slots(kind: type[Document], case: Case) -> list[Slot]:
    usual = kind.usual(case)
    own = [each for each in usual if isinstance(each, Part)]
    names = [name for name in case.order.sections if words(name)]
    if names:
        chosen = [_resolve(name, own) for name in names]
        chosen = [*(part for part in own if part.is_core and part not in chosen), *chosen]
    else:
        chosen = [each if isinstance(each, Part) else _resolve(each, ()) for each in usual]
    return list({tuple(words(title(slot))): slot for slot in chosen}.values())


def title(slot: Slot) -> str:
    return slot if isinstance(slot, str) else slot.title


def _resolve(name: str, own: Sequence[Part]) -> Slot:
    """A known section only when it covers every word: "riscos fiscais" is not "riscos"."""
    wanted = _subjects(name)
    known: list[Part | Common] = [*own, *sections.COMMON]
    for each in known:
        if wanted and wanted <= _subjects(f"{each.title} {each.names}"):
            return each
    return prose.capital(" ".join(name.replace("_", " ").split()))


def _subjects(name: str) -> set[str]:
    kept = (word for word in words(_CAMEL.sub(" ", name)) if not _QUALIFIERS.fullmatch(word))
    return {term for word in kept for term in terms(word) or [word]}
