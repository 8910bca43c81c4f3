from dataclasses import replace
from uuid import uuid4

import pytest
from django.db import transaction
from django.utils import timezone

from balcao.core.inference import encoders
from balcao.core.jobs.services import sweeps
from balcao.core.models import Collection, Passage, Thread, Turn
from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document, Found, Verdict
from tests.core.retrieval.conftest import SHOP

FILLER = "Leia cada seção com calma antes de começar, e guarde este manual em lugar seco. " * 7
JAM = "Se o papel atolar, abra a tampa traseira e puxe a folha devagar, sem rasgar. " * 5
MANUAL = Document(9, "Manual da impressora", (), "\n\n".join([FILLER, FILLER, JAM, FILLER]))
# Shares no word with the article on parking.
PARAPHRASE = "onde posso deixar meu carro de graça?"


def answer(question, collection="shop"):
    found = index.search(collection, question)
    return found.hits[0].key if found.verdict is Verdict.ANSWER else None


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("QUEM SAO VOCES???", 1),
        ("Oi, bom dia! oq vcs fazem, por favor?", 1),
        ("olá, gostaria de saber se tem garantia. obg", 2),
        ("senha do wifi 🙏", 6),
    ],
)
def test_a_title_or_a_listed_question_finds_its_document_however_it_is_typed(shop, question, key):
    found = index.search("shop", question)
    assert (found.hits[0].key, found.hits[0].is_exact, found.is_strong) == (key, True, True)


def test_a_title_with_no_subject_or_no_letters_still_finds_its_document(shop):
    titles = {20: "Bom dia", 21: "Por favor", 22: "C++", 23: "C#", 24: "🍕"}
    index.put("shop", [Document(key, title, (), "Texto.") for key, title in titles.items()])
    assert [answer(title) for title in titles.values()] == list(titles)
    assert not any(hit.is_exact for hit in index.search("shop", "boa noite").hits)


def test_two_documents_with_one_title_are_both_offered(shop):
    index.put("shop", [Document(8, "tem garantia", (), "Os serviços têm noventa dias.")])
    found = index.search("shop", "Tem garantia, por favor?")
    assert (found.verdict, {hit.key for hit in found.offered}) == (Verdict.SUGGEST, {2, 8})


def test_other_words_and_a_slip_of_the_finger_find_it(shop):
    assert answer("qual o prazo pra entregar meu pedido") == 5
    assert answer("como cadastar produtos") == 4


def test_a_code_gets_its_own_document_and_no_other(shop):
    assert index.search("shop", "deu rejeição 539").verdict is Verdict.NONE
    codes = range(520, 560)
    index.put("shop", [Document(code, f"Rejeição {code}", (), "Revise a nota.") for code in codes])
    assert (answer("deu rejeição 539"), answer("a nota voltou com rejeicao 204")) == (539, 3)
    story = "aqui é a Rita da padaria, fui fechar uma venda cedo e veio rejeição 539, e agora?"
    assert answer(story) == 539
    assert answer("deu rejeição 778") is None


def test_a_shared_word_is_not_an_answer(shop):
    assert answer("como cadastro um fornecedor novo?") is None


def test_an_off_topic_message_has_hits_and_no_offer(shop):
    found = index.search("shop", "qual seu time do coração")
    assert (found.verdict, found.offered, found.is_strong) == (Verdict.NONE, (), False)
    assert len({hit.key for hit in found.hits}) == 5
    assert sorted(found.hits, key=lambda hit: -hit.score) == list(found.hits)


def test_one_document_is_enough_and_does_not_answer_everything(db, either_mode):
    index.put("shop", [SHOP[4]])
    assert answer("qual o prazo pra entregar meu pedido") == 5
    assert index.search("shop", "me conta uma piada").verdict is Verdict.NONE


@pytest.mark.parametrize("question", ["", " \n", "?!", "\x00\ud800", "oi " * 5000, "9" * 16_000])
def test_a_message_that_asks_nothing_gets_nothing(shop, question):
    assert index.search("shop", question).verdict is Verdict.NONE


def test_a_long_document_is_one_hit_with_the_passage_that_fits(shop):
    index.put("shop", [MANUAL])
    found = index.search("shop", "o papel atolou na impressora")
    assert (found.verdict, found.hits[0].passage) == (Verdict.ANSWER, JAM.strip())
    assert [hit.key for hit in found.hits].count(9) == 1
    assert index.passage("shop", 9, "papel atolado") == JAM.strip()
    assert index.passage("shop", 9, "manual da impressora") == FILLER.strip()


