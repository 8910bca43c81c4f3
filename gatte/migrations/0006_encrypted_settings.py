from typing import Any

from django.db import migrations

import gatte.channels.contract
from balcao.core.db import encryption, remains


def encrypt(apps: Any, schema_editor: Any) -> None:
    channels = apps.get_model("gatte", "Channel").objects
    plain = gatte.channels.contract.public_settings()
    for pk, settings in (found := channels.values_list("pk", "settings")):
        for name in settings.keys() - plain:
            settings[name] = {encryption.ENCRYPTED: encryption.encrypt(settings[name])}
        channels.filter(pk=pk).update(settings=settings)
    if found:
        remains.clear_on_commit(channels.model)


def decrypt(apps: Any, schema_editor: Any) -> None:
    channels = apps.get_model("gatte", "Channel").objects
    for pk, settings in channels.values_list("pk", "settings"):
        for name, value in settings.items():
            if isinstance(value, dict):
                settings[name] = str(encryption.decrypt(value[encryption.ENCRYPTED]))
        channels.filter(pk=pk).update(settings=settings)


class Migration(migrations.Migration):
    dependencies = [("gatte", "0005_channel_settings")]

    operations = [
        migrations.RunPython(encrypt, decrypt),
        # SQLite makes the table anew, and so zeroes every page that held a plain token.
        migrations.AlterField(
            "channel",
            "settings",
            encryption.EncryptedValuesField(
                default=dict, editable=False, plain=gatte.channels.contract.public_settings
            ),
        ),
    ]
