"""Reading settings. An empty one has its default, and a wrong one is refused by name."""

import math
import os
import zoneinfo
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")

STARTTLS_PORTS = (25, 587, 2525, 2587)


def load(dotenv: Path) -> None:
    if dotenv.is_file():
        environ.Env.read_env(dotenv)


def text(name: str, default: str = "") -> str:
    # django-environ would take a secret that starts with "$" for another variable's name.
    return os.environ.get(name, "").strip() or default


def hosts(name: str) -> list[str]:
    return [host for each in text(name).split(",") if (host := each.strip())]


def keys(name: str) -> list[str]:
    expected = "keys of 32 characters or more, between commas. Make one: openssl rand -hex 32"
    return _read(
        name,
        "",
        lambda given: given.replace(",", " ").split(),
        expected,
        lambda found: all(len(key) >= 32 for key in found),
    )


def count(name: str, default: int, *, least: int = 1) -> int:
    expected = f"a whole number from {least} up, in digits alone, such as {default}"
    return _read(name, str(default), int, expected, lambda value: value >= least)


def seconds(name: str, default: float) -> float:
    expected = f"a number of seconds above 0, such as {default}"
    return _read(name, str(default), float, expected, lambda value: 0 < value < math.inf)


def choice(name: str, default: str, among: Iterable[str]) -> str:
    allowed = list(among)
    return _read(name, default, str.upper, f"one of {', '.join(allowed)}", allowed.__contains__)


def zone(name: str, default: str) -> str:
    return _read(name, default, zoneinfo.ZoneInfo, f"a time zone, such as {default}").key


def database(name: str) -> dict[str, Any]:
    expected = "like postgres://USER:PASSWORD@HOST:5432/NAME"
    parse = environ.Env.db_url_config
    return dict(_read(name, "", parse, expected, lambda found: "." in found.get("ENGINE", "")))


def mail_server(name: str) -> dict[str, Any]:
    expected = "like smtp+tls://USER:PASSWORD@HOST:587"
    return _read(name, "", _mail_server, expected)


def _mail_server(url: str) -> dict[str, Any]:
    found = dict(environ.Env.email_url_config(url))
    # django-environ takes smtps for STARTTLS, which holds only on the ports that use that.
    if urlsplit(url).scheme == "smtps" and found["EMAIL_PORT"] not in STARTTLS_PORTS:
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    usual = 465 if found.get("EMAIL_USE_SSL") else 587 if found.get("EMAIL_USE_TLS") else 25
    return found | {"EMAIL_PORT": found["EMAIL_PORT"] or usual}


def _read(
    name: str,
    default: str,
    parse: Callable[[str], Value],
    expected: str,
    is_valid: Callable[[Value], bool] = lambda value: True,
) -> Value:
    try:
        if is_valid(value := parse(text(name, default))):
            return value
    except (ValueError, KeyError, OSError, ImproperlyConfigured):
        pass
    # The value itself may hold a password.
    raise ImproperlyConfigured(f"{name} must be {expected}.")
