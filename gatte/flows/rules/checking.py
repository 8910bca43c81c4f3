"""Whether a document can run: its shape, what it refers to, and each way through its flows."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from balcao.core.text.normalising import fold
from gatte.contacts.rules import custom_values
from gatte.conversations.rules.memory import Offer
from gatte.flows.rules import definition as shapes
from gatte.flows.rules import problems, stock, values
from gatte.flows.rules.definition import Ask, Call, Definition, FlowDefinition, If, Step, Type
from gatte.flows.rules.problems import Fault, Problem
from gatte.flows.rules.program import MOVE, Flow

MOST_CALLS = 10
DEEPEST = 10
# What every step can name, and what these actions add for the steps after them.
CONTACT = tuple(f"contact.{each}" for each in "name email company phone verified known".split())  # noqa: SIM905
GIVEN_BY: dict[type, tuple[str, ...]] = {
    shapes.OpenTicket: ("ticket.protocol",),
    shapes.Book: ("booking.when", "booking.calendar", "booking.moved"),
    shapes.Verify: ("customer.name", "customer.document"),
}
FIRM = "company"

RESERVED_FLOWS = (MOVE, Offer.PERSON, Offer.COMPLAINT, Offer.DEMO_CANCELLATION)
_IDENTIFYING = (Type.DOCUMENT, Type.EMAIL, Type.PHONE, Type.NAME)
_TYPED_BY_ANYONE = ("contact.name", "contact.email")
_BAD_PATH = re.compile(r"^[^/?]|^//|[#\\\x00-\x1f]|^[^?]*/\.\.?(?:[/?]|$)")


@dataclass(frozen=True)
class Known:
    """What a document may refer to. Names match whatever their case and accents."""

    teams: Collection[str] = ()
    connections: Collection[str] = ()
    calendars: Collection[str] = ()
    files: Collection[str] = ()
    articles: Collection[int] = ()


@dataclass(frozen=True)
class Review:
    # None when it has errors.
    definition: Definition | None
    errors: Sequence[Problem] = ()
    warnings: Sequence[Problem] = ()


def review(document: Any, known: Known) -> Review:
    try:
        definition = Definition.model_validate(document)
    except ValidationError as error:
        return Review(None, problems.of_shape(error))
    checker = _Checker(definition, known)
    checker.check()
    errors, warnings = (list(dict.fromkeys(each)) for each in (checker.errors, checker.warnings))
    return Review(None if errors else definition, errors, warnings)


@dataclass(frozen=True)
class _Reach:
    """What is known on arriving at a step. A reply is its name and a dot."""

    always: frozenset[str] = frozenset(CONTACT)
    sometimes: frozenset[str] = frozenset(CONTACT)

    def given(self, *names: str) -> "_Reach":
        return _Reach(self.always | {*names}, self.sometimes | {*names})

    def source(self, path: str) -> str | None:
        reply = f"{path.partition('.')[0]}."
        return next((each for each in (path, reply) if each in self.sometimes), None)


@dataclass
class _Checker:
    definition: Definition
    known: Known
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # Of the flow being checked.
    asks: dict[str, Ask] = field(default_factory=dict)

    def check(self) -> None:
        if not self.definition.menu:
            self.warnings.append(Problem("menu", Fault.EMPTY_MENU))
        for index, option in enumerate(self.definition.menu):
            self._option(f"menu.{index}", option)
        for name, flow in self.definition.flows.items():
            self._flow(name, flow)

    def _refuse(self, place: str, fault: Fault, *subjects: object) -> None:
        self.errors.append(Problem(place, fault, subjects))

    def _among(self, place: str, name: str | None, names: Collection[str], fault: Fault) -> None:
        if name is not None and fold(name) not in map(fold, names):
            self._refuse(place, fault, name)

    def _option(self, place: str, option: shapes.MenuOption) -> None:
        self.asks = {}
        self._text(f"{place}.label", option.label, _Reach(frozenset(), frozenset()))
        targets = (option.flow, option.article, option.team, option.action)
        if sum(each is not None for each in targets) != 1:
            self._refuse(place, Fault.ONE_TARGET)
        self._among(f"{place}.team", option.team, self.known.teams, Fault.NO_TEAM)
        if option.article and option.article not in self.known.articles:
            self._refuse(f"{place}.article", Fault.NO_ARTICLE, option.article)
        if option.flow and option.flow not in self.definition.flows:
            self._refuse(f"{place}.flow", Fault.NO_FLOW, option.flow)
        elif option.flow and not self.definition.flows[option.flow].enabled:
            self._refuse(f"{place}.flow", Fault.FLOW_OFF, option.flow)

    def _flow(self, name: str, flow: FlowDefinition) -> None:
        place, steps = f"flows.{name}", list(_all(flow.steps))
        if name in RESERVED_FLOWS:
            self._refuse(place, Fault.RESERVED, name)
        if not steps:
            self._refuse(f"{place}.steps", Fault.NO_STEPS)
        if len(steps) > shapes.MOST_STEPS:
            self._refuse(f"{place}.steps", Fault.TOO_LONG, shapes.MOST_STEPS)
            return
        if sum(isinstance(step, Call) for step in steps) > MOST_CALLS:
            self._refuse(f"{place}.steps", Fault.TOO_MANY_CALLS, MOST_CALLS)
        self.asks = {}
        self._text(f"{place}.offer", flow.offer, _Reach())
        self._plain(f"{place}.title", flow.title)
        self.asks = Flow(name, flow).asks
        self._steps(f"{place}.steps", flow.steps, _Reach())
        if flow.enabled and name in self._started_by(name):
            self._refuse(place, Fault.ENDLESS, name)
        if flow.enabled and not (flow.examples or flow.description or self._is_named(name)):
            self.warnings.append(Problem(place, Fault.NO_WAY_IN))

    def _is_named(self, name: str) -> bool:
        steps = (step for flow in self.definition.flows.values() for step in _all(flow.steps))
        named = (getattr(each, "flow", None) for each in (*self.definition.menu, *steps))
        return name in shapes.BUILT_IN or name in named

    def _started_by(self, name: str) -> set[str]:
        """Kept answers are not asked again, so no question in a circle is sure to stop it."""
        found, waiting = set(), [name]
        while waiting:
            flow = self.definition.flows.get(waiting.pop())
            for step in _all(flow.steps if flow else ()):
                if isinstance(step, shapes.StartFlow) and step.flow not in found:
                    found.add(step.flow)
                    waiting.append(step.flow)
        return found

    def _steps(self, place: str, steps: Sequence[Step], reach: _Reach) -> _Reach | None:
        """None when the flow has ended by their end."""
        after: _Reach | None = reach
        for index, step in enumerate(steps):
            if after is None:
                self._refuse(f"{place}.{index}", Fault.NEVER_REACHED)
                break
            after = self._step(f"{place}.{index}", step, after)
        return after

    def _step(self, place: str, step: Step, reach: _Reach) -> _Reach | None:
        known = self.known
        for key in ("text", "retry", "say", "description"):
            self._text(f"{place}.{key}", getattr(step, key, None), reach)
        self._among(f"{place}.team", getattr(step, "team", None), known.teams, Fault.NO_TEAM)
        match step:
            case Ask():
                return self._ask(place, step, reach)
            case If():
                return self._if(place, step, reach)
            case Call():
                return self._call(place, step, reach)
            case shapes.Say():
                self._among(f"{place}.file", step.file, known.files, Fault.NO_FILE)
            case shapes.Label():
                self._plain(f"{place}.label", step.label)
            case shapes.Book():
                for name in step.calendars:
                    self._among(f"{place}.calendar", name, known.calendars, Fault.NO_CALENDAR)
            # Taking out a built-in flow turns it off, whichever of the others leads to it.
            case shapes.OfferFlow() | shapes.StartFlow():
                if step.flow not in (*self.definition.flows, *shapes.BUILT_IN):
                    self._refuse(f"{place}.flow", Fault.NO_FLOW, step.flow)
        ends = isinstance(step, shapes.ENDINGS)
        return None if ends else reach.given(*GIVEN_BY.get(type(step), ()))

    def _ask(self, place: str, ask: Ask, reach: _Reach) -> _Reach:
        first = self.asks[ask.ask]
        if reach.source(ask.ask) or (first.type, first.options) != (ask.type, ask.options):
            self._refuse(f"{place}.ask", Fault.ASKED_TWICE, ask.ask)
        different = {fold(each) for each in ask.options}
        if ask.type is Type.CHOICE and not 1 < len(different) == len(ask.options):
            self._refuse(f"{place}.options", Fault.NEEDS_OPTIONS)
        if ask.options and ask.type is not Type.CHOICE:
            self._refuse(f"{place}.options", Fault.STRAY_OPTIONS)
        for key, texts in (("options", ask.options), ("label", [ask.label])):
            for text in texts:
                self._plain(f"{place}.{key}", text)
        self._plain(f"{place}.default", ask.default)
        fits = ask.type is Type.TEXT or ask.default in ask.options
        if ask.default and not (ask.optional and fits):
            self._refuse(f"{place}.default", Fault.BAD_DEFAULT)
        if ask.keep and ask.type is Type.FILE:
            self._refuse(f"{place}.keep", Fault.FILE_KEPT)
        return reach.given(ask.ask)

    def _if(self, place: str, step: If, reach: _Reach) -> _Reach | None:
        if place.count(".then.") + place.count(".else.") >= DEEPEST:
            self._refuse(place, Fault.TOO_DEEP)
        test, source = step.condition, reach.source(step.condition.value)
        if source is None or not values.PATH.fullmatch(test.value):
            self._refuse(f"{place}.if.value", Fault.UNKNOWN_VALUE, test.value)
        elif source == f"{test.value}." and test.present is None:
            self._refuse(f"{place}.if.value", Fault.NEEDS_FIELD, test.value)
        self._condition(f"{place}.if", test)
        # What passes a test is there, whichever branch asked for it.
        sure = replace(reach, always=reach.always | {source or ""})
        yes, no = (reach, sure) if test.present is False else (sure, reach)
        ends = self._steps(f"{place}.then", step.then, yes)
        other = self._steps(f"{place}.else", step.otherwise, no)
        if ends and other:
            return _Reach(ends.always & other.always, ends.sometimes | other.sometimes)
        return ends or other

    def _condition(self, place: str, test: shapes.Condition) -> None:
        bounds = test.more_than is not None or test.less_than is not None
        if sum((test.equals is not None, test.present is not None, bounds)) != 1:
            self._refuse(place, Fault.ONE_TEST)
        if (ask := self.asks.get(test.value)) is None:
            return
        if bounds and ask.type is not Type.NUMBER:
            self._refuse(place, Fault.NOT_NUMERIC, test.value)
        if test.equals is not None and not _can_equal(ask, test):
            self._refuse(f"{place}.equals", Fault.NEVER_TRUE, test.value, test.equals)

    def _call(self, place: str, call: Call, reach: _Reach) -> _Reach:
        self._among(f"{place}.call", call.call, self.known.connections, Fault.NO_CONNECTION)
        if _BAD_PATH.search(call.path):
            self._refuse(f"{place}.path", Fault.BAD_PATH)
        if call.body and call.method == "GET":
            self._refuse(f"{place}.body", Fault.BODY_OF_GET)
        self._text(f"{place}.path", call.path, reach)
        for path in values.named(call.body):
            self._value(f"{place}.body", path, reach)
        if call.save is None:
            return reach
        if call.save in self.asks or f"{call.save}." in reach.sometimes:
            self._refuse(f"{place}.save", Fault.ASKED_TWICE, call.save)
        if call.save == "contact":
            self._refuse(f"{place}.save", Fault.RESERVED, call.save)
        for path in values.named([call.path, call.body]):
            ask = self.asks.get(path)
            is_personal = path in _TYPED_BY_ANYONE or (ask and ask.type in _IDENTIFYING)
            if is_personal and "customer.document" not in reach.always:
                self.warnings.append(Problem(place, Fault.UNVERIFIED, (path,)))
                break
        return reach.given(f"{call.save}.")

    def _text(self, place: str, text: str | None, reach: _Reach) -> None:
        if text and text not in stock.SHARED:
            self._plain(place, values.PLACEHOLDER.sub("", text))
            for path in values.named(text):
                self._value(place, path, reach)

    def _plain(self, place: str, text: str | None) -> None:
        if text and ("{" in text or "}" in text):
            self._refuse(place, Fault.STRAY_BRACE)

    def _value(self, place: str, path: str, reach: _Reach) -> None:
        if path == FIRM and FIRM not in self.asks:
            return
        if (source := reach.source(path)) is None:
            self._refuse(place, Fault.UNKNOWN_VALUE, path)
        elif source == f"{path}.":
            self._refuse(place, Fault.NEEDS_FIELD, path)
        elif source not in reach.always:
            self._refuse(place, Fault.NOT_ALWAYS, path)


def _can_equal(ask: Ask, test: shapes.Condition) -> bool:
    match ask.type:
        case Type.YES_NO:
            return custom_values.yes_or_no(test.equals) is not None
        case Type.NUMBER:
            return custom_values.number(test.equals) is not None
        case Type.CHOICE if isinstance(test.equals, bool):
            truths = [custom_values.yes_or_no(each) for each in ask.options]
            return test.equals in truths and None not in truths
        case Type.CHOICE:
            return any(values.holds(test, values.of_plain(each)) for each in ask.options)
    return not isinstance(test.equals, bool)


def _all(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        if isinstance(step, If):
            yield from _all((*step.then, *step.otherwise))
