from typing import Any

from django.db import migrations, models

import balcao.core.delivery.rules
from balcao.core.db import encryption, remains

OPTIONS: dict[str, Any] = {"default": balcao.core.delivery.rules.new_secret, "editable": False}


def encrypt(apps: Any, schema_editor: Any) -> None:
    endpoints = apps.get_model("core", "WebhookEndpoint").objects
    for pk, secret in (found := endpoints.values_list("pk", "secret")):
        endpoints.filter(pk=pk).update(secret=encryption.encrypt(secret))
    if found:
        remains.clear_on_commit(endpoints.model)


def decrypt(apps: Any, schema_editor: Any) -> None:
    endpoints = apps.get_model("core", "WebhookEndpoint").objects
    for pk, token in endpoints.values_list("pk", "secret"):
        endpoints.filter(pk=pk).update(secret=str(encryption.decrypt(token)))


class Migration(migrations.Migration):
    dependencies = [("core", "0009_voice_notes")]

    operations = [
        migrations.AlterField("webhookendpoint", "secret", models.TextField(**OPTIONS)),
        migrations.RunPython(encrypt, decrypt),
        # SQLite makes the table anew, and so zeroes every page that held a plain secret.
        migrations.AlterField(
            "webhookendpoint", "secret", encryption.EncryptedTextField(**OPTIONS)
        ),
    ]
