from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone, translation

from balcao.core.delivery.services import outbound, outbox
from balcao.core.errors import Conflict
from balcao.core.models import Author, OutboxEntry
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from gatte.channels.rules.causes import Cause
from gatte.channels.services import connections, dispatch, health, receipts, routes, sending
from gatte.conversations import services as conversations
from gatte.desk.services import recovery
from gatte.models import Calendar, Demo, Ticket
from gatte.sales.services import demos, reminders
from gatte.tickets.services import tickets
from tests.fake_meta import FakeMeta
from tests.fake_whatsapp import PHOTO
from tests.gatte.chatting import TICKET

DAY = timedelta(hours=24)
LONG = f"{'Primeira frase. ' * 250}\n\n{'b' * 95}"


@pytest.fixture(autouse=True)
def english(settings):
    settings.LANGUAGE_CODE = "en"
    with translation.override("en"):
        yield


@pytest.fixture
def letters(settings):
    settings.EMAIL_URL = "memorymail://"
    return OutboxEntry.objects.filter(event=dispatch.LETTER)


def test_a_customer_opens_a_ticket_with_a_photo_escalates_and_gets_a_reply(line, agent):
    line.say("oi", *TICKET[:3])
    line.hear(line.fake.image(TICKET[3]))
    line.say("2", "quero falar com um atendente")
    ticket = Ticket.objects.get()
    assert ticket.attachments.get().file.read() == PHOTO
    assert any(ticket.protocol in text for text in line.fake.texts)

    line.reply(agent, "cliente antigo", private=True)
    message = line.reply(agent, "Veja", files=[SimpleUploadedFile("a.png", PHOTO, "image/png")])
    sent = line.fake.sent[-1]
    assert (sent.kind, sent.text, sent.file) == ("image", "Veja", PHOTO)
    assert "cliente antigo" not in line.fake.texts
    assert line.state_of(message) == "sent"


def test_the_menu_goes_as_a_list_and_a_confirmation_as_buttons(meta):
    meta.say("oi")
    assert meta.fake.sent[-1].kind == "list"
    meta.say("7", "amanhã 14h")
    assert meta.fake.sent[-1].kind == "button"


@pytest.mark.parametrize("fault", ["is_down", "rate_limits", "hangs_up", "is_slow"])
def test_replies_arrive_later_and_in_order(line, agent, fault, monkeypatch):
    line.say("9")
    with monkeypatch.context() as patch:
        patch.setattr(connections, "SECONDS", 0.02 if fault == "is_slow" else 10)
        getattr(line.fake, fault)(*[5] if fault == "is_slow" else [])
        first, _second = line.reply(agent, "um"), line.reply(agent, "dois")
    assert line.state_of(first) == "pending"
    assert receipts.delivery(first).cause == line.error != ""
    line.fake.recovers()
    # With no answer, Meta may have taken it, and a status would say so.
    is_in_doubt = line.fake.kind == "meta" and fault in ("hangs_up", "is_slow")
    line.wait(sending.STATUS_WITHIN.seconds + 1 if is_in_doubt else 2)
    assert line.fake.texts[1:] == ["um", "dois"]


def test_a_final_failure_keeps_its_cause_blocks_nothing_and_can_be_retried(line, agent):
    line.say("9")
    line.fake.refuses(times=1)
    first, _second = line.reply(agent, "um"), line.reply(agent, "dois")
    failed = receipts.delivery(first)
    assert (failed.state, failed.cause.startswith(Cause.UNDELIVERABLE)) == ("failed", True)
    outbox.retry(failed.entry)
    line.deliver()
    assert (line.fake.texts[1:], line.state_of(first)) == (["dois", "um"], "sent")


def test_a_long_reply_is_split_and_no_part_is_sent_twice(line, agent):
    assert len(LONG) == 4097
    line.say("9")
    line.fake.meanwhile = lambda sent: line.fake.is_down(times=1)
    message = line.reply(agent, LONG)
    line.fake.meanwhile = None
    line.wait(2)
    assert line.fake.texts[1:] == [part.strip() for part in LONG.split("\n\n")]
    line.receive(line.fake.status(line.fake.sent[1].id, "read"))
    assert line.state_of(message) == "sent"


def test_six_statuses_in_one_batch_all_apply_and_never_go_back(line):
    line.say("4", "Marina Souza")
    ticks = ("read", "delivered", "sent")
    statuses = [line.fake.status(sent.id, tick) for sent in line.fake.sent for tick in ticks]
    line.receive(line.fake.batch(*statuses), line.fake.status(line.fake.sent[0].id, "failed"))
    assert [line.state_of(message) for message in line.replies] == ["read", "read"]


@pytest.mark.parametrize("tick", ["read", "failed"])
def test_a_status_that_overtakes_our_send_counts(line, monkeypatch, tick):
    note_sent = receipts.note_sent

    def late(channel, entry, part, provider_id):
        line.receive(line.fake.status(provider_id, tick))
        note_sent(channel, entry, part, provider_id)

    monkeypatch.setattr(receipts, "note_sent", late)
    line.say("4")
    assert line.state_of(line.replies[0]) == tick


