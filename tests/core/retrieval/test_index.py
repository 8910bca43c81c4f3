from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document


def test_a_listed_question_finds_its_document(db):
    index.put("faq", [Document(1, "Quem somos", ("quem são vocês",), "Uma padaria de bairro.")])
    assert index.search("faq", "Oi, quem sao vcs?").is_strong
