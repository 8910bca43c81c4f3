import pytest
from django.db import transaction

from balcao.core.delivery.services import outbox, webhooks
from balcao.core.models import OutboxEntry

pytestmark = pytest.mark.django_db
EVENT = "lead.saved"


def test_with_no_subscriber_publishing_is_one_query(webhook_receiver, django_assert_num_queries):
    webhook_receiver.subscribe("demo.booked")
    webhooks.publish(EVENT, {})
    with django_assert_num_queries(1):
        webhooks.publish(EVENT, {})


def test_a_change_that_is_rolled_back_tells_nobody(webhook_receiver):
    webhook_receiver.subscribe(EVENT)
    with transaction.atomic():
        webhooks.publish(EVENT, {})
        transaction.set_rollback(True)
    assert webhook_receiver.received() == []


@pytest.mark.parametrize(
    ("answer", "status"), [(204, "sent"), (302, "pending"), (404, "pending"), (410, "failed")]
)
def test_the_answer_decides_whether_to_try_again(webhook_receiver, answer, status):
    webhook_receiver.subscribe(EVENT)
    webhook_receiver.status = answer
    webhooks.publish(EVENT, {})
    webhook_receiver.received()
    assert OutboxEntry.objects.get().status == status


def test_an_unlisted_private_host_fails_and_names_the_setting(webhook_receiver, settings):
    settings.WEBHOOK_ALLOWED_HOSTS = []
    webhook_receiver.subscribe(EVENT)
    webhooks.publish(EVENT, {})
    assert webhook_receiver.received() == []
    assert "BALCAO_WEBHOOK_ALLOWED_HOSTS" in OutboxEntry.objects.get(status="failed").error


def test_what_waits_is_not_sent_once_the_event_is_dropped(webhook_receiver):
    endpoint = webhook_receiver.subscribe("verdict.recorded")
    webhooks.publish("verdict.recorded", {})
    endpoint.events = [EVENT]
    endpoint.save()
    assert webhook_receiver.received() == []


def test_an_endpoint_that_hangs_leaves_threads_for_the_others(register, settings):
    settings.WORKER_THREADS = {**settings.WORKER_THREADS, "deliveries": 4}
    hanging, behind, other = (outbox.queue(f"webhook:{n}", EVENT, {}) for n in (1, 1, 2))
    sent = []

    def send(entry):
        if entry == hanging:
            outbox.deliver(behind.pk)
            outbox.deliver(other.pk)
        sent.append(entry)

    register(outbox.Sender("webhook:", send))
    outbox.deliver(hanging.pk)
    outbox.deliver(behind.pk)
    assert sent == [other, hanging, behind]
