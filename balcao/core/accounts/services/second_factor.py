"""An authenticator app and its recovery codes. django-otp checks codes and slows down guessing."""

import hashlib
import math
import re
import secrets
import unicodedata

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from balcao.core.errors import Conflict, Invalid

RECOVERY_CODES = 10
FEW_RECOVERY_CODES = 2
# Sixteen of these hold 79 bits, too many to find from a fast hash. None reads as another.
RECOVERY_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_FROM_THE_APP = re.compile(r"[0-9]{6}")


def authenticator(user: User) -> TOTPDevice | None:
    return TOTPDevice.objects.filter(user=user).first()


def is_on() -> Exists:
    """For a query of users."""
    return Exists(TOTPDevice.objects.filter(user=OuterRef("pk")))


def candidate(user: User, key: str | None = None) -> TOTPDevice:
    """An authenticator that is not stored yet, with this key or a new one."""
    return TOTPDevice(user=user, name="app", **({"key": key} if key else {}))


@transaction.atomic
def turn_on(device: TOTPDevice, code: str) -> list[str]:
    """Store a candidate whose code is right, and return its recovery codes."""
    _lock(device.user)
    if authenticator(device.user):
        raise Conflict(_("The second factor is already on."))
    device.save()
    if not device.verify_token(_plain(code)):
        raise Invalid(
            _("This code is wrong. Check the phone's clock, and try again."), field="code"
        )
    return renew_recovery_codes(device.user)


def check(user: User, code: str) -> TOTPDevice:
    """Use up a code of either kind, and return the user's authenticator.

    The caller holds no transaction, whose rollback would forget a wrong guess.
    """
    code = _plain(code)
    with transaction.atomic():
        _lock(user)
        if (app := authenticator(user)) is None:
            raise Conflict(_("The second factor is off."))
        if _FROM_THE_APP.fullmatch(code):
            device, token = app, code
        else:
            device, token = StaticDevice.objects.get(user=user), _digest(code)
        is_allowed, delay = device.verify_is_allowed()
        if is_allowed and device.verify_token(token):
            return app
    if is_allowed:
        raise Invalid(_("This code is wrong, or was already used."), field="code")
    seconds = max(1, math.ceil((delay["locked_until"] - timezone.now()).total_seconds()))
    wait = ngettext(
        "Too many wrong codes. Try again in %(seconds)d second.",
        "Too many wrong codes. Try again in %(seconds)d seconds.",
        seconds,
    )
    raise Invalid(wait % {"seconds": seconds}, field="code")


@transaction.atomic
def renew_recovery_codes(user: User) -> list[str]:
    """Replace them all. Only their hashes are stored."""
    _lock(user)
    device = StaticDevice.objects.get_or_create(user=user, name="recovery")[0]
    device.token_set.all().delete()
    codes = [_new_recovery_code() for _each in range(RECOVERY_CODES)]
    StaticToken.objects.bulk_create(
        StaticToken(device=device, token=_digest(_plain(code))) for code in codes
    )
    return codes


def recovery_codes_left(user: User) -> int:
    return int(StaticToken.objects.filter(device__user=user).count())


@transaction.atomic
def turn_off(user: User) -> bool:
    """Whether it was on."""
    _lock(user)
    StaticDevice.objects.filter(user=user).delete()
    return bool(TOTPDevice.objects.filter(user=user).delete()[0])


@transaction.atomic
def reset(user: User) -> bool:
    """Turn it off for someone who lost the phone, which may still be logged in."""
    if not turn_off(user):
        return False
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
    return True


def _lock(user: User) -> None:
    """Requests that race must not share a code, or a turn at guessing."""
    User.objects.select_for_update().get(pk=user.pk)


def _new_recovery_code() -> str:
    groups = ("".join(secrets.choice(RECOVERY_ALPHABET) for _ in range(4)) for _ in range(4))
    return "-".join(groups)


def _plain(code: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code)).lower()


def _digest(code: str) -> str:
    """As long as django-otp's column allows."""
    return hashlib.sha256(code.encode()).hexdigest()[:16]
