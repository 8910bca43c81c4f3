import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_bursts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                ("name", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("version", models.UUIDField(default=uuid.uuid4)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.BigIntegerField()),
                ("position", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("title", "Title"), ("question", "Question"), ("body", "Body")],
                        max_length=10,
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("model", models.CharField(blank=True, max_length=255)),
                ("vector", models.TextField(blank=True)),
                (
                    "collection",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="core.collection",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["model"], name="passages_by_model")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("collection", "key", "position"), name="one_passage_a_position"
                    )
                ],
            },
        ),
    ]
