"""Logs that say where something failed, and never what anyone wrote.

An exception's text can quote a message, a cell or a whole row, so only its kind is logged.
"""

import copy
import logging
import logging.config
import os
import re
import threading
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings

HIDDEN = "[hidden]"
SECRET_SETTINGS = ("ANTHROPIC_API_KEY", "EMAIL_HOST_PASSWORD", "METRICS_TOKEN", "SECRET_KEY")
_LOGIN_IN_URL = re.compile(r"(?<=://)[^\s/]+(?=@)")
# Clients' links and channels' webhooks have their secret in the path.
_TOKEN_IN_PATH = re.compile(r"(?<=/)[\w-]{20,}")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        if isinstance(record.args, Mapping):
            # Celery passes an exception's text as `exc`.
            record.args = {
                name: HIDDEN if name == "exc" else _plain(value)
                for name, value in record.args.items()
            }
        elif record.args:
            record.args = tuple(map(_plain, record.args))
        record.msg = _plain(record.msg)
        record.msg, record.args = _TOKEN_IN_PATH.sub(HIDDEN, record.getMessage()), None
        # Another handler may have left the whole traceback here.
        record.exc_text = None
        return without_secrets(super().format(record))

    def formatException(self, ei: Any) -> str:
        return "\nIt led to:\n".join(
            f"Traceback (most recent call last):\n"
            f"{''.join(traceback.format_tb(error.__traceback__))}{_kind(error)}"
            for error in reversed(list(_chain(ei[1])))
        )


def configure(config: dict[str, Any]) -> None:
    logging.config.dictConfig(config)
    threading.excepthook = _log_dead_thread


def without_secrets(text: str) -> str:
    for secret in (
        *(getattr(settings, name) for name in SECRET_SETTINGS),
        *settings.ENCRYPTION_KEYS,
    ):
        if secret:
            text = text.replace(secret, HIDDEN)
    return _LOGIN_IN_URL.sub(HIDDEN, text)


def _log_dead_thread(death: threading.ExceptHookArgs) -> None:
    if death.exc_type is not SystemExit:
        logging.getLogger(__name__).error("A thread died", exc_info=death.exc_value)


def _plain(value: object) -> object:
    if isinstance(value, BaseException):
        return " from ".join(map(_kind, _chain(value)))
    return value


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _kind(error: BaseException) -> str:
    """The class, with the codes and names that only a program can have chosen."""
    number = error.errno if isinstance(error, OSError) else None
    details = (
        os.strerror(number) if isinstance(number, int) and number > 0 else None,
        error.name if isinstance(error, ImportError | NameError) else None,
        getattr(error, "sqlite_errorname", None),
        getattr(error, "sqlstate", None),
        getattr(getattr(error, "diag", None), "constraint_name", None),
    )
    name = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
    return " ".join([name, *(f"({detail})" for detail in details if detail)])
