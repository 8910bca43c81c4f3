import ssl
import subprocess

import pytest

from balcao import environment
from balcao.core.delivery.services import mail
from balcao.core.models import OutboxEntry
from tests.loopback import HOST
from tests.receivers import SmtpServer

pytestmark = pytest.mark.django_db


def test_with_no_mail_server_nothing_is_queued():
    mail.queue(["a@example.com"], "Oi", "Olá")
    assert not OutboxEntry.objects.exists()


def test_line_breaks_add_no_header_and_no_recipient(smtp_server, settings):
    settings.DEFAULT_FROM_EMAIL = "Balcão <balcao@example.com>"
    to = ["a@example.com", "", "a@example.com", "b@example.com\nBcc: c@example.com"]
    mail.queue(to, "Atenção\r\nBcc: c@example.com", "<script> {{ x }} ação")
    [message] = smtp_server.received()
    assert (message["To"], message["Bcc"]) == ("a@example.com", None)
    assert message["From"] == "Balcão <balcao@example.com>"
    assert message.get_content_type() == "text/plain"
    assert message.get_content().strip() == "<script> {{ x }} ação"


@pytest.mark.parametrize(("reply", "status"), [("550 No", "failed"), ("451 Later", "pending")])
def test_only_a_permanent_refusal_is_final(smtp_server, reply, status):
    smtp_server.refusal = reply
    mail.queue(["a@example.com"], "Oi", "Olá")
    assert smtp_server.received() == []
    assert OutboxEntry.objects.get().status == status


def test_smtps_is_encrypted_from_the_first_byte(settings, monkeypatch, tmp_path):
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    files = f"-addext subjectAltName=IP:{HOST} -keyout key.pem -out cert.pem"
    subprocess.run(f"{make} {files}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    with SmtpServer(context) as server:
        settings.EMAIL_URL = f"smtps://{HOST}:{server.port}"
        monkeypatch.setenv("EMAIL_URL", settings.EMAIL_URL)
        for name, value in environment.mail_server("EMAIL_URL").items():
            setattr(settings, name, value)
        mail.queue(["a@example.com"], "Oi", "Olá")
        assert [message["Subject"] for message in server.received()] == ["Oi"]
