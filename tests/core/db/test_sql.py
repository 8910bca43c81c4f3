from uuid import uuid4

import pytest
from django.db import connection
from django.forms import model_to_dict
from django.utils import timezone

from balcao.core.db import sql
from balcao.core.models import Message, Thread

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("payload", [None, {}, {"texto": "100% ação?", "itens": [1, None]}])
def test_a_record_reads_back_as_the_orm_reads_it(payload):
    thread = sql.insert(Thread(assistant="gatte", lease_token=uuid4(), leased_until=timezone.now()))
    message = Message(thread=thread, conversation=uuid4(), text="%s ? '", payload=payload)
    for record in (thread, sql.insert(message)):
        model = type(record)
        ours, theirs = sql.get(model, record.pk), model.objects.get(pk=record.pk)
        assert model_to_dict(ours) == model_to_dict(theirs) == model_to_dict(record)


def test_an_inserted_record_is_saved_again_in_place():
    thread = sql.insert(Thread(assistant="gatte"))
    copy = sql.get(Thread, thread.pk)
    thread.version = 7
    thread.save()
    sql.refresh(copy)
    assert (copy.version, Thread.objects.count()) == (7, 1)


def test_a_missing_record_raises_its_models_error():
    with pytest.raises(Thread.DoesNotExist):
        sql.get(Thread, 404)


def test_a_percent_sign_is_not_taken_for_a_parameter():
    assert sql.rows("SELECT '%%s', CAST(%s AS text)", "a") == [("%s", "a")]


@pytest.mark.django_db(transaction=True)
def test_statements_run_again_after_the_connection_is_closed():
    assert sql.rows("SELECT 1") == [(1,)]
    connection.close()
    assert sql.rows("SELECT 2") == [(2,)]