def test_a_picked_title_gives_its_short_body_whatever_was_asked(shop):
    assert index.passage("shop", 2, "prazo de entrega") == SHOP[1].body
    assert index.passage("shop", 2, "") == SHOP[1].body
    assert index.passage("shop", 99, "prazo de entrega") == ""


def test_a_change_is_seen_by_the_next_search(shop):
    assert answer("prazo de entrega") == 5
    index.put("shop", [replace(SHOP[4], body="Chega amanhã.")])
    assert index.search("shop", "prazo de entrega").hits[0].passage == "Chega amanhã."
    index.remove("shop", [5, 99])
    assert (answer("prazo de entrega"), index.keys("shop")) == (None, {1, 2, 3, 4, 6, 7})
    index.remove("shop", index.keys("shop"))
    assert index.search("shop", "tem garantia") == Found()


def test_a_change_that_is_rolled_back_is_forgotten(shop):
    with transaction.atomic():
        index.put("shop", [Document(8, "Trocas", (), "Em sete dias.")])
        assert answer("trocas") == 8
        transaction.set_rollback(True)
    index.put("shop", [Document(10, "Brindes", (), "Na primeira compra.")])
    assert (answer("trocas"), answer("brindes")) == (None, 10)


def test_collections_are_apart(shop):
    index.put("other", [Document(2, "Trocas", (), "Em sete dias.")])
    assert (answer("trocas"), answer("trocas", "other"), answer("tem garantia")) == (None, 2, 2)
    assert index.search("unknown", "trocas") == Found()


def test_an_unchanged_document_is_not_written_again(shop, django_assert_num_queries):
    with django_assert_num_queries(1):
        index.put("shop", SHOP)


def test_a_search_writes_nothing_and_reads_little(shop, django_assert_max_num_queries):
    index.search("shop", "tem garantia")
    with django_assert_max_num_queries(3) as run:
        index.search("shop", PARAPHRASE)
    assert all(query["sql"].split()[0] == "SELECT" for query in run.captured_queries)


@pytest.mark.slow
class TestWithModels:
    @pytest.fixture
    def reranked(self, db, real_models, monkeypatch):
        """The questions that reach the real reranker."""
        index.put("shop", SHOP)
        asked, rerank = [], encoders.rerank
        monkeypatch.setattr(encoders, "rerank", lambda *args: asked.append(args) or rerank(*args))
        return asked

    def test_a_document_is_found_by_meaning_once_it_is_put(self, reranked):
        assert index.search("shop", PARAPHRASE).offered[0].key == 7

    @pytest.mark.parametrize("stored_under", ["", "another-model"])
    def test_the_sweep_fills_vectors_while_words_answer(self, reranked, stored_under):
        Passage.objects.update(model=stored_under, vector="[1,2]" if stored_under else "")
        assert answer("qual o prazo pra entregar meu pedido") == 5
        assert index.search("shop", PARAPHRASE).verdict is Verdict.NONE
        sweeps.run()
        assert set(Passage.objects.values_list("model", flat=True)) == {encoders.tag()}
        assert index.search("shop", PARAPHRASE).offered[0].key == 7
        version = Collection.objects.get().version
        sweeps.run()
        assert Collection.objects.get().version == version

    def test_putting_a_document_again_gives_it_the_vectors_that_it_lacks(self, reranked):
        Passage.objects.update(model="", vector="")
        index.put("shop", SHOP)
        assert not Passage.objects.filter(vector="").exists()

    def test_words_answer_when_the_models_are_turned_off(self, reranked, settings):
        settings.USE_MODELS = False
        assert answer("qual o prazo pra entregar meu pedido") == 5

    def test_the_reranker_is_skipped_when_the_first_stage_is_sure(self, reranked):
        assert (answer("tem garantia"), answer("qual é o prazo de entrega do pedido")) == (2, 5)
        assert not reranked

    @pytest.mark.parametrize(("waiting", "calls"), [(index.QUEUE - 1, 1), (index.QUEUE, 0)])
    def test_the_reranker_is_skipped_only_for_a_real_queue(
        self, reranked, waiting, calls, monkeypatch
    ):
        monkeypatch.setattr(index, "_queueing_until", 0.0)
        thread, now = Thread.objects.create(assistant="gatte"), timezone.now()
        for _ in range(waiting):
            Turn.objects.create(thread=thread, conversation=uuid4(), due_at=now)
        index.search("shop", PARAPHRASE)
        assert len(reranked) == calls
        # The end of the line is spared it too.
        Turn.objects.all().delete()
        index.search("shop", PARAPHRASE)
        assert len(reranked) == 2 * calls
