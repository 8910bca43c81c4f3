import io
import logging
import threading

import pytest
from celery.app.trace import LOG_FAILURE
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from balcao import logs
from gatte.bot.services.assistant import Gatte
from tests.core.api.calling import Caller
from tests.gatte.chatting import Chat

PRIVATE = "minha senha é abacaxi"
logger = logging.getLogger("balcao.test")


@pytest.fixture
def log(monkeypatch):
    """What the product's own handler writes."""
    (handler,) = (each for each in logging.getLogger().handlers if each.name == "console")
    monkeypatch.setattr(handler, "stream", io.StringIO())
    return handler.stream.getvalue


def fail(*arguments):
    try:
        raise KeyError(PRIVATE)
    except KeyError as error:
        error.add_note(PRIVATE)
        raise ValueError(PRIVATE) from error


def test_a_failing_turn_logs_where_but_not_what(db, log, monkeypatch):
    monkeypatch.setattr(Gatte, "decide", fail)
    Chat().say(PRIVATE)

    assert "abacaxi" not in log()
    assert all(part in log() for part in ("failed on attempt", "in fail", "KeyError", "ValueError"))


def test_a_failing_request_logs_neither_its_text_nor_its_key(supervisor, log, monkeypatch):
    monkeypatch.setattr(Gatte, "decide", fail)
    monkeypatch.setattr(Gatte, "place", fail)
    caller = Caller(supervisor)

    assert caller.say(PRIVATE).status_code == 500
    assert "Internal Server Error: /api/v1/gatte/messages/" in log()
    assert "abacaxi" not in log()
    assert caller.key not in log()


def test_a_database_error_keeps_its_code_and_loses_its_row(db, log):
    User.objects.create(username=PRIVATE)
    with pytest.raises(IntegrityError) as caught, transaction.atomic():
        User.objects.create(username=PRIVATE)
    logger.error("Could not save: %r", caught.value, exc_info=caught.value)

    assert "abacaxi" not in log()
    assert "SQLITE_CONSTRAINT_UNIQUE" in log() or "(23505) (auth_user_username_key)" in log()


def test_a_failed_task_and_a_dead_thread_quote_nothing(log, monkeypatch):
    told = {"name": "core.sweep", "id": "1", "description": "raised", "exc": repr(PRIVATE)}
    logging.getLogger("celery.app.trace").error(LOG_FAILURE, told)
    monkeypatch.setattr(threading, "excepthook", logs._log_dead_thread)
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()

    assert "core.sweep" in log()
    assert "A thread died" in log()
    assert "abacaxi" not in log()


@pytest.mark.parametrize(
    "line",
    [
        "Cannot connect to redis://:abacaxi@broker:6379/0",
        "Internal Server Error: /client/abacaxi-0123456789_abcdefghijklm/",
        "Refused sk-abacaxi",
    ],
)
def test_secrets_are_hidden_wherever_they_appear(line, log, settings):
    settings.ANTHROPIC_API_KEY = "sk-abacaxi"
    logger.error("%s", line)

    assert logs.HIDDEN in log()
    assert "abacaxi" not in log()


def test_a_password_typed_as_a_user_name_is_not_logged(db, client, log):
    client.post("/admin/login/", {"username": "abacaxi", "password": "abacaxi"})

    assert "login failure" in log()
    assert "abacaxi" not in log()
