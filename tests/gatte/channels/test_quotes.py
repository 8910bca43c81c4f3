import pytest

from balcao.core.models import Author
from gatte.conversations import services as conversations


def ask(line, question):
    """Returns our message, and the provider's id for its last part."""
    message = conversations.notify(line.contact, question)
    line.deliver()
    return message, line.fake.sent[-1].id


@pytest.mark.parametrize(
    "answer",
    [
        lambda fake, id: fake.text("é a 4.2", quoting=id),
        lambda fake, id: fake.image("esta aqui", quoting=id),
        lambda fake, id: fake.choice("1", "A primeira", quoting=id),
    ],
    ids=["text", "photo", "list row"],
)
def test_the_bot_learns_which_message_was_quoted(line, heard, answer):
    line.say("oi")
    question, id = ask(line, "Qual a versão?")
    ask(line, "Em quantos caixas?")
    line.hear(answer(line.fake, id))
    assert [each.quoted for each in heard] == [None, question]


def test_a_button_under_a_long_answer_names_the_whole_answer(meta, heard):
    meta.say("oi")
    answer, id = ask(meta, "Reinicie. " * 500 + "\n\nResolveu? Responda *sim* ou *não*.")
    assert [each.kind for each in meta.fake.sent[-3:]] == ["text", "text", "button"]
    meta.hear(meta.fake.button("não", "Não", quoting=id))
    assert (heard[-1].text, heard[-1].quoted) == ("não", answer)


def test_a_customer_can_quote_their_own_message(line, heard):
    first = line.fake.text("oi")
    line.hear(first)
    line.say("isto aqui", quoting=first.id)
    assert heard[-1].quoted == line.said_by(Author.CONTACT)[0]


def test_an_unknown_id_or_one_from_another_chat_quotes_nothing(line, heard):
    theirs = line.fake.text("oi", sender="5511912345678")
    line.hear(theirs)
    for id in (theirs.id, line.fake.sent[-1].id, "never-seen"):
        line.say("bom dia", quoting=id)
    assert [each.quoted for each in heard] == [None] * 4


def test_quick_answers_to_two_questions_are_read_apart(line, heard):
    line.say("oi")
    version, version_id = ask(line, "Qual a versão?")
    tills, tills_id = ask(line, "Em quantos caixas?")
    line.hear(
        line.fake.text("é a mais nova", quoting=version_id),
        line.fake.text("instalei ontem"),
        line.fake.text("em todos eles", quoting=tills_id),
    )
    assert [(each.text, each.quoted) for each in heard[1:]] == [
        ("é a mais nova\ninstalei ontem", version),
        ("em todos eles", tills),
    ]
