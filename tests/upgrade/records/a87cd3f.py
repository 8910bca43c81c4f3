"""Fills an installation with every kind of record, and writes what a test needs to know of them.

It runs on the released code, so its imports and names are that release's, and never follow today's.
"""

# ruff: noqa: E402

import json
import re
import sys
from datetime import date, timedelta
from pathlib import Path

import django

django.setup()

from axes.models import AccessAttempt, AccessAttemptExpiration, AccessFailureLog, AccessLog
from balcao.core.embedded import setup
from balcao.core.services import accounts, intake, samples
from balcao.core.services.messages import Draft
from balcao.core.services.roles import Role
from balcao.core.services.transitions import Move
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Permission
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from gatte.services import contacts, tickets

from balcao.core import models as core
from consultor import models as consultor
from gatte import models as gatte
from gatte.demo.people import _free_slot

NAME, EMAIL, PROBLEM = "Rita Alves", "rita@example.com", "O caixa trava ao fechar o turno"
COMPANY, INTEREST, DOCUMENT = "Mercado Alves", "controle de estoque", "11222333000181"
LATER = timezone.now() + timedelta(days=1)


def say(address, *texts, state=None):
    """A contact's messages, each answered. Returns the conversation."""
    contact = contacts.find_or_create(address)
    for text in texts:
        samples.send(contact.thread_id, text if isinstance(text, Draft) else Draft(text))
    conversation = contact.conversations.get()
    assert state is None or conversation.state == f"STATE_{state}", (address, conversation.state)
    return conversation


def replies(address, *texts):
    turn = say(address, *texts).contact.thread.turns.latest("pk")
    return [message.text for message in turn.messages.filter(author="bot").order_by("pk")]


def photo():
    return Draft("", files=[SimpleUploadedFile("tela.png", b"\x89PNG\r\n\x1a\n", "image/png")])


def edit_content(supervisor):
    for title, topic, position, questions, body in (
        ("Planos deste ano", "INTENT_INFO_PLAN", 0, "", "O plano Loja custa R$ 189,90 por mês."),
        (
            "Balança",
            "INTENT_FAQ",
            10,
            "quais balanças são aceitas\nbalança etiquetadora",
            "Só a Toledo.",
        ),
    ):
        gatte.Article.objects.create(
            title=title, topic=topic, position=position, questions=questions, body=body
        )
    gatte.Article.objects.create(title="Rascunho", body="Ainda não vale.", is_published=False)
    gatte.Example.objects.create(text="deu xabu", intent="INTENT_OPEN_TICKET", taught_by=supervisor)
    gatte.ClosedDay.objects.create(company_id=1, day=date(2020, 3, 19), name="São José")
    notice = "A {company} guarda esta conversa por cinco anos."
    assert gatte.BotText.objects.filter(key="PRIVACY_NOTICE").update(text=notice)


def leave_forms_unfinished():
    say("ticket-name", "4", state="TICKET_FLOW_S1")
    say("ticket-email", "4", NAME, state="TICKET_FLOW_S2")
    say("ticket-description", "4", NAME, EMAIL, state="TICKET_FLOW_S3")
    say("ticket-priority", "4", NAME, EMAIL, PROBLEM, state="TICKET_FLOW_S4")
    assert say("ticket-photo", "4", NAME, EMAIL, PROBLEM, photo()).memory["files"]
    say("lead-name", "5", state="LEAD_FLOW_S1")
    say("lead-company", "5", NAME, state="LEAD_FLOW_S2")
    say("lead-interest", "5", NAME, COMPANY, state="LEAD_FLOW_S3")
    say("lead-email", "5", NAME, COMPANY, INTEREST, state="LEAD_FLOW_S4")
    asked = "quero abrir um chamado, e o que é sangria?"
    assert say("deferred", asked, NAME, EMAIL, PROBLEM, state="TICKET_FLOW_S4").memory["deferred"]


def leave_demos_unbooked():
    slot = _free_slot(40, 11)
    say("demo-confirmation", "7", f"{slot:%d/%m/%Y às %H:%M}", state="DEMO_FLOW_S2")
    closed = f"{_free_slot(60, 11):%d/%m/%Y} às 23h"
    offered = say("demo-slots", "7", closed, state="DEMO_FLOW_S1").memory["draft"]["slots"]
    # After a day off, the nearest free time is the opening.
    day = _free_slot(80, 11).replace(hour=11, minute=0)
    assert say("demo-day", "7", f"{day:%d/%m/%Y}", state="DEMO_FLOW_S1").memory["draft"]["date"]
    return {
        "demo-confirmation": slot.isoformat(),
        "demo-slots": offered[1],
        "demo-day": day.isoformat(),
        "spare": _free_slot(100, 11).isoformat(),
    }


