import pytest

from balcao.core.delivery.services import outbox
from balcao.core.models import ClaudeCall, OutboxEntry, TransitionLog
from tests.core.console.browsing import Visitor, url

Status = OutboxEntry.Status


@pytest.fixture
def failed(db):
    return OutboxEntry.objects.create(
        destination="crm", event="lead.saved", status=Status.FAILED, attempts=7, error="HTTP 502"
    )


def test_a_failed_delivery_shows_its_cause_and_can_be_retried(supervisor, failed):
    page = Visitor(supervisor).list(OutboxEntry)
    assert "HTTP 502" in page.text
    after = page.press("retry")
    failed.refresh_from_db()
    assert (failed.status, failed.attempts) == (Status.PENDING, 0)
    assert list(after.buttons) == ["try"]
    assert "Only a failed delivery" in page.press("retry").text


def test_a_bulk_retry_leaves_sent_deliveries_alone(supervisor, failed):
    sent = OutboxEntry.objects.create(destination="crm", event="lead.saved", status=Status.SENT)
    Visitor(supervisor).list(OutboxEntry).act("retry_many", failed, sent)
    statuses = OutboxEntry.objects.order_by("pk").values_list("status", flat=True)
    assert list(statuses) == [Status.PENDING, Status.SENT]


def test_neither_an_agent_nor_a_link_retries_a_delivery(agent, supervisor, failed):
    retry = url(OutboxEntry, "retry", failed.pk)
    assert Visitor(agent).client.post(retry).status_code == 403
    Visitor(supervisor).get(retry)
    failed.refresh_from_db()
    assert failed.status == Status.FAILED


def test_a_delivery_with_nowhere_to_go_says_so(root):
    assert "until this destination is set up" in root.open(outbox.queue("fax", "hi", {})).text


def test_a_state_change_of_a_model_that_is_gone_still_shows(root):
    TransitionLog.objects.create(record_type="old.thing", record_id="7", source="a", target="b")
    assert "old.thing 7" in root.list(TransitionLog).text


def test_a_claude_call_shows_its_model_and_cannot_be_changed(root):
    call = ClaudeCall.objects.create(purpose="reply", model="m-1", outcome="ok", milliseconds=9)
    assert ">m-1<" in root.list(ClaudeCall).text
    for page in ("change", "delete"):
        assert root.client.post(url(ClaudeCall, page, call.pk)).status_code == 403


def test_an_empty_list_explains_itself_but_a_fruitless_search_does_not(root):
    assert "the local engine answers" in root.list(ClaudeCall).text
    assert "the local engine answers" not in root.list(ClaudeCall, q="x").text


def test_a_state_change_is_told_and_filtered_in_words(root):
    TransitionLog.objects.create(
        record_type="pachai.conversation",
        record_id="7",
        source="exploration",
        target="clarification",
        reason="highest_score",
    )
    page = root.list(TransitionLog, record_type="pachai.conversation").text
    assert "This state had the highest score." in page
    assert "Consulting session" in page.partition("record_type=consultor.session")[2][:600]


def test_a_stored_cause_is_shown_in_the_readers_language(root, failed):
    failed.error = "The WhatsApp provider did not answer. [408]"
    failed.save()
    failed.log.create(error=failed.error, milliseconds=1)
    for path in (url(OutboxEntry, "changelist"), url(OutboxEntry, "change", failed.pk), "/admin/"):
        page = root.client.get(path, headers={"Accept-Language": "pt-BR"}).text
        assert "O provedor de WhatsApp não respondeu. [408]" in page
        assert "did not answer" not in page
