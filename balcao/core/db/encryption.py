"""Model fields whose secrets the database holds as Fernet tokens.

A row loads and saves without its key. Only the use of its secret fails, with `Unreadable`.
"""

import base64
import hashlib
import json
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.apps import apps
from django.db import models, transaction
from django.utils.translation import gettext_noop

from balcao.core.db import keys, remains
from balcao.core.errors import Conflict

UNREADABLE = gettext_noop(
    "The encryption key is missing or wrong. Put the right one in BALCAO_ENCRYPTION_KEY or in "
    "the data folder's encryption_key, or enter the secrets again."
)
# In JSON, an encrypted value is an object with this one name.
ENCRYPTED = "encrypted"


class Unreadable(Conflict):
    def __init__(self) -> None:
        super().__init__(UNREADABLE)


class Sealed:
    """Stands for a secret that no key opened. Each use as text tries the keys again."""

    def __init__(self, token: str) -> None:
        self.token = token

    def __repr__(self) -> str:
        return "<sealed>"

    def __str__(self) -> str:
        if isinstance(opened := decrypt(self.token), Sealed):
            raise Unreadable
        return opened

    def __bool__(self) -> bool:
        return bool(str(self))

    def __eq__(self, other: object) -> bool:
        return str(self) == other

    def __hash__(self) -> int:
        return hash(str(self))

    def __getattr__(self, name: str) -> Any:
        # Django and `copy` probe values for attributes of their own.
        if name.startswith("_") or not hasattr(str, name):
            raise AttributeError(name)
        return getattr(str(self), name)


def encrypt(secret: str | Sealed) -> str:
    if isinstance(secret, Sealed):
        return secret.token
    return _cipher(keys.for_writing()).encrypt(secret.encode()).decode()


def decrypt(token: str) -> str | Sealed:
    opened = _opened(token, keys.known())
    return Sealed(token) if opened is None else opened


class EncryptedTextField(models.TextField[str, str]):
    """No query can match it, as a text is encrypted differently each time."""

    def from_db_value(self, value: str | None, *args: Any) -> str | Sealed | None:
        return None if value is None else decrypt(value)

    def to_python(self, value: Any) -> Any:
        return value if isinstance(value, Sealed) else super().to_python(value)

    def get_prep_value(self, value: Any) -> str | None:
        value = super().get_prep_value(value)
        return None if value is None else encrypt(value)


class EncryptedValuesField(models.JSONField[Any, Any]):
    """A dict of texts. Each value is encrypted, unless `plain` gives its name."""

    def __init__(self, *args: Any, plain: Callable[[], Collection[str]], **kwargs: Any) -> None:
        self.plain = plain
        super().__init__(*args, **kwargs)

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        return name, path, args, {**kwargs, "plain": self.plain}

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        stored = super().from_db_value(value, expression, connection)
        # A query for one of its names gives that value alone.
        if not isinstance(stored, dict):
            return stored
        return {
            name: decrypt(each[ENCRYPTED]) if isinstance(each, dict) else each
            for name, each in stored.items()
        }

    def get_db_prep_save(self, value: Any, connection: Any) -> Any:
        if isinstance(value, dict):
            plain = self.plain()
            value = {
                name: each if name in plain else {ENCRYPTED: encrypt(each)}
                for name, each in value.items()
            }
        return super().get_db_prep_save(value, connection)

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(json.loads(json.dumps(value, default=repr)), model_instance)


def reopened(value: Any) -> Any:
    """A field's value with the keys tried again, for a record that was read while they lacked."""
    if isinstance(value, dict):
        return {name: reopened(each) for name, each in value.items()}
    return decrypt(value.token) if isinstance(value, Sealed) else value


def is_sealed(value: object) -> bool:
    """Whether a field's value holds a secret that cannot be read."""
    value = reopened(value)
    parts = value.values() if isinstance(value, dict) else [value]
    return any(isinstance(part, Sealed) for part in parts)


def unreadable() -> list[models.Model]:
    """The records with a secret that no key opens."""
    return [
        row
        for model, names in _columns()
        for row in model._base_manager.order_by("pk")
        if any(is_sealed(getattr(row, name)) for name in names)
    ]


@transaction.atomic
def encrypt_again() -> int:
    """With the first key. Returns how many records there are."""
    count = 0
    for model, names in _columns():
        rows = model._base_manager.order_by("pk")
        for row in rows.select_for_update(no_key=True):
            count += rows.filter(pk=row.pk).update(**{name: getattr(row, name) for name in names})
        remains.clear_on_commit(model)
    return count


def _columns() -> Iterator[tuple[type[models.Model], list[str]]]:
    kinds = (EncryptedTextField, EncryptedValuesField)
    for model in apps.get_models():
        if names := [each.name for each in model._meta.local_fields if isinstance(each, kinds)]:
            yield model, names


@lru_cache(maxsize=4)
def _cipher(known: tuple[str, ...]) -> MultiFernet:
    # A key is random text, which needs no stretching: the hash only gives it Fernet's length.
    digests = (hashlib.sha256(key.encode()).digest() for key in known)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])


@lru_cache(maxsize=1024)
def _opened(token: str, known: tuple[str, ...]) -> str | None:
    try:
        return _cipher(known).decrypt(token.encode()).decode() if known else None
    except InvalidToken:
        return None