def test_a_redirect_takes_the_token_to_no_other_host(meta, monkeypatch):
    request = outbound.request
    with FakeMeta() as stranger:

        def redirecting(method, url, *arguments, **options):
            if url.startswith(f"{meta.fake.url}/files/"):
                return outbound.Answer(302, b"", f"{stranger.url}/files/1")
            return request(method, url, *arguments, **options)

        monkeypatch.setattr(outbound, "request", redirecting)
        meta.hear(meta.fake.image())
        assert stranger.requests == []
    assert meta.error == Cause.FOREIGN_HOST


def test_a_contact_who_last_wrote_by_the_api_is_answered_there(line, django_assert_num_queries):
    line.say("4")
    intake.post(line.contact.thread_id, Draft("Marina Souza"))
    turns.take(line.contact.thread_id)
    answer = line.contact.thread.messages.select_related("turn").latest("pk")
    with django_assert_num_queries(0):
        dispatch.message_written(answer)
    conversations.notify(line.contact, "aviso")
    line.deliver()
    assert (len(line.replies), len(line.fake.sent)) == (3, 1)


def test_the_test_button_names_the_number_or_the_fault(line):
    assert health.check(line.channel)
    line.configure(**line.fake.settings(token="wrong"))
    with pytest.raises(Conflict, match="token is wrong"):
        health.check(line.channel)
    assert line.error.startswith(Cause.BAD_TOKEN)


def test_a_reply_at_24_h_01_is_refused_and_a_template_reopens_the_chat(meta, agent):
    meta.say("9")
    meta.clock.move_to(routes.window(meta.contact).closes_at + timedelta(minutes=1))
    with pytest.raises(Conflict, match="24 hours"):
        meta.reply(agent, "Olá")
    with pytest.raises(Conflict, match="no template"):
        recovery.reopen(meta.contact, agent)
    assert meta.said_by(Author.AGENT) == []

    meta.configure(reopen_template="retomar")
    recovery.reopen(meta.contact, agent)
    meta.deliver()
    assert meta.fake.sent[-1].payload["template"]["name"] == "retomar"
    assert not routes.window(meta.contact).is_open
    meta.say("pode falar")
    assert meta.state_of(meta.reply(agent, "Olá")) == "sent"


def test_evolution_has_no_window(evolution, agent):
    evolution.say("9")
    evolution.clock.shift(2 * DAY)
    assert evolution.state_of(evolution.reply(agent, "Olá")) == "sent"


@pytest.mark.parametrize("learnt", ["by the clock", "by the answer", "by a status"])
@pytest.mark.parametrize("template", ["aviso", ""])
def test_a_notice_outside_the_window_takes_its_template_or_else_e_mail(
    meta, agent, letters, learnt, template
):
    meta.configure(ticket_template=template)
    meta.say(*TICKET)
    if learnt == "by the clock":
        meta.clock.shift(DAY)
    elif learnt == "by the answer":
        meta.fake.refuses(131047, times=1)
    ticket = tickets.perform(Ticket.objects.get(), Move("start", agent))
    meta.deliver()
    if learnt == "by a status":
        status = meta.fake.status(meta.fake.sent[-1].id, "failed", code=131047)
        meta.receive(status, status)
    meta.deliver()

    sent = [each.text for each in meta.fake.sent if each.kind == "template"]
    assert [text.split()[1] for text in sent] == ([f"{ticket.protocol}:"] if template else [])
    assert [each.payload["to"] for each in letters] == ([] if template else [[ticket.email]])
    assert meta.state_of(meta.replies[-1]) == ("sent" if template else "failed")


def test_a_calendar_s_reminder_has_its_own_template(meta):
    meta.configure(demo_template="lembrete", booking_template="consulta")
    meta.say("oi")
    starts_at = timezone.localtime().replace(hour=14, minute=0, second=0, microsecond=0) + 2 * DAY
    dentist = Calendar.objects.create(name="Dra. Ana")
    demos.book(Demo(contact=meta.contact, calendar=dentist, starts_at=starts_at))
    meta.clock.move_to(starts_at - timedelta(hours=1))
    reminders.sweep()
    meta.deliver()
    assert all(part in meta.fake.requests[-1].body for part in (b"consulta", b"Dra. Ana"))


def test_a_reminder_whose_template_is_refused_goes_by_e_mail(meta, letters):
    meta.configure(demo_template="lembrete")
    meta.say(*TICKET)
    starts_at = timezone.localtime().replace(hour=14, minute=0, second=0, microsecond=0) + 2 * DAY
    demos.book(Demo(contact=meta.contact, starts_at=starts_at))
    meta.clock.move_to(starts_at - timedelta(hours=1))
    meta.fake.refuses(132001)
    reminders.sweep()
    meta.deliver()
    assert b"lembrete" in meta.fake.requests[-1].body
    assert "Lembrete" in letters.get().payload["body"]
