import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from balcao.core.turns.services import messages
from tests.core.api.calling import PHONE, problem

ROUTE = "gatte/messages/"
BODY = b'{"contact": "a", "text": "oi", "extra": %s}'
BAD_BODIES = {
    "cut short": b'{"text": ',
    "a list": b"[]",
    "null": b"null",
    "not UTF-8": BODY % b'"\xff"',
    "deep": BODY % (b"[" * 100 + b"]" * 100),
    "deeper than Python goes": b"[" * 100_000,
    "a huge integer": BODY % (b"9" * 5000),
    "a huge float": BODY % b"1e999",
    "NaN": BODY % b"NaN",
}


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_an_unreadable_body_is_a_400(gateway, body):
    assert problem(gateway.send("POST", ROUTE, body)) == (400,)


@pytest.mark.parametrize(
    ("content_type", "status"),
    [
        ("text/plain", 415),
        ("application/json; charset=utf-7", 415),
        ("application/json; charset=bz2_codec", 415),
        ("multipart/form-data", 400),
        ("multipart/form-data; boundary=x", 400),
        ("application/x-www-form-urlencoded", 400),
    ],
)
def test_a_body_of_the_wrong_type_is_refused(gateway, content_type, status):
    assert problem(gateway.send("POST", ROUTE, BODY % b"1", content_type))[0] == status


def test_latin_1_is_read_when_it_is_declared(gateway):
    body = '{"contact": "a", "text": "olá"}'.encode("latin-1")
    gateway.send("POST", ROUTE, body, "application/json; charset=ISO-8859-1")
    assert gateway.results(ROUTE)[0]["text"] == "olá"


def test_every_faulty_field_is_named_with_its_cause(gateway):
    body = gateway.post(ROUTE, text="oi", contact_type="fax").json()
    causes = {fault["field"]: fault["code"] for fault in body["errors"]}
    assert causes == {"contact": "required", "contact_type": "invalid_choice"}
    assert "contact: This field is required." in body["detail"]


def test_an_oversized_body_is_a_413(gateway):
    assert problem(gateway.say("a" * 3_000_000)) == (413,)


@pytest.mark.parametrize(("size", "status"), [(1000, 202), (1001, 413), (2_000_000, 413)])
def test_an_upload_may_reach_the_limit_and_not_pass_it(gateway, settings, size, status):
    settings.MAX_UPLOAD_BYTES = 1000
    file = SimpleUploadedFile("a.bin", b"a" * size)
    assert gateway.upload(ROUTE, contact=PHONE, file=file).status_code == status


@pytest.mark.parametrize(
    "url",
    [
        "/api/",
        "/api/v2/gatte/messages/",
        "/api/v1/nothing/",
        "/api/v1/gatte/nothing",
        "/api/v1/gatte/a%0Ab/",
        "/api/v1/turns/7/",
        "/api/v1/turns/00000000-0000-0000-0000-000000000000/",
        "/api/v1/gatte/conversations/7/",
        "/api/v1/gatte/tickets/abc/",
        "/api/v1/gatte/tickets/%00/",
        f"/api/v1/gatte/tickets/{10**30}/",
    ],
)
def test_an_unknown_address_is_a_404(desk, url):
    assert problem(desk.client.get(url)) == (404,)


def test_posting_to_an_unknown_route_is_a_404_too(gateway):
    assert problem(gateway.post("nothing/")) == (404,)


def test_a_missing_slash_redirects_without_losing_the_body(gateway):
    response = gateway.post("gatte/messages", text="oi")
    assert (response.status_code, response["Location"]) == (308, f"/api/v1/{ROUTE}")


def test_a_wrong_method_is_a_405_that_lists_the_right_ones(gateway):
    response = gateway.send("DELETE", ROUTE, {})
    assert problem(response) == (405,)
    assert "POST" in response["Allow"]


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_a_fault_of_ours_is_logged_and_not_shown(gateway, monkeypatch, caplog, error, status):
    def fail():
        raise error("private cause")

    monkeypatch.setattr(messages, "settled_id", fail)
    response = gateway.get(ROUTE)
    assert problem(response) == (status,)
    assert b"private cause" not in response.content
    assert "private cause" in caplog.text
