from django.contrib.auth.models import User

from balcao.core.management.account_command import AccountCommand
from balcao.core.services import accounts
from balcao.core.services.roles import Role


class Command(AccountCommand):
    help = "Create a console login, or reset its password, and print the password."

    def issue(self, user: User) -> None:
        if not user.is_staff and accounts.role_names(user) == [Role.GATEWAY]:
            self.stdout.write("A gateway cannot open the console; `apikey` gives it a key.")
        elif not user.is_staff:
            user.is_staff = True
            user.save(update_fields=["is_staff"])
        self.stdout.write("Password, shown only now:")
        self.stdout.write(accounts.reset_password(user))
