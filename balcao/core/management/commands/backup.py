from pathlib import Path
from typing import Any

from balcao.core.management.backup_command import BackupCommand
from balcao.core.ops.backups import saving


class Command(BackupCommand):
    help = "Save the database, the files and the secret key. Balcão may be running."

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        manifest, missing = saving.save(file)
        for name in missing:
            self.stderr.write(f"Left out, as it is no longer on the disk: {name}")
        self.stdout.write(f"Saved {manifest.summary}, to {file}")
        self.stdout.write("It holds every message and secret, unencrypted. Keep it private.")
