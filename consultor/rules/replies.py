"""Splitting a model's reply into prose, under [PARTE A], and JSON, under [PARTE B]."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import json_repair

from consultor.rules.fields import Fields

_MARKER = re.compile(r"[*#_ ]{0,6}\[?\bparte[ _]?([ab])\b\]?[*_:]{0,4}", re.IGNORECASE)
_CUT_MARKER = re.compile(r"(?:\[|(?:^|\n)[*#_ ]*)(?:p(?:a(?:r(?:te?\s?)?)?)?)?$", re.IGNORECASE)
_JSON_START = re.compile(r"\{|\[\s*(?:[{\"\]]|$)")
_FENCE = re.compile(r"`{1,3}(?:json|js|javascript)?", re.IGNORECASE)
_JSON_LINE = re.compile(
    r"[{}]|[\"']\w+[\"']\s*:|\"\s*[,\]]\s*[\"\]]|^[\s\[\],\"']+$|^\s*\"\w*\"?\s*$"
)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|[][{}]', re.DOTALL)
# No plan nests this deep, and the parser recurses.
DEEPEST = 20


@dataclass(frozen=True)
class Reply:
    prose: str
    actions: list[object] = field(default_factory=list)
    # Facts that the model picked out of the conversation.
    context: Mapping[str, str] = field(default_factory=dict)
    # The last action was cut short, and is left out: half a title is not a title.
    was_cut: bool = False


def parse(text: str) -> Reply:
    """Never raises, and `prose` never holds JSON."""
    parts = {"a": "", "b": ""}
    pieces = _split(text)
    for part, piece in zip(["a", *pieces[1::2]], pieces[::2], strict=True):
        parts[part.lower()] += piece + "\n"
    before, stray, after = _cut_out_json(parts["a"])
    source = _cut_out_json(parts["b"])[1] or stray
    data = _load(source)
    fields = Fields(data)
    if isinstance(data, list) and source.startswith("["):
        actions = data
    else:
        actions = [data] if fields.get("type") else fields.items("actions", "acoes")
    was_cut = _ends_inside_an_action(source, lone=actions == [data])
    prose = _prose(f"{before}\n{after}") or _prose(fields.text("text", "reply", "message"))
    context = fields.pairs("contexto_incremental", "context", "contexto")
    return Reply(prose, actions[:-1] if was_cut else actions, context, was_cut)


def _split(text: str) -> list[str]:
    """Like `_MARKER.split`, but "faz parte a equipe" is prose: a marker is bracketed or alone."""
    pieces, start = [], 0
    for found in _MARKER.finditer(text):
        if (
            "[" in found[0]
            or "PARTE" in found[0]
            or text[found.start() - 1 : found.start()] in "\n"
        ):
            pieces += [text[start : found.start()], found[1]]
            start = found.end()
    return [*pieces, text[start:]]


def _cut_out_json(text: str) -> tuple[str, str, str]:
    start = _JSON_START.search(text)
    if start is None:
        return text, "", ""
    depth = 0
    for token in _TOKEN.finditer(text, start.start()):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > DEEPEST:
            return text[: start.start()], "", ""
        if depth == 0:
            return text[: start.start()], text[start.start() : token.end()], text[token.end() :]
    return text[: start.start()], text[start.start() :].rstrip().removesuffix("```"), ""


def _load(source: str) -> object:
    try:
        return json_repair.loads(source)
    except (ValueError, RecursionError, IndexError, TypeError, KeyError):
        return None


def _ends_inside_an_action(source: str, *, lone: bool) -> bool:
    still_open = ""
    for token in _TOKEN.findall(source):
        if token in ("[", "{"):
            still_open += token
        elif token in ("]", "}"):
            still_open = still_open[:-1]
    return bool(still_open) if lone else still_open.startswith(("[{", "{[{"))


def _prose(text: str) -> str:
    lines = _CUT_MARKER.sub("", _FENCE.sub("", text).strip()).splitlines()
    kept = "\n".join(
        line.rstrip() for line in lines if not (line.strip() and _JSON_LINE.search(line))
    )
    return re.sub(r"\n{3,}", "\n\n", kept).strip()
