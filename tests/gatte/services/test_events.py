import pytest
from icalendar import Calendar
from standardwebhooks import Webhook, WebhookVerificationError

from balcao.core.jobs.services import retries
from balcao.core.models import OutboxEntry
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services.messages import Draft
from gatte.models import Demo, Lead, Ticket
from gatte.services import agenda, demos, escalations, events, invitations, leads, tickets
from tests.core.admin.browsing import Visitor
from tests.gatte.chatting import LEAD, TICKET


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


def test_a_tickets_changes_arrive_in_order(chat, agent, webhook_receiver):
    webhook_receiver.subscribe("ticket.changed")
    chat.say(*TICKET)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão?"))
    chat.say("é a versão 12 do sistema")
    states = [body["data"]["state"] for body in webhook_receiver.received()]
    assert states == ["open", "in_progress", "waiting_customer", "in_progress"]


def test_an_escalation_and_its_replies_are_told_but_never_a_note(chat, agent, webhook_receiver):
    webhook_receiver.subscribe("escalation.opened", "message.created")
    reply = chat.say("quero falar com um atendente")
    webhook_receiver.received()
    escalations.reply(chat.escalation, agent, Draft("cliente difícil"), private=True)
    escalations.reply(chat.escalation, agent, Draft("Bom dia!"))
    told = [(body["type"], body["data"].get("text")) for body in webhook_receiver.received()]
    assert told == [
        ("escalation.opened", None),
        ("message.created", reply),
        ("message.created", "Bom dia!"),
    ]


def test_a_reply_that_nobody_listens_to_costs_one_query(chat, django_assert_num_queries):
    chat.say("oi")
    asked, answered = chat.turn.messages.order_by("pk")
    with django_assert_num_queries(1):
        events.message_written(asked)
        events.message_written(answered)


def test_the_protocol_is_mailed_and_again_to_a_corrected_address(chat, smtp_server):
    chat.say(*TICKET, "errei o email, é marina@pao.com.br")
    first, second = smtp_server.received()
    assert (first["To"], second["To"]) == (TICKET[2], "marina@pao.com.br")
    assert Ticket.objects.get().protocol in second["Subject"]


def test_an_alert_has_the_customers_words_only_in_its_body(supervisor, agent, smtp_server):
    for user in (supervisor, agent):
        user.email = f"{user.username}@example.com"
        user.save()
    said = "parou\nBcc: x@example.com <script> {protocol} {{ x }}"
    tickets.create(Ticket(name="Marina", description=said, priority="critical"))
    [alert] = smtp_server.received()
    assert alert["To"] == supervisor.email
    assert said in alert.get_content().replace("\r\n", "\n")
    assert not any("Marina" in value or "parou" in value for value in alert.values())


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
