"""What retrieval searches. Only `balcao.core.retrieval` reads or writes these rows."""

import uuid

from django.db import models


class Collection(models.Model):
    """Documents that are searched together. Its row is the writers' lock."""

    name = models.CharField(max_length=100, primary_key=True)
    # Tells a process that its copy is stale. A counter would repeat after a rollback or a restore.
    version = models.UUIDField(default=uuid.uuid4)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Passage(models.Model):
    class Kind(models.TextChoices):
        TITLE = "title"
        QUESTION = "question"
        BODY = "body"

    collection = models.ForeignKey(Collection, models.CASCADE, db_index=False)
    # The document's.
    key = models.BigIntegerField()
    position = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)
    # The model that made the vector. Both are empty until one is ready.
    model = models.CharField(max_length=255, blank=True)
    # Such as "[12,-7,127]", which is both JSON and pgvector's notation.
    vector = models.TextField(blank=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["model"], name="passages_by_model")]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "key", "position"], name="one_passage_a_position"
            )
        ]

    def __str__(self) -> str:
        return f"{self.collection_id} {self.key} {self.position}"