def leave_questions_open(agent):
    assert say("offered-person", "xkcd qwrt", "zzzt plmk").memory["offer"] == "person"
    assert say("offered-demo", "5", NAME, COMPANY, INTEREST, EMAIL).memory["offer"] == "demo"
    ticket = say("asked", "4", NAME, EMAIL, PROBLEM, photo(), "alta").contact.tickets.get()
    tickets.perform(ticket, Move("start", agent))
    tickets.perform(ticket, Move("ask_customer", agent, "Qual é a versão do sistema?"))


def leave_a_code_awaited():
    customer = gatte.Customer.objects.create(name=COMPANY, document=DOCUMENT, email=EMAIL)
    customer.services.create(name="Balança integrada")
    conversation = say("code", "quais são os meus serviços?", DOCUMENT)
    assert conversation.memory["inquiry"]["awaits"] == "code"
    # A code lasts ten minutes, which a busy machine can spend on the upgrades.
    conversation.contact.verifications.update(expires_at=LATER)
    letter = core.OutboxEntry.objects.get(thread=conversation.contact.thread, status="pending")
    return re.search(r"\b[0-9]{6}\b", letter.payload["body"])[0]


def leave_a_turn_pending():
    thread_id = say("pending", "4", NAME, EMAIL, PROBLEM).contact.thread_id
    turn = intake.post(thread_id, Draft("alta"))
    assert turn.status == "pending"
    return str(turn.public_id)


def ask_for_articles():
    """Each title and listed question that this release answers well, with a part of the answer."""
    found = {}
    for article in gatte.Article.objects.filter(is_published=True):
        part = max(re.split(r"\{\w+\}|\n", article.body), key=len)
        for number, question in enumerate([article.title, *article.questions.splitlines()]):
            if part in "\n".join(replies(f"reader-{article.pk}-{number}", question)):
                found[question] = part
    return found


def add_what_no_chat_makes(admin):
    """All of it is inactive or not yet due, so that nothing is sent anywhere."""
    contact = say("(41) 98799-1234", "oi").contact
    message = contact.thread.messages.earliest("pk")
    channel = gatte.Channel.objects.create(
        kind="meta",
        is_active=False,
        number="106540352242922",
        access_token="token",
        app_secret="secret",
        verify_token="verify",
    )
    gatte.Route.objects.create(contact=contact, channel=channel, address="5541987991234")
    gatte.Arrival.objects.create(channel=channel, body='{"entry": []}', due_at=LATER)
    gatte.Download.objects.create(message=message, channel=channel, media_id="1", due_at=LATER)
    hook = core.WebhookEndpoint.objects.create(
        name="CRM", url="https://crm.invalid/hook", events=["lead.created"], is_active=False
    )
    entry = core.OutboxEntry.objects.create(
        destination=hook.destination, event="lead.created", payload={"name": NAME}, status="sent"
    )
    core.DeliveryAttempt.objects.create(entry=entry, milliseconds=40)
    gatte.Receipt.objects.create(channel=channel, provider_id="wamid.1", tick="read", entry=entry)
    gatte.ReadMark.objects.create(user=admin, contact=contact, seen=message.pk)
    listing = ContentFile(f"nome;cnpj\n{COMPANY};{DOCUMENT}\n".encode(), "clientes.csv")
    gatte.CustomerImport.objects.create(
        user=admin, name=listing.name, file=listing, state="preview", expires_at=LATER
    )
    core.ClaudeCall.objects.create(purpose="classify", model="haiku", outcome="ok", milliseconds=9)
    consultor.Firm.objects.create(id=1, name="Consultoria Alves")
    consultor.Card.objects.earliest("pk").edits.create(user=admin, field="owner", after=NAME)
    admin.user_permissions.add(Permission.objects.get(codename="view_reports"))
    LogEntry.objects.log_actions(admin.pk, [channel], ADDITION)
    Client().force_login(admin)
    visit = {"username": "someone", "ip_address": "192.0.2.1"}
    attempt = AccessAttempt.objects.create(failures_since_start=1, **visit)
    AccessAttemptExpiration.objects.create(access_attempt=attempt, expires_at=LATER)
    AccessFailureLog.objects.create(**visit)
    AccessLog.objects.create(**visit)


def main(output):
    setup.prepare_database()
    setup.load_demos()
    admin, users = accounts.ensure_admin(), {role: accounts.ensure_demo(role) for role in Role}
    edit_content(users[Role.SUPERVISOR])
    leave_forms_unfinished()
    leave_questions_open(users[Role.AGENT])
    add_what_no_chat_makes(admin)
    facts = {
        "keys": {"admin": accounts.issue_key(admin)}
        | {role.value: accounts.issue_key(user) for role, user in users.items()},
        "menu": {option: replies(f"menu-{option}", "oi", option) for option in "123"},
        "articles": ask_for_articles(),
        "slots": leave_demos_unbooked(),
        "code": leave_a_code_awaited(),
        "pending": leave_a_turn_pending(),
    }
    output.write_text(json.dumps(facts))


main(Path(sys.argv[1]))
