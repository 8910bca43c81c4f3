"""What `user` and `apikey` share."""

from abc import ABC, abstractmethod
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.errors import Refusal
from balcao.core.ops.embedded import setup


class AccountCommand(BaseCommand, ABC):
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user, who is created if needed")
        parser.add_argument(
            "--role",
            action="extend",
            nargs="+",
            default=[],
            choices=Role.values,
            help="roles to add to those that the user has",
        )

    def handle(self, *args: Any, name: str, role: list[str], **options: Any) -> None:
        setup.prepare_database()
        try:
            user = accounts.ensure(name, [Role(each) for each in role])
        except Refusal as refusal:
            raise CommandError(refusal.reason) from refusal
        held = ", ".join(accounts.role_names(user))
        self.stdout.write(f"User: {user.username} ({held or 'no role yet: add one with --role'})")
        self.issue(user)

    @abstractmethod
    def issue(self, user: User) -> None:
        """Make the user's new secret, and print it alone on the last line."""
