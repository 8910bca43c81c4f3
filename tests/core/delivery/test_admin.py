import pytest
from django.contrib.admin.models import LogEntry

from balcao.core.delivery.services import mail, webhooks
from balcao.core.models import OutboxEntry, WebhookEndpoint
from tests.core.console.browsing import Visitor, url

FORM = {"name": "CRM", "url": "https://crm.invalid/hook", "events": ["lead.saved"]}


@pytest.fixture
def sonia(supervisor):
    return Visitor(supervisor)


def test_the_secret_is_shown_once_and_can_be_replaced(sonia):
    added = sonia.add(WebhookEndpoint, **FORM)
    endpoint = WebhookEndpoint.objects.get()
    assert endpoint.secret in added.text
    assert "no-store" in added.response["Cache-Control"]
    assert "whsec_" not in sonia.open(endpoint).text + sonia.list(WebhookEndpoint).text

    replaced = sonia.get(url(endpoint, "secret", endpoint.pk)).submit()
    assert endpoint.secret != WebhookEndpoint.objects.get().secret
    assert WebhookEndpoint.objects.get().secret in replaced.text
    assert "whsec_" not in str(list(LogEntry.objects.values()))


@pytest.mark.parametrize(
    "wrong",
    [
        {"url": "ftp://crm.invalid/"},
        {"url": "https://me:word@crm.invalid/"},
        {"url": "https://crm.invalid:99999/"},
        {"events": []},
        {"events": ["verdict.recorded"]},
    ],
)
def test_a_supervisor_is_refused_a_bad_url_or_a_members_event(sonia, wrong):
    page = sonia.add(WebhookEndpoint, **FORM | wrong)
    assert set(page.response.context["adminform"].form.errors) == set(wrong)


def test_the_test_button_reaches_the_endpoint_and_its_error_shows(sonia, webhook_receiver):
    endpoint, webhook_receiver.status = webhook_receiver.subscribe("lead.saved"), 503
    sonia.open(endpoint).press("test")
    assert [body["type"] for body in webhook_receiver.received()] == [webhooks.TEST]
    assert "HTTP 503" in sonia.list(WebhookEndpoint).text
    assert "HTTP 503" in sonia.open(endpoint).text.partition('id="attempts"')[2]


def test_members_events_and_their_endpoints_are_the_superusers_alone(sonia, root):
    root.add(WebhookEndpoint, **FORM | {"events": ["lead.saved", "verdict.recorded"]})
    webhooks.publish("verdict.recorded", {"pain": "sigiloso"})
    OutboxEntry.objects.update(status="failed")
    endpoint, entry = WebhookEndpoint.objects.get(), OutboxEntry.objects.get()
    assert "sigiloso" in root.open(entry).text
    assert sonia.list(WebhookEndpoint).rows == sonia.list(OutboxEntry).rows == []
    assert "sigiloso" not in sonia.open(entry).text
    assert "verdict.recorded" not in sonia.get("/admin/").text
    assert sonia.client.post(url(endpoint, "secret", endpoint.pk)).status_code == 404
    assert sonia.client.post(url(entry, "retry", entry.pk)).status_code == 404


def test_deleting_an_endpoint_cancels_what_waits_for_it(sonia):
    endpoint = WebhookEndpoint.objects.create(**FORM)
    webhooks.publish("lead.saved", {})
    sonia.get(url(endpoint, "delete", endpoint.pk)).submit()
    assert OutboxEntry.objects.get().status == "cancelled"


def test_the_home_says_when_no_mail_is_sent_and_a_delivery_hides_its_body(sonia, settings):
    assert "No e-mail is sent" in sonia.get("/admin/").text
    settings.EMAIL_URL = "memorymail://"
    assert "No e-mail is sent" not in sonia.get("/admin/").text
    mail.queue(["a@example.com"], "Seu código", "O código é 481516")
    page = sonia.open(OutboxEntry.objects.get()).text
    assert "a@example.com" in page
    assert "481516" not in page
