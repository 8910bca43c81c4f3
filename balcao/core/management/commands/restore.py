from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from balcao.core.db import encryption
from balcao.core.management.backup_command import BackupCommand
from balcao.core.ops.backups import restoring
from balcao.core.ops.embedded import lock, setup


class Command(BackupCommand):
    help = "Restore a backup into the configured database and data folder. Stop Balcão first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--replace", action="store_true", help="erase what this installation holds"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        with lock.data_folder():
            manifest = restoring.restore(file, replace=replace)
            setup.prepare_database()
        taken = f"{manifest.created_at:%Y-%m-%d %H:%M:%S} UTC"
        self.stdout.write(f"Restored {manifest.summary}, as they were at {taken}.")
        if encryption.unreadable():
            self.stderr.write(f"Its secrets cannot be read yet. {encryption.UNREADABLE}")
