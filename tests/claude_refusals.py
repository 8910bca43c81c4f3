"""What Anthropic's Messages API refuses, by model, as its documentation describes it."""

import base64
import binascii
import io
import re
from dataclasses import dataclass

from PIL import Image


@dataclass(frozen=True)
class Model:
    thinking_types: tuple[str, ...]
    thinks_by_default: bool
    has_effort: bool
    takes_sampling: bool
    takes_prefill: bool
    takes_forced_tools: bool
    most_output_tokens: int
    least_cached_tokens: int


MODELS = {
    "claude-sonnet-5-6": Model(("adaptive",), True, True, False, False, False, 128_000, 512),
    "claude-haiku-5-5": Model(
        ("adaptive", "disabled"), True, True, False, False, True, 128_000, 512
    ),
    "claude-sonnet-4-6": Model(
        ("adaptive", "enabled", "disabled"), False, True, True, False, True, 128_000, 1024
    ),
    "claude-haiku-4-5": Model(
        ("enabled", "disabled"), False, False, True, True, True, 64_000, 4096
    ),
}
MODELS["claude-haiku-4-5-20251001"] = MODELS["claude-haiku-4-5"]

MOST_REQUEST_BYTES = 32_000_000
MOST_IMAGE_BYTES, MOST_IMAGE_SIDE, MOST_IMAGES = 5 * 1024 * 1024, 8000, 100
MOST_CACHE_MARKS, MOST_OPTIONAL, MOST_UNIONS = 4, 24, 16
EFFORTS = ("low", "medium", "high", "xhigh", "max")
SAMPLING = ("temperature", "top_p", "top_k")
MEDIA_TYPES = ("image/jpeg", "image/png", "image/gif", "image/webp")
OPTIONS = {
    *("system", "thinking", "output_config", "tools", "tool_choice", "stop_sequences", "stream"),
    *("metadata", "cache_control", "service_tier", "inference_geo", "container", *SAMPLING),
}
# The fields that each kind of block needs, and those that it may have.
BLOCKS = {
    "text": ({"text"}, {"citations"}),
    "image": ({"source"}, set()),
    "document": ({"source"}, {"title", "context", "citations"}),
    "search_result": ({"source", "title", "content"}, {"citations"}),
    "thinking": ({"thinking", "signature"}, set()),
    "tool_use": ({"id", "name", "input"}, {"caller"}),
    "tool_result": ({"tool_use_id"}, {"content", "is_error"}),
}
SIGNATURE = "c2ln"
ANNOTATIONS = {"title", "description", "default", "$defs", "definitions", "$schema"}
KEYWORDS = ANNOTATIONS | {
    *("type", "enum", "const", "anyOf", "allOf", "$ref", "properties", "required"),
    *("additionalProperties", "items", "minItems", "format", "pattern"),
}
FORMATS = {
    *("date-time", "time", "date", "duration", "email"),
    *("hostname", "uri", "ipv4", "ipv6", "uuid"),
}


class Refusal(Exception):
    def __init__(self, message, status=400):
        super().__init__(message)
        self.status = status


def check_envelope(path, headers):
    _need(path.partition("?")[0] == "/v1/messages", "Not Found", 404)
    _need(headers["x-api-key"] or headers["Authorization"], "x-api-key header is required", 401)
    _need(headers["anthropic-version"], "anthropic-version: header is required")
    size = int(headers["Content-Length"])
    _need(size <= MOST_REQUEST_BYTES, "Request exceeds the maximum allowed number of bytes.", 413)


def check(request):
    _fields("", request, {"model", "max_tokens", "messages"}, OPTIONS)
    _need(request["model"] in MODELS, f"model: {request['model']}", 404)
    model = MODELS[request["model"]]
    tokens, most = request["max_tokens"], model.most_output_tokens
    _need(isinstance(tokens, int) and tokens >= 0, "max_tokens: Input should be a valid integer")
    _need(tokens <= most, f"max_tokens: {tokens} > {most}, which is the maximum allowed")
    for name in SAMPLING:
        _need(
            model.takes_sampling or name not in request, f"`{name}` is deprecated for this model."
        )
    forced = request.get("tool_choice", {}).get("type") in ("any", "tool")
    _need(
        model.takes_forced_tools or not forced,
        'tool_choice: type "tool" and "any" are not supported for this model.',
    )
    output = request.get("output_config", {})
    _fields("output_config.", output, set(), {"effort", "format"})
    _thinking(model, request.get("thinking"), output.get("effort"))
    blocks = _messages(model, request)
    _tools(request)
    citing = {
        bool(b.get("citations", {}).get("enabled")) for b in blocks if b["type"] == "document"
    }
    _need(len(citing) < 2, "Citations must be either enabled or disabled on all documents.")
    if "format" in output:
        _need(True not in citing, "Citations cannot be enabled when output format is set.")
        _fields("output_config.format.", output["format"], {"type", "schema"}, set())
        _schema(output["format"]["schema"])


