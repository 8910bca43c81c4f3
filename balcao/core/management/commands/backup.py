from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from balcao.core.db import keys
from balcao.core.management.backup_command import BackupCommand
from balcao.core.ops.backups import saving


class Command(BackupCommand):
    help = "Save the database, the files and the data folder's keys. Balcão may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--without-key", action="store_true", help="leave out the key that decrypts secrets"
        )

    def handle(self, *args: Any, file: Path, without_key: bool, **options: Any) -> None:
        manifest, missing = saving.save(file, with_key=not without_key)
        for name in missing:
            self.stderr.write(f"Left out, as it is no longer on the disk: {name}")
        self.stdout.write(f"Saved {manifest.summary}, to {file}")
        self.stdout.write("It holds every message, unencrypted. Keep it private.")
        if manifest.has_encryption_key:
            self.stdout.write("It holds the data folder's encryption key, too.")
        if settings.ENCRYPTION_KEYS:
            self.stdout.write("Keep BALCAO_ENCRYPTION_KEY apart: its secrets need that key.")
        elif without_key and keys.in_file():
            self.stdout.write(f"Keep {settings.ENCRYPTION_KEY_FILE} apart: its secrets need it.")
