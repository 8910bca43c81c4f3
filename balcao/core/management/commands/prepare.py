from typing import Any

from django.core.management import BaseCommand

from balcao.core.embedded import setup


class Command(BaseCommand):
    help = "Migrate, load the starter content and train, before separate servers start."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        setup.prepare_database()
        setup.warm_up()
        self.stdout.write("The database and the local engines are ready.")
