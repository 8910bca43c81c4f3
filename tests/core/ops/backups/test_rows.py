import json
from datetime import UTC, datetime

import pytest
from axes.models import AccessLog
from django.db import models
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.models import Author, Message, Thread
from balcao.core.ops.backups import rows
from tests.gatte.chatting import Chat


@pytest.mark.parametrize(
    ("field", "values"),
    [
        (models.BinaryField(), st.binary()),
        (models.DateTimeField(), st.datetimes(timezones=st.just(UTC))),
        (models.TimeField(), st.times()),
        (models.DurationField(), st.timedeltas()),
        (models.DecimalField(), st.decimals(allow_nan=False, allow_infinity=False)),
        (models.FloatField(), st.floats(allow_nan=False)),
        (models.TextField(), st.text()),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_value_comes_back_exactly_from_one_line(field, values):
    @settings(max_examples=30)
    @given(values)
    def check(value):
        line = rows.encode([value])
        assert line.count(b"\n") == 1
        assert field.to_python(json.loads(line)[0]) == value

    check()


def reload(model):
    lines = list(rows.dump(model))
    model.objects.all().delete()
    rows.load(model, list(rows.fields(model)), lines)


def test_json_comes_back_as_it_was_with_both_kinds_of_null(db):
    Chat().post("oi")
    first = Message.objects.get()
    payloads = [{"a": [0.1, 2**70, "ç\n"]}, "null", "1", 1, models.Value(None, models.JSONField())]
    for payload in payloads:
        Thread.objects.get().messages.create(
            conversation=first.conversation, author=Author.NOTE, payload=payload
        )
    before = list(Message.objects.order_by("pk").values())
    reload(Message)

    assert list(Message.objects.order_by("pk").values()) == before
    assert list(Message.objects.filter(payload__isnull=True)) == [first]


def test_a_time_that_django_stamps_itself_keeps_its_microseconds(db):
    moment = datetime(2020, 1, 2, 3, 4, 5, 678901, UTC)
    AccessLog.objects.create()
    AccessLog.objects.update(attempt_time=moment)
    reload(AccessLog)

    assert AccessLog.objects.get().attempt_time == moment
