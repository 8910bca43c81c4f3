"""Why a definition cannot run, or may not do what its author means."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from pydantic import ValidationError

from balcao.core.text.normalising import shorten, storable
from gatte.channels.rules.causes import gettext_noop
from gatte.flows.rules.definition import DEEDS, KINDS


class Fault(StrEnum):
    REQUIRED = gettext_noop("This is required.")
    UNKNOWN_KEY = gettext_noop("The key “{0}” is not known here.")
    NOT_A_STEP = gettext_noop("A step needs one of these keys: {0}.")
    UNKNOWN_DEED = gettext_noop("There is no action “{0}”. Choose from: {1}.")
    NOT_AMONG = gettext_noop("“{0}” is not one of: {1}.")
    BAD_NAME = gettext_noop("“{0}” cannot be a name: use up to 40 letters, digits and _.")
    TOO_LONG = gettext_noop("This is past the limit of {0}.")
    NOT_A_LIST = gettext_noop("This must be a list.")
    NOT_A_MAPPING = gettext_noop("This must be a set of keys and values.")
    NOT_TEXT = gettext_noop("This must be a text. In YAML, put it in quotes.")
    NOT_A_NUMBER = gettext_noop("This must be a number.")
    NOT_A_TRUTH = gettext_noop("This must be true or false.")
    TOO_DEEP = gettext_noop("Branches are nested too deeply.")
    INVALID = gettext_noop("This value is not valid.")

    ONE_TARGET = gettext_noop("An option needs exactly one of: flow, article, team, action.")
    NO_FLOW = gettext_noop("There is no flow “{0}”.")
    FLOW_OFF = gettext_noop("The flow “{0}” is turned off.")
    NO_TEAM = gettext_noop("There is no team “{0}”.")
    NO_ARTICLE = gettext_noop("There is no article {0}.")
    NO_CONNECTION = gettext_noop("There is no connection “{0}”.")
    NO_CALENDAR = gettext_noop("There is no calendar “{0}”.")
    NO_FILE = gettext_noop("There is no file “{0}”.")
    RESERVED = gettext_noop("The name “{0}” is reserved. Choose another.")
    NO_STEPS = gettext_noop("A flow needs at least one step.")
    UNKNOWN_VALUE = gettext_noop("Unknown slot “{0}”: no earlier step asks for it or saves it.")
    NOT_ALWAYS = gettext_noop("“{0}” is only known in one branch, and this step follows others.")
    NEEDS_FIELD = gettext_noop("“{0}” is a whole reply. Name one of its fields: {0}.field.")
    STRAY_BRACE = gettext_noop("Braces must hold just the name of a value, such as {{nome}}.")
    NEVER_REACHED = gettext_noop("This step is never reached: the flow ends before it.")
    NEVER_TRUE = gettext_noop("“{0}” can never be “{1}”, so its branch is never reached.")
    ASKED_TWICE = gettext_noop("“{0}” is already a value of this flow. Choose another name.")
    NEEDS_OPTIONS = gettext_noop("A choice needs at least two different options.")
    STRAY_OPTIONS = gettext_noop("Only a choice has options.")
    BAD_DEFAULT = gettext_noop("Only an optional text or choice has a default, among its options.")
    FILE_KEPT = gettext_noop("A file cannot be kept on the contact.")
    ONE_TEST = gettext_noop("A condition needs one of: equals, present, more_than, less_than.")
    NOT_NUMERIC = gettext_noop("“{0}” is not a number, so it cannot be more or less than one.")
    BAD_PATH = gettext_noop("A path starts with one /, and has no “..”, # or backslash.")
    BODY_OF_GET = gettext_noop("Only a POST has a body.")
    ENDLESS = gettext_noop("The flow “{0}” would start itself again without end.")
    TOO_MANY_CALLS = gettext_noop("A flow can make at most {0} look-ups.")

    # Warnings.
    UNVERIFIED = gettext_noop(
        "This reads personal data with no “verify” step before it: "
        "anyone who types another person's “{0}” is told what it finds."
    )
    NO_WAY_IN = gettext_noop("Nothing starts this flow: add examples, or put it in the menu.")
    EMPTY_MENU = gettext_noop("The menu has no options.")


@dataclass(frozen=True)
class Problem:
    place: str
    fault: Fault
    subjects: tuple[object, ...] = ()
    # The fault's wording in the reader's language.
    wording: str = ""

    @property
    def cause(self) -> str:
        return (self.wording or self.fault.value).format(*self.subjects)

    def worded(self, wording: str) -> "Problem":
        return replace(self, wording=wording)


_BY_TYPE = {
    **dict.fromkeys(("missing", "string_too_short"), Fault.REQUIRED),
    **dict.fromkeys(("tuple_type", "list_type"), Fault.NOT_A_LIST),
    **dict.fromkeys(("dict_type", "model_type"), Fault.NOT_A_MAPPING),
    **dict.fromkeys(("int_type", "int_parsing", "float_type"), Fault.NOT_A_NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), Fault.NOT_A_TRUTH),
    "string_type": Fault.NOT_TEXT,
    "recursion_loop": Fault.TOO_DEEP,
}
# Each of these takes several types, and the first that it tries says enough.
_UNIONS = ("equals", "more_than", "less_than", "calendar", "body")


def of_shape(error: ValidationError) -> list[Problem]:
    found: dict[str, Problem] = {}
    for each in error.errors(include_url=False):
        parts = [storable(str(p)) for p in each["loc"] if not str(p).startswith(("<", "["))]
        end = next((n for n, part in enumerate(parts) if n > 3 and part in _UNIONS), len(parts))
        place = ".".join(shorten(part, 60) for part in parts[: end + 1])
        found.setdefault(place, Problem(place, *_explained(each, parts)))
    return list(found.values())


def _explained(error: Any, parts: list[str]) -> tuple[Fault, tuple[object, ...]]:
    given, context = error["input"], error.get("ctx", {})
    match error["type"]:
        case "extra_forbidden":
            return Fault.UNKNOWN_KEY, (_quoted(parts[-1]),)
        case "union_tag_not_found":
            return Fault.NOT_A_STEP, (", ".join(KINDS),)
        case "union_tag_invalid":
            return Fault.UNKNOWN_DEED, (_quoted(given["do"]), ", ".join(DEEDS))
        case "enum" | "literal_error":
            among = context["expected"].replace("'", "").replace(" or", ",")
            return Fault.NOT_AMONG, (_quoted(given), among)
        case "string_pattern_mismatch":
            return (Fault.BAD_NAME, (_quoted(given),)) if given else (Fault.REQUIRED, ())
        case "string_too_long" | "too_long":
            return Fault.TOO_LONG, (context["max_length"],)
    return _BY_TYPE.get(error["type"], Fault.INVALID), ()


def _quoted(given: object) -> str:
    return shorten(storable(str(given)), 60)
