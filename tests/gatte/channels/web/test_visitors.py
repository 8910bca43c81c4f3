"""The visitor's routes: what they show, to whom, and how much they take."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from balcao.core.models import Attachment, Message, Turn
from balcao.core.turns.services.messages import Draft
from gatte.channels.services import setup
from gatte.channels.web import idle, limits, mailbox, origins, presenting, visitors
from gatte.desk.services import escalations
from gatte.models import Channel, Contact, Customer, Escalation, Ticket, Visitor
from tests.gatte.channels.web.browsers import Browser, work


def file(name="exame.pdf", data=b"%PDF", kind="application/pdf"):
    return SimpleUploadedFile(name, data, kind)


def test_the_menu_comes_as_buttons_and_a_tap_reads_as_its_label(browser):
    menu = browser.say("oi")
    person = menu["options"][-1]
    assert person["label"] == "Falar com um atendente"
    assert person["label"] not in menu["text"]
    assert browser.send("77", answers=menu["position"]).status_code == 400

    browser.say(person["id"], answers=menu["position"])
    assert browser.lines[2]["text"] == person["label"]
    assert Escalation.objects.get().contact == browser.contact
    assert browser.send("alguém?").json()["bot_answers"] is False


def test_one_visitor_cannot_read_anothers_messages_or_files(browser, stranger, agent):
    browser.say("meu segredo", "quero falar com um atendente")
    browser.upload(file())
    escalation = Escalation.objects.get()
    escalations.reply(escalation, agent, Draft("laudo", files=[file("laudo.pdf")]))
    escalations.reply(escalation, agent, Draft("sigilo", files=[file("nota.pdf")]), private=True)
    stranger.say("oi")

    routes = {each.name: f"files/{each.public_id}/" for each in Attachment.objects.all()}
    opened = {name: browser.get(route).status_code for name, route in routes.items()}
    assert opened == {"exame.pdf": 200, "laudo.pdf": 200, "nota.pdf": 404}
    assert "laudo" in browser.get("messages/").text
    assert "sigilo" not in browser.get("messages/").text
    assert {stranger.get(route).status_code for route in routes.values()} == {404}
    for query in ({}, {"after": 0}, {"after": 1}, {"before": 99}):
        assert "segredo" not in stranger.get("messages/", **query).text
    assert stranger.send("1", answers=4).status_code == 400

    elsewhere = Browser(setup.save(Channel(kind="web"), {}))
    stored = Visitor.objects.get(pk=browser.visitor_id)
    for token in ("", stored.secret_digest, stored.address, elsewhere.token):
        stranger.token = token
        assert {stranger.get(each).status_code for each in ("messages/", *routes.values())} == {401}
    assert browser.token not in str(list(Visitor.objects.values()))


def test_a_visitor_who_repeats_themselves_is_not_taken_for_a_bot(browser):
    assert browser.say(*["menu"] * 8)["options"]
    assert not Escalation.objects.exists()


def test_a_file_that_could_run_is_only_a_download(browser):
    sent = browser.upload(file("a.html", b"<script>", "text/html")).json()["files"][0]
    got = browser.get(f"files/{sent['id']}/")
    assert sent["content_type"] == got["Content-Type"] == "application/octet-stream"
    assert got["Content-Disposition"].startswith("attachment")


def test_what_a_visitor_types_makes_them_nobody_else(browser, ticket):
    known = ticket.contact
    known.name, known.email = "Marina Souza", "marina@example.com"
    known.save()
    known.customers.add(
        Customer.objects.create(name="Loja Azul", document="11222333000181", email=known.email)
    )
    claims = {"contact": known.address, "name": known.name, "email": known.email}
    browser.say("4", known.name, known.email, "O PDV não abre desde ontem", "alta", **claims)
    browser.say("cancelar", f"meu telefone é {known.address}", "meus serviços, 11.222.333/0001-81")
    browser.say(f"como está o chamado {ticket.protocol}?")

    assert browser.contact != known
    assert browser.contact.email == known.email
    assert not browser.contact.customers.exists()
    assert not Ticket.objects.filter(contact=browser.contact).exclude(customer=None).exists()
    assert [each.key for each in browser.contact.identities.all()] == [browser.contact.address]
    shown = " ".join(line["text"] for line in browser.lines)
    assert "Loja Azul" not in shown
    assert "O PDV trava" not in shown


def test_a_repeated_send_is_stored_once_even_at_the_limit(channel, browser):
    setup.save(channel, {"messages_per_minute": "2"})
    for _try in range(2):
        assert browser.send("oi", id="a").json()["position"] == 1
        assert browser.upload(file(), id="b").json()["position"] == 2
    assert (Turn.objects.count(), Attachment.objects.count()) == (2, 1)
    assert browser.send("outra", id="a").status_code == 409
    refused = browser.send("mais uma")
    assert (refused.status_code, int(refused["Retry-After"]) > 0) == (429, True)


def test_new_visitors_and_files_are_limited(channel, browser, stranger):
    limited = {"visitors_per_minute": "2", "uploads_per_minute": "3", "max_file_mb": "1"}
    setup.save(channel, limited | {"upload_mb_per_day": "1"})
    assert browser.post("visitors/").status_code == 429
    assert Client(REMOTE_ADDR="192.0.2.1").post(f"{browser.base}visitors/").status_code == 201

    most = bytes(limits.MEGABYTE - 10)
    assert "1 MB" in browser.upload(file(data=most * 2)).json()["detail"]
    assert browser.upload(file(data=most)).status_code == 201
    assert "hoje" in stranger.upload(file(data=most)).json()["detail"]
    assert stranger.upload(file()).status_code == 201
    assert "muitos arquivos" in stranger.upload(file()).json()["detail"]
    setup.save(channel, {"max_file_mb": "0"})
    assert browser.upload(file()).status_code == 403
    assert Attachment.objects.count() == 2


def test_bad_input_is_refused_and_stores_nothing(browser, settings):
    url = f"{browser.base}messages/"
    answers = [
        *(browser.send(text) for text in ("", " \0 ", 7, None, "a" * 16_001)),
        *(browser.send("oi", id=own) for own in ("", None, 3, "a:b", "a" * 65)),
        *(browser.send("1", answers=at) for at in (-1, "x", 10**20, [1], 5)),
        *(browser.client.post(url, body, "application/json") for body in ("[]", "{", b"\xff")),
        browser.client.generic("POST", url, "x", "multipart/form-data"),
        browser.upload(file(data=b"")),
        browser.upload([file(), file()]),
        browser.get("messages/", after="²"),
        browser.post("receipts/", read="tudo"),
    ]
    assert [each.status_code for each in answers] == [400] * len(answers)
    assert not Message.objects.exists()
    assert not Contact.objects.exists()
    assert browser.client.delete(url).status_code == 405


def test_only_a_good_poll_with_no_news_is_answered_ahead_of_django(
    channel, browser, stranger, rf, django_assert_num_queries
):
    def early(after, token=browser.token, origin="https://clinica.example"):
        headers = {"Authorization": f"Bearer {token}", "Origin": origin}
        request = rf.get(f"{browser.base}messages/", {"after": after}, headers=headers)
        return idle.headers_for(request.environ)

    setup.save(channel, {"allowed_origins": "clinica.example"})
    last = browser.say("oi")["position"]
    with django_assert_num_queries(2):
        assert dict(early(last))["Access-Control-Allow-Origin"] == "https://clinica.example"
    assert browser.get("messages/", after=last).status_code == 204
    others = early(last - 1), early(last, "guess"), early(last, stranger.token)
    assert {*others, early(last, origin="https://outra.example")} == {None}
    Channel.objects.update(is_active=False)
    assert early(last) is None


def test_a_long_history_comes_in_pages(browser, monkeypatch):
    browser.say("oi", "2", "3")
    monkeypatch.setattr(mailbox, "PAGE", 4)

    def positions(**query):
        return [each["position"] for each in browser.get("messages/", **query).json()["results"]]

    assert positions() == [3, 4, 5, 6]
    assert positions(before=3) == [1, 2]
    assert positions(after=1) == [2, 3, 4, 5]


def test_only_allowed_sites_and_the_hosted_page_may_call(channel, browser):
    def asked(origin):
        client, url = Client(headers={"Origin": origin}), f"{browser.base}visitors/"
        answers = client.options(url), client.post(url)
        return [(got.status_code, got.get("Access-Control-Allow-Origin")) for got in answers]

    for origin in ("https://qualquer.example", "null"):
        assert asked(origin) == [(204, origin), (201, origin)]
    setup.save(channel, {"allowed_origins": "clinica.example"})
    for origin in ("https://www.clinica.example", "http://testserver"):
        assert asked(origin) == [(204, origin), (201, origin)]
    for origin in ("https://qualquer.example", "null", "http://["):
        assert asked(origin) == [(403, None)] * 2


@pytest.mark.parametrize(
    ("listed", "origin", "is_allowed"),
    [
        ("HTTPS://Loja.com.br/contato?a=1", "https://loja.com.br", True),
        ("https://loja.com.br", "http://loja.com.br", False),
        ("a.com;\nloja.com.br:443", "https://loja.com.br", True),
        ("loja.com.br", "https://loja.com.br:8443", False),
        ("loja.com.br", "https://loja.com.br.example", False),
        ("loja.com.br", "https://blog.loja.com.br", False),
        ("*.loja.com.br", "https://blog.loja.com.br", True),
        ("*.loja.com.br", "https://outraloja.com.br", False),
        ("açaí.com.br", "https://xn--aa-4iaz.com.br", True),
        ("localhost:3000", "http://localhost:3000", True),
    ],
)
def test_sites_are_read_as_people_type_them(listed, origin, is_allowed):
    assert origins.allows(listed, origin) is is_allowed


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("*a* <b onx='1'>", "<strong>a</strong> &lt;b onx=&#x27;1&#x27;&gt;"),
        ("javascript:alert(1)", "javascript:alert(1)"),
        ("(veja *www.a.com*).", "(veja <strong>[https://www.a.com|www.a.com]</strong>)."),
        ("http://a.com/?q=_x_&y", "[http://a.com/?q=_x_&amp;y|http://a.com/?q=_x_&amp;y]"),
        ('http://a.com/"onx="1', "[http://a.com/|http://a.com/]&quot;onx=&quot;1"),
    ],
)
def test_marks_and_links_are_the_only_html(text, shown):
    attributes = '" target="_blank" rel="noopener noreferrer nofollow">'
    short = presenting.html(text).replace('<a href="', "[").replace(attributes, "|")
    assert short.replace("</a>", "]") == shown


def test_a_chat_that_is_off_is_not_found_and_has_no_webhook(channel, browser, client):
    assert client.post(f"/hooks/whatsapp/{channel.path}/").status_code == 404
    browser.say("oi")
    Channel.objects.update(is_active=False)
    assert {browser.get(route).status_code for route in ("", "look/", "messages/")} == {404}


def test_a_token_that_is_never_used_leaves_nothing_behind(browser, stranger, clock):
    browser.send("oi")
    work()
    clock.shift(visitors.UNUSED_FOR)
    visitors.sweep()
    assert Visitor.objects.get().contact == Contact.objects.get()
