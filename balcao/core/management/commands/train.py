from typing import Any

from django.core.management import BaseCommand

from balcao.core.turns.services import assistants


class Command(BaseCommand):
    help = "Train the local engines and cache the result, so that no server has to."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for assistant in assistants.registered():
            assistant.warm_up()
            self.stdout.write(f"{assistant.name} is ready.")
