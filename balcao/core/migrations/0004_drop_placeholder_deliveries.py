from typing import Any

from django.db import migrations


def drop(apps: Any, schema_editor: Any) -> None:
    """Nothing serves these destinations. The leads' admin sends a lead to a webhook."""
    entries = apps.get_model("core", "OutboxEntry").objects
    entries.filter(destination__in=["crm", "supervisors"], status="pending").delete()


class Migration(migrations.Migration):
    dependencies = [("core", "0003_webhooks")]

    operations = [migrations.RunPython(drop, migrations.RunPython.noop)]
