"""The bot's offer of articles, as Meta takes it."""

import pytest

from gatte.conversations import services as conversations

START = "Como faço para emitir a segunda via do boleto de cobrança mensal pelo aplicativo do"


def offer(meta, titles, closing=""):
    meta.say("oi")
    lines = "\n".join(f"*{number}* {title}" for number, title in enumerate(titles, 1))
    message = conversations.notify(meta.contact, f"É sobre algum destes?\n\n{lines}{closing}")
    meta.deliver()
    sent = meta.fake.sent[-1]
    assert (meta.state_of(message), sent.kind) == ("sent", "list")
    assert all(title in sent.text for title in titles)
    return sent.payload["interactive"]["action"]["sections"][0]["rows"]


@pytest.mark.parametrize("closing", ["", "\n\nSe não for, escreva *atendente*."])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_long_titles_are_a_list(meta, count, closing):
    titles = [f"{verb} {'a nota fiscal ' * 10}hoje" for verb in ("Emitir", "Cancelar", "Corrigir")]
    rows = offer(meta, titles[:count], closing)
    assert [row["id"] for row in rows] == list("123"[:count])


@pytest.mark.parametrize(
    ("titles", "differences"),
    [
        ([f"{START} celular?", f"{START} computador?", "Trocas"], ["celular", "comput", "Trocas"]),
        (["Boleto: como pagar em atraso", "Boleto: como conseguir outro"], ["atraso", "outro"]),
        (["Prazos", "Prazos"], ["Prazos", "Prazos"]),
    ],
)
def test_titles_that_start_alike_can_be_told_apart(meta, titles, differences):
    rows = offer(meta, titles)
    assert len({row["title"] for row in rows}) == len(titles)
    assert all(word in row["description"] for word, row in zip(differences, rows, strict=True))
