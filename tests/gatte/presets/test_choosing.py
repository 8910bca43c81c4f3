import re

import pytest
from django.urls import reverse

from gatte.bot.knowledge import services as knowledge
from gatte.bot.knowledge.services import articles
from gatte.desk.services import canned
from gatte.flows.rules import stock
from gatte.flows.services import versions
from gatte.models import Article, BotText, BotVersion, Calendar, CannedReply, Company
from gatte.presets import services

KINDS = Company.Kind.values
SOFTWARE = re.compile(r"sistema|software|pdv|demonstra|certificado|erro|sua empresa", re.IGNORECASE)
OWN = {"description": "Segunda via.", "steps": [{"do": "offer", "flow": "lead"}]}


@pytest.fixture(autouse=True)
def starters(db):
    knowledge.load_samples()
    canned.load_starters()


def choose(visitor, **values):
    return visitor.client.post(reverse("gatte:kind-choose"), values, follow=True).content.decode()


def content():
    return (
        versions.document(),
        sorted(Article.objects.values_list("title", "body", "menu_option")),
        dict(CannedReply.objects.values_list("shortcut", "text")),
        dict(BotText.objects.exclude(text="").values_list("key", "text")),
    )


def test_home_asks_until_a_kind_is_chosen_and_the_page_stays(sonia, ana):
    assert "Whose bot is this?" in sonia.get("/admin/").text
    assert "Whose bot is this?" not in ana.get("/admin/").text
    home = choose(sonia, name="  Dente <b>&</b>  Cia ", kind="clinic")
    assert "answers for Dente &lt;b&gt;&amp;&lt;/b&gt; Cia" in home
    assert "Whose bot is this?" not in home
    assert BotVersion.objects.get().author.username == "sonia"
    assert 'value="clinic" checked' in sonia.get(reverse("gatte:kind")).text


@pytest.mark.parametrize("values", [{"name": " "}, {"name": "x" * 121}, {"kind": "../articles"}])
def test_a_bad_answer_changes_nothing(sonia, values):
    before = content()
    assert 'role="alert"' in choose(sonia, **{"name": "Sol", "kind": "shop", **values})
    assert (content(), Company.objects.get().kind) == (before, "")


def test_no_other_kind_speaks_of_software_and_the_reseller_comes_back_whole(supervisor):
    before = content()
    for kind in KINDS[1:]:
        services.choose("Sol", kind, supervisor)
        assert not SOFTWARE.search(str(content()))
        assert not re.search(r"R\$|\d+ ?%", str(content()))
        assert not versions.review(versions.document()).warnings
    services.choose("Sol", "reseller", supervisor)
    assert content() == before


def test_choosing_the_present_kind_brings_back_no_deleted_sample(supervisor):
    Article.objects.all().delete()
    services.choose("Sol", "reseller", supervisor)
    assert (Company.objects.get().name, Article.objects.count()) == ("Sol", 0)
    assert versions.document() == stock.document()


def test_what_the_firm_wrote_or_changed_stays(supervisor):
    hours, linked = (Article.objects.get(title__startswith=t) for t in ("Horário", "Segunda"))
    hours.body = "Das 7h às 13h."
    articles.edit(hours, ["body"])
    CannedReply.objects.filter(shortcut="print").update(text="Manda a foto?")
    BotText.objects.filter(key="TOPIC_PLAN").update(text="a tabela")
    Calendar.objects.create(name="consultas", minutes=50)
    document = stock.document()
    document["flows"]["boleto"] = OWN
    document["menu"] += [{"label": "Boleto", "flow": "boleto"}]
    document["menu"] += [{"label": "Como pagar", "article": linked.pk}]
    versions.publish(document, supervisor)

    services.choose("Sol", "clinic", supervisor)

    document, _, replies, texts = content()
    # The firm's flow leads to `lead`, and that one to `demo`.
    assert list(document["flows"]) == ["consulta", "lead", "demo", "boleto"]
    labels = [each["label"] for each in document["menu"]]
    assert labels[0] == "Marcar uma consulta"
    assert labels[-3:] == ["Boleto", "Como pagar", "Falar com um atendente"]
    assert Article.objects.get(title=hours.title).body == "Das 7h às 13h."
    assert Article.objects.filter(pk=linked.pk).exists()
    assert (replies["print"], texts["TOPIC_PLAN"]) == ("Manda a foto?", "a tabela")
    assert Calendar.objects.get().minutes == 50


def test_a_menu_that_would_grow_too_long_is_refused_and_nothing_changes(sonia, supervisor):
    menu = [{"label": f"Setor {number}", "action": "person"} for number in range(20)]
    versions.publish({"menu": menu, "flows": {}}, supervisor)
    before = content()
    assert "Nothing was changed. menu" in choose(sonia, name="Sol", kind="shop")
    assert content() == before
