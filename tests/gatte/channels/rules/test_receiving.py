import json

import pytest

from gatte.channels.rules.values import (
    Content,
    Deleted,
    Echo,
    Edited,
    IdentityChanged,
    Ignored,
    Kind,
    Malformed,
    Party,
    Received,
    Tick,
    Verdict,
)
from tests.gatte.channels.rules.conftest import on_evolution, on_meta

PHONE = "+5541987991234"
USER_IDS = {"meta": "BR.5541987991234", "evolution": "5541987991234@lid"}


@pytest.fixture
def read(provider):
    def one(hook):
        (event,) = provider.parse(provider.fit_to_store(hook.body))
        return event

    return one


def test_only_the_right_secret_is_authentic(fake, provider):
    hook = fake.text("oi")
    ((name, value),) = hook.headers.items()
    assert provider.authentic(hook.body, {name.lower(): value})
    for headers in ({}, {name: ""}, {name: value[:-1]}, {name: "ç\ud800"}):
        assert not provider.authentic(hook.body, headers)


def test_a_channel_with_no_secret_trusts_nobody(fake, provider):
    fake.secret = ""
    hook = fake.text("oi")
    assert not provider.of(fake.settings()).authentic(hook.body, hook.headers)


@on_meta
def test_a_signature_covers_the_raw_body(fake, provider):
    hook = fake.text("oi")
    assert not provider.authentic(hook.body + b" ", hook.headers)


@on_meta
def test_the_handshake_needs_the_mode_and_the_token(fake, provider):
    query = {"hub.mode": "subscribe", "hub.verify_token": fake.verify_token, "hub.challenge": "42"}
    assert provider.handshake(query) == "42"
    assert provider.handshake(query | {"hub.verify_token": "outro"}) is None
    assert provider.handshake(query | {"hub.mode": "unsubscribe"}) is None


def test_the_stored_copy_has_no_key_and_reads_the_same(fake, provider):
    body = fake.text("olá\x00 \ud800😊").body
    stored = provider.fit_to_store(body)
    assert fake.token not in stored
    assert stored.isascii()
    assert provider.parse(stored) == provider.parse(body)
    assert provider.parse(stored)[0].content.text == "olá 😊"


def test_what_is_not_a_json_object_is_malformed(provider):
    for body in (b"", b"{", b"[]", b"null", b"\xff\xfe\xfd", b'{"a":' * 100_000):
        for step in (provider.parse, provider.fit_to_store):
            with pytest.raises(Malformed):
                step(body)


def test_a_text_has_its_number_sender_and_time(fake, read):
    event = read(fake.text("oi", id="m1", at=1_700_000_000))
    assert (event.number, event.id, event.at.timestamp()) == (fake.number, "m1", 1_700_000_000)
    assert (event.party.phone, event.party.name) == (PHONE, "Marina")
    assert event.content == Content(Kind.TEXT, "oi")


def test_the_ninth_digit_is_in_the_key_but_not_in_the_reply_address(fake, read):
    party = read(fake.text("oi", sender="554187991234")).party
    assert party.phone == PHONE
    assert party.reply_to.partition("@")[0] == "554187991234"


def test_a_peruvian_mobile_is_not_from_porto_alegre(fake, read):
    assert read(fake.text("hola", sender="51987654321")).party.phone == "+51987654321"


def test_a_user_id_is_never_a_phone(fake, read):
    user_id = USER_IDS[fake.kind]
    alone = read(fake.text("oi", sender=user_id)).party
    assert alone == Party(user_id=user_id, reply_to=user_id, name="Marina")
    both = read(fake.text("oi", user_id=user_id)).party
    assert [address.key for address in both.addresses] == [PHONE, user_id]


@on_meta
def test_each_message_of_a_change_gets_its_own_contact(fake, provider):
    contacts = [{"user_id": "BR.1"}, {"wa_id": "554187991234", "user_id": "BR.2"}]
    senders = [{"from": PHONE[1:]}, {"from_user_id": "BR.1"}, {"from": "5511999990000"}, {}]
    messages = [{"id": "m", "type": "text", "text": {"body": "oi"}} | sender for sender in senders]
    *known, nobody = provider.parse(fake.change(contacts=contacts, messages=messages).body)
    assert [event.party.user_id for event in known] == ["BR.2", "BR.1", ""]
    assert isinstance(nobody, Ignored)


@on_meta
def test_a_user_id_of_digits_is_still_answered_as_an_id(fake, provider, read):
    message = {"id": "m", "type": "text", "text": {"body": "oi"}}
    party = read(fake.change(contacts=[{"user_id": PHONE[1:]}], messages=[message])).party
    sent = json.loads(provider.text(party.reply_to, "olá")[0].body)
    assert (party.phone, sent.get("to"), sent["recipient"]) == ("", None, PHONE[1:])


