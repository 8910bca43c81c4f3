from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.contrib.auth.models import User

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.delivery.services import mail
from balcao.core.management.account_command import AccountCommand


def _address(text: str) -> str:
    if not mail.is_address(text):
        raise ArgumentTypeError(f"{text} is not an e-mail address")
    return text


class Command(AccountCommand):
    help = "Create a console login, or reset its password, and print the password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--email", type=_address, help="where a supervisor's alerts go")

    def handle(self, *args: Any, **options: Any) -> None:
        self._email = options["email"]
        super().handle(*args, **options)

    def issue(self, user: User) -> None:
        if not user.is_staff and accounts.role_names(user) == [Role.GATEWAY]:
            self.stdout.write("A gateway cannot open the console; `apikey` gives it a key.")
        elif not user.is_staff:
            user.is_staff = True
            user.save(update_fields=["is_staff"])
        if self._email:
            user.email = self._email
            user.save(update_fields=["email"])
        self.stdout.write("Password, shown only now:")
        self.stdout.write(accounts.reset_password(user))
