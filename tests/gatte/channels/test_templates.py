import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.models import Author
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from gatte.channels.rules.causes import Cause
from gatte.channels.services import templates
from gatte.conversations import services as conversations
from gatte.models import Channel
from tests.core.api.calling import problem
from tests.fake_meta import template
from tests.fake_whatsapp import CUSTOMER, PHOTO

WRITE = "gatte/contacts/messages/"
ORDER = template(
    "pedido",
    "Olá {{2}}, o pedido {{1}} saiu. Obrigado, {{2}}!",
    {"type": "HEADER", "format": "TEXT", "text": "Loja {{1}}", "example": {"header_text": ["Sul"]}},
    {"type": "FOOTER", "text": "Pet Feliz"},
    {
        "type": "BUTTONS",
        "buttons": [
            {"type": "QUICK_REPLY", "text": "Falar com alguém"},
            {"type": "URL", "text": "Rastrear", "url": "https://pet.example/{{1}}"},
            {"type": "COPY_CODE", "text": "Copiar", "example": ["DEZ"]},
        ],
    },
    example={"body_text": [["42", "Ana"]]},
)
VALUES = {"header.1": "Batel", "1": 77, "2": " Rui\nLima ", "button.2": "a 7", "button.3": "PET10"}
NAMED = template("consulta", "{{nome_do_pet}} tem consulta {{dia}}.")
BILL = template("boleto", "Segue o boleto.", {"type": "HEADER", "format": "DOCUMENT"})


@pytest.fixture(autouse=True)
def listed(meta):
    meta.fake.templates += [
        *(ORDER, NAMED, BILL),
        template("consulta", "{{nome_do_pet}} is due.", language="en_US"),
        template("rascunho", "Em análise", status="PENDING"),
        template("vitrine", "Ofertas", {"type": "CAROUSEL", "cards": []}),
    ]


def send(desk, name, variables=None, **more):
    asked = {"name": name, "variables": variables or {}}
    return desk.post(WRITE, contact=CUSTOMER, template=asked, **more)


def test_an_agent_lists_the_approved_ones_from_every_page(meta, desk):
    found = desk.results(f"gatte/channels/{meta.channel.pk}/templates/")
    assert [each["name"] for each in found] == [
        *("aviso", "boleto", "consulta", "consulta", "lembrete", "pedido", "retomar", "vitrine")
    ]
    assert [(each["key"], each["example"]) for each in found[5]["variables"]] == [
        *(("header.1", "Sul"), ("1", "42"), ("2", "Ana"), ("button.2", ""), ("button.3", "DEZ"))
    ]
    assert (found[1]["file"], found[-1]["unsupported"]) == ("document", "carousel")


def test_header_body_and_buttons_are_filled_and_the_transcript_has_their_text(meta, desk):
    made, again = (send(desk, "pedido", VALUES, id="once").json() for _ in range(2))
    meta.deliver()
    body = "Olá Rui Lima, o pedido 77 saiu. Obrigado, Rui Lima!"
    assert (meta.fake.texts, made["id"], made["template"]) == ([body], again["id"], "pedido")
    assert made["text"] == (
        f"*Loja Batel*\n\n{body}\n\nPet Feliz\n\n"
        "[Falar com alguém]\n[Rastrear] https://pet.example/a%207\n[Copiar] PET10"
    )
    assert problem(desk.post(WRITE, contact=CUSTOMER, text="Olá")) == (409,)
    meta.say("pode falar")
    assert meta.state_of(meta.reply(desk.user, "Olá")) == "sent"


def test_named_variables_go_in_the_channels_language(meta, desk):
    send(desk, "consulta", {"dia": "amanhã", "nome_do_pet": "{{dia}}"})
    meta.deliver()
    assert (
        meta.fake.texts == [meta.said_by(Author.AGENT)[0].text] == ["{{dia}} tem consulta amanhã."]
    )


def test_a_header_takes_its_kind_of_file(meta, desk):
    def upload(*file):
        form = {
            "contact": CUSTOMER,
            "template": '{"name": "boleto"}',
            "file": SimpleUploadedFile(*file),
        }
        return desk.upload(WRITE, **form)

    assert problem(send(desk, "boleto")) == (400, "file")
    assert problem(upload("a.png", PHOTO, "image/png")) == (400, "file")
    assert upload("b.pdf", b"%PDF", "application/pdf").status_code == 201
    meta.deliver()
    assert [(each.kind, each.file) for each in meta.fake.sent] == [("template", b"%PDF")]


@pytest.mark.parametrize(
    ("name", "variables", "told"),
    [
        ("rascunho", {}, "no approved template"),
        ("vitrine", {}, "carousel"),
        ("pedido", VALUES | {"2": " ", "button.3": ""}, "2, button.3"),
        ("pedido", VALUES | {"3": "x"}, "does not have these variables: 3"),
        ("pedido", VALUES | {"header.1": "x" * 60}, "header has 65"),
        ("lembrete", {"1": "x" * 1024}, "WhatsApp takes 1024"),
    ],
)
def test_what_meta_would_refuse_is_refused_first(meta, desk, name, variables, told):
    refused = send(desk, name, variables)
    assert (problem(refused), told in refused.json()["detail"]) == ((400, "template"), True)
    assert meta.said_by(Author.AGENT) == []


def test_one_that_was_paused_since_it_was_listed_shows_as_failed(meta, desk):
    send(desk, "retomar")
    meta.fake.templates[2]["status"] = "PAUSED"
    meta.deliver()
    assert Cause.BAD_TEMPLATE in desk.results("gatte/messages/")[0]["delivery"]["cause"]


def test_the_account_is_asked_for_until_a_webhook_gives_it(meta, desk):
    meta.configure(business_account_id="")
    assert Cause.NO_ACCOUNT in send(desk, "retomar").json()["detail"]
    meta.say("oi")
    assert Channel.objects.get().provider.business_account_id == meta.fake.account
    assert send(desk, "retomar").status_code == 201


def test_the_bot_can_send_one_with_a_single_listing_for_many(meta, evolution, contact):
    conversation = conversations.start(contact)
    for day in ("hoje", "amanhã"):
        found = templates.find(meta.channel, "lembrete")
        draft = templates.fill(meta.channel, found, {"1": day}, Draft(""))
        messages.write(contact.thread_id, conversation.pk, Author.BOT, draft)
    assert len(meta.fake.requests) == 3
    meta.deliver()
    assert meta.fake.texts == [each.text for each in meta.replies]
