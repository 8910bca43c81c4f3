from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from balcao.core.accounts.services import second_factor
from balcao.core.ops.embedded import setup


class Command(BaseCommand):
    help = "Remove a user's authenticator app and recovery codes, and log them out everywhere."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user, whose password stays as it is")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        setup.prepare_database()
        user = User.objects.filter(username=name).first()
        if user is None:
            raise CommandError(f"There is no user named {name}.")
        if second_factor.reset(user):
            self.stdout.write(f"{name} has no second factor now, and was logged out everywhere.")
        else:
            self.stdout.write(f"{name} has no second factor. Nothing changed.")
