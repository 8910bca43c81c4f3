from django.urls import reverse

from gatte.company.rules.texts import Text
from gatte.flows.rules import stock
from gatte.flows.services import versions
from gatte.models import BotText, BotVersion
from tests.gatte.bot.editor.conftest import FLOW, STEPS, Tab, bot, words

FIRST = f"{STEPS}.0"


def catch_up(tab, **choices):
    return tab.post("catch-up", version=versions.current().version, **choices)


def history(tab, **query):
    return words(tab.client.get(reverse("gatte:editor-versions"), query).text)


def test_a_draft_outlives_its_page_and_is_nobody_elses(tab, colleague):
    tab.type(FIRST, say="Bom dia!")
    assert "Bom dia!" in Tab(tab.user).card(FIRST)
    assert "Olá!" in colleague.card(FIRST)
    assert versions.document() == bot({"say": "Olá!"})


def test_undo_takes_back_a_discard_a_deletion_and_all_that_was_typed_in_a_card(tab):
    for typed in ("B", "Bom", "Bom dia!"):
        tab.type(FIRST, say=typed)
    tab.do("remove", place=FIRST)
    tab.do("discard")
    for expected in ([{"say": "Olá!"}], [], [{"say": "Bom dia!"}]):
        assert tab.steps == expected
        tab.do("undo")
    assert tab.steps == [{"say": "Olá!"}]
    assert tab.post("undo").status_code == 400


def test_a_stale_tab_changes_nothing(tab):
    stale = Tab(tab.user)
    tab.add(FIRST, "save_lead")
    for route in ("save", "remove", "discard", "publish", "undo"):
        assert stale.post(route, place=FIRST, say="x").status_code == 409
    assert tab.steps == [{"do": "save_lead"}, {"say": "Olá!"}]


def test_two_supervisors_who_change_different_parts_keep_both(tab, colleague):
    tab.type(FIRST, say="Bom dia!")
    colleague.type("menu.0", label="Voltar")
    colleague.do("publish")

    assert tab.post("publish").status_code == 409
    tab.reload()
    assert "sergio published version 2" in tab.text
    assert catch_up(tab).status_code == 200
    tab.do("publish")
    menu = [{"label": "Voltar", "flow": "retorno"}]
    assert versions.document() == {**bot({"say": "Bom dia!"}), "menu": menu}


def test_parts_that_both_changed_need_a_choice_each(tab):
    tab.type(FIRST, say="Meu")
    tab.type("menu.0", label="Meu")
    versions.publish({**bot({"say": "Deles"}), "menu": []}, None)
    tab.reload()
    assert "You both changed “Retorno”" in tab.text

    assert catch_up(tab, menu="mine").status_code == 400
    assert tab.post("catch-up", version="1x", menu="mine", **{FLOW: "mine"}).status_code == 409
    catch_up(tab, menu="mine", **{FLOW: "theirs"})
    assert (tab.document["menu"][0]["label"], tab.steps) == ("Meu", [{"say": "Deles"}])


def test_a_page_opened_before_a_publication_loses_no_typing_and_overwrites_nothing(tab):
    versions.publish(bot({"say": "Pela API"}), None)
    for typed in ("Olá! ", "Olá! Tudo bem?"):
        tab.do("save", place=FIRST, say=typed)
    assert tab.steps == [{"say": "Olá! Tudo bem?"}]
    assert tab.post("publish").status_code == 409
    assert versions.document() == bot({"say": "Pela API"})


def test_a_draft_with_no_changes_follows_what_is_published(tab):
    tab.type(FIRST, say="x")
    tab.do("undo")
    versions.publish(bot({"say": "Pela API"}), None)
    assert "Pela API" in tab.card(FIRST)
    assert "published version 2" not in tab.text


def test_a_draft_does_not_undo_a_rewording_of_the_bot_texts(supervisor):
    tab = Tab(supervisor)
    tab.type("menu.1", label="Soluções")
    BotText.objects.update_or_create(key=Text.ASK_NAME.name, defaults={"text": "Seu nome?"})
    tab.reload()
    tab.do("publish")
    assert versions.document()["flows"]["ticket"]["steps"][1]["text"] == "Seu nome?"
    assert versions.current().definition.flows == stock.DEFINITION.flows


def test_versions_say_who_published_what_and_are_restored_through_the_draft(tab):
    tab.type(FIRST, say="Bom dia!")
    tab.add(f"{STEPS}.1", "hand_over")
    assert "Message Olá! Bom dia!" in history(tab)
    tab.do("publish")
    first, second = BotVersion.objects.order_by("number")
    shown = history(tab, old=first.pk, new=second.pk)
    assert "Version 2 In use sonia" in shown
    assert "Send a message Changed Message Olá! Bom dia! Call a person Added" in shown
    assert "Call a person Removed" in history(tab, old=second.pk, new=first.pk)
    assert "Abrir um chamado" in history(tab, old="x", new=first.pk)

    tab.do("restore", version=first.pk)
    assert versions.current().version == second.pk
    tab.reload()
    tab.do("publish")
    assert (versions.document(), BotVersion.objects.count()) == (bot({"say": "Olá!"}), 3)


def test_a_trial_of_somebody_elses_draft_is_no_version(tab, colleague):
    trial = versions.for_trial(bot({"say": "Segredo"}), colleague.user)
    assert tab.post("restore", version=trial).status_code == 400
    assert "Segredo" not in history(tab, new=trial)