def as_blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _need(condition, message, status=400):
    if not condition:
        raise Refusal(message, status)


def _fields(path, given, needed, allowed):
    _need(isinstance(given, dict), f"{path}: Input should be a valid dictionary")
    for name in sorted(needed):
        _need(name in given, f"{path}{name}: Field required")
    for name in given:
        _need(name in needed | allowed, f"{path}{name}: Extra inputs are not permitted")


def _thinking(model, thinking, effort):
    if effort is not None:
        _need(model.has_effort, "This model does not support the effort parameter.")
        _need(effort in EFFORTS, f"output_config.effort: Input should be one of {EFFORTS}")
    if thinking is not None:
        _fields("thinking.", thinking, {"type"}, {"budget_tokens", "display"})
        kind = thinking["type"]
        _need(
            kind in model.thinking_types and not (kind == "disabled" and effort in EFFORTS[3:]),
            f'"thinking.type.{kind}" is not supported for this model.',
        )


def _messages(model, request):
    """Checks every block of the request, and returns them."""
    messages = request["messages"]
    _need(messages, "messages: at least one message is required")
    system = as_blocks(request.get("system") or [])
    for index, block in enumerate(system):
        _need(block.get("type") == "text", f"system.{index}.type: Input should be 'text'")
        _block(f"system.{index}.", block)
    blocks = list(system)
    for number, message in enumerate(messages):
        path = f"messages.{number}."
        _fields(path, message, {"role", "content"}, set())
        _need(message["role"] in ("user", "assistant"), f"{path}role: Unexpected role")
        _need(message["content"], f"{path[:-1]}: all messages must have non-empty content")
        for index, block in enumerate(as_blocks(message["content"])):
            _block(f"{path}content.{index}.", block)
            blocks.append(block)
    _need(
        model.takes_prefill or messages[-1]["role"] == "user",
        "This model does not support assistant message prefill. "
        "The conversation must end with a user message.",
    )
    marks = sum("cache_control" in block for block in blocks)
    _need(marks <= MOST_CACHE_MARKS, "A maximum of 4 blocks with cache_control may be provided.")
    _need(sum(block["type"] == "image" for block in blocks) <= MOST_IMAGES, "too much media")
    return blocks


def _tools(request):
    tools = request.get("tools", [])
    for index, tool in enumerate(tools):
        path = f"tools.{index}.custom."
        _fields(path, tool, {"name", "input_schema"}, {"description", "strict", "cache_control"})
        _need(re.fullmatch(r"[\w-]{1,128}", tool["name"], re.ASCII), f"{path}name: bad pattern")
        _need(tool["input_schema"].get("type") == "object", f"{path}input_schema.type: 'object'")
    _need(len({tool["name"] for tool in tools}) == len(tools), "tools: Tool names must be unique.")
    _need(tools or "tool_choice" not in request, "`tool_choice` needs `tools`.")
    waiting = []
    for number, message in enumerate(request["messages"]):
        blocks = as_blocks(message["content"])
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        first = [block.get("tool_use_id") for block in blocks[: len(results)]]
        _need(
            sorted(results) == sorted(waiting) and first == results,
            f"messages.{number}: each `tool_use` block must have a corresponding `tool_result` "
            "block at the start of the next message.",
        )
        waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
        _need(message["role"] == "assistant" or not waiting, "`tool_use` is the assistant's.")
        for block in blocks:
            is_intact = block["type"] != "thinking" or block["signature"] == SIGNATURE
            _need(is_intact, f"messages.{number}: Invalid `signature` in `thinking` block")


