"""Checks against sample webhooks and Meta's OpenAPI description, kept beside the checkout."""

import json
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import yaml

from gatte.channels.rules.values import (
    Deleted,
    Echo,
    Edited,
    File,
    IdentityChanged,
    Ignored,
    Quote,
    Received,
    Status,
)
from gatte.company.rules.texts import Text
from gatte.conversations.rules.notices import Notice, Purpose
from tests.fake_whatsapp import CUSTOMER
from tests.gatte.channels.rules.conftest import on_meta

FOLDER = Path(__file__).parents[5] / "shared" / "data" / "whatsapp"
pytestmark = [
    on_meta,
    pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the published samples"),
]

HANDLED_AS = {
    "deleted_message": Deleted,
    "edited_message": Edited,
    "message_status": Status,
    "outgoing_message/text": Echo,
    "outgoing_message/delete": Deleted,
    "outgoing_message/edit": Edited,
    "system": IdentityChanged,
}
IGNORED_AS = {
    "message/reaction": "reaction",
    "message/unreaction_empty": "reaction",
    "message/unreaction_no_emoji": "reaction",
    "message_status/group": "group",
    "system/identity_change": "system notice with no new address: customer_identity_changed",
}


def test_every_sample_is_handled_or_ignored_for_a_reason(provider):
    ignored = {}
    for path in FOLDER.glob("*.json"):
        for name, body in json.loads(path.read_bytes()).items():
            sample = f"{path.stem}/{name}"
            event = provider.parse(provider.fit_to_store(json.dumps(body).encode()))[0]
            if isinstance(event, Ignored):
                ignored[sample] = event.reason
                continue
            assert type(event) is HANDLED_AS.get(sample, HANDLED_AS.get(path.stem, Received)), (
                sample
            )
            assert all((event.number, event.id, event.at)), sample
            if isinstance(event, Received) and event.content.kind != "unsupported":
                assert event.content.text or event.content.media, sample
    assert ignored == IGNORED_AS


def test_what_we_send_fits_meta_s_description(provider):
    (path,) = FOLDER.glob("*.yaml")
    components = yaml.load(path.read_bytes(), yaml.CSafeLoader)["components"]
    # Each message is `allOf` the common fields and a part that forbids any field but its own,
    # which no message can satisfy. Declaring the common fields in that part keeps it strict.
    common = dict.fromkeys(components["schemas"]["BaseMessageProperties"]["properties"], True)
    for reference in components["schemas"]["Message"]["oneOf"]:
        for part in components["schemas"][reference["$ref"].rpartition("/")[2]]["allOf"][1:]:
            part["properties"] = common | part["properties"]
    schema = jsonschema.Draft202012Validator(
        {"$ref": "#/components/schemas/Message", "components": components}
    )

    texts = [text.value for text in Text if "*1*" in text.value or "*sim*" in text.value]
    requests = [part for text in [*texts, "a " * 3000] for part in provider.text(CUSTOMER, text)]
    for content_type in ("image/png", "audio/ogg", "video/mp4", "application/pdf"):
        requests += provider.media(
            CUSTOMER, File("a", content_type, b"x"), uploaded_id="1", caption="veja"
        )
    notices = [Notice(purpose=Purpose.DEMO, parameters=each) for each in ((), ("b",))]
    filled = map(replace(provider, demo_template="a").template_for, notices)
    requests += [provider.template(CUSTOMER, each) for each in filled]
    requests.append(provider.quoting(requests[0], CUSTOMER, Quote("wamid.1", "oi", is_ours=False)))

    bodies = [json.loads(request.body) for request in requests]
    assert len({body["type"] for body in bodies}) == 7
    assert [body for body in bodies if not schema.is_valid(body)] == []
    assert not schema.is_valid(bodies[0] | {"stray": 1})
