"""What importing an entry does. The preview and the import ask the same question."""

from dataclasses import dataclass
from enum import StrEnum

from gatte.contacts.rules.customer_lists.details import Details, changes


class Fate(StrEnum):
    CREATED = "created"
    UPDATED = "updated"
    LEFT = "left"
    REFUSED = "refused"


@dataclass(frozen=True)
class Step:
    fate: Fate
    changes: Details
    reason: str = ""


def step(stored: Details | None, listed: Details, *, may_change: bool) -> Step:
    different = changes(stored or Details(), listed)
    if stored is None:
        if not listed.name:
            return Step(Fate.REFUSED, Details(), "Falta o nome deste cliente novo.")
        return Step(Fate.CREATED, different)
    if different == Details():
        return Step(Fate.LEFT, different)
    if not may_change:
        return Step(Fate.REFUSED, Details(), "O cliente já existe, e você não pode alterá-lo.")
    return Step(Fate.UPDATED, different)


def described(stored: Details | None, different: Details) -> list[str]:
    """What changes, a phrase each."""
    before = stored or Details()
    phrases = []
    if different.name and before.name:
        phrases.append(f"Nome anterior: {before.name}")
    if different.email:
        was = f" (era {before.email})" if before.email else ""
        phrases.append(f"E-mail: {different.email}{was}")
    if added := [s.name for s in different.services or () if s not in (before.services or ())]:
        phrases.append(f"Serviços novos: {'; '.join(added)}")
    held = before.certificates or ()
    for at, certificate in enumerate(different.certificates or ()):
        if certificate not in held:
            was = f" (era {held[at].expires_on:%d/%m/%Y})" if at < len(held) else ""
            phrases.append(f"{certificate.name} até {certificate.expires_on:%d/%m/%Y}{was}")
    return phrases
