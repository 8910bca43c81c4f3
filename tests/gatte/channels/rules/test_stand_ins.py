"""The stand-ins refuse what the real services do. Our own requests are bent to show it."""

import json
import time
from dataclasses import replace

from gatte.channels.rules import payloads
from gatte.channels.rules.values import File
from tests.fake_whatsapp import CUSTOMER
from tests.gatte.channels.rules.conftest import on_evolution, on_meta
from tests.gatte.channels.rules.test_sending import call


def code_of(request):
    status, answer = call(request)
    assert status == 400
    return json.loads(answer)["error"]["code"]


def as_template(name, *values):
    parameters = [{"type": "text", "text": each} for each in values]
    components = [{"type": "body", "parameters": parameters}]
    return {"name": name, "language": {"code": "pt_BR"}, "components": components}


@on_meta
def test_meta_takes_free_text_only_within_a_day_of_the_customers_message(fake, provider):
    (request,) = provider.text(CUSTOMER, "oi")
    assert code_of(request) == 131047
    fake.text("oi", at=time.time() - 90_000)
    assert code_of(request) == 131047
    fake.text("oi")
    assert call(request)[0] == 200


@on_meta
def test_meta_refuses_a_malformed_send_or_upload(fake, provider):
    fake.text("oi")
    (request,) = provider.text(CUSTOMER, "oi")
    common = {"messaging_product": "whatsapp", "to": CUSTOMER}
    for kind, content, more, code in (
        ("text", {"body": ""}, {}, 100),
        ("text", {"body": "oi"}, {"stray": 1}, 100),
        ("text", {"body": "oi"}, {"context": {"message_id": "unknown"}}, 131009),
        ("audio", {"id": "1", "caption": "ouça"}, {}, 100),
        ("template", as_template("nenhum"), {}, 132001),
        ("template", as_template("aviso", "1"), {}, 132000),
        ("template", as_template("lembrete", ""), {}, 131008),
        ("template", as_template("lembrete", "a\nb"), {}, 132018),
        ("template", as_template("lembrete", "a" * 1024), {}, 132005),
    ):
        body = payloads.encode(common | {"type": kind, kind: content} | more)
        assert code_of(replace(request, body=body)) == code
    for content_type, size in (("text/xml", 1), ("image/gif", 1), ("image/png", 5_300_000)):
        assert code_of(provider.upload(File("a", content_type, bytes(size)))) == 100
    assert fake.sent == []


@on_meta
def test_meta_gives_a_web_page_for_a_file_to_a_client_with_no_name(fake, provider):
    media = provider.parse(fake.image().body)[0].content.media
    located = provider.downloaded(media, call(provider.download(media))[1])
    nameless = replace(located, headers={**located.headers, "User-Agent": ""})
    assert call(nameless)[1].startswith(b"<!DOCTYPE html>")


@on_evolution
def test_evolution_refuses_what_its_schemas_and_controller_do(fake, provider):
    (text,) = provider.text(CUSTOMER, "oi")
    (media,) = provider.media(CUSTOMER, File("a.pdf", "application/pdf", b"%PDF"))
    for request, change in (
        (text, {"text": " "}),
        (text, {"number": int(CUSTOMER)}),
        (text, {"quoted": {"key": {"id": ""}}}),
        (media, {"mediatype": "file"}),
        (media, {"fileName": ""}),
        (media, {"media": "data:application/pdf;base64,JVBERg=="}),
    ):
        assert call(payloads.extended(request, **change))[0] == 400
    assert fake.sent == []
