import pytest
from icalendar import Calendar
from standardwebhooks import Webhook, WebhookVerificationError

from balcao.core.jobs.services import retries
from balcao.core.models import OutboxEntry
from balcao.core.records.services.transitions import Move
from gatte.models import Demo, Lead
from gatte.sales.services import agenda, demos, invitations, leads
from tests.core.console.browsing import Visitor
from tests.gatte.chatting import LEAD


def appointment(message):
    [file] = message.iter_attachments()
    return Calendar.from_ical(file.get_content()).walk("VEVENT")[0]


def test_with_the_crm_down_a_lead_is_saved_at_once_and_sent_later(chat, clock, webhook_receiver):
    crm, webhook_receiver.status = webhook_receiver.subscribe("lead.saved"), 503
    chat.say(*LEAD)
    assert Lead.objects.get().email == LEAD[-1]
    assert webhook_receiver.requests == []
    webhook_receiver.received()

    webhook_receiver.status = 200
    clock.shift(retries.DELIVERY.waits[0])
    webhook_receiver.received()
    refused, taken = webhook_receiver.requests
    assert Webhook(crm.secret).verify(taken.body, taken.headers)["data"]["email"] == LEAD[-1]
    with pytest.raises(WebhookVerificationError):
        Webhook(crm.secret).verify(taken.body.replace(b"Carlos", b"Outro"), taken.headers)
    assert refused.headers["webhook-id"] == taken.headers["webhook-id"]
    log = OutboxEntry.objects.get(status="sent").log.order_by("pk")
    assert [attempt.error for attempt in log] == ["HTTP 503", ""]
    crm.refresh_from_db()
    assert crm.error == ""


def test_a_lead_from_before_the_webhook_is_sent_by_an_action(db, agent, webhook_receiver):
    lead = leads.save(Lead(name="Carlos"))
    page = Visitor(agent).list(Lead)
    assert "No webhook takes leads" in page.act("send_to_crm", lead).text
    webhook_receiver.subscribe("lead.saved")
    page.act("send_to_crm", lead)
    assert [body["data"]["id"] for body in webhook_receiver.received()] == [lead.pk]


def test_a_demos_calendar_file_waits_for_an_address_and_follows_it(
    chat, agent, smtp_server, webhook_receiver
):
    webhook_receiver.subscribe("demo.booked", "demo.changed")
    chat.say("7", "amanhã 14h", "sim")
    invitations.sweep()
    assert smtp_server.received() == []
    chat.say(*LEAD[1:])
    invitations.sweep()
    invitations.sweep()
    demo = Demo.objects.get()
    moved = demos.perform(demo, Move("reschedule", agent, starts_at=demo.ends_at))
    demos.perform(demo, Move("cancel", agent))

    received = smtp_server.received()
    sent = [appointment(message) for message in received]
    assert {message["To"] for message in received} == {LEAD[-1]}
    assert [(each["SEQUENCE"], each.start, each["STATUS"]) for each in sent] == [
        (0, demo.starts_at, "CONFIRMED"),
        (1, moved.starts_at, "CONFIRMED"),
        (2, moved.starts_at, "CANCELLED"),
    ]
    [listed] = Calendar.from_ical(agenda.ics(Demo.objects.all())).walk("VEVENT")
    assert {each["UID"] for each in sent} == {listed["UID"]}
    assert LEAD[1] in listed["SUMMARY"]
    told = [body["type"] for body in webhook_receiver.received()]
    assert told == ["demo.booked", "demo.changed", "demo.changed"]
