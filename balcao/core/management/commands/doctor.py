from typing import Any

from django.core.management import BaseCommand, CommandError

from balcao.core.ops.monitoring import doctor
from balcao.core.ops.monitoring.findings import Level


class Command(BaseCommand):
    help = "Check the installation. With a key, it makes one tiny call to each Claude model."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        faults = 0
        for subject, finding in doctor.examine():
            self.stdout.write(f"{finding.level:<6}{subject}: {finding.text}")
            self.stdout.flush()
            faults += finding.level is Level.FAULT
        if faults:
            raise CommandError(f"Found {faults} {'fault' if faults == 1 else 'faults'}.")
        self.stdout.write("Found no fault.")
