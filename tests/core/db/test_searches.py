import pytest
from django.db import connection
from django.db.models import Q

from balcao.core.db import searches
from balcao.core.models import ClaudeCall
from gatte.models import Ticket

on_postgresql = pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL")


@pytest.mark.parametrize(
    "matches",
    [
        searches.containing("PLAN", "purpose"),
        searches.containing("plan", "purpose", "=model"),
        Q(purpose="plan") | (Q(model="small") & Q(purpose="classify")),
        ~(Q(purpose="plan") | Q(model="small")),
        Q(pk__in=[]) | Q(model="small"),
    ],
)
def test_uniting_the_alternatives_finds_the_same_rows_once_each(db, matches):
    ClaudeCall.objects.bulk_create(
        ClaudeCall(purpose=purpose, model=model, milliseconds=1)
        for purpose in ("plan", "classify")
        for model in ("plan", "planner", "small")
    )
    calls = ClaudeCall.objects.order_by("pk")
    found = list(calls.filter(searches.united(ClaudeCall, matches)))
    assert found == list(calls.filter(matches))
    assert 0 < len(found) < calls.count()


@pytest.mark.parametrize("words", [["ana", "lima"], ["lima", "ana"]])
def test_every_word_must_match_in_some_field(db, words):
    pairs = [("ana", "lima"), ("ana", "reis"), ("ana", "dias"), ("rui", "lima"), ("lima ana", "")]
    calls = ClaudeCall.objects.bulk_create(
        ClaudeCall(purpose=purpose, model=model, milliseconds=1) for purpose, model in pairs
    )
    matches = searches.every_word(ClaudeCall, words, ["purpose", "model"])
    assert set(ClaudeCall.objects.filter(matches)) == {calls[0], calls[4]}


@on_postgresql
def test_a_search_in_tickets_can_use_an_index(db):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
    assert (
        "_trigrams" in Ticket.objects.filter(searches.containing("boleto", "description")).explain()
    )


@on_postgresql
def test_a_role_that_may_not_create_the_extension_can_still_search(db, caplog):
    with connection.cursor() as cursor:
        cursor.execute("DROP EXTENSION pg_trgm CASCADE")
        cursor.execute("SET LOCAL ROLE pg_read_all_data")
    searches.create_indexes("default")
    assert "pg_trgm" in caplog.text
    assert not Ticket.objects.filter(searches.containing("boleto", "description"))
