import uuid
from datetime import timedelta

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import F
from django.forms import model_to_dict
from django.utils import timezone

from balcao.core import prepared
from balcao.core.models import Thread, Turn
from gatte.models import Article

named = prepared.Query(lambda name: Thread.objects.filter(assistant=name).order_by("pk"))


@pytest.fixture
def thread(db):
    return Thread.objects.create(assistant="echo")


@pytest.fixture
def turn(thread):
    return Turn.objects.create(thread=thread, conversation=uuid.uuid4(), trace={"é": [1, None]})


def test_a_query_is_built_once_and_reads_the_database_each_time(thread):
    built = []

    @prepared.Query
    def versions(thread_id):
        built.append(thread_id)
        return Thread.objects.filter(pk=thread_id).values_list("version")

    assert versions.all(thread.pk) == [(0,)]
    Thread.objects.update(version=7)
    assert versions.all(thread.pk) == [(7,)]
    assert versions.all(thread.pk + 1) == []
    assert len(built) == 1


def test_records_come_back_as_the_orm_gives_them(turn, django_assert_num_queries):
    @prepared.Query
    def since(conversation, moment):
        turns = Turn.objects.select_related("thread")
        return turns.filter(created_at__gt=moment, conversation=conversation)

    with django_assert_num_queries(1):
        found = since.get(turn.conversation, turn.created_at - timedelta(microseconds=1))
        assert found.thread.assistant == "echo"
    assert model_to_dict(found) == model_to_dict(turn)
    assert since.first(turn.conversation, turn.created_at) is None


@pytest.mark.parametrize("text", ["it's", "100%", "%s", "%%", "?", "' OR ''='"])
def test_text_stays_text_as_an_argument_and_as_a_constant(thread, text):
    odd = Thread.objects.create(assistant=text)
    constant = prepared.Query(lambda last: Thread.objects.filter(assistant=text, pk__lte=last))
    assert named.all(text) == constant.all(odd.pk) == [odd]


def test_a_missing_record_raises_its_models_error(db):
    with pytest.raises(Thread.DoesNotExist):
        named.get("nobody")


def test_none_is_refused_as_an_argument(db):
    with pytest.raises(TypeError, match="None"):
        named.all(None)


def test_a_lock_needs_a_transaction_on_every_run(transactional_db):
    locked = prepared.Query(lambda: Thread.objects.select_for_update())
    with transaction.atomic():
        assert locked.all() == []
    with pytest.raises(transaction.TransactionManagementError):
        locked.all()


def test_an_update_changes_only_the_rows_selected(thread):
    other = Thread.objects.create(assistant="echo")
    bump = prepared.Update(lambda pk: Thread.objects.filter(pk=pk), version=F("version") + 1)
    bump.run(thread.pk)
    bump.run(thread.pk)
    assert dict(Thread.objects.values_list("pk", "version")) == {thread.pk: 2, other.pk: 0}


def test_an_inserted_record_gets_its_id_and_reads_back_equal(thread):
    turn = prepared.insert(Turn(thread=thread, conversation=uuid.uuid4(), result={"a": "%s"}))
    assert model_to_dict(Turn.objects.get(pk=turn.pk)) == model_to_dict(turn)


def test_a_failed_insert_spoils_the_transaction_as_the_orms_does(turn):
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            prepared.insert(
                Turn(thread=turn.thread, conversation=uuid.uuid4(), public_id=turn.public_id)
            )
        assert transaction.get_rollback()


def test_saving_stores_only_the_named_fields(turn):
    turn.finished_at, turn.state = timezone.now(), "unsaved"
    prepared.save(turn, "finished_at")
    assert Turn.objects.values_list("finished_at", "state").get() == (turn.finished_at, "")


def test_saving_a_deleted_record_fails(turn):
    Turn.objects.all().delete()
    with pytest.raises(DatabaseError, match="no longer"):
        prepared.save(turn, "state")


def test_a_stamp_changes_with_each_addition_edit_and_removal(db):
    stamp = prepared.stamp(lambda: Article.objects.all())
    empty = stamp()
    older, newer = (Article.objects.create(title=title) for title in "ab")
    added = stamp()
    newer.save()
    edited = stamp()
    older.delete()
    assert empty == (0, None)
    assert len({empty, added, edited, stamp()}) == 4
