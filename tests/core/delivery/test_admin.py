import pytest
from django.contrib.admin.models import LogEntry

from balcao.core.delivery.services import mail, outages, webhooks
from balcao.core.jobs.services import retries
from balcao.core.models import OutboxEntry, WebhookEndpoint
from tests.core.console.browsing import Visitor, url
from tests.receivers import deliver_due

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


def test_reloading_a_secrets_page_makes_no_other(sonia):
    form = sonia.get(url(WebhookEndpoint, "add"))
    form.submit(**FORM)
    assert "shown only once" in form.submit(**FORM).text
    endpoint = WebhookEndpoint.objects.get()
    question = sonia.get(url(endpoint, "secret", endpoint.pk))
    shown = question.submit().text
    assert "whsec_" not in question.submit().text
    assert WebhookEndpoint.objects.get().secret in shown
    assert "whsec_" in sonia.get(question.path).submit().text


def test_deliveries_are_named_and_found_in_words(sonia, settings):
    settings.EMAIL_URL = "memorymail://"
    endpoint = WebhookEndpoint.objects.create(**FORM)
    webhooks.publish("lead.saved", {})
    mail.queue(["a@example.com"], "Seu código", "481516")
    OutboxEntry.objects.update(status="failed")
    hook, letter = OutboxEntry.objects.order_by("pk")
    home = sonia.get("/admin/").text
    assert ("Lead saved → CRM" in home, "Seu código → E-mail" in home) == (True, True)
    assert "webhook:" not in sonia.list(OutboxEntry).text
    assert sonia.list(OutboxEntry, q="crm").rows == [hook]
    assert sonia.list(OutboxEntry, destination="email").rows == [letter]
    few = sonia.queries_to_list(OutboxEntry)
    webhooks.publish("lead.saved", {})
    assert sonia.queries_to_list(OutboxEntry) == few
    webhooks.remove(endpoint)
    assert "Lead saved → Deleted destination" in sonia.open(hook).text


def test_a_failing_destination_is_on_home_at_once_and_can_be_tried(
    sonia, agent, webhook_receiver, monkeypatch
):
    monkeypatch.setattr(outages.time, "sleep", lambda seconds: deliver_due())
    endpoint, webhook_receiver.status = webhook_receiver.subscribe("lead.saved"), 500
    try_now = url(OutboxEntry, "try", endpoint.destination)
    webhooks.publish("lead.saved", {})
    assert try_now not in sonia.get("/admin/").text
    deliver_due()
    home = sonia.get("/admin/").text
    assert all(shown in home for shown in ("CRM (1)", "HTTP 500", "Try now", try_now))
    assert Visitor(agent).client.post(try_now).status_code == 403

    for _ in range(retries.DELIVERY.attempts):
        assert "CRM is still failing: HTTP 500" in sonia.client.post(try_now, follow=True).text
    webhook_receiver.status = 200
    home = sonia.open(OutboxEntry.objects.get()).press("try").text
    assert ("CRM took a delivery" in home, try_now in home) == (True, False)
    assert "Nothing is waiting" in sonia.client.post(try_now, follow=True).text
