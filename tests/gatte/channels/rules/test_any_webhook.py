"""Whatever a provider posts, the parser gives events that can be stored, or says Malformed."""

import json
from dataclasses import astuple

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balcao.core.text.normalising import storable
from gatte.channels.rules import payloads
from gatte.channels.rules.values import Ignored, Malformed, Media
from tests.damage import damaged
from tests.fake_whatsapp import CUSTOMER

quick = settings(max_examples=100, suppress_health_check=list(HealthCheck))

ODD_TEXTS = ["\x00", "a\ud800", " ", "²", "9" * 30, "x" * 300, "0@lid", "@", "BR.1", "+0", "edit"]
LEAVES = (
    st.none()
    | st.booleans()
    | st.sampled_from([*ODD_TEXTS, -1, 0, 2**64, 10**400, 1e308])
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
)
KEYS = ["id", "key", "low", "message", "type", "entry", "changes", "value", "event", "data", "\x00"]
JSON = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3)
    ),
    max_leaves=5,
)


def of_meta(fake):
    text = {"type": "text", "text": {"body": "novo"}}
    card = {"name": {"formatted_name": "Ana"}, "phones": [{"phone": "1"}], "emails": []}
    ids = {"wa_id": CUSTOMER, "user_id": {"previous": "BR.1", "current": "BR.2"}}
    return [
        fake.button("sim", "Sim"),
        fake.message("edit", {"original_message_id": "m", "message": text}),
        fake.message("revoke", {"original_message_id": "m"}),
        fake.message("system", {"type": "user_changed_number", "wa_id": "5541999990000"}),
        fake.message("location", {"latitude": -25.4, "longitude": -49.2, "name": "Loja"}),
        fake.message("contacts", [card]),
        fake.message("order", {"product_items": [{"quantity": 2, "product_retailer_id": "a"}]}),
        fake.change("user_id_update", user_id_update=[ids]),
        fake.change(errors=[{"code": 131000}]),
    ]


def of_evolution(fake):
    key = {"remoteJid": f"{CUSTOMER}@s.whatsapp.net", "id": "m"}
    edit = {"key": key, "type": 14, "editedMessage": {"conversation": "novo"}, "timestampMs": 1}
    return [
        fake.message("protocolMessage", edit),
        fake.message("ephemeralMessage", {"message": {"extendedTextMessage": {"text": "oi"}}}),
        fake.message("locationMessage", {"degreesLatitude": -25.4, "degreesLongitude": -49.2}),
        fake.message("contactMessage", {"displayName": "Ana", "vcard": "item1.TEL;waid=1:+55"}),
        fake.event("messages.edited", edit),
        fake.event("messages.delete", key),
    ]


@pytest.fixture
def bodies(fake):
    shared = [
        fake.text("oi", quoting="m", user_id="1@lid" if fake.kind == "evolution" else "BR.1"),
        fake.echo("olá"),
        fake.choice("1", "a"),
        fake.reaction("m"),
        fake.file("document", b"a", "application/pdf", caption="nota", filename="a.pdf"),
        fake.status("m", "read"),
        fake.status("m", "failed"),
    ]
    own = {"meta": of_meta, "evolution": of_evolution}[fake.kind](fake)
    return [hook.body for hook in (*shared, *own)]


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def texts(value):
    if isinstance(value, tuple):
        return [text for item in value for text in texts(item)]
    return [value] if isinstance(value, str) else []


def check(provider, body):
    events = provider.parse(provider.fit_to_store(body))
    assert events
    for event in events:
        assert all(text == storable(text) for text in texts(astuple(event)))
        if not isinstance(event, Ignored):
            assert len(event.id) <= payloads.LONGEST_ID
        if party := getattr(event, "party", None):
            assert party.phone or party.user_id
            assert 0 < len(party.reply_to) <= payloads.LONGEST_ID


def check_or_refused(provider, body):
    try:
        provider.fit_to_store(body)
    except Malformed:
        return
    check(provider, body)


@quick
@given(document=JSON)
def test_any_json_gives_events_or_is_malformed(provider, document):
    body = json.dumps(document).encode()
    if isinstance(document, dict):
        check(provider, body)
    else:
        with pytest.raises(Malformed):
            provider.fit_to_store(body)


@settings(quick, max_examples=10)
@given(junk=st.lists(JSON, min_size=3, max_size=3), chance=st.randoms(use_true_random=True))
def test_no_value_in_any_place_of_any_webhook_breaks_the_parser(provider, bodies, junk, chance):
    for document in map(json.loads, bodies):
        found = list(places(document))
        for holder, key in found:
            other, name = chance.choice(found)
            misplaced = json.loads(json.dumps(other[name]))
            kept = holder[key]
            holder[key] = chance.choice([*junk, chance.choice(ODD_TEXTS), misplaced, [kept]])
            check(provider, json.dumps(document).encode())
            holder[key] = kept


@quick
@given(data=st.data())
def test_damaged_bytes_give_events_or_are_malformed(provider, bodies, data):
    body = bodies[data.draw(st.integers(0, len(bodies) - 1))]
    check_or_refused(provider, data.draw(damaged(body)))


@pytest.mark.parametrize("depth", [100, 900, 100_000])
def test_deep_nesting_gives_events_or_is_malformed(provider, bodies, depth):
    check_or_refused(provider, bodies[0].replace(b'"oi"', b"[" * depth + b"]" * depth))


@settings(quick, max_examples=25)
@given(junk=JSON)
def test_any_answer_of_a_provider_is_understood_or_a_failure(provider, junk):
    for field in ("error", "response", "messages", "key", "instance", "url", "base64", "id"):
        answer = json.dumps({field: junk}).encode()
        assert provider.failure(400, answer).cause
        assert provider.checked(answer)
        assert provider.downloaded(Media("1", "image/png", "a.png"), answer)
        assert len(provider.sent_id(answer) or "") <= payloads.LONGEST_ID
