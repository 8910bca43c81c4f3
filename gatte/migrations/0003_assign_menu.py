from typing import Any

from django.db import migrations

TOPICS = {1: "INTENT_INFO_COMPANY", 2: "INTENT_INFO_PRODUCT", 3: "INTENT_INFO_PLAN"}


def assign(apps: Any, schema_editor: Any) -> None:
    """Until now, each option sent its topic's first published article."""
    articles = apps.get_model("gatte", "Article").objects
    for option, topic in TOPICS.items():
        if (
            sent := articles.filter(topic=topic, is_published=True)
            .order_by("position", "pk")
            .first()
        ):
            articles.filter(pk=sent.pk).update(menu_option=option)


class Migration(migrations.Migration):
    dependencies = [("gatte", "0002_knowledge_sources")]

    operations = [migrations.RunPython(assign, migrations.RunPython.noop)]
