import csv
from datetime import timedelta

import pytest
from icalendar import Calendar
from standardwebhooks import Webhook, WebhookVerificationError

from balcao.core.jobs.services import retries
from balcao.core.models import OutboxEntry
from balcao.core.records.services.transitions import Move
from gatte.contacts.services import contacts
from gatte.models import Demo, Lead
from gatte.sales.services import agenda, demos, invitations, leads
from tests.core.console.browsing import Visitor, url
from tests.gatte.chatting import LEAD, NOW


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

    for message, method in zip(received, ("REQUEST", "REQUEST", "CANCEL"), strict=True):
        [file] = message.iter_attachments()
        assert (file.get_param("method"), file.get_filename()) == (method, "demonstracao.ics")
        assert Calendar.from_ical(file.get_content())["METHOD"] == method
        assert appointment(message)["ATTENDEE"] == f"mailto:{LEAD[-1]}"
        assert "Demonstração" in appointment(message)["SUMMARY"]


def test_an_invitation_that_failed_never_follows_its_cancellation(sonia, agent, smtp_server):
    lead = leads.save(Lead(name="Rita", email="rita@example.com"))
    demo = demos.book(Demo(lead=lead, starts_at=NOW + timedelta(days=1)))
    smtp_server.refusal = "550 No"
    smtp_server.received()
    smtp_server.refusal = None
    demos.perform(demo, Move("cancel", agent))
    sonia.list(OutboxEntry).act("retry_many", OutboxEntry.objects.get(status="failed"))
    assert [appointment(each)["STATUS"] for each in smtp_server.received()] == ["CANCELLED"]


@pytest.mark.parametrize(
    ("first", "second"),
    [(410, 200), (410, 410), (500, 200)],
    ids=["retried by hand", "both retried", "retried by itself"],
)
def test_the_crms_last_word_on_a_lead_is_the_newest(
    sonia, agent, clock, webhook_receiver, first, second
):
    lead, other = (leads.save(Lead(name=name)) for name in ("Carlos", "Rita"))
    webhook_receiver.subscribe("lead.saved")
    for answer, record, move in (
        (410, other, "mark_contacted"),
        (first, lead, "mark_contacted"),
        (second, lead, "win"),
    ):
        webhook_receiver.status = answer
        leads.perform(record, Move(move, agent))
        webhook_receiver.received()
    webhook_receiver.status, before = 200, len(webhook_receiver.requests)
    page = sonia.list(OutboxEntry).act("retry_many", *OutboxEntry.objects.all())
    assert "out of date" in page.text
    clock.shift(retries.DELIVERY.waits[0])
    again = [(each["data"]["id"], each["data"]["state"]) for each in webhook_receiver.received()]
    assert again[before:] == [(other.pk, "contacted"), *[(lead.pk, "won")] * (second != 200)]


def test_a_late_attempt_yields_to_a_newer_event_that_has_gone(db, agent, webhook_receiver):
    webhook_receiver.subscribe("lead.saved")
    leads.perform(leads.save(Lead(name="Carlos")), Move("win", agent))
    older, newer = OutboxEntry.objects.order_by("pk")
    OutboxEntry.objects.filter(pk=newer.pk).update(status="sent")
    assert webhook_receiver.received() == []
    assert OutboxEntry.objects.get(pk=older.pk).status == "cancelled"


@pytest.mark.parametrize(
    ("address", "as_id", "phone"),
    [
        ("554187991234@s.whatsapp.net", False, "+5541987991234"),
        ("351912345678@s.whatsapp.net", False, "+351912345678"),
        ("123456789012345@lid", False, None),
        ("5541987991234", True, None),
    ],
)
def test_a_leads_phone_is_a_phone(ana, webhook_receiver, address, as_id, phone):
    webhook_receiver.subscribe("lead.saved")
    leads.save(Lead(name="Carlos", contact=contacts.find_or_create(address, as_id=as_id)))
    [told] = webhook_receiver.received()
    assert (told["data"]["contact"], told["data"]["phone"]) == (address, phone)
    file = ana.client.get(url(Lead, "csv"), headers={"accept-language": "pt-br"}).getvalue()
    [row] = csv.DictReader(file.decode("utf-8-sig").splitlines(), delimiter=";")
    assert row["Telefone"].removeprefix("'") == (phone or "")
