"""The same results from numpy and from pgvector. TEST_EXPECTS_PGVECTOR says which it must be."""

import json
import os
from uuid import uuid4

import numpy as np
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from balcao.core.models import Collection, Passage
from balcao.core.retrieval import index, vectors
from tests.core.retrieval.conftest import SHOP

EXPECTS_PGVECTOR = bool(os.environ.get("TEST_EXPECTS_PGVECTOR"))
STORED = np.random.default_rng(1).integers(-127, 128, (120, 384))
ASKED = STORED[7] + STORED[50]


@pytest.fixture
def stored(db):
    """Sixty documents of two passages, beside others that must not be found."""
    Collection.objects.bulk_create([Collection("a"), Collection("b")])
    others = [
        ("b", 500, "m", json.dumps(ASKED.tolist())),
        ("a", 501, "old", "[1,2]"),
        ("a", 502, "", ""),
    ]
    for name, key, model, vector in others:
        Passage.objects.create(collection_id=name, key=key, position=0, model=model, vector=vector)
    return Passage.objects.bulk_create(
        Passage(collection_id="a", key=at // 2, position=at % 2, model="m", vector=json.dumps(row))
        for at, row in enumerate(STORED.tolist())
    )


def assert_finds_the_nearest(stored):
    cosines = STORED @ ASKED / np.linalg.norm(STORED, axis=1) / np.linalg.norm(ASKED)
    farthest = int(cosines.reshape(-1, 2).max(axis=1).argmin())
    keys = {farthest, *np.argsort(-cosines)[: vectors.NEAREST] // 2}
    expected = {row.pk: cosines[at] for at, row in enumerate(stored) if row.key in keys}
    found = vectors.load("a", "m").near(json.dumps(ASKED.tolist()), [farthest])
    assert found == pytest.approx(expected, abs=1e-5)


def test_the_nearest_documents_and_those_asked_for_come_with_their_cosines(stored):
    assert_finds_the_nearest(stored)
    assert isinstance(vectors.load("a", "m"), vectors.InDatabase) or not EXPECTS_PGVECTOR


def test_a_server_that_gains_the_extension_uses_it_from_the_next_migration(stored):
    if vectors.pgvector_schema():
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; DROP EXTENSION vector CASCADE")
            assert vectors.pgvector_schema() is None
            assert_finds_the_nearest(stored)
            cursor.execute("CREATE SCHEMA apart; CREATE EXTENSION vector SCHEMA apart")
    vectors.use_pgvector("default")
    assert vectors.pgvector_schema() == "apart" or not EXPECTS_PGVECTOR
    assert_finds_the_nearest(stored)


def test_a_role_that_may_not_create_the_extension_searches_with_numpy(stored):
    if connection.vendor == "postgresql":
        role = f"plain_{uuid4().hex}"
        with connection.cursor() as cursor:
            cursor.execute(
                "SET CONSTRAINTS ALL IMMEDIATE; DROP EXTENSION IF EXISTS vector CASCADE; "
                f"CREATE ROLE {role}; ALTER TABLE core_passage OWNER TO {role}; "
                f"SET LOCAL ROLE {role}"
            )
    vectors.use_pgvector("default")
    assert isinstance(vectors.load("a", "m"), vectors.InMemory)
    assert_finds_the_nearest(stored)
    if connection.vendor == "postgresql":
        connection.cursor().execute("RESET ROLE")


@pytest.mark.slow
def test_the_database_does_the_search_where_it_has_pgvector(db, real_models):
    index.put("shop", SHOP)
    with CaptureQueriesContext(connection) as run:
        found = index.search("shop", "onde posso deixar meu carro de graça?")
    in_database = any("cosine_distance" in query["sql"] for query in run.captured_queries)
    assert found.hits[0].key == 7
    assert in_database == (EXPECTS_PGVECTOR or bool(vectors.pgvector_schema()))
