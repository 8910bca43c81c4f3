import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatte.channels.meta.interactive import plain, tappable
from gatte.channels.rules.markup import to_whatsapp
from gatte.channels.rules.splitting import length, split
from gatte.company.rules.texts import Text

quick = settings(derandomize=True, max_examples=80, deadline=None)


@pytest.mark.parametrize(
    ("markdown", "written"),
    [
        ("**a** e **b c**, ~~d~~, ***e***", "*a* e *b c*, ~d~, *_e_*"),
        ("## **Planos**\n* um\n  + dois", "*Planos*\n- um\n  - dois"),
        ("[Guia](https://a.example/x_(1))", "Guia (https://a.example/x_(1))"),
        ("<https://a.example/__x__> `**a**`", "https://a.example/__x__ `**a**`"),
        ("***.456.789-** ***.***.789-**\n+ 55 41", "***.456.789-** ***.***.789-**\n+ 55 41"),
        ("```sh\n# a\n```", "```\n# a\n```"),
        ("2 ** 3, ******, a__b__c, __a__@b.example", "2 ** 3, ******, a__b__c, __a__@b.example"),
    ],
)
def test_markdown_becomes_whatsapp_s_markup(markdown, written):
    assert to_whatsapp(markdown) == written


def test_the_bot_s_own_texts_are_already_in_that_markup():
    assert [text for text in Text if to_whatsapp(text.value) != text.value] == []


def test_a_paragraph_is_a_better_cut_than_a_sentence_or_a_word():
    assert split("um dois três\n\nfim. ok já vou", 20) == ["um dois três", "fim. ok já vou"]
    assert split("um dois três. fim ok já vou", 20) == ["um dois três.", "fim ok já vou"]
    assert split("abce\u0301fg", 4) == ["abc", "e\u0301fg"]
    assert split("a" * 4096) == ["a" * 4096]


@quick
@given(st.text("ab. \n😊\u200d\u0301", max_size=120), st.integers(2, 30))
def test_splitting_loses_nothing(text, limit):
    parts = split(text, limit)
    assert all(0 < length(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


def rows(text):
    return tappable(text)[-1][1]["action"]["sections"][0]["rows"]


def test_the_menu_is_a_list_whose_ids_are_its_digits():
    assert [row["id"] for row in rows(Text.MENU.value)] == list("123456789")
    assert rows(Text.ASK_PRIORITY.value)[3] == {
        "id": "4",
        "title": "Crítica",
        "description": "a operação está parada",
    }


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (Text.ASK_CONFIRMATION, ["1", "2"]),
        (Text.OFFER_DEMO, ["sim", "não"]),
        (Text.OFFER_PERSON, ["sim", "não"]),
    ],
)
def test_confirmations_are_buttons(text, ids):
    ((_, message),) = tappable(text.value)
    assert [button["reply"]["id"] for button in message["action"]["buttons"]] == ids
    assert "*1*" not in message["body"]["text"]


def test_a_long_answer_goes_before_its_question():
    answer = "Uma frase. " * 200
    text, buttons = tappable(f"{answer}\n\n{Text.OFFER_DEMO.value}")
    assert text == ("text", {"body": answer.strip()})
    assert buttons[1]["body"] == {"text": Text.OFFER_DEMO.value}


@pytest.mark.parametrize(
    "text",
    [
        Text.POST_SALE.value,
        "\n".join(f"*{n}* a" for n in range(1, 12)),
        "*2* a\n*5* b",
        "a" * 1024 + " *sim*",
    ],
    ids=["no options", "eleven rows", "not a sequence", "long question"],
)
def test_what_does_not_fit_stays_text(text):
    assert tappable(text) == plain(text)


@quick
@given(st.lists(st.text("ab :😊", max_size=90).map("a{}".format), min_size=2, max_size=10))
def test_any_options_keep_within_meta_s_limits(labels):
    kind, message = tappable(
        "Qual?\n\n" + "\n".join(f"*{n}* {s}" for n, s in enumerate(labels, 1))
    )[-1]
    if kind == "text":
        assert length(message["body"]) > 1024
    elif message["type"] == "button":
        titles = {button["reply"]["title"] for button in message["action"]["buttons"]}
        assert len(titles) == len(labels) <= 3
        assert all(0 < length(title) <= 20 for title in titles)
    else:
        for row in message["action"]["sections"][0]["rows"]:
            assert 0 < length(row["title"]) <= 24
            assert length(row.get("description", "")) <= 72
