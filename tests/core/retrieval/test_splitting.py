from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.retrieval.splitting import SHORT_BODY, split

PIECES = ["Uma frase inteira. ", "\n\n", "\r\n", "2. ", "palavra " * 200, "x" * 1300, "Fim! ", " "]


def test_a_short_body_stays_whole():
    assert split("Primeiro.\n\nSegundo.\n") == ["Primeiro.\n\nSegundo."]


def test_a_long_paragraph_is_cut_only_between_sentences():
    sentence = "Procure o Dr. Silva na sala 2 e pague R$ 1.500,00 até sexta."
    passages = split(" ".join([sentence] * 60))
    assert len(passages) > 3
    assert all(not passage.replace(sentence, "").strip() for passage in passages)


def test_a_heading_stays_with_what_follows_it():
    text = "Uma frase que explica o assunto. " * 17
    passages = split(f"Trocas\n\n{text}\n\nEntregas\n\n{text}\n\nGarantia\n\n{text}")
    assert [passage.split()[0] for passage in passages] == ["Trocas", "Entregas", "Garantia"]


@settings(max_examples=50)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_nothing_is_lost_and_no_passage_is_too_long(body):
    passages = split(body)
    assert "".join("".join(passages).split()) == "".join(body.split())
    assert max(map(len, passages)) <= SHORT_BODY
