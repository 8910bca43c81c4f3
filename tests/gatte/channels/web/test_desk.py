"""A web chat and its visitors, in the rest of the product."""

import zipfile

import pytest
from django.utils import timezone

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Author, Message
from balcao.core.turns.services.messages import Draft
from gatte import first_steps
from gatte.channels.services import health, receipts, routes, setup
from gatte.channels.web import mailbox
from gatte.contacts.services import opt_outs
from gatte.conversations import services as conversations
from gatte.conversations.rules.notices import Notice, Purpose
from gatte.desk.services import escalations, outreach
from gatte.merging.services import merges
from gatte.models import Channel, Contact, Escalation, Line, Visitor
from gatte.privacy.services import privacy, retention
from tests.core.api.calling import Caller
from tests.gatte.channels.web.browsers import Browser, work


def notify(browser, text):
    notice = Notice(purpose=Purpose.TICKET, email="bia@example.com")
    message = conversations.notify(browser.contact, text, notice)
    work()
    return message


def test_the_kind_alone_makes_a_working_chat(admin_client, client, supervisor):
    api = Caller(supervisor, "gatte")
    made = api.post("channels/", kind="web").json()
    assert made["snippet"] == f'<script src="{made["page_url"]}widget.js" async></script>'
    assert (made["last_error"], made["webhook_url"]) == ("", "")
    assert "GATTE Tecnologia" in client.get(made["page_url"]).text
    assert "widget.js" in client.get(f"{made['page_url']}widget.js").text
    page = admin_client.get(f"/admin/gatte/channel/{made['id']}/change/").text
    assert f"&lt;script src=&quot;{made['page_url']}widget.js" in page
    assert f'href="{made["page_url"]}"' in page

    bad = {"allowed_origins": "ftp://a", "colour": "red", "messages_per_minute": 0}
    refused = api.patch(f"channels/{made['id']}/", **bad).json()
    assert {each["field"] for each in refused["errors"]} == set(bad)
    listed = api.patch(f"channels/{made['id']}/", allowed_origins=["a.com.br", "https://b.com"])
    assert listed.json()["allowed_origins"] == "a.com.br, https://b.com"


def test_a_visitor_is_not_told_that_campaigns_to_an_unknown_phone_have_stopped(browser):
    assert "na conversa do WhatsApp" in browser.say("não quero mais receber promoções")["text"]
    assert opt_outs.of(browser.contact) is None


def test_it_is_healthy_with_no_test_and_completes_its_first_step(channel, settings):
    health.sweep()
    assert Channel.objects.get().probe_at is None
    assert [step.is_done() for step in first_steps.ALL if step.name == "whatsapp"] == [True]
    assert [each.level for each in setup.check()] == ["note"]
    settings.PUBLIC_URL = "https://balcao.example"
    assert [each.level for each in setup.check()] == ["ok"]


def test_ticks_follow_what_the_page_says_and_no_window_closes(browser, agent, clock):
    browser.say("quero falar com um atendente")
    clock.shift(3 * 24 * 3600)
    first, second = (escalations.reply(Escalation.objects.get(), agent, Draft(x)) for x in "ab")

    def states():
        return [receipts.delivery(each).state for each in (first, second)]

    work()
    at = browser.lines[-2]["position"]
    assert states() == ["sent", "sent"]
    browser.post("receipts/", delivered=at)
    assert states() == ["delivered", "sent"]
    browser.post("receipts/", delivered=999, read=at)
    browser.post("receipts/", delivered=0, read=0)
    assert states() == ["read", "delivered"]
    assert browser.get("messages/").json()["read"] == at


def test_a_notice_that_stays_unread_goes_by_email_once(browser, smtp_server, clock):
    browser.say("oi")
    notify(browser, "Chamado lido.")
    browser.post("receipts/", read=browser.lines[-1]["position"])
    notify(browser, "Chamado resolvido.")
    mailbox.sweep()
    assert smtp_server.received() == []
    for _sweep in range(2):
        clock.shift(mailbox.MAIL_AFTER)
        mailbox.sweep()
    (letter,) = smtp_server.received()
    assert "Chamado resolvido." in letter.get_content()
    assert "chat do nosso site" in letter.get_content()
    assert browser.lines[-1]["text"] == "Chamado resolvido."


def test_after_a_visitor_ends_the_chat_staff_see_that_nothing_arrives(browser, smtp_server):
    browser.say("oi")
    assert browser.post("leave/").status_code == 204
    assert browser.get("messages/").status_code == 401
    assert receipts.delivery(notify(browser, "Chamado resolvido.")).state == "failed"
    assert len(smtp_server.received()) == 1


def test_nobody_is_written_to_first_by_the_web(channel, contact):
    assert routes.options(contact) == []
    assert routes.outward(contact.thread_id) is None
    with pytest.raises(Invalid):
        routes.choose(contact, channel.pk)
    with pytest.raises(Conflict):
        outreach.channel_of(None)


def test_a_merge_shows_a_visitor_nothing_that_was_said_elsewhere(chat, browser, stranger):
    chat.say("meu segredo")
    known = Contact.objects.get()
    browser.say("oi", id="1")
    stranger.say("outro segredo", id="1")
    for each in (browser, stranger):
        merges.merge(each.contact, known, None)
    work()
    chat.say("mais um segredo")
    browser.say("menu")
    assert [line["author"] for line in browser.lines] == ["visitor", "bot"] * 2
    assert "segredo" not in browser.get("messages/").text
    assert len(stranger.lines) == 2


def test_export_and_erasure_cover_a_visitor(channel, browser, stranger, supervisor):
    browser.say("meu segredo")
    stranger.say("oi")
    assert str(browser.contact).startswith("Visitante do site ")
    with privacy.export(browser.contact, supervisor) as exported:
        data = zipfile.ZipFile(exported).read("data.json").decode()
    assert "meu segredo" in data
    assert "gatte.visitor" in data
    assert Visitor.objects.get(pk=browser.visitor_id).secret_digest not in data

    privacy.erase(browser.contact, supervisor)
    assert (browser.get("messages/").status_code, browser.send("oi").status_code) == (401, 401)
    assert {line.visitor_id for line in Line.objects.all()} == {stranger.visitor_id}


def test_retention_takes_a_quiet_visitor_and_deleting_the_chat_keeps_the_rest(channel, clock):
    browser = Browser(channel)
    browser.say("oi")
    clock.shift(40 * 24 * 3600)
    conversations.sweep()
    assert list(retention.quiet_since(timezone.now())) == [browser.contact]
    channel.delete()
    assert not Visitor.objects.exists()
    assert Message.objects.filter(author=Author.CONTACT).count() == 1
