"""Records that one app offers as tables for another to analyse."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from balcao.core import registry
from balcao.core.errors import Invalid
from balcao.core.tables.sheets import Row

LANGUAGE = "pt-br"


@dataclass(frozen=True)
class Source:
    """Its rows are copied out of erasure's reach, so they hold nothing that names a person."""

    key: str
    label: StrOrPromise
    permission: str
    headers: Sequence[str]
    rows: Callable[[], Iterable[Row]]


def offered(user: User) -> list[Source]:
    return [source for source in registry.of(Source) if user.has_perm(source.permission)]


def named(user: User, key: str) -> Source:
    """One that the user may not see gets the same answer as one that does not exist."""
    for source in offered(user):
        if source.key == key:
            return source
    raise Invalid(_("There are no such records among those that you may see."), field="source")


def local_time(moment: datetime | None) -> datetime | None:
    return timezone.localtime(moment).replace(tzinfo=None, microsecond=0) if moment else None
