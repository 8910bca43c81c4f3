"""Causes, playbooks and the firm's own methods, through core's retrieval."""

from dataclasses import replace
from io import BytesIO

import docx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from consultor.models import Playbook
from consultor.rules.brief import Item, Source, Status
from consultor.rules.items import Nature
from consultor.services import briefs, library

KNOT = "Quando o açougue joga carne fora, pese as aparas a cada turno e compare por cortador."
METHOD = ["Método da balança", KNOT, "Depois de quatro semanas, treine quem mais desperdiça."]


def word_file(*paragraphs):
    document, saved = docx.Document(), BytesIO()
    for each in paragraphs:
        document.add_paragraph(each)
    document.save(saved)
    return saved.getvalue()


@pytest.fixture
def upload(client, consultant):
    client.force_login(consultant)
    return lambda name, data, **more: client.post(
        reverse("consultor:method-upload"), {"file": SimpleUploadedFile(name, data), **more}
    )


def told(work, sector, **said):
    work.session.sector = sector
    items = [
        Item(number, Source.STATEMENT, Status.RECORDED, text, nature=Nature(nature))
        for number, (nature, text) in enumerate(said.items(), 1)
    ]
    return replace(briefs.read(work.session), evidence=items)


def suggested(brief):
    return " ".join(lead.cause.statement for lead in library.leads(brief, brief.said("problem")))


def test_an_uploaded_method_is_found_until_it_is_turned_off(upload, client):
    assert upload("metodo_da_balanca.docx", word_file(*METHOD)).status_code == 200
    page = client.get(reverse("consultor:methods"), {"q": "como pesar as aparas do açougue"})
    assert page.context["found"][0][0].title == "Método da balança"
    assert KNOT in page.text
    Playbook.objects.filter(method__startswith="own-").update(is_active=False)
    assert KNOT not in str(library.playbooks("como pesar as aparas do açougue"))


def test_a_shared_letterhead_is_no_title(upload):
    for name in ("aparas.docx", "escala.docx"):
        upload(name, word_file("Silva Consultoria", KNOT))
    own = Playbook.objects.filter(method__startswith="own-")
    assert {each.title for each in own} == {"Aparas", "Escala"}


def test_a_method_replaces_its_own_earlier_text_and_no_starter(upload):
    before = Playbook.objects.get(method="pareto").content
    upload("pareto.txt", b"Primeiro.")
    upload("pareto.txt", "Segunda versão.".encode("utf-16"))
    assert Playbook.objects.get(method="own-pareto").content == "Segunda versão."
    assert Playbook.objects.get(method="pareto").content == before


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [("a.pdf", b"nada", "danificado"), ("a.txt", b"", "vazio"), ("a.txt", b"ab " * 40_000, "100")],
    ids=["damaged", "empty", "long"],
)
def test_a_file_that_cannot_be_a_method_is_refused_with_its_cause(upload, name, data, cause):
    answer = upload(name, data)
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_a_problem_suggests_a_cause_unless_it_was_denied(work):
    problem = "Os pacientes faltam e desmarcam em cima da hora"
    assert "confirmadas" in suggested(told(work, "saude", problem=problem))
    denial = "Todas as consultas são confirmadas, não é isso"
    assert "confirmadas" not in suggested(told(work, "saude", problem=problem, denial=denial))


def test_a_denial_rules_out_every_cause_on_its_subject(work):
    brief = told(work, "saude", problem="O lucro caiu", denial="Não atendemos convênio")
    about = {c.statement for c in brief.adapter.causes if "convênio" in c.statement.lower()}
    assert about
    assert about <= library.denied(brief)
    assert len(library.denied(brief)) < len(brief.adapter.causes) / 3


@pytest.mark.slow
def test_they_are_found_by_meaning(real_models, work, upload):
    upload("balança.docx", word_file(*METHOD))
    assert METHOD[0] in [each.title for each in library.playbooks("perda de picanha no corte")[:2]]
    assert (
        library.playbooks("quanto preciso vender para não ter prejuízo")[0].method == "break_even"
    )
    assert not library.playbooks("receita de bolo de cenoura")
    problem = "As peças voltam para serem refeitas"
    assert "sem padrão nem conferência" in suggested(told(work, "geral", problem=problem))
    problem = "Os hotéis pagam com 70 dias de atraso, tem R$ 88 mil em aberto"
    assert "escopo" not in suggested(told(work, "servicos", problem=problem))
