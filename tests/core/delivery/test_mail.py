import pytest

from balcao.core.delivery.services import mail
from balcao.core.models import OutboxEntry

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
