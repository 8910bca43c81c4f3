"""After an erasure, nothing anywhere names the person."""

import io
import json
import re
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, models
from django.test.utils import CaptureQueriesContext

from balcao.core import registry
from balcao.core.delivery.services import mail, webhooks
from balcao.core.errors import Conflict
from balcao.core.jobs.services import broker
from balcao.core.models import Message, OutboxEntry, Thread, TransitionLog, WebhookEndpoint
from balcao.core.records.services import erasure
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import intake, turns
from balcao.core.turns.services.messages import Draft
from gatte.bot.services.assistant import Gatte
from gatte.bot.teaching import services as teaching
from gatte.contacts.services import verifications
from gatte.conversations import services as conversations
from gatte.conversations.rules.intents import Intent
from gatte.desk.services import escalations
from gatte.models import Channel, Company, Contact, Customer, Example, Lead, Receipt, Ticket
from gatte.privacy.services import privacy, redaction, retention
from gatte.sales.services import leads
from gatte.tickets.services import tickets
from tests.core.api.calling import Caller
from tests.core.console.browsing import Visitor, url
from tests.gatte.chatting import LEAD, TICKET, Chat

NAME, EMAIL = "Zuleica Quaresma", "zuzu@quitanda.example"
TRACES = re.compile(rb"zuleica|quaresma|zuzu@|8[ .-]?7[ .-]?9[ .-]?9[ .-]?12[ .-]?34", re.I)

# Models that no CASCADE from a contact reaches, each with why it keeps nothing of theirs.
UNREACHED = {
    "staff's own": "gatte.Team gatte.TeamHours gatte.Agent gatte.Label gatte.SavedFilter",
    "the company's own": "gatte.Customer gatte.Service gatte.Certificate gatte.Company "
    "gatte.OpeningHours gatte.ClosedDay",
    "written by staff for everyone": "gatte.Article gatte.BotText gatte.CannedReply "
    "gatte.CustomField",
    "what flows are made of": "gatte.BotVersion gatte.Calendar gatte.CalendarHours "
    "gatte.Connection gatte.FlowFile gatte.BotDraft",
    "the knowledge base": "gatte.Source gatte.ImportedArticle core.Collection core.Passage",
    "settings and counts": "core.WebhookEndpoint core.Milestone core.ClaudeCall gatte.Channel "
    "core.Edit",
    "deleted once handled; erasure empties her items in those that wait": "gatte.Arrival",
    "a list of companies, whose file is deleted once imported": "gatte.CustomerImport",
    "a campaign's own words; its people are rows of their own": "gatte.Campaign",
    "a hash, kept so that no campaign writes to her again": "gatte.OptOut",
    "erased by record id": "core.TransitionLog",
}


def places_naming_her(media):
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            if TRACES.search(repr(cursor.fetchall()).encode()):
                found.add(table)
    files = [path for path in media.rglob("*") if path.is_file()]
    return found | {"files" for path in files if TRACES.search(path.read_bytes())}


def sqlite_files_naming_her():
    if connection.vendor != "sqlite":
        return []
    database = Path(connection.settings_dict["NAME"])
    parts = database.parent.glob(f"{database.name}*")
    return [part.name for part in parts if TRACES.search(part.read_bytes())]


