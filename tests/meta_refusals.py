"""What Meta's Cloud API refuses in a send or an upload, by its docs and OpenAPI description."""

import re

MEGABYTE = 1024 * 1024
OFFICE = "application/vnd.openxmlformats-officedocument"
# By kind of message: the largest file in megabytes, and its types.
MEDIA = {
    "image": (5, {"image/jpeg", "image/png"}),
    "audio": (16, {f"audio/{each}" for each in ("aac", "amr", "mp4", "mpeg", "ogg", "opus")}),
    "video": (16, {"video/3gpp", "video/mp4"}),
    "sticker": (0.5, {"image/webp"}),
    "document": (
        100,
        {
            *("text/plain", "application/pdf", "application/msword"),
            *("application/vnd.ms-excel", "application/vnd.ms-powerpoint"),
            *(f"{OFFICE}.wordprocessingml.document", f"{OFFICE}.spreadsheetml.sheet"),
            f"{OFFICE}.presentationml.presentation",
        },
    ),
}
MEDIA_FIELDS = {"audio": {"id"}, "sticker": {"id"}, "document": {"id", "caption", "filename"}}
COMMON_FIELDS = {
    *("messaging_product", "recipient_type", "to", "recipient", "type"),
    *("context", "biz_opaque_callback_data"),
}
VARIABLE = re.compile(r"\{\{(\w+)\}\}")


class Refused(Exception):
    def __init__(self, code, details):
        self.code, self.details = code, details


def require(condition, code, details):
    if not condition:
        raise Refused(code, details)


def check_upload(content_type, data):
    limits = [most for most, types in MEDIA.values() if content_type in types]
    require(limits, 100, f"The file's type cannot be {content_type}")
    require(0 < len(data) <= limits[0] * MEGABYTE, 100, "The file is empty or too large")


def read_message(payload, templates, uploads):
    """Its kind, its text and its file's id. `uploads` has each uploaded id's type."""
    kind = payload["type"]
    require(kind in payload and payload.keys() <= {*COMMON_FIELDS, kind}, 100, "Unexpected key")
    require(payload.get("to") or payload.get("recipient"), 100, "A recipient is required")
    require(len(payload.get("biz_opaque_callback_data", "")) <= 512, 100, "The tag is too long")
    content = payload[kind]
    if kind == "text":
        require(0 < len(content.get("body", "")) <= 4096, 100, "The text's length is wrong")
        return kind, content["body"], None
    if kind == "interactive":
        text = content["body"]["text"]
        require(0 < len(text) <= 1024, 131009, "The body's length is wrong")
        require(_is_tappable(content["action"]), 131009, "The options are wrong")
        return content["type"], text, None
    if kind == "template":
        return kind, *_read_template(content, templates, uploads)
    _check_media(kind, content, uploads)
    return kind, content.get("caption", ""), content["id"]


def _check_media(kind, content, uploads):
    require(kind in MEDIA, 100, "Unknown type")
    require(content.keys() <= MEDIA_FIELDS.get(kind, {"id", "caption"}), 100, "Unexpected key")
    require(content.get("id") in uploads, 131009, "Unknown media id")
    require(kind == "document" or uploads[content["id"]] in MEDIA[kind][1], 131053, "Wrong type")
    require(len(content.get("caption", "")) <= 1024, 100, "The caption is too long")


def _is_tappable(action):
    if "buttons" in action:
        options, most, longest = [button["reply"] for button in action["buttons"]], 3, 20
    else:
        options = [row for section in action["sections"] for row in section["rows"]]
        most, longest = 10, 24
    return (
        1 <= len(options) <= most
        and all(len({each[name] for each in options}) == len(options) for name in ("id", "title"))
        and all(1 <= len(each["title"]) <= longest for each in options)
        and all(len(each.get("description", "")) <= 72 for each in options)
        and len(action.get("button", "")) <= 20
    )


def _read_template(content, templates, uploads):
    asked = (content["name"], content["language"]["code"])
    found = next((each for each in templates if (each["name"], each["language"]) == asked), {})
    require(found.get("status") != "PAUSED", 132015, "The template is paused")
    require(found.get("status") == "APPROVED", 132001, "No such template in this language")
    parts = {part["type"].lower(): part for part in found["components"]}
    given = {
        (part["type"], part.get("sub_type"), part.get("index")): part["parameters"]
        for part in content.get("components", [])
    }
    header, media_id = given.pop(("header", None, None), []), None
    if (form := parts.get("header", {}).get("format", "TEXT").lower()) == "text":
        _filled(parts.get("header", {}).get("text", ""), header, 60)
    else:
        require([each["type"] for each in header] == [form], 132012, f"Expected a header {form}")
        _check_media(form, header[0][form], uploads)
        media_id = header[0][form]["id"]
    text = _filled(parts["body"]["text"], given.pop(("body", None, None), []), 1024)
    for index, button in enumerate(parts.get("buttons", {}).get("buttons", [])):
        values = given.pop(("button", button["type"].lower(), str(index)), [])
        if button["type"] == "COPY_CODE":
            require([each["type"] for each in values] == ["coupon_code"], 131008, "No code")
        else:
            require(values or "{{" not in button.get("url", ""), 131008, "The URL lacks its end")
            require(" " not in _filled(button.get("url", ""), values, 2000), 100, "Invalid URL")
    require(not given, 132018, "The template has no such component")
    return text, media_id


def _filled(text, parameters, limit):
    names = set(VARIABLE.findall(text))
    require(len(parameters) == len(names), 132000, "The number of parameters does not match")
    values = {
        each.get("parameter_name", str(number)): each.get("text", "")
        for number, each in enumerate(parameters, 1)
    }
    require(values.keys() == names, 100, "A parameter's name is missing or unknown")
    require(all(values.values()), 131008, "A parameter is empty")
    require(not re.search(r"[\n\t]| {5}", "|".join(values.values())), 132018, "Bad white space")
    filled = VARIABLE.sub(lambda found: values[found[1]], text)
    require(len(filled) <= limit, 132005, "The filled text is too long")
    return filled
