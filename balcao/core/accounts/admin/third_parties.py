"""Takes other packages' pages out of the admin. Users and keys get pages of our own."""

from importlib import import_module

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import Model
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice


def withdraw(module: str, *models: type[Model]) -> None:
    # Core loads first, so the package has not registered its pages yet.
    import_module(module)
    for model in models:
        if admin.site.is_registered(model):
            admin.site.unregister(model)


# The code defines the roles, and `migrate` would undo any edit to their groups.
withdraw("django.contrib.auth.admin", Group)
withdraw("axes.admin", AccessAttempt, AccessFailureLog, AccessLog)
# These pages would show everyone's secrets.
withdraw("django_otp.plugins.otp_static.admin", StaticDevice)
withdraw("django_otp.plugins.otp_totp.admin", TOTPDevice)
