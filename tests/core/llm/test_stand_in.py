"""The stand-in is only worth what it refuses."""

import base64

import anthropic
import pytest

from tests.core.llm.test_claude import MIDDLE, SMALL, picture
from tests.fake_claude import FakeClaude

USER = {"role": "user", "content": "oi"}
CITABLE = {
    "type": "document",
    "source": {"type": "text", "media_type": "text/plain", "data": "Dois dias."},
    "citations": {"enabled": True},
}


def blocks(*content):
    return {"messages": [{"role": "user", "content": content}]}


def image(data, media_type="image/png"):
    source = {"type": "base64", "media_type": media_type, "data": base64.b64encode(data).decode()}
    return blocks({"type": "image", "source": source})


def shaped(field, count=1, **more):
    properties = {f"field{number}": field for number in range(count)}
    schema = {"type": "object", "properties": properties, "additionalProperties": False, **more}
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


REFUSED = {
    "thinking.type.disabled": {"thinking": {"type": "disabled"}},
    "thinking.type.enabled": {"model": SMALL, "thinking": {"type": "enabled"}},
    "effort parameter": {"model": "claude-haiku-4-5", "output_config": {"effort": "low"}},
    "temperature": {"model": SMALL, "temperature": 0},
    "tool_choice": {"tool_choice": {"type": "any"}},
    "prefill": {"messages": [USER, {"role": "assistant", "content": "{"}]},
    "Extra inputs": {"response_format": "json"},
    "model: claude-x": {"model": "claude-x"},
    "non-empty": blocks({"type": "text", "text": ""}),
    "Could not process": image(b"no picture"),
    "does not match": image(picture(), "image/jpeg"),
    "media_type": image(picture(kind="BMP"), "image/bmp"),
    "dimensions": image(picture((8001, 1))),
    "minimum": shaped({"type": "integer", "minimum": 0}),
    "oneOf": shaped({"oneOf": [{"type": "string"}]}),
    "additionalProperties": shaped({"type": "object"}),
    "recursive": shaped({"$ref": "#/$defs/A"}, **{"$defs": {"A": {"$ref": "#/$defs/A"}}}),
    "optional": shaped({"type": "string"}, 25),
    "union": shaped({"type": ["string", "null"]}, 17),
    "Citations": blocks(CITABLE) | shaped({"type": "string"}),
}


@pytest.fixture(scope="module")
def api():
    with FakeClaude() as fake, anthropic.Anthropic(api_key="dummy", base_url=fake.url) as client:
        fake.create = lambda body, **options: client.messages.create(
            model=MIDDLE, max_tokens=100, messages=[USER], extra_body=body, **options
        )
        yield fake


@pytest.mark.parametrize("cause", REFUSED)
def test_it_refuses_what_the_api_does(api, cause):
    with pytest.raises((anthropic.BadRequestError, anthropic.NotFoundError), match=cause):
        api.create(REFUSED[cause])
    api.refusals.pop()


def test_it_needs_the_version_header(api):
    with pytest.raises(anthropic.BadRequestError, match="anthropic-version"):
        api.create({}, extra_headers={"anthropic-version": anthropic.omit})
    api.refusals.pop()


def test_thinking_can_use_up_the_answers_tokens(api):
    api.says("Oi")
    reply = api.create({})
    assert ([part.type for part in reply.content], reply.stop_reason) == (
        ["thinking"],
        "max_tokens",
    )


def test_a_refusal_that_nobody_expected_fails_the_test():
    with pytest.raises(AssertionError, match="would have refused"), FakeClaude() as fake:
        fake.refusals.append("temperature")
