"""What `backup` and `restore` share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from balcao.core.ops.backups.archive import BackupError


class BackupCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup, which is a ZIP file")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except BackupError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"The database failed: {error}") from error
        except OSError as error:
            raise CommandError(f"Cannot finish with {options['file']}: {error}") from error
