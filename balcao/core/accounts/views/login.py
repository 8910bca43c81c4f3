"""The login form."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from unfold.forms import AuthenticationForm


class LoginForm(AuthenticationForm):  # type: ignore[misc]
    def confirm_login_allowed(self, user: AbstractBaseUser) -> None:
        """Only the right password gets this far."""
        if not getattr(user, "is_staff", False):
            cause = _(
                "The password is right, but this user may not use the console. "
                "Ask an administrator to tick “Staff status” on the user's page."
            )
            raise ValidationError(cause, code="not_staff")
        super().confirm_login_allowed(user)
