from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from balcao.core.ops.embedded import setup


class Command(BaseCommand):
    help = "Migrate, load the starter content, fetch the models and train, for separate servers."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        setup.prepare_database()
        if settings.USE_MODELS:
            try:
                call_command("models", stdout=self.stdout)
            except CommandError as error:
                # The servers work without them, and take them up when they appear.
                self.stderr.write(f"{error}\nTo try again, with the servers running: balcao models")
        setup.load_engines()
        self.stdout.write("The database and the local engines are ready.")
