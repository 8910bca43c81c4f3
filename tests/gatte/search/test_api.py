"""One search over what was said and the records."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from balcao.core.db.fulltext import indexes, postgresql
from balcao.core.models import Message, Thread
from balcao.core.turns.services.messages import Draft
from gatte.desk.services import escalations
from gatte.merging.services import merges
from gatte.models import Contact, Customer, Lead, Ticket
from gatte.privacy.services import privacy
from gatte.search.services import finding
from gatte.tickets.services import tickets
from tests.core.api.calling import PHONE, Caller, problem
from tests.gatte.chatting import Chat


@pytest.fixture
def find(agent, chat):
    caller = Caller(agent, "gatte")
    return lambda q, **more: [(r["kind"], r["id"]) for r in caller.results("search/", q=q, **more)]


def said(chat, *texts, author="contact", thread=None):
    conversation = "0" * 32
    rows = [
        Message(
            thread=thread or chat.contact.thread, conversation=conversation, author=author, text=t
        )
        for t in texts
    ]
    return [("message", each.pk) for each in Message.objects.bulk_create(rows)]


def test_words_said_only_to_the_bot_are_found_in_any_order_and_spelling(chat, desk, find):
    chat.say("bom dia!🥰a *IMPRESSORA* não imprime cupom, é a 2ª vez")
    message = Message.objects.get(author="contact")
    for typed in (
        "impressora cupom",
        "cupôm NAO",
        "na\u0303o",
        "impress",
        "a dia",
        "2ª",
        "mpresso",
    ):
        assert find(typed) == [("message", message.pk)], typed
    assert find("impressora balança") == []
    (result,) = desk.results("gatte/search/", q="cupom")
    assert result["contact"] == PHONE
    assert result["snippet"] == message.text
    said(chat, f"{'antes ' * 50}girassol{' depois' * 50}")
    snippet = desk.results("gatte/search/", q="girassol")[0]["snippet"]
    assert snippet.startswith("…antes antes antes girassol depois")
    assert snippet.endswith("…")


def test_notes_transcripts_comments_and_records_are_found(chat, agent, find):
    chat.say("quero um atendente")
    chat.speak("o girassol murchou")
    voice = Message.objects.exclude(transcript=None).get()
    note = escalations.reply(chat.escalation, agent, Draft("trocar o girassol"), private=True)
    ticket = tickets.create(Ticket(description="Girassol errado"))
    comment = tickets.comment(ticket, agent, "Outro girassol a caminho")
    customer = Customer.objects.create(name="Girassol Flores", document="11222333000181")
    lead = Lead.objects.create(name="Ivo", interest="mudas de girassol")
    Contact.objects.update(company="Sítio Girassol")
    found = find("girassol")
    assert found[:2] == [("contact", chat.contact.pk), ("customer", customer.pk)]
    assert sorted(found[2:]) == [
        *(("comment", comment.pk), ("lead", lead.pk)),
        *(("message", voice.pk), ("message", note.pk), ("ticket", ticket.pk)),
    ]
    assert find("girassol", kind="lead") == [("lead", lead.pk)]
    assert len(find("girassol", contact=PHONE)) == 3
    assert find("girassol", contact="nobody") == []


def test_part_of_an_identifier_is_found_however_old(chat, ticket, find, monkeypatch):
    customer = Customer.objects.create(name="Padaria", document="11222333000181")
    Contact.objects.update(email="marinasouza@padaria.com.br")
    Ticket.objects.update(protocol="BR-7305518642")
    (message,) = said(chat, "ligue no 11955550000")
    assert find("55550000") == [message]
    monkeypatch.setattr(finding, "READ_THROUGH", 0)
    hers = [("contact", chat.contact.pk), ("ticket", ticket.pk)]
    for typed in ("(41) 98799-1234", "41 8799-1234", "99-12", "souza@padaria", "nasouza"):
        assert find(typed) == hers, typed
    for typed in ("BR-7305518642", "br 730 551 8642", "5186"):
        assert find(typed) == hers[1:], typed
    for typed in ("11.222.333/0001-81", "333/0001"):
        assert find(typed) == [("customer", customer.pk)], typed


def test_a_merged_contact_is_found_by_what_it_was_called(chat, find):
    other = Chat("site-7")
    Contact.objects.update(name="Zu")
    Contact.objects.filter(address="site-7").update(name="Zuleica Quaresma")
    merges.merge(other.contact, chat.contact, None)
    assert find("quaresma zuleica") == [("contact", chat.contact.pk)]


def test_nobody_finds_what_they_may_not_read(chat, gateway, ticket, find):
    for assistant in ("consultor", "pachai"):
        said(chat, *["trava"] * 150, thread=Thread.objects.create(assistant=assistant))
    heard, note = *said(chat, "trava"), *said(chat, "trava", author="note")
    said(chat, "trava", author="bot")
    assert set(find("trava")) == {heard, note, ("ticket", ticket.pk)}
    for typed in ("trava", "rava"):
        assert [(r["kind"], r["id"]) for r in gateway.results("gatte/search/", q=typed)] == [heard]


def test_any_text_is_only_text(chat, desk, find):
    (message,) = said(chat, "NEAR or not 100% d'água 👍")
    for typed in ('"near" OR', "NOT near*", "near:* | !or", "(d'água", "ne\0ar", "-near \\", "👍"):
        assert find(typed) == [message], typed
    many = " ".join(f"x{n}" for n in range(200))
    for typed in ("", " ", "\0", '"', "_", "*", "{words}:^", "ͺ ﷺ ½ ﾞ ⑴", "a" * 1000, many, "#"):
        assert find(typed) == [], typed
    assert problem(desk.get("gatte/search/")) == (400, "q")
    assert problem(desk.get("gatte/search/", q="a" * 1001)) == (400, "q")


def test_a_huge_text_is_stored_and_found(chat, find):
    text = f"girassol {'x' * 5000} " + " ".join(f"p{n}" for n in range(200_000))
    assert said(chat, text) == find("girassol")


def test_an_edit_or_a_deletion_shows_at_once(chat, find):
    found = said(chat, "girassol")
    Message.objects.update(text="margarida")
    assert (find("girassol"), find("margarida")) == ([], found)
    Message.objects.all().delete()
    assert list(indexes.ids(finding.SOURCES["message"].index, "margarida")) == []


def test_pages_go_through_a_long_history_newest_first(chat, desk, find, monkeypatch):
    monkeypatch.setattr(postgresql, "BATCH", 50)
    ids = range(10, 300_000, 1000)
    common = range(300_000, 300_070)
    Message.objects.bulk_create(
        Message(pk=pk, thread=chat.contact.thread, conversation="0" * 32, author="agent", text=text)
        for pks, text in ((ids, "os boletos"), (common, "o boleto"))
        for pk in pks
    )
    found, page = [], {"next": "/api/v1/gatte/search/?q=boleto"}
    while page["next"]:
        page = desk.client.get(page["next"]).json()
        found += [each["id"] for each in page["results"]]
    assert found == [*ids, *common][::-1]


def test_rows_written_while_there_was_no_index_are_indexed_by_migrate(transactional_db, chat):
    index = finding.SOURCES["message"].index
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"DROP TRIGGER {index.name}_insert")
        else:
            cursor.execute(f"DROP INDEX {postgresql._name(index)}")
    ((_kind, pk),) = said(chat, "girassol")
    indexes.install()
    assert list(indexes.ids(index, "girassol")) == [pk]
    with CaptureQueriesContext(connection) as again:
        indexes.install()
    assert not [each for each in again if each["sql"].startswith(("CREATE", "DROP"))]


def test_erasure_leaves_no_word_in_the_indexes_own_storage(transactional_db, chat, supervisor):
    def stored():
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.execute("SELECT block FROM fulltext_core_message_data")
                return b"".join(block for (block,) in cursor.fetchall())
            cursor.execute("CHECKPOINT")
            name = postgresql._name(finding.SOURCES["message"].index)
            cursor.execute("SELECT pg_read_binary_file(pg_relation_filepath(%s))", [name])
            return bytes(cursor.fetchone()[0])

    said(Chat("other"), "margarida")
    chat.speak("xilofone")
    assert b"xilofone" in stored()
    privacy.erase(chat.contact, supervisor)
    assert (b"xilofone" in stored(), b"margarida" in stored()) == (False, True)
