from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from balcao.core.db import encryption, keys
from balcao.core.ops.embedded import setup


class Command(BaseCommand):
    help = (
        "Encrypt the stored secrets with a new key, or with the first in BALCAO_ENCRYPTION_KEY. "
        "Balcão may be running."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        setup.prepare_database()
        if sealed := encryption.unreadable():
            names = ", ".join(map(str, sealed))
            raise CommandError(f"Nothing changed. Cannot read {names}. {encryption.UNREADABLE}")
        if settings.ENCRYPTION_KEYS:
            place = "BALCAO_ENCRYPTION_KEY"
        else:
            place = str(settings.ENCRYPTION_KEY_FILE)
            keys.add_new()
        count = encryption.encrypt_again()
        self.stdout.write(f"Records encrypted with the first key in {place}: {count}.")
        self.stdout.write("Only earlier backups that were made without a key need the others.")
