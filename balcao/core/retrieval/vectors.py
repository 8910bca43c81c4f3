"""Storing a passage's meaning, and finding the nearest: in PostgreSQL with pgvector, or numpy."""

import logging
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from django.db import DatabaseError, connection, connections, transaction
from numpy.typing import NDArray

from balcao.core.inference import encoders
from balcao.core.retrieval.models import Passage

logger = logging.getLogger(__name__)

# The documents of this many passages are found by meaning.
NEAREST = 20

# No migration knows this column, so that backups move between servers with and without pgvector.
# MAIN keeps it in the row, where a scan reads it several times faster.
_ADD_COLUMN = """
    ALTER TABLE core_passage
    ADD COLUMN IF NOT EXISTS embedding {schema}.vector
        GENERATED ALWAYS AS (NULLIF(vector, '')::{schema}.vector) STORED,
    ALTER COLUMN embedding SET STORAGE MAIN
"""
# Hosted servers often keep extensions in a schema that is not on the search path.
_SCHEMA = "SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'"
_HAS_COLUMN = """
    EXISTS (SELECT FROM pg_attribute
            WHERE attrelid = to_regclass('core_passage') AND attname = 'embedding')
"""
# An exact scan: an approximate index would answer differently from numpy.
_SEARCH = """
    SELECT id, 1 - {schema}.cosine_distance(embedding, %(vector)s::{schema}.vector)
    FROM core_passage
    WHERE collection_id = %(collection)s AND model = %(model)s AND key = ANY(
        %(keys)s::bigint[] || ARRAY(
            SELECT key FROM core_passage
            WHERE collection_id = %(collection)s AND model = %(model)s
            ORDER BY {schema}.cosine_distance(embedding, %(vector)s::{schema}.vector), key
            LIMIT %(nearest)s
        )
    )
"""


def embed(texts: Sequence[str]) -> tuple[str, list[str]] | None:
    """The model's tag, and each text's vector as it is stored."""
    model = encoders.tag()
    found = encoders.embed(texts) if model else None
    if not model or found is None:
        return None
    # A cosine ignores length, so small whole numbers lose next to nothing.
    scaled = np.rint(found * 127 / np.abs(found).max(axis=1, keepdims=True)).astype(int)
    return model, [f"[{','.join(map(str, row))}]" for row in scaled.tolist()]


class InMemory:
    def __init__(self, collection: str, model: str) -> None:
        stored = Passage.objects.filter(collection=collection, model=model)
        rows = list(stored.order_by("key", "position").values_list("pk", "key", "vector"))
        self._ids = np.array([pk for pk, _, _ in rows])
        self._keys = np.array([key for _, key, _ in rows])
        self._matrix = np.array([_parsed(vector) for _, _, vector in rows])

    def near(self, vector: str, keys: Collection[int]) -> dict[int, float]:
        """The cosine, by id, of every passage of these documents and of the nearest ones."""
        if not len(self._ids):
            return {}
        # BLAS would wake its threads, which spin for longer than this takes.
        cosines = np.einsum("ij,j->i", self._matrix, _parsed(vector))
        least = np.partition(cosines, -min(NEAREST, len(cosines)))[-NEAREST:].min()
        nearest = np.flatnonzero(cosines >= least)
        nearest = nearest[np.argsort(-cosines[nearest], kind="stable")[:NEAREST]]
        wanted = np.isin(self._keys, [*keys, *self._keys[nearest]])
        return dict(zip(self._ids[wanted].tolist(), cosines[wanted].tolist(), strict=True))


class InDatabase:
    def __init__(self, schema: str, collection: str, model: str) -> None:
        self._sql = _SEARCH.format(schema=schema)
        self._fixed: dict[str, Any] = {"collection": collection, "model": model, "nearest": NEAREST}

    def near(self, vector: str, keys: Collection[int]) -> dict[int, float]:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, {**self._fixed, "vector": vector, "keys": list(keys)})
            return dict(cursor.fetchall())


def load(collection: str, model: str) -> InMemory | InDatabase:
    schema = pgvector_schema()
    return InDatabase(schema, collection, model) if schema else InMemory(collection, model)


def pgvector_schema() -> str | None:
    """Where pgvector is, if the database searches the vectors."""
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute(f"{_SCHEMA} AND {_HAS_COLUMN}")
        return next((schema for (schema,) in cursor.fetchall()), None)


def use_pgvector(using: str, **kwargs: Any) -> None:
    """Runs after every `migrate`, so that an extension that is installed later is still used."""
    if connections[using].vendor != "postgresql":
        return
    with connections[using].cursor() as cursor:
        # ALTER TABLE would lock the table against readers before it looks.
        cursor.execute(f"SELECT to_regclass('core_passage') IS NULL OR {_HAS_COLUMN}")
        if cursor.fetchone()[0]:
            return
        try:
            with transaction.atomic(using):
                cursor.execute("CREATE EXTENSION IF NOT EXISTS vector")
                cursor.execute(_SCHEMA)
                cursor.execute(_ADD_COLUMN.format(schema=cursor.fetchone()[0]))
        except DatabaseError:
            logger.info("Each process searches vectors itself until the vector extension exists")


def _parsed(vector: str) -> NDArray[np.float32]:
    numbers = np.fromstring(vector[1:-1], np.float32, sep=",")
    return np.asarray(numbers / np.linalg.norm(numbers))
