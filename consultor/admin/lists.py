"""Form fields for the lists that adapters and playbooks keep as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

import pydantic
import yaml
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from unfold.widgets import UnfoldAdminTextareaWidget

from balcao.core.text.normalising import shorten, storable

MOST_ERRORS = 10
# The fields by which a person knows an entry.
NAMING = ("name", "label", "statement", "text", "as_is")

Path = Sequence[str | int]


class OnePerLine(forms.Field):
    widget = UnfoldAdminTextareaWidget({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        lines = (line.strip() for line in storable(value or "").splitlines())
        return list(dict.fromkeys(filter(None, lines)))


class Entries(forms.Field):
    """A list of one pydantic shape, as YAML: a dash starts an entry, and a line holds a field."""

    widget = UnfoldAdminTextareaWidget(
        {"rows": 12, "spellcheck": "false", "style": "font-family: monospace; font-size: 13px"}
    )

    def __init__(self, shape: type[pydantic.BaseModel], **options: Any) -> None:
        self.shape = shape
        super().__init__(**options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return "\n".join(
            yaml.safe_dump([_filled(entry)], allow_unicode=True, sort_keys=False, width=10_000)
            for entry in value
        )

    def to_python(self, value: Any) -> list[dict[str, Any]]:
        entries, errors = [], []
        faults: list[tuple[Path, str]]
        for number, raw in enumerate(_read(storable(value or "")), 1):
            try:
                entries.append(self.shape.model_validate(raw).model_dump(mode="json"))
            except pydantic.ValidationError as error:
                faults = [(each["loc"], _cause(each)) for each in error.errors()]
            else:
                unknown = _("There is no such field.")
                faults = [(path, unknown) for path in _unknown(raw, entries[-1], ())]
            errors += [f"{_place(number, raw, path)}: {cause}" for path, cause in faults]
        if errors:
            raise ValidationError(errors[:MOST_ERRORS])
        return entries


class _Loader(yaml.BaseLoader):
    """Reads every value as text, so that "no" and "10:30" stay as they were typed."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        # A few aliases can expand into gigabytes.
        if self.check_event(yaml.AliasEvent):
            raise _at(self.get_mark(), _("Put text that starts with * between quotes."))
        return super().compose_node(parent, index)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        mapping = super().construct_mapping(node, deep)
        seen = set()
        for key, _value in node.value:
            # A forgotten dash would otherwise overwrite the entry above it.
            if key.value in seen:
                cause = _("“%(field)s” appears twice. Start each entry with a dash.")
                raise _at(key.start_mark, cause % {"field": key.value})
            seen.add(key.value)
        return {key: value for key, value in mapping.items() if value != ""}


def _read(text: str) -> list[Any]:
    advice = _("Check the indentation, and put text that has a colon between quotes.")
    try:
        loaded = yaml.load(text, _Loader)  # it builds only text, lists and dicts
    except yaml.MarkedYAMLError as error:
        raise _at(error.problem_mark, advice) from None
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        raise ValidationError(advice) from None
    if loaded and not isinstance(loaded, list):
        raise ValidationError(_("Start each entry with a dash."))
    return loaded or []


def _at(mark: Any, cause: str) -> ValidationError:
    line = shorten(
        mark.buffer.rstrip("\0").split("\n")[mark.buffer.count("\n", 0, mark.pointer)], 60
    )
    return ValidationError(f"{_('Line')} {mark.line + 1} (“{line.strip()}”): {cause}")


def _filled(value: Any) -> Any:
    """Without the optional fields that are empty, which are most of a process's lines."""
    if isinstance(value, dict):
        kept = ((key, item) for key, item in value.items() if item not in (None, "", []))
        return {key: _filled(item) for key, item in kept}
    return [_filled(item) for item in value] if isinstance(value, list) else value


def _unknown(raw: Any, parsed: Any, path: Path) -> Iterator[Path]:
    """The fields that pydantic dropped: a misspelt optional one would vanish unnoticed."""
    pairs = (
        raw.items() if isinstance(raw, dict) else enumerate(raw) if isinstance(raw, list) else ()
    )
    for key, item in pairs:
        if isinstance(raw, dict) and key not in parsed:
            yield (*path, key)
        else:
            yield from _unknown(item, parsed[key], (*path, key))


def _cause(error: Any) -> str:
    limits: dict[str, Any] = error.get("ctx", {})
    match error["type"]:
        case "missing":
            return _("This field is required.")
        case "enum" | "literal_error":
            choices = limits["expected"].replace(" or ", ", ").replace("'", "")
            return _("Choose from: %(choices)s.") % {"choices": choices}
        case "int_parsing" | "int_type":
            return _("Enter a whole number.")
        case "greater_than_equal":
            return _("The least is %(ge)s.") % limits
        case "less_than_equal":
            return _("The most is %(le)s.") % limits
        case "list_type" | "too_short":
            return _("List the items below it, each after a dash.")
        case "string_type":
            return _("Put text that has a colon between quotes.")
        case "model_type":
            return _("Write one “field: value” on each line.")
    return str(limits.get("error", error["msg"]))


def _place(number: int, raw: Any, path: Path) -> str:
    """Such as: Entry 2 (“OTIF”) › columns › 1."""
    entry = _("Entry %(number)s") % {"number": number}
    if name := _name(raw):
        entry = f"{entry} (“{shorten(name, 50)}”)"
    steps = (str(step + 1) if isinstance(step, int) else step for step in path)
    return " › ".join([entry, *steps])


def _name(raw: Any) -> str:
    if isinstance(raw, dict):
        return next((name for field in NAMING if (name := _name(raw.get(field)))), "")
    return raw if isinstance(raw, str) else ""
