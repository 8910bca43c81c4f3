"""The definition as a YAML file."""

import json
import re
from dataclasses import dataclass, field
from enum import Enum, auto

import yaml

from balcao.core.text import encodings
from balcao.core.text.normalising import storable

MOST_BYTES = 512 * 1024
DEEPEST = 40

_CONSTANTS = {
    spelt: value
    for word, value in {"true": True, "false": False, "null": None, "~": None, "": None}.items()
    for spelt in (word, word.title(), word.upper())
}
# Only as a program writes them, so that 007, 10:30 and 1.50 stay as they were typed.
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d{0,14}[1-9]|\.0)?", re.ASCII)
# How JSON writes an emoji.
_ESCAPED_PAIR = re.compile(
    r"(?<!\\)\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}", re.ASCII
)
_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map")}


class Fault(Enum):
    TOO_LARGE = auto()
    NOT_TEXT = auto()
    SYNTAX = auto()
    SPACING = auto()
    REPEATED = auto()
    TAG = auto()
    BRACES = auto()
    TOO_DEEP = auto()
    UNFOLDS = auto()
    NOT_A_BOT = auto()


class Unreadable(Exception):
    def __init__(self, fault: Fault, line: int = 0, excerpt: str = "") -> None:
        super().__init__(fault.name)
        self.fault, self.line, self.excerpt = fault, line, excerpt


@dataclass
class Loaded:
    document: dict[str, object] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    # What is left of MOST_BYTES. An alias costs as much as writing its value again.
    room: int = MOST_BYTES

    def line_of(self, place: str) -> int:
        """For a key that the file lacks, the line of what should hold it."""
        while place and place not in self.lines:
            place = place.rpartition(".")[0]
        return self.lines.get(place, 1)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Only double quotes keep Unicode's other line breaks.
        style = '"' if not text.replace("\n", "").isprintable() else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def dump(document: object) -> str:
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)


def load(data: bytes) -> Loaded:
    """Raises Unreadable. Only text, numbers, booleans, lists and mappings are ever built."""
    root, loaded = _compose(_text(data)), Loaded()
    document = _value(root, (), loaded) if root else None
    if not isinstance(document, dict) or not document.keys() & {"menu", "flows"}:
        raise Unreadable(Fault.NOT_A_BOT)
    loaded.document = document
    return loaded


def _text(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise Unreadable(Fault.TOO_LARGE)
    try:
        decoded = encodings.decode(data)
    except UnicodeError:
        decoded = None
    if decoded is None:
        raise Unreadable(Fault.NOT_TEXT)
    return decoded[0]


def _compose(text: str) -> yaml.Node | None:
    """With libyaml, since PyYAML's own scanner refuses the "?" in `{text: Qual é o CPF?}`."""
    text = _ESCAPED_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    try:
        _check_depth(text)
        root: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        at = mark.index if mark else 0
        # A quote or a bracket that is never closed is noticed only at the end of the file.
        if error.context_mark and not text[at:].strip():
            at = error.context_mark.index
    except yaml.reader.ReaderError as error:
        at = len(text.encode()[: error.position].decode(errors="ignore"))
    else:
        return root
    line = text.count("\n", 0, at)
    written = text.split("\n")[line]
    fault = Fault.SPACING if text[at : at + 1] == "\t" or "\xa0" in written else Fault.SYNTAX
    raise Unreadable(fault, line + 1, written.strip())


def _check_depth(text: str) -> None:
    """Composing recurses in C, where too deep a file would end the process."""
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise Unreadable(Fault.TOO_DEEP, event.start_mark.line + 1 if event.start_mark else 0)


def _value(node: yaml.Node, path: tuple[str, ...], loaded: Loaded) -> object:
    line = node.start_mark.line + 1
    loaded.lines.setdefault(".".join(path), line)
    loaded.room -= 1 + (len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
    if loaded.room < 0:
        raise Unreadable(Fault.UNFOLDS, line)
    if len(path) > DEEPEST:
        raise Unreadable(Fault.TOO_DEEP, line)
    if node.tag not in _TAGS:
        raise Unreadable(Fault.TAG, line, node.tag)
    if isinstance(node, yaml.SequenceNode):
        return [_value(each, (*path, str(at)), loaded) for at, each in enumerate(node.value)]
    if isinstance(node, yaml.MappingNode):
        return _mapping(node, path, loaded)
    is_quoted = isinstance(node, yaml.ScalarNode) and node.style
    return storable(node.value) if is_quoted else _plain(node.value)


def _mapping(node: yaml.MappingNode, path: tuple[str, ...], loaded: Loaded) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise Unreadable(Fault.BRACES, line)
        name = storable(key.value)
        # `say: {nome}` is a mapping, and in `{say: Oi, Ana}` the comma ends the text.
        if node.flow_style and value.start_mark.index == value.end_mark.index == key.end_mark.index:
            raise Unreadable(Fault.BRACES, line, name)
        if name in found:
            raise Unreadable(Fault.REPEATED, line, name)
        loaded.room -= len(name)
        loaded.lines[".".join((*path, name))] = line
        found[name] = _value(value, (*path, name), loaded)
    return found


def _plain(text: str) -> object:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _CONSTANTS.get(text, text)
