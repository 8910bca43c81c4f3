import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0014_failed_deliveries"),
        ("gatte", "0012_custom_fields"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="fault",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="channel",
            name="probe_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="channel",
            name="refusal",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.AddField(
            model_name="channel",
            name="refused_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="comment",
            name="message",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="core.message",
            ),
        ),
        migrations.AddField(
            model_name="company",
            name="signs_replies",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="On WhatsApp, each reply starts with the name of the agent who wrote it.",
                verbose_name="show the agent's name on their replies",
            ),
        ),
        migrations.AddField(
            model_name="lead",
            name="ad",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="route",
            name="chosen_after",
            field=models.BigIntegerField(null=True),
        ),
    ]
