from django.contrib.auth.models import User

from balcao.core.accounts.services import accounts
from balcao.core.management.account_command import AccountCommand


class Command(AccountCommand):
    help = "Print a new API key that acts as a user."

    def issue(self, user: User) -> None:
        self.stdout.write("API key, shown only now:")
        self.stdout.write(accounts.issue_key(user))
