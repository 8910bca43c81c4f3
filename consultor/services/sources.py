"""Other apps' records, attached to a session as they are at this moment."""

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from balcao.core.errors import Invalid
from balcao.core.records.services import datasets as records
from consultor.models import Dataset, Session
from consultor.services import datasets


def attach(session: Session, user: User, key: str) -> Dataset:
    source = records.named(user, key)
    rows = list(source.rows())
    if not rows:
        raise Invalid(_("There are no such records yet."), field="source")
    return datasets.attach(session, user, str(source.label), source.headers, rows)
