"""Labels, which anyone who works the desk makes by naming one."""

from collections.abc import Collection, Iterable

from django.db import IntegrityError, transaction

from gatte.contacts.models import Contact
from gatte.teams.models import Label, Queued


def called(names: Iterable[str]) -> list[Label]:
    return [Label.called(name) or _create(name) for name in names]


def label_contact(contact: Contact, name: str) -> Label:
    [label] = called([name])
    contact.labels.add(label)
    return label


def change(record: Queued | Contact, added: Collection[Label], removed: Collection[Label]) -> bool:
    """Whether anything changed. A label that is both added and removed stays."""
    present = set(record.labels.all())
    wanted = present - {*removed} | {*added}
    record.labels.set(wanted)
    return wanted != present


def _create(name: str) -> Label:
    try:
        with transaction.atomic():
            return Label.objects.create(name=" ".join(name.split()))
    except IntegrityError:
        # A colleague has just made it.
        if (found := Label.called(name)) is None:
            raise
        return found
