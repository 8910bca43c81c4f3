import socket
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from balcao.wsgi import application
from tests.loopback import HOST
from tests.running import PATIENCE, Product, eventually


def test_a_malformed_content_type_is_no_server_error(transactional_db):
    environ = RequestFactory().post("/api/v1/gatte/parse/").environ
    environ["CONTENT_TYPE"] = "application/json; x*=bad'en'%41"
    statuses = []
    application(environ, lambda status, headers: statuses.append(status)).close()
    assert statuses[0].startswith("4")


def test_head_gets_the_length_and_no_body(transactional_db):
    headers = {}
    environ = RequestFactory().head("/healthz").environ
    body = application(environ, lambda status, sent: headers.update(sent))
    assert (list(body), headers["Content-Length"]) == ([], "16")


def test_a_body_of_no_stated_length_has_a_limit(settings):
    settings.MAX_BODY_BYTES = 10
    environ = RequestFactory().post("/api/v1/gatte/parse/").environ
    environ |= {
        "CONTENT_LENGTH": "",
        "wsgi.input_terminated": True,
        "wsgi.input": BytesIO(b"x" * 11),
    }
    statuses = []
    application(environ, lambda status, headers: statuses.append(status))
    assert statuses == ["413 Content Too Large"]


@pytest.mark.slow
def test_granian_takes_a_chunked_body_and_never_half_of_one():
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]

    def begin(content_type):
        web = HTTPConnection(HOST, port, timeout=PATIENCE)
        headers = {"Authorization": f"Bearer {product.key}", "Content-Type": content_type}
        web.putrequest("POST", "/api/v1/gatte/messages/")
        for name, value in (headers | {"Transfer-Encoding": "chunked"}).items():
            web.putheader(name, value)
        web.endheaders()
        return closing(web)

    def send(web, *pieces):
        for piece in pieces:
            web.send(b"%x\r\n%s\r\n" % (len(piece), piece))

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    with Product(running=False) as product:
        product.key, product.url = product.new_key("admin"), f"http://{HOST}:{port}"
        command = f"granian --interface wsgi --host {HOST} --port {port} balcao.wsgi:application"
        product.spawn("-m", *command.split(), log=product.folder / "granian.log")
        eventually(is_listening)
        assert product.get("gatte/tickets/").status == 200
        file = SimpleUploadedFile("nota.txt", b"x" * 3_000_000)
        form = encode_multipart(BOUNDARY, {"contact": "rita", "text": "segue", "file": file})
        with begin(MULTIPART_CONTENT) as web:
            send(web, form[:1000])
            product.get("gatte/tickets/")
        with begin("application/json") as web:
            send(web, b'{"contact": "rita", ', b'"text": "oi"}', b"")
            assert web.getresponse().status == 202
        with begin(MULTIPART_CONTENT) as web:
            send(web, form[:100], form[100:], b"")
            assert web.getresponse().status == 202
        said = [each for each in product.transcript("rita") if each["author"] == "contact"]
    assert [each["text"] for each in said] == ["oi", "segue"]
    assert said[1]["attachments"][0]["size"] == 3_000_000
