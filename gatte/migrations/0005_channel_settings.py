from typing import Any

from django.db import migrations, models

import gatte.channels.contract

COLUMNS = (
    *("number", "base_url", "access_token", "app_secret", "verify_token"),
    *("ticket_template", "demo_template", "reopen_template", "template_language"),
)
RENAMED = {
    "meta": {"number": "phone_number_id"},
    "evolution": {"number": "instance", "access_token": "api_key", "app_secret": "webhook_secret"},
}


def gather(apps: Any, schema_editor: Any) -> None:
    for channel in apps.get_model("gatte", "Channel").objects.all():
        names = RENAMED.get(channel.kind, {})
        values = {names.get(column, column): getattr(channel, column) for column in COLUMNS}
        channel.settings = {name: value for name, value in values.items() if value}
        channel.save(update_fields=["settings"])


def spread(apps: Any, schema_editor: Any) -> None:
    for channel in apps.get_model("gatte", "Channel").objects.all():
        names = RENAMED.get(channel.kind, {})
        for column in COLUMNS:
            kept = channel.settings.get(names.get(column, column), getattr(channel, column))
            setattr(channel, column, kept)
        channel.save()


class Migration(migrations.Migration):
    dependencies = [("gatte", "0004_rating_comment")]

    operations = [
        migrations.AddField("channel", "settings", models.JSONField(default=dict, editable=False)),
        migrations.AlterField(
            "channel",
            "kind",
            models.CharField(
                choices=gatte.channels.contract.choices, max_length=30, verbose_name="provider"
            ),
        ),
        # With a value for rows that exist, so that going back can add them again.
        *(
            migrations.AlterField(
                "channel", column, models.CharField(blank=True, max_length=length)
            )
            for column, length in (("number", 100), ("access_token", 1000), ("app_secret", 200))
        ),
        migrations.RunPython(gather, spread),
        *(migrations.RemoveField("channel", column) for column in COLUMNS),
    ]
