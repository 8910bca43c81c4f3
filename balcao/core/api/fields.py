"""Fields that take each of the ways in which clients write a value."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

# Arithmetic on dates overflows near the ends of the calendar.
YEARS = range(1900, 3000)


class Body(serializers.Serializer[Any]):
    """Where a field cannot be null, a null is blank text, or else a field that was not sent."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and not isinstance(data, QueryDict):
            data = dict(data)
            for name, field in self.fields.items():
                if data.get(name, "") is not None or field.allow_null or field.required:
                    continue
                if getattr(field, "allow_blank", False):
                    data[name] = ""
                else:
                    del data[name]
        return super().to_internal_value(data)


class MessageText(serializers.CharField):
    """Kept exactly as typed, within the limit on a message's length."""

    def __init__(self, **kwargs: Any) -> None:
        limit = settings.MAX_MESSAGE_CHARACTERS
        super().__init__(max_length=limit, trim_whitespace=False, **kwargs)
        # DRF looks for surrogates one character at a time, and the parsers have dropped them.
        self.validators = [each for each in self.validators if hasattr(each, "limit_value")]

    def to_internal_value(self, data: Any) -> str:
        text = super().to_internal_value(data)
        if not self.allow_blank and not text.strip():
            self.fail("blank")
        return text


class Moment(serializers.DateTimeField):
    """Read into the company's zone, which is also the zone of a time that names none."""

    def to_internal_value(self, value: Any) -> datetime:
        try:
            moment = super().to_internal_value(value)
        except OverflowError:
            self.fail("overflow")
        if moment.year not in YEARS:
            self.fail("overflow")
        return moment


class Reference(serializers.PrimaryKeyRelatedField[Any]):
    """Another record, by its integer id. Left alone, Django would read 1.5 as 1."""

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(serializers.IntegerField().to_internal_value(data))


@extend_schema_field({"type": "string", "description": "A username. A request may give the id."})
class Username(serializers.Field[Any, Any, str, Any]):
    """An active user who holds `permission`, if one is named."""

    def __init__(self, permission: str = "", **kwargs: Any) -> None:
        self.permission = permission
        super().__init__(**{"required": False, "allow_null": True, **kwargs})

    def to_representation(self, value: User) -> str:
        return value.username

    def to_internal_value(self, data: Any) -> User | None:
        if data == "":
            return None
        # A record that is sent back as it was read may name someone who has since left.
        present = getattr(getattr(self.parent, "instance", None), str(self.source), None)
        if isinstance(present, User) and present.username == data:
            return present
        user = _find(data)
        if user is None:
            raise serializers.ValidationError(_("There is no active user with this name."))
        if self.permission and not user.has_perm(self.permission):
            raise serializers.ValidationError(_("This user's role does not include this work."))
        return user


def _find(name: object) -> User | None:
    active = User.objects.filter(is_active=True)
    if isinstance(name, str) and (user := active.filter(username=name).first()):
        return user
    digits = str(name)
    return (
        active.filter(pk=int(digits)).first() if digits.isdecimal() and len(digits) < 19 else None
    )
