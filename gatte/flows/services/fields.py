"""Answers as the own fields of a ticket, a lead or a contact."""

from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Model
from django.utils import timezone

from balcao.core.text.normalising import fold
from gatte.contacts.models import Contact, CustomField
from gatte.contacts.rules import custom_values
from gatte.contacts.rules.custom_values import Value
from gatte.flows.rules import own_fields
from gatte.flows.rules.definition import Ask
from gatte.flows.rules.program import Bot, Flow


def ensure(bot: Bot) -> None:
    """Make the fields that its flows fill, and give each list the options that it lacks."""
    for record in own_fields.RECORDS:
        known = _of(record)
        for flow in bot.flows.values():
            for ask in own_fields.asks(flow, record):
                if (field := _field(ask, flow, known)) is None:
                    field = _new(ask, record, known)
                    known.append(field)
                if field.kind == CustomField.Kind.CHOICE:
                    field.options = "\n".join([field.options, *ask.options])
                    field.options = "\n".join(field.listed)
                field.save()


def values(model: type[Model], flow: Flow, answers: Mapping[str, str]) -> dict[str, Value]:
    """For a record's `custom_fields`. A draft that is only being tried may have no fields yet."""
    return {
        field.key: own_fields.written(ask, answer, as_text=field.kind == CustomField.Kind.TEXT)
        for ask, field in filled(flow, str(model._meta.model_name))
        if (answer := answers.get(ask.ask))
    }


def kept(contact: Contact, flow: Flow) -> dict[str, str]:
    """The answers that a contact's own fields hold for this flow, as a draft stores them."""
    held, zone = contact.custom_fields, timezone.get_default_timezone()
    return {
        ask.ask: answer
        for ask, field in filled(flow, CustomField.Record.CONTACT)
        if field.key in held and (answer := own_fields.read(ask, held[field.key], zone))
    }


def filled(flow: Flow, record: str) -> Iterator[tuple[Ask, CustomField]]:
    asks = list(own_fields.asks(flow, record))
    known = _of(record) if asks else []
    return ((ask, field) for ask in asks if (field := _field(ask, flow, known)))


def _of(record: str) -> list[CustomField]:
    return list(CustomField.objects.filter(record=record))


def _field(ask: Ask, flow: Flow, known: Sequence[CustomField]) -> CustomField | None:
    kinds = (own_fields.kind(ask), CustomField.Kind.TEXT)
    fitting = {each.key: each for each in known if each.kind in kinds}
    return next((fitting[key] for key in own_fields.keys(ask, flow) if key in fitting), None)


def _new(ask: Ask, record: str, known: Sequence[CustomField]) -> CustomField:
    taken, names = [each.key for each in known], [fold(each.name) for each in known]
    free = (key for key in own_fields.new_keys(ask) if key not in taken)
    key = next(free, None) or custom_values.key_for(ask.ask, taken)
    numbered = (f"{ask.title[:54]} ({n})" for n in range(2, len(names) + 2))
    name = next(each for each in (ask.title, *numbered) if fold(each) not in names)
    return CustomField(record=record, key=key, name=name, kind=own_fields.kind(ask))
