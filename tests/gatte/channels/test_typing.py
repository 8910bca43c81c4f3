import logging
import threading

from django.db import connection
from django.test.utils import CaptureQueriesContext

from balcao.core.models import Author, Message
from gatte.channels.services import connections, typing
from tests.running import eventually


def test_meta_shows_typing_for_the_customer_s_message_and_nothing_is_written(meta):
    hook = meta.fake.text("oi")
    meta.receive(hook)
    with CaptureQueriesContext(connection) as queries:
        typing.show(meta.said_by(Author.CONTACT)[0].pk)
    assert eventually(lambda: meta.fake.typing) == [hook.id]
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_turn_waits_for_no_answer_and_a_refusal_is_only_logged(meta, monkeypatch, caplog):
    meta.receive(meta.fake.text("oi"))
    meta.fake.is_down()
    returned, call = threading.Event(), connections.call
    monkeypatch.setattr(
        connections, "call", lambda *given, **named: returned.wait(30) and call(*given, **named)
    )
    caplog.set_level(logging.INFO, typing.logger.name)
    typing.show(meta.said_by(Author.CONTACT)[0].pk)
    returned.set()
    eventually(lambda: "did not show typing" in caplog.text, seconds=30)
    assert meta.error == ""


def test_other_origins_show_nothing(meta, evolution, monkeypatch, caplog):
    evolution.say("oi")
    meta.say("oi", "bom dia", sender="5511912345678")
    by_evolution, by_api, switched_off = (each.pk for each in meta.said_by(Author.CONTACT))
    Message.objects.filter(pk=by_api).update(origin="user:1")
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    for message_id in (None, 10**9, by_evolution, by_api, meta.replies[-1].pk):
        typing.show(message_id)
    meta.configure(is_active=False)
    typing.show(switched_off)
    monkeypatch.undo()
    assert (started, [each for each in caplog.records if each.exc_info]) == ([], [])
