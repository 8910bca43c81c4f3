import http.client
import json
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import File, Request, Verdict
from gatte.channels.services.connections import AGENT
from gatte.conversations.rules.notices import Notice, Purpose
from tests.fake_meta import template
from tests.fake_whatsapp import CUSTOMER, PHOTO, VOICE
from tests.gatte.channels.rules.conftest import on_evolution, on_meta


def call(request, timeout=5):
    url = urlsplit(request.url)
    assert url.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(url.netloc, timeout=timeout)
    try:
        path = request.url.partition(url.netloc)[2]
        connection.request(request.method, path, request.body, {**AGENT, **request.headers})
        answer = connection.getresponse()
        return answer.status, answer.read()
    except OSError:
        return None, b""
    finally:
        connection.close()


@pytest.fixture(autouse=True)
def has_written(fake):
    fake.text("oi")


def test_4097_characters_arrive_as_two_messages_in_order(fake, provider):
    first, second = "a" * 3000 + ".", "b" * 1095
    ids = [provider.sent_id(call(part)[1]) for part in provider.text(CUSTOMER, f"{first} {second}")]
    assert fake.texts == [first, second]
    assert ids == [message.id for message in fake.sent]


def test_a_customer_with_no_phone_is_answered(fake, provider):
    user_id = {"meta": "BR.77", "evolution": "77@lid"}[fake.kind]
    (event,) = provider.parse(fake.text("oi", sender=user_id).body)
    call(provider.text(event.party.reply_to, "*olá*")[0])
    assert [(message.to, message.text) for message in fake.sent] == [(user_id, "*olá*")]


@pytest.mark.parametrize(
    ("file", "caption", "kinds"),
    [
        (File("tela.png", "image/png", PHOTO), "veja", ["image"]),
        (File("tela.png", "image/png", PHOTO), "x" * 1025, ["image", "text"]),
        (File("voz.ogg", "audio/ogg", VOICE), "ouça", ["audio", "text"]),
        (File('ação "1"\r\n.pdf', "application/pdf", b"%PDF\r\n--\r\n"), "", ["document"]),
    ],
    ids=["photo", "long caption", "audio", "document"],
)
def test_a_file_arrives_whole_with_its_caption(fake, provider, file, caption, kinds):
    upload = provider.upload(file)
    uploaded = provider.uploaded_id(call(upload)[1]) if upload else ""
    for part in provider.media(CUSTOMER, file, uploaded_id=uploaded, caption=caption):
        call(part)
    assert [message.kind for message in fake.sent] == kinds
    assert (fake.sent[0].file, fake.texts[-1]) == (file.data, caption)


def test_a_customer_s_photo_is_downloaded(fake, provider):
    media = provider.parse(fake.image().body)[0].content.media
    found = provider.downloaded(media, call(provider.download(media))[1])
    assert (call(found)[1] if isinstance(found, Request) else found.data) == PHOTO
    assert provider.downloaded(media, b"{}").cause == Cause.NO_FILE


@on_meta
def test_no_request_is_built_for_a_file_on_another_host(fake, provider):
    fake.media_url = "https://files.example/1"
    media = provider.parse(fake.image().body)[0].content.media
    assert provider.downloaded(media, call(provider.download(media))[1]).cause == Cause.FOREIGN_HOST


def test_a_token_goes_only_to_the_provider(fake, provider, settings):
    settings.META_URL = "http://zap.example/api/"
    provider = provider.of(fake.settings() | {"base_url": settings.META_URL})
    assert provider.may_receive_token("http://ZAP.example:80/api/x?y=1")
    assert provider.may_receive_token("https://lookaside.fbsbx.com/a?b") == (fake.kind == "meta")
    for url in (
        "",
        "http://zap.example/apix",
        "http://zap.example/api/%2e%2e/x",
        "http://zap.example:81/api/x",
        "http://graph.facebook.com/x",
        "https://graph.facebook.com:8443/x",
        "https://graph.facebook.com.other.example/x",
        "https://graph.facebook.com@other.example/x",
        "https://other.example\\@graph.facebook.com/x",
        "https://graph.face\nbook.com/x",
        "https://[/x",
    ):
        assert not provider.may_receive_token(url), url


def test_faults_are_told_apart_and_pass(fake, provider):
    (request,) = provider.text(CUSTOMER, "oi")
    for fault, verdict, cause in (
        (fake.is_down, Verdict.RETRY, Cause.PROVIDER_DOWN),
        (fake.hangs_up, Verdict.RETRY, Cause.NO_ANSWER),
        (fake.rate_limits, Verdict.RATE_LIMIT, Cause.TOO_FAST),
        (fake.refuses, Verdict.FINAL, Cause.UNDELIVERABLE),
    ):
        fault(times=1)
        failure = provider.failure(*call(request))
        assert (failure.verdict, failure.cause) == (verdict, cause)
    fake.is_slow(60, times=1)
    assert provider.failure(*call(request, timeout=0.05)).verdict == Verdict.RETRY
    assert fake.texts == []


def test_the_check_names_the_number_or_the_fault(fake, provider):
    assert "loja" in provider.checked(call(provider.check())[1]).lower()
    assert provider.checked(b"<html>").cause == Cause.UNEXPECTED
    for change, cause in (({"token": "old"}, Cause.BAD_TOKEN), ({"number": "9"}, Cause.NOT_FOUND)):
        other = provider.of(fake.settings(**change))
        assert other.failure(*call(other.check())).cause == cause


@on_evolution
def test_an_unpaired_phone_is_waited_for(fake, provider):
    fake.state = "close"
    assert provider.checked(call(provider.check())[1]).cause == Cause.DISCONNECTED
    assert provider.failure(*call(provider.text(CUSTOMER, "oi")[0])).verdict == Verdict.RETRY


@on_meta
def test_meta_s_code_outranks_the_http_status(provider):
    verdicts = {131056: "rate_limit", 131009: "final", 190: "hold", 131047: "final", 2: "retry"}
    for code, verdict in verdicts.items():
        failure = provider.failure(400, json.dumps({"error": {"code": code}}).encode())
        assert (failure.verdict, failure.window_closed) == (verdict, code == 131047)


def test_secrets_stay_out_of_errors_and_logs(fake, provider):
    said = f"Malformed token {fake.token}"
    answer = json.dumps({"error": {"message": said}, "response": {"message": said}}).encode()
    assert provider.failure(401, answer).detail == "Malformed token …"
    assert fake.token not in repr((provider, provider.check()))


@on_meta
def test_a_template_s_parameters_are_short_lines_and_never_empty(fake, provider):
    notice = Notice(purpose=Purpose.TICKET, parameters=("BR-1", "", "a\n\tb " * 900))
    fake.templates = [template("aviso", "{{1}} {{2}} {{3}}")]
    call(
        provider.template(CUSTOMER, replace(provider, ticket_template="aviso").template_for(notice))
    )
    assert fake.texts[0].startswith("BR-1 - a b a b")
