import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.accounts.services.roles import Role
from balcao.core.models import Author, Thread
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft


def stored(name, content_type):
    thread = Thread.objects.create(assistant="gatte")
    draft = Draft("", files=[SimpleUploadedFile(name, b"content", content_type)])
    return messages.write(thread.pk, uuid.uuid4(), Author.CONTACT, draft).attachments.get()


def fetch(client, attachment):
    return client.get(reverse("console:attachment", args=[attachment.public_id]))


@pytest.mark.parametrize(
    ("declared", "served", "disposition"),
    [
        ("image/png", "image/png", "inline"),
        ("audio/ogg; codecs=opus", "audio/ogg", "inline"),
        ("text/html", "application/octet-stream", "attachment"),
        ("image/svg+xml", "application/octet-stream", "attachment"),
        ("application/pdf", "application/octet-stream", "attachment"),
    ],
)
def test_only_pictures_and_sound_open_in_the_browser(client, agent, declared, served, disposition):
    client.force_login(agent)
    response = fetch(client, stored("relatório\n1.html", declared))
    assert response.getvalue() == b"content"
    assert response["Content-Type"] == served
    assert response["Content-Disposition"].startswith(disposition)
    assert response["X-Content-Type-Options"] == "nosniff"
    assert response["Content-Security-Policy"].startswith("sandbox")


def test_a_file_is_hidden_from_whoever_may_not_read_its_thread(client, make_user):
    attachment = stored("a.png", "image/png")
    assert fetch(client, attachment).url.startswith(reverse("admin:login"))
    client.force_login(make_user("carla", Role.CONSULTANT))
    assert fetch(client, attachment).status_code == 404


def test_a_file_that_is_gone_from_the_disk_is_not_found(client, agent):
    attachment = stored("a.png", "image/png")
    attachment.file.storage.delete(attachment.file.name)
    client.force_login(agent)
    assert fetch(client, attachment).status_code == 404


def test_a_player_can_seek(client, agent):
    client.force_login(agent)
    url = reverse("console:attachment", args=[stored("voz.ogg", "audio/ogg").public_id])
    part = client.get(url, headers={"Range": "bytes=3-"})
    assert (part.status_code, part.content, part["Content-Range"]) == (206, b"tent", "bytes 3-6/7")
    assert client.get(url, headers={"Range": "bytes=9-"}).status_code == 200