@on_meta
def test_a_new_number_or_user_id_names_the_old_one(fake, read):
    moved = read(fake.message("system", {"type": "user_changed_number", "wa_id": "5511999990000"}))
    assert (moved.old.phone, moved.new.phone) == (PHONE, "+5511999990000")
    update = {"user_id": {"previous": "BR.1", "current": "BR.2"}}
    changed = read(fake.change("user_id_update", user_id_update=[update]))
    assert isinstance(changed, IdentityChanged)
    assert (changed.old.user_id, changed.new.user_id) == ("BR.1", "BR.2")


def test_files_have_a_type_and_a_safe_name(fake, read):
    voice = read(fake.voice()).content
    assert (voice.kind, voice.media.content_type, voice.media.name) == (
        "audio",
        "audio/ogg",
        "audio.ogg",
    )
    paper = read(fake.file("document", b"x", "?", filename="a/b\\nota.xml", caption="veja")).content
    assert (paper.text, paper.media.name) == ("veja", "nota.xml")
    assert paper.media.content_type == "application/octet-stream"


def test_a_tap_feeds_the_bot_what_would_be_typed(fake, read):
    assert read(fake.choice("4", "Chamado")).content == Content(Kind.CHOICE, "4", label="Chamado")
    assert read(fake.choice("campaign_7", "Quero saber")).content.text == "Quero saber"


def test_an_echo_is_about_the_customer(fake, read):
    echo = read(fake.echo("já vejo"))
    assert isinstance(echo, Echo)
    assert (echo.party.phone, echo.content.text) == (PHONE, "já vejo")
    assert echo.party.name != "Você"


def test_bad_items_and_reactions_lose_nothing_else(fake, provider):
    hooks = (
        fake.text(" "),
        fake.text("x", id="x" * 999),
        fake.reaction("m"),
        fake.text("oi"),
    )
    events = provider.parse(fake.batch(*hooks).body)
    assert [type(event) for event in events] == [Ignored, Ignored, Ignored, Received]
    assert events[2].reason == "reaction"


def test_every_status_of_a_batch_is_read(fake, provider):
    events = provider.parse(fake.batch(*(fake.status(f"m{tick}", tick) for tick in Tick)).body)
    assert [(event.id, event.tick) for event in events] == [(f"m{tick}", tick) for tick in Tick]
    assert [event.failure and event.failure.verdict for event in events] == [None] * 3 + [
        Verdict.FINAL
    ]


@on_meta
def test_a_closed_window_can_arrive_as_a_status(fake, read):
    assert read(fake.status("m", "failed", code=131047)).failure.window_closed


@on_evolution
def test_groups_and_broadcasts_are_ignored(fake, read):
    for jid in ("5541987991234-160@g.us", "status@broadcast", "12036@newsletter"):
        assert isinstance(read(fake.text("oi", user_id=jid)), Ignored)


@on_evolution
@pytest.mark.parametrize(
    ("kind", "content", "text"),
    [
        ("ephemeralMessage", {"message": {"extendedTextMessage": {"text": "oi"}}}, "oi"),
        ("documentWithCaptionMessage", {"message": {"documentMessage": {"caption": "nf"}}}, "nf"),
        (
            "buttonsResponseMessage",
            {"selectedButtonId": "sim", "selectedDisplayText": "Sim"},
            "sim",
        ),
        (
            "locationMessage",
            {"degreesLatitude": -25.4, "degreesLongitude": -49},
            "Localização: https://maps.google.com/?q=-25.4,-49",
        ),
        (
            "contactMessage",
            {"displayName": "Rui", "vcard": "FN:Rui\r\nitem1.TEL;waid=1:+55 41\r\n"},
            "Contato: Rui, +55 41",
        ),
        ("pollCreationMessageV3", {"name": "?"}, ""),
    ],
)
def test_evolution_s_other_messages_become_text(fake, read, kind, content, text):
    assert read(fake.message(kind, content)).content.text == text


@on_evolution
def test_an_edit_or_deletion_is_one_event_however_it_arrives(fake, read):
    key = {"id": "m1", "remoteJid": "5541987991234@s.whatsapp.net", "fromMe": False}
    notice = {"key": key, "type": "MESSAGE_EDIT", "editedMessage": {"conversation": "novo"}}
    edit = read(fake.event("messages.edited", notice))
    assert (type(edit), edit.original_id, edit.text) == (Edited, "m1", "novo")
    assert read(fake.message("protocolMessage", notice)).id == edit.id
    deletion = read(fake.event("messages.delete", key))
    assert (type(deletion), deletion.original_id) == (Deleted, "m1")
    assert read(fake.message("protocolMessage", {"key": key, "type": 0})).id == deletion.id