@pytest.fixture
def media(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


@pytest.fixture
def zuleica(chat, supervisor, settings, media):
    """Someone who has left a trace everywhere."""
    settings.EMAIL_URL = "smtp://127.0.0.1"
    names = [event.name for event in registry.of(webhooks.Event)]
    WebhookEndpoint.objects.create(name="CRM", url="https://crm.example/", events=names)
    chat.say("4", NAME, EMAIL, "o PDV trava, me liguem no (41) 8799-1234", "4")
    chat.say("5", "Quitanda", "sistema de vendas", "sim", "amanhã 14h", "sim")
    photo = SimpleUploadedFile(f"../{NAME}.txt", f"RG de {NAME}".encode())
    chat.say("9", files=[photo])
    contact, said = chat.contact, Message.objects.latest("pk")
    ticket = contact.tickets.get()
    tickets.comment(ticket, supervisor, f"Falei com {NAME}")
    leads.perform(contact.leads.get(), Move("lose", supervisor, f"{NAME} desistiu"))
    escalations.reply(chat.escalation, supervisor, Draft(f"{NAME} é cliente"), private=True)
    teaching.record_miss(contact, said.pk, f"aqui é a {NAME}", Intent.UNKNOWN)
    Example.objects.create(text=f"sou a {NAME}", intent=Intent.SMALLTALK, contact=contact)
    Customer.objects.create(name="Quitanda", document="11222333000181", email="q@example.com")
    verifications.send(contact, "11222333000181")
    OutboxEntry.objects.earliest("pk").log.create(error=f"550 {EMAIL}", milliseconds=1)
    Visitor(supervisor).open(contact).submit(company="Quitanda da Praça")
    tickets.create(Ticket(name=NAME, email=EMAIL.upper(), description="Ligou: 41 98799 1234"))
    mail.queue([EMAIL], "Olá", "Sem contato ligado")
    tickets.create(Ticket(name=NAME, description="Veio ao balcão"))
    leads.save(Lead(name="Zuleica", email=EMAIL))
    channel = Channel.objects.create(kind="meta", is_active=False, last_error="[554187991234]")
    channel_error = {"tick": "failed", "error": "554187991234 is not on WhatsApp"}
    Receipt.objects.create(channel=channel, provider_id="early", **channel_error)
    channel.arrivals.create(body=f'{{"from": "554187991234", "name": "{NAME}"}}', due_at=None)
    return contact


def test_no_table_file_or_free_page_names_an_erased_contact(
    transactional_db, zuleica, supervisor, media
):
    neighbour = Chat("5511955550000")
    neighbour.say(*TICKET[:3], f"o PDV trava, falem com {EMAIL} ou +55 41 98799-1234", "2")
    neighbour.say("foi a ZULÊICA quaresma que indicou")
    kept = neighbour.contact.thread.messages.count()
    assert places_naming_her(media) >= {
        *("files", "django_admin_log", "core_transitionlog", "core_deliveryattempt"),
        *("core_outboxentry", "gatte_example", "gatte_miss", "gatte_demo", "gatte_comment"),
    }

    page = Visitor(supervisor).get(url(Contact, "erase", zuleica.pk))
    assert "The contact was erased." in page.submit(understood="on").text

    assert places_naming_her(media) == set()
    assert sqlite_files_naming_her() == []
    assert neighbour.contact.thread.messages.count() == kept
    assert (
        "o PDV trava, falem com [apagado] ou [apagado]"
        in neighbour.contact.tickets.get().description
    )
    line = TransitionLog.objects.get(name="erase")
    assert (line.record_id, line.user) == (str(zuleica.pk), supervisor)


@pytest.mark.parametrize("is_borne", [True, False])
def test_a_name_that_another_bears_or_many_say_stays_in_their_text(chat, supervisor, is_borne):
    chat.say("oi")
    Contact.objects.update(display_name="Nota Fiscal")
    others = [Chat(f"other-{n}") for n in range(1 if is_borne else redaction.MOST_THREADS + 1)]
    for other in others:
        other.say("a nota fiscal não sai")
    if is_borne:
        Contact.objects.filter(address="other-0").update(name="Nóta Fiscal Jr")
    privacy.erase(chat.contact, supervisor)
    assert Message.objects.filter(text="a nota fiscal não sai").count() == len(others)


@pytest.mark.parametrize("in_a_batch", [False, True])
def test_her_marks_go_from_every_free_text_of_someone_elses_records(
    zuleica, supervisor, media, in_a_batch
):
    other = Chat("5511955550000")
    other.say(*TICKET)
    other.say("5", "Padaria", "sistema de vendas", "não")
    other.say("9", files=[SimpleUploadedFile("nota.txt", b"x")])
    tickets.comment(other.contact.tickets.get(), supervisor, "Vou ver", public=True)
    written = set()
    for model, rows in privacy.holdings(other.contact).items():
        for field in model._meta.concrete_fields:
            is_long = isinstance(field, models.CharField) and field.max_length >= 100
            if isinstance(field, models.EmailField):
                mark = "" if model is Contact else EMAIL
            elif isinstance(field, models.JSONField):
                mark = {"notes": [f"{NAME} {EMAIL}"]}
            elif is_long or isinstance(field, models.TextField):
                mark = "(41) 98799-1234" if model is Contact else f"{NAME} ME"
            else:
                continue
            if field.name not in ("address", "key", "external_id", "reached"):
                model.objects.filter(pk=rows[0].pk).update(**{field.name: mark})
                written.add(f"{model.__name__}.{field.name}")
    assert written >= {"Message.payload", "Ticket.email", "Lead.company", "Attachment.name"}

    if in_a_batch:
        privacy.erase_many([other.contact, zuleica], only_if=lambda each: each == zuleica)
    else:
        privacy.erase(zuleica, supervisor)

    assert places_naming_her(media) == set()
    assert other.contact.leads.get().company == "[apagado] ME"
    assert other.contact.tickets.get().email == ""


def test_every_model_is_reached_by_erasure_or_known_to_keep_nothing_personal():
    """A new model must hang off Contact, Thread or Message by CASCADE, or be listed above."""
    roots = (Contact.objects.all(), Thread.objects.all())
    reached = {rows.model for root in roots for rows in erasure.dependants(root)}
    ours = {model for app in ("core", "gatte") for model in apps.get_app_config(app).get_models()}
    listed = set(" ".join(UNREACHED.values()).split())
    assert {model._meta.label for model in ours - reached} == listed


def test_the_export_has_her_records_and_files_and_no_code(zuleica, supervisor):
    Chat("5511955550000").say(*LEAD)
    zuleica.tickets.get().labels.create(name="inadimplente")
    Contact.objects.filter(pk=zuleica.pk).update(custom_fields={"plano": "Ouro"})
    response = Caller(supervisor).post("gatte/contacts/export/", contact="(41) 98799-1234")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))
    text = archive.read("data.json").decode()
    records = json.loads(text)["records"]

    assert records["gatte.contact"][0]["email"] == EMAIL
    assert records["gatte.contact"][0]["custom_fields"] == {"plano": "Ouro"}
    assert records["gatte.label"][0]["name"] == "inadimplente"
    assert len(records["core.message"]) == zuleica.thread.messages.count()
    assert archive.read(records["core.attachment"][0]["file"]) == f"RG de {NAME}".encode()
    assert f"{NAME} desistiu" in text
    for foreign in ("Carlos", "q@example.com", zuleica.verifications.get().digest):
        assert foreign not in text


