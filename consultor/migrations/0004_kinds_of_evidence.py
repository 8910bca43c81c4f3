from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def sort(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The client's words that led to a hypothesis were a complaint. The rest are facts."""
    said = apps.get_model("consultor", "Evidence").objects.using(schema_editor.connection.alias)
    said.filter(source__in=["fact", "statement"]).update(kind="fact", quote=F("text"))
    said.filter(source="statement", supports__isnull=False).update(kind="problem")


class Migration(migrations.Migration):
    dependencies = [("consultor", "0003_the_case")]

    operations = [migrations.RunPython(sort, migrations.RunPython.noop)]
