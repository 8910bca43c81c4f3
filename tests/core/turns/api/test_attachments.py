import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.accounts.services.roles import Role
from tests.core.api.calling import PHONE, Caller, problem

CONTENT = b"<script>alert(1)</script>"


def upload(gateway, content_type):
    file = SimpleUploadedFile("cópia", CONTENT, content_type)
    gateway.upload("gatte/messages/", contact=PHONE, file=file)
    return gateway.results("gatte/messages/")[0]["attachments"][0]["url"]


@pytest.mark.parametrize(
    ("declared", "served"),
    [
        ("text/html", "application/octet-stream"),
        ("image/svg+xml", "application/octet-stream"),
        ("image/png", "image/png"),
    ],
)
def test_a_file_is_a_download_and_never_active_content(gateway, declared, served):
    response = gateway.client.get(upload(gateway, declared))
    assert response.getvalue() == CONTENT
    assert response["Content-Type"] == served
    assert response["Content-Disposition"].startswith("attachment")
    assert "sandbox" in response["Content-Security-Policy"]


def test_a_file_goes_only_to_who_may_read_its_thread(gateway, client, agent, make_user):
    url = upload(gateway, "image/png")
    assert problem(client.get(url)) == (401,)
    assert problem(Caller(make_user("clara", Role.CONSULTANT)).client.get(url)) == (404,)
