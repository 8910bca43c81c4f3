from pachai.models import Conversation, Product, Verdict
from pachai.services import products
from tests.core.console.browsing import Visitor, url
from tests.pachai.samples import PAINS, Talk


def test_members_read_every_record_and_others_find_none(talk, guest, outsider):
    products.edit(talk.product, talk.user, name="Sapataria")
    talk.say(*PAINS)
    Talk(outsider)
    vera, nuno = Visitor(guest), Visitor(outsider)
    for record in (talk.product, talk.conversation, talk.record()):
        assert vera.list(type(record), q="Sapataria").rows == [record]
        assert "/console/pachai/" in vera.open(record).text
        assert vera.client.post(url(record, "change", record.pk), {}).status_code == 403
        assert "Sapataria" not in nuno.list(type(record)).text
        for page in ("change", "history"):
            assert nuno.client.get(url(record, page, record.pk)).status_code == 404
    assert "Sapataria" not in nuno.get(url(Conversation, "add")).text


def test_whoever_adds_a_product_owns_it_and_starts_a_conversation(owner):
    olga = Visitor(owner)
    olga.add(Product, name="Loja")
    product = products.visible_to(owner).get()
    olga.add(Conversation, product=product.pk, title="Frete")
    olga.open(product.conversations.get(title="Frete")).submit(title="Entrega")
    assert product.conversations.get().title == "Entrega"


def test_a_viewer_starts_no_conversation(talk, guest):
    assert "A viewer can read" in Visitor(guest).add(Conversation, product=talk.product.pk).text
    assert Conversation.objects.count() == 1


def test_not_even_the_administrator_changes_a_verdict(talk, admin_client):
    verdict = talk.record()
    for page, args in (("change", [verdict.pk]), ("delete", [verdict.pk]), ("add", [])):
        assert admin_client.post(url(Verdict, page, *args), {"post": "yes"}).status_code == 403
