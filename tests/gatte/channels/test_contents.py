"""What a message holds, on its way in and on its way out."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from balcao.core.errors import Invalid
from balcao.core.models import Attachment, Author
from gatte.conversations.rules.states import State
from gatte.models import Company, Lead, Ticket
from gatte.tickets.services import tickets
from tests.core.api.calling import problem
from tests.fake_whatsapp import PHOTO
from tests.gatte.chatting import LEAD, TICKET

TYPED = "CPF ***.456.789-**\n+ 55 41 3000-0000\n# 12 **não** [a](b) __x__"


def inbox_of(ana, line):
    return ana.get(reverse("gatte:contact", args=[line.contact.pk])).text


def reply(desk, line, **body):
    made = desk.post(f"gatte/escalations/{line.escalation.pk}/messages/", **body)
    line.deliver()
    return made


def picture(form, frames=1):
    first, *rest = (Image.new("RGB", (4, 4), (90 * each, 0, 0)) for each in range(frames))
    moving = {"save_all": True, "append_images": rest, "loop": 0} if rest else {}
    first.save(saved := io.BytesIO(), form, **moving)
    return saved.getvalue()


def test_what_an_agent_types_arrives_as_typed(line, agent):
    line.say(*TICKET, "9")
    line.reply(agent, TYPED)
    line.reply(agent, TYPED, files=[SimpleUploadedFile("a.png", PHOTO, "image/png")])
    tickets.comment(Ticket.objects.get(), agent, TYPED, public=True)
    line.deliver()
    assert line.fake.texts[-3:-1] == [TYPED] * 2
    assert TYPED in line.fake.texts[-1]


def test_the_setting_puts_the_agents_name_on_replies_alone(line, desk, agent, ana):
    agent.first_name, agent.last_name = "Ana", "Lima"
    agent.save()
    line.say("9")
    assert reply(desk, line, text="um").json()["signature"] is None
    Company.objects.update_or_create(pk=1, defaults={"signs_replies": True})
    made = [reply(desk, line, text="dois", id="2").json() for _ in range(2)]
    assert [(each["text"], each["signature"]) for each in made] == [("dois", "Ana Lima")] * 2
    assert reply(desk, line, text="nota", private=True).json()["signature"] is None
    assert line.fake.texts[1:] == ["um", "*Ana Lima:*\ndois"]
    assert "<strong>Ana Lima:</strong>" in inbox_of(ana, line)


def test_an_agent_quotes_either_side_and_only_the_first_part_carries_it(line, desk):
    asked = line.fake.text("9")
    line.hear(asked)
    theirs, ours = line.said_by(Author.CONTACT)[0], line.replies[0]
    assert reply(desk, line, text="a " * 3000, quoted=theirs.pk).json()["quoted"] == theirs.pk
    reply(desk, line, text="b", quoted=ours.pk)
    assert [each.quoted for each in line.fake.sent] == [None, asked.id, None, line.fake.sent[0].id]
    note = reply(desk, line, text="segredo", private=True).json()["id"]
    assert problem(reply(desk, line, text="c", quoted=note)) == (400, "quoted")


def test_a_quote_of_what_came_another_way_is_written_out(evolution, gateway, desk):
    gateway.say("quero falar com um atendente")
    evolution.say("oi")
    reply(desk, evolution, text="Diga", quoted=evolution.said_by(Author.CONTACT)[0].pk)
    assert evolution.fake.texts == ["> quero falar com um atendente\n\nDiga"]


def test_a_customers_quote_and_ad_show_and_the_lead_keeps_the_ad(line, ana, desk):
    first = line.fake.text("oi", ad="Banho <b>grátis</b>")
    line.hear(first)
    line.say(LEAD[0], quoting=first.id)
    line.say(*LEAD[1:])
    page = inbox_of(ana, line)
    assert f'class="quote" href="#message-{line.said_by(Author.CONTACT)[0].pk}"' in page
    assert "Banho &lt;b&gt;grátis" in page
    assert "Banho &lt;b&gt;grátis" in ana.open(Lead.objects.get()).text
    ad = desk.results("gatte/leads/")[0]["ad"]
    assert (ad["id"], ad["url"], ad["click_id"]) == ("120", "https://fb.me/a", "click-1")
    assert desk.results("gatte/messages/")[0]["ad"] == ad


def test_a_tap_on_an_old_menu_is_not_a_priority(meta):
    meta.say("oi")
    menu = meta.fake.sent[0].id
    meta.say(*TICKET[:4])
    meta.hear(meta.fake.choice("4", "Abrir chamado", quoting=menu))
    assert (Ticket.objects.count(), meta.state) == (0, State.TICKET_FLOW_S4)
    meta.hear(meta.fake.choice("1", "Baixa", quoting=meta.fake.sent[-1].id))
    assert Ticket.objects.get().priority == "low"


@pytest.mark.parametrize("quoting", [None, "wamid.forgotten"])
def test_a_tap_that_names_no_known_message_is_placed_by_its_label(meta, quoting):
    def tap(sent, number):
        row = sent.payload["interactive"]["action"]["sections"][0]["rows"][number - 1]
        meta.hear(meta.fake.choice(row["id"], row["title"], quoting=quoting))

    meta.say("oi")
    meta.say(*TICKET[:4])
    menu, priorities = meta.fake.sent[0], meta.fake.sent[-1]
    tap(menu, 4)
    assert (Ticket.objects.count(), meta.state) == (0, State.TICKET_FLOW_S4)
    tap(priorities, 4)
    assert Ticket.objects.get().priority == "critical"


@pytest.mark.parametrize(
    ("kind", "content", "text"),
    [
        (
            "templateMessage",
            {
                "hydratedTemplate": {
                    "hydratedContentText": "Fatura",
                    "hydratedButtons": [{"index": 0, "urlButton": {"displayText": "Ver"}}],
                }
            },
            "Fatura\n\n[Ver]",
        ),
        ("templateMessage", {"interactiveMessageTemplate": {"body": {"text": "Oferta"}}}, "Oferta"),
        (
            "interactiveResponseMessage",
            {"body": {"text": "Quero"}, "nativeFlowResponseMessage": {"paramsJson": '{"id":"x"}'}},
            "Quero",
        ),
        ("associatedChildMessage", {"message": {"imageMessage": {"caption": "1 de 2"}}}, "1 de 2"),
    ],
)
def test_evolutions_other_kinds_are_read(evolution, kind, content, text):
    album = evolution.fake.message("albumMessage", {"expectedImageCount": 2})
    evolution.hear(album, evolution.fake.message(kind, content))
    assert [each.text for each in evolution.said_by(Author.CONTACT)] == [text]


def test_an_encrypted_edit_leaves_a_note_on_its_message(evolution):
    first = evolution.fake.text("oi")
    edit = {"targetMessageKey": {"id": first.id}, "encPayload": {"0": 1}, "secretEncType": 2}
    evolution.hear(first, evolution.fake.message("secretEncryptedMessage", edit))
    (said,), (note,) = evolution.said_by(Author.CONTACT), evolution.said_by(Author.NOTE)
    assert (note.quoted_id, len(evolution.replies)) == (said.pk, 1)


def test_an_unknown_kind_shows_as_unsupported(line, ana):
    line.hear(line.fake.message("hologramMessage", {"depth": 3}))
    assert "Unsupported message" in inbox_of(ana, line)


@pytest.mark.parametrize("served", [b"<!DOCTYPE html><html>Erro</html>", PHOTO[:-1], PHOTO[::-1]])
def test_a_download_that_is_not_the_file_is_tried_again_and_never_kept(meta, served):
    meta.fake.served = served
    meta.hear(meta.fake.image())
    assert not Attachment.objects.exists()
    meta.fake.served = None
    meta.wait(10)
    assert Attachment.objects.get().file.read() == PHOTO


@pytest.mark.parametrize(
    ("name", "content_type"),
    [("nfe.xml", "text/xml"), ("NFE.XML", ""), ("lista.csv", "application/vnd.ms-excel")],
)
def test_xml_and_csv_reach_meta_whole_under_their_names(meta, agent, name, content_type):
    meta.say("9")
    meta.reply(agent, "Segue", files=[SimpleUploadedFile(name, b"<a>1;2</a>", content_type)])
    sent = meta.fake.sent[-1]
    assert (sent.text, sent.file, sent.payload["document"]["filename"]) == (
        "Segue",
        b"<a>1;2</a>",
        name,
    )


def test_a_still_gif_reaches_meta_as_a_picture(meta, agent):
    meta.say("9")
    meta.reply(agent, "Veja", files=[SimpleUploadedFile("a.gif", picture("GIF"), "image/gif")])
    sent = meta.fake.sent[-1]
    assert (sent.kind, sent.text, Image.open(io.BytesIO(sent.file)).format) == (
        "image",
        "Veja",
        "JPEG",
    )


@pytest.mark.parametrize(
    "file",
    [
        ("notas.zip", b"PK", "application/zip"),
        ("foto.heic", b"heic", "image/heic"),
        ("ola.gif", picture("GIF", frames=2), "image/gif"),
    ],
    ids=lambda file: file[0],
)
def test_a_file_that_meta_cannot_take_is_refused_before_anything_is_stored(line, agent, file):
    line.say("9")
    if line.fake.kind == "evolution":
        assert (
            line.state_of(line.reply(agent, "Segue", files=[SimpleUploadedFile(*file)])) == "sent"
        )
        return
    with pytest.raises(Invalid, match=file[0]):
        line.reply(agent, "Segue", files=[SimpleUploadedFile(*file)])
    assert line.said_by(Author.AGENT) == []
