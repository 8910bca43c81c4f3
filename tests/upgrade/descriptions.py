"""What a newer OpenAPI description takes away from programs written against an older one."""

# A request may not be held to a tighter limit than it was.
_CEILINGS = ("maxLength", "maxItems", "maximum")
_FLOORS = ("minLength", "minItems", "minimum")


def breaches(old, new):
    """A line for each."""
    old, new = _inlined(old["paths"], old), _inlined(new["paths"], new)
    found = []
    for path, methods in old.items():
        for method, before in methods.items():
            after = new.get(path, {}).get(method)
            faults = _operation(before, after) if after else ["is gone"]
            found += [f"{method.upper()} {path} {fault}" for fault in faults]
    return found


def _inlined(node, document):
    if isinstance(node, list):
        return [_inlined(each, document) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _inlined(document["components"]["schemas"][node["$ref"].split("/")[-1]], document)
    flat = {key: _inlined(value, document) for key, value in node.items()}
    for part in flat.pop("allOf", []):
        flat = part | flat
    # A choice that may be blank or null is described as one of several enumerations.
    if "oneOf" in flat and all("enum" in part for part in flat["oneOf"]):
        flat["enum"] = [value for part in flat.pop("oneOf") for value in part["enum"]]
    return flat


def _operation(before, after):
    yield from _schema(_parameters(before), _parameters(after), "parameters", sent=True)
    was, now = before.get("requestBody", {}), after.get("requestBody", {})
    if now.get("required") and not was.get("required"):
        yield "body is now required"
    yield from _content(was, now, "body", sent=True)
    for status, response in before["responses"].items():
        if status in after["responses"]:
            yield from _content(response, after["responses"][status], status, sent=False)
        else:
            yield f"{status} is gone"


def _parameters(operation):
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _content(before, after, place, *, sent):
    for media, was in before.get("content", {}).items():
        now = after.get("content", {}).get(media, {})
        yield from _schema(was["schema"], now.get("schema"), f"{place} {media}", sent=sent)


def _schema(was, now, place, *, sent):
    if now is None:
        yield f"{place} is gone"
        return
    for key in ("type", "format"):
        if key in was and now.get(key) != was[key]:
            yield f"{place} has another {key}"
    if "enum" in now:
        yield from (f"{place} lacks {v!r}" for v in was.get("enum", []) if v not in now["enum"])
    yield from (f"{place}{fault}" for fault in (_stricter if sent else _looser)(was, now))
    for name, field in was.get("properties", {}).items():
        yield from _schema(field, now.get("properties", {}).get(name), f"{place}.{name}", sent=sent)
    for key in ("items", "additionalProperties"):
        if isinstance(was.get(key), dict) and was[key]:
            yield from _schema(was[key], now.get(key), f"{place}[]", sent=sent)
    for option in was.get("oneOf", []):
        if all(any(_schema(option, each, place, sent=sent)) for each in now.get("oneOf", [now])):
            yield f"{place} lacks one of its forms"


def _stricter(was, now):
    for name in sorted({*now.get("required", [])} - {*was.get("required", [])}):
        yield f".{name} is now required"
    if was.get("nullable") and not now.get("nullable"):
        yield " no longer takes null"
    for key in {*_CEILINGS, *_FLOORS, "enum", "pattern"} & (now.keys() - was.keys()):
        yield f" has a new {key}"
    for key in now.keys() & was.keys():
        if (key in _CEILINGS and now[key] < was[key]) or (key in _FLOORS and now[key] > was[key]):
            yield f" has a tighter {key}"


def _looser(was, now):
    for name in sorted({*was.get("required", [])} - {*now.get("required", [])}):
        yield f".{name} is no longer always there"
    if now.get("nullable") and not was.get("nullable"):
        yield " may now be null"