def test_erasure_needs_a_confirmation_and_names_the_customers_that_stay(chat, supervisor):
    chat.say(*TICKET)
    Customer.objects.create(name="Padaria", document="11222333000181", email=TICKET[2])
    page = Visitor(supervisor).get(url(Contact, "erase", chat.contact.pk)).submit()
    assert "Padaria" in page.text
    assert Contact.objects.exists()

    boss = Caller(supervisor)
    statuses = [boss.post("gatte/contacts/erase/", contact="554187991234") for _ in range(2)]
    assert [each.status_code for each in statuses] == [204, 404]
    assert Customer.objects.get().email == TICKET[2]


def test_a_turn_in_progress_writes_nothing_back(chat, supervisor, monkeypatch, caplog, media):
    decide = Gatte.decide

    def erased_while_deciding(self, incoming):
        decision = decide(self, incoming)
        privacy.erase(chat.contact, supervisor)
        return decision

    chat.say("4")
    monkeypatch.setattr(Gatte, "decide", erased_while_deciding)
    with pytest.raises(Conflict):
        intake.post(chat.contact.thread_id, Draft(NAME), wait=1)
    other = Chat()
    chat.contact = other.contact
    other.post(NAME)
    turns.take(other.contact.thread_id)

    assert places_naming_her(media) == set()
    assert not caplog.records


