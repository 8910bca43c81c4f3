"""Templates, as Meta lists them and as it takes them in a send."""

from collections.abc import Iterator
from itertools import groupby

from gatte.channels.rules.payloads import Node
from gatte.channels.rules.templates import Button, Filled, Place, Template, Variable, names_in
from gatte.channels.rules.values import Kind

FIELDS = "name,language,status,category,components"

_FILES = {"IMAGE": Kind.IMAGE, "VIDEO": Kind.VIDEO, "DOCUMENT": Kind.DOCUMENT}
_FILLABLE = {
    *("HEADER", "BODY", "FOOTER", "BUTTONS", "TEXT", *_FILES),
    *("QUICK_REPLY", "URL", "PHONE_NUMBER", "VOICE_CALL", "COPY_CODE"),
}
_BUTTON_TYPES = {Place.LINK: "url", Place.CODE: "copy_code"}
_CODE = "{{1}}"


def approved(answer: Node) -> list[Template]:
    listed = (item for item in answer["data"].each if item["status"].text.upper() == "APPROVED")
    return [_template(item) for item in listed if item["name"].text]


def sent(filled: Filled, file: dict[str, str]) -> dict[str, object]:
    """`file` is the media object for its header, if it has one."""
    components: list[dict[str, object]] = []
    if filled.file:
        parameter = {"type": filled.file, filled.file: file}
        components.append({"type": Place.HEADER, "parameters": [parameter]})
    by_part = groupby(filled.values, lambda pair: (pair[0].place, pair[0].button))
    for (place, button), pairs in by_part:
        part: dict[str, object] = {"type": place}
        if button:
            part = {"type": "button", "sub_type": _BUTTON_TYPES[place], "index": str(button - 1)}
        components.append(part | {"parameters": [_parameter(*pair) for pair in pairs]})
    language = {"policy": "deterministic", "code": filled.language}
    named: dict[str, object] = {"name": filled.name, "language": language}
    return named | {"components": components} if components else named


def _parameter(variable: Variable, value: str) -> dict[str, str]:
    if variable.place is Place.CODE:
        return {"type": "coupon_code", "coupon_code": value}
    named = {} if variable.name.isdecimal() else {"parameter_name": variable.name}
    return {"type": "text", **named, "text": value}


def _template(item: Node) -> Template:
    parts = {part["type"].text.upper(): part for part in item["components"].each}
    header, body, footer = (parts.get(name, Node()) for name in ("HEADER", "BODY", "FOOTER"))
    buttons = parts.get("BUTTONS", Node())["buttons"].each
    form = header["format"].text.upper() or "TEXT"
    kinds = (*parts, form, *(each["type"].text.upper() for each in buttons))
    return Template(
        name=item["name"].text,
        language=item["language"].text,
        category=item["category"].text.lower(),
        header=header["text"].text,
        body=body["text"].text,
        footer=footer["text"].text,
        buttons=tuple(Button(each["text"].text, _target(each)) for each in buttons),
        variables=(*_in_text(Place.HEADER, header), *_in_text(Place.BODY, body), *_in(buttons)),
        file=_FILES.get(form),
        unsupported=next((kind.lower() for kind in kinds if kind not in _FILLABLE), ""),
    )


def _in_text(place: Place, part: Node) -> Iterator[Variable]:
    given = part["example"]
    # The body's examples are a list inside a list, and the header's are a plain one.
    in_order = [value.text for each in given[f"{place}_text"].each for value in each.each]
    examples = {str(number): text for number, text in enumerate(in_order, 1)} | {
        each["param_name"].text: each["example"].text
        for each in given[f"{place}_text_named_params"].each
    }
    for name in names_in(part["text"].text):
        yield Variable(place=place, name=name, example=examples.get(name, ""))


def _in(buttons: list[Node]) -> Iterator[Variable]:
    for position, button in enumerate(buttons, 1):
        target = _target(button)
        example = button["example"].first.text.removeprefix(target.partition("{{")[0])
        place = Place.LINK if button["url"] else Place.CODE
        for name in names_in(target)[:1]:
            yield Variable(place=place, name=name, button=position, example=example)


def _target(button: Node) -> str:
    if button["type"].text.upper() == "COPY_CODE":
        return _CODE
    return button["url"].text or button["phone_number"].text
