"""Reading, changing and showing the values of a firm's own fields."""

from collections.abc import Mapping
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from balcao.core import registry
from balcao.core.db import reliance
from balcao.core.db.fulltext import indexes
from balcao.core.db.fulltext.values import Index
from balcao.core.errors import Invalid
from gatte.contacts.models import Contact, CustomField, FormerContact
from gatte.contacts.rules import custom_values
from gatte.contacts.rules.custom_values import Value
from gatte.contacts.services import contacts

Kind = CustomField.Kind
# By key. None clears a value.
Changes = Mapping[str, Value | None]

_READERS = {
    Kind.TEXT: (custom_values.text, gettext_lazy("Write a text of up to 500 characters.")),
    Kind.NUMBER: (
        custom_values.number,
        gettext_lazy("Write a number of up to 15 digits, such as 1500 or 1500,75."),
    ),
    Kind.DATE: (custom_values.day, gettext_lazy("Write a date, such as 31/12/2027 or 2027-12-31.")),
    Kind.BOOLEAN: (custom_values.yes_or_no, gettext_lazy("Answer yes or no.")),
}


def of(model: type[Model]) -> list[CustomField]:
    return list(CustomField.objects.filter(record=model._meta.model_name))


def read(field: CustomField, given: object, present: Value | None = None) -> Value | None:
    """None for a blank. Raises Invalid. A record keeps an option that has left the list."""
    if given is None or custom_values.text(given) == "":
        return None
    value: Value | None
    if field.kind == Kind.CHOICE:
        value = custom_values.choice(given, offered(field, present))
        hint = _("Choose from: %(options)s.") % {"options": ", ".join(field.listed)}
    else:
        reader, lazy_hint = _READERS[Kind(field.kind)]
        value, hint = reader(given), str(lazy_hint)
    if value is None:
        raise Invalid(hint, field=field.key)
    return value


def offered(field: CustomField, present: Value | None) -> list[str]:
    return list(dict.fromkeys([*field.listed, *([] if present is None else [str(present)])]))


def changed(record: Any, changes: Changes) -> dict[str, Value]:
    """A record's values with these changes, for the caller to save.

    It locks a stored record, so that what a colleague sets meanwhile in another field stays.
    """
    stored: dict[str, Value] = {}
    if record is not None and record.pk:
        contacts.hold(record if isinstance(record, Contact) else record.contact)
        row = type(record)._default_manager.filter(pk=record.pk).select_for_update(no_key=True)
        stored = row.values_list("custom_fields", flat=True).first() or {}
    return {key: value for key, value in {**stored, **changes}.items() if value is not None}


def shown(field: CustomField, record: Any) -> str:
    value = record.custom_fields.get(field.key, "")
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if field.kind == Kind.DATE and (day := custom_values.as_date(value)):
        return f"{day:%d/%m/%Y}"
    return custom_values.written(value)


def cell(field: CustomField, record: Any) -> Any:
    """For a spreadsheet, in which numbers and dates stay such."""
    value = record.custom_fields.get(field.key)
    if isinstance(value, bool):
        return shown(field, record)
    return (field.kind == Kind.DATE and value and custom_values.as_date(value)) or value


def matching(model: type[Model], term: str) -> Q:
    """For a list's search, which reads only plain columns by itself."""
    return indexes.holding(next(i for i in registry.of(Index) if i.model is model), term)


def holders(field: CustomField) -> Any:
    model = apps.get_model("gatte", field.record)
    return model._default_manager.filter(custom_fields__has_key=field.key)


@transaction.atomic
def delete(field: CustomField) -> None:
    """With its values, which nobody could see or correct any more."""
    reliance.refuse_deleting(field)
    everywhere = [holders(field)]
    if field.record == CustomField.Record.CONTACT:
        everywhere.append(FormerContact.objects.filter(custom_fields__has_key=field.key))
    for rows in everywhere:
        records = list(rows.select_for_update(no_key=True).only("custom_fields").order_by("pk"))
        for record in records:
            del record.custom_fields[field.key]
        rows.model._default_manager.bulk_update(records, ["custom_fields"], batch_size=200)
    field.delete()