def test_retention_is_off_until_set_and_spares_open_or_recent_work(chat, clock, agent):
    chat.say("oi")
    people = {name: Chat(name) for name in ("ticket", "lead", "queue", "lost", "wrote")}
    people["ticket"].say(*TICKET)
    people["lead"].say(*LEAD)
    people["lost"].say(*LEAD)
    people["queue"].say("9")
    clock.shift(timedelta(days=31))
    people["wrote"].say("oi")
    leads.perform(Lead.objects.get(contact__address="lost"), Move("lose", agent, "preço"))
    clock.shift(timedelta(days=1))
    conversations.sweep()

    retention.erase_some(1)
    assert Contact.objects.count() == 6
    Company.objects.update(retention_days=30)
    retention.erase_some(1)
    assert set(Contact.objects.values_list("address", flat=True)) == set(people)
    clock.shift(timedelta(days=30))
    retention.erase_some(1)
    assert set(Contact.objects.values_list("address", flat=True)) == {"ticket", "lead", "queue"}


@pytest.fixture
def quiet(chat, clock):
    """Three contacts who are past the retention period."""
    chats = [Chat(f"551195555000{n}") for n in range(3)]
    for each, name in zip(chats, ("Ana Prado", "Bento Sá", "Caio Luz"), strict=True):
        each.say("oi")
        Contact.objects.filter(pk=each.contact.pk).update(name=name)
    clock.shift(timedelta(days=31))
    conversations.sweep()
    Company.objects.update(retention_days=30)
    return [each.contact for each in chats]


def test_the_sweep_leaves_the_erasing_to_another_queue(quiet, monkeypatch):
    woken = []
    monkeypatch.setattr(broker, "wake", lambda *call: woken.append(call))
    retention.sweep()
    [(task, company_id, queue)] = woken
    assert (queue, Contact.objects.filter(name="Bento Sá").count()) == ("generation", 1)
    broker.app.tasks[task](company_id)
    retention.sweep()
    assert (len(woken), Contact.objects.count()) == (1, 0)


def test_a_batch_reads_the_history_once_and_redacts_everyone_in_it(quiet):
    ticket = tickets.create(Ticket(description="ANA PRADO, bento sa e (11) 95555-0002; Ana Luz"))
    with CaptureQueriesContext(connection) as queries:
        retention.erase_some(1)
    selects = [each["sql"] for each in queries if each["sql"].startswith("SELECT")]
    searches = [sql for sql in selects if "WHERE" not in sql or re.search("LIKE|REGEXP|~", sql)]
    assert sum('FROM "core_message"' in sql for sql in searches) == 1
    ticket.refresh_from_db()
    assert ticket.description == "[apagado], [apagado] e [apagado]; Ana Luz"


def test_batches_follow_each_other_past_a_contact_that_fails(quiet, monkeypatch):
    holdings = privacy.holdings
    monkeypatch.setattr(retention, "BATCH", 2)
    monkeypatch.setattr(privacy, "holdings", lambda c: 1 / 0 if c == quiet[0] else holdings(c))
    for _ in range(3):
        retention.erase_some(1)
    assert list(Contact.objects.all()) == [quiet[0]]


def test_turning_retention_off_stops_a_batch_and_no_second_worker_joins_it(quiet, monkeypatch):
    search = redaction.search

    def meanwhile(people):
        monkeypatch.setattr(redaction, "search", search)
        retention.erase_some(1)
        Company.objects.update(retention_days=None)
        return search(people)

    monkeypatch.setattr(redaction, "search", meanwhile)
    retention.erase_some(1)
    assert set(Contact.objects.all()) >= set(quiet)