def _block(path, block):
    kind = block.get("type")
    _need(kind in BLOCKS, f"{path}type: Input tag '{kind}' does not match any of the expected tags")
    needed, allowed = BLOCKS[kind]
    _fields(f"{path}{kind}.", block, {"type", *needed}, {"cache_control", *allowed})
    if mark := block.get("cache_control"):
        _need(mark.get("type") == "ephemeral", f"{path}cache_control: Input should be 'ephemeral'")
    if kind == "text":
        _need(block["text"], f"{path[:-1]}: text content blocks must be non-empty")
        _need(block["text"].strip(), "text content blocks must contain non-whitespace text")
    elif kind == "image":
        _image(f"{path}image.source.", block["source"])
    elif kind == "document":
        source, title = block["source"], block.get("title")
        _fields(f"{path}document.source.", source, {"type", "media_type", "data"}, set())
        _need(source["data"].strip(), f"{path}document.source.data: must be non-empty")
        _need(title is None or 0 < len(title) <= 500, f"{path}document.title: 1 to 500 characters")


def _image(path, source):
    _fields(path, source, {"type", "media_type", "data"}, set())
    named = source["media_type"]
    _need(named in MEDIA_TYPES, f"{path}base64.media_type: Input should be one of {MEDIA_TYPES}")
    _need(len(source["data"]) <= MOST_IMAGE_BYTES, f"{path}base64: image exceeds 5 MB maximum")
    try:
        image = Image.open(io.BytesIO(base64.b64decode(source["data"], validate=True)))
        image.load()
    except binascii.Error:
        raise Refusal(f"{path}base64: invalid base64 data") from None
    except OSError:
        raise Refusal("Could not process image") from None
    _need(
        image.get_format_mimetype() == named,
        f"{path}base64.data: Image does not match the provided media type {named}",
    )
    _need(
        max(image.size) <= MOST_IMAGE_SIDE,
        f"{path}base64.data: At least one of the image dimensions exceed max allowed size",
    )


def _schema(root):
    nodes = list(_nodes(root, root, ()))
    fields = [
        (name in node.get("required", ()), field)
        for node in nodes
        for name, field in node.get("properties", {}).items()
    ]
    optional = sum(not is_required for is_required, _ in fields)
    unions = sum("anyOf" in field or isinstance(field.get("type"), list) for _, field in fields)
    _need(
        optional <= MOST_OPTIONAL,
        f"Schemas contains too many optional parameters ({optional}) (limit: {MOST_OPTIONAL}).",
    )
    _need(
        unions <= MOST_UNIONS,
        f"Schemas contains too many parameters with union types ({unions}) (limit: {MOST_UNIONS}).",
    )


def _nodes(node, root, followed):
    """Checks and yields every schema. A definition counts each time that it is used."""
    path = "output_config.format.schema"
    for keyword in node:
        _need(keyword in KEYWORDS, f"{path}: property '{keyword}' is not supported")
    if "anyOf" in node:
        _need(set(node) <= {"anyOf", *ANNOTATIONS}, f"{path}: 'anyOf' takes no other keyword")
    if node.get("type") == "object":
        _need(
            node.get("additionalProperties") is False,
            f"{path}: For 'object' type, 'additionalProperties' must be explicitly set to false",
        )
    _need(node.get("minItems", 0) in (0, 1), f"{path}: 'minItems' may only be 0 or 1")
    _need(node.get("format", "date") in FORMATS, f"{path}: this 'format' is not supported")
    _need(
        not any(isinstance(value, list | dict) for value in node.get("enum", ())),
        f"{path}: 'enum' may hold only strings, numbers, booleans and null",
    )
    _need(
        not any(mark in node.get("pattern", "") for mark in ("(?=", "(?!", "(?<", r"\b", r"\1")),
        f"{path}: this 'pattern' is not supported",
    )
    yield node
    if reference := node.get("$ref"):
        _need(reference.startswith("#/"), f"{path}: external references are not supported")
        _need(reference not in followed, f"{path}: recursive schemas are not supported")
        _, section, name = reference.split("/")
        yield from _nodes(root[section][name], root, (*followed, reference))
    inner = [*node.get("properties", {}).values(), *node.get("anyOf", ()), *node.get("allOf", ())]
    for part in [*inner, *([node["items"]] if "items" in node else [])]:
        yield from _nodes(part, root, followed)
