"""The evidence tab, the page that a citation opens, and what the client's link makes of both."""

import pytest
from django.test import Client
from django.urls import reverse

from balcao.core.records.services.transitions import Move
from consultor.rules import markup
from consultor.rules.items import Attached, Nature, Noted
from consultor.services import deliverables, evidence, results, sessions
from tests.consultor.cases import note, revenue, told
from tests.consultor.samples import RECEIVABLES


@pytest.fixture
def case(work):
    return told(work)


def test_the_tab_groups_the_case_and_puts_a_conflict_first(console, work, case):
    [rival] = note(work, revenue(180)).conflicts
    console.post("evidence-correct", case.welding, position=case.cutting.position)
    page = console.get("workspace", work.session, tab="evidence")
    assert [(line.heading, line.row.owner) for line in page.context["page"]] == [
        ("To settle", ""),
        ("Problems", ""),
        ("Decisions", "Cida"),
        *(("Process steps: pedido", name) for name in ("Nelson", "Jair", "Ivo")),
    ]
    assert "R$ 9.000 a month" in page.text

    console.post("evidence-settle", rival, confirm="on")
    assert console.post("evidence-remove", case.loss).status_code == 400
    console.post("evidence-remove", case.loss, confirm="on")
    console.post("evidence-add", work.session, text="Não damos fiado", kind="denial")
    page = console.get("workspace", work.session, tab="evidence").context["live"]["tab"]
    shown = [each in page for each in ("180 mil", "fiado", "210 mil", "plantão")]
    assert shown == [True, True, False, False]


def test_a_doubt_is_no_finding_until_one_click_says_so(console, work):
    said = "Ninguém da portaria chega atrasado"
    work.say(said)
    assert f"*A confirmar:* “{said}”\nNão sei se é um problema" in work.answer
    row = work.session.evidence.get()
    work.say("faz o diagnóstico")

    def sections(words=said):
        text = work.session.deliverables.get(type="diagnostico_exec").current.markdown
        return [each.partition("\n")[0] for each in text.split("\n## ") if words in each]

    assert (sections(), sections("ainda por confirmar")) == ([], ["A verificar"])
    assert not work.session.evidence.filter(based_on=row)
    assert (
        f'id="as-problem-{row.pk}"' in console.get("workspace", work.session, tab="evidence").text
    )
    console.post("evidence-correct", row, kind="problem")
    assert sections() == ["Resumo executivo"]
    console.post("evidence-correct", row, kind="doubt")
    work.say("não é problema")
    assert (sections(), work.session.evidence.get(pk=row.pk).kind) == ([], "denial")


def test_a_citation_opens_onto_its_words_until_it_is_deleted(console, work, case):
    assert reverse("consultor:evidence", args=[7]) == markup.evidence_url(7)
    page = console.get("evidence", case.loss).text
    assert f'<mark id="quotation">{case.loss.quote}</mark>' in page
    assert "&lt;b&gt;todos" in page

    filed = Noted(Nature.PROBLEM, "As vacinas venceram", file="ata.pdf")
    [row] = note(work, filed, files=[Attached("ata.pdf", "Pauta. As vacinas venceram.")]).added
    assert 'Pauta. <mark id="quotation">As vacinas' in console.get("evidence", row).text
    evidence.delete(row)
    gone = console.get("evidence", row)
    assert (gone.status_code, "was deleted" in gone.text) == (404, True)


def test_a_computed_figure_opens_onto_its_rows(console, work):
    work.drop("receber.csv", RECEIVABLES, "faz o aging")
    analysis = work.session.analyses.get()
    values = [value for _, _, value in results.figures(analysis.as_result)]
    page = console.get("evidence", analysis.evidence, figure=values.index("R$ 6.750,50")).text
    assert [f"Nota {n}" in page for n in (101, 102, 103, 104)] == [True, True, True, False]
    assert "no such figure" in console.get("evidence", analysis.evidence, figure=99).text


def test_the_client_reads_no_link_and_no_figure_that_was_corrected_since(work, case):
    work.act([{"type": "create_doc", "docType": "diagnostico_exec"}])
    document = work.session.deliverables.get()
    cited = f"Perda de [R$ 9 mil]({markup.evidence_url(case.loss.pk)}) no plantão."
    deliverables.edit(document, work.user, cited).evidence.add(case.loss)
    deliverables.perform(document, Move("approve", work.user))
    token, client = sessions.share(work.session).token, Client(headers={"Accept-Language": "en"})

    def read(route):
        return client.get(reverse(f"client:{route}", args=[token, document.pk]), {"format": "md"})

    evidence.add(work.session, {"text": "Falta caixa", "kind": "problem"})
    assert "Perda de R$ 9 mil no plantão." in read("deliverable").text

    evidence.correct(case.loss, {"text": "O plantão perde R$ 12 mil por mês"})
    for page in (read("deliverable"), read("export")):
        assert ("being revised" in page.text, "9 mil" in page.text) == (True, False)
    assert "Being revised" in client.get(reverse("client:overview", args=[token])).text

    deliverables.edit(document, work.user, "Perda de R$ 12 mil.")
    deliverables.perform(document, Move("approve", work.user))
    assert "R$ 12 mil" in read("deliverable").text


def test_the_heading_shows_a_guess_until_a_sector_is_chosen(console, work):
    type(work.session).objects.update(sector_score=0.62)
    assert "guess · 62%" in console.get("workspace", work.session).text
    console.post("session-edit", work.session, sector="varejo")
    page = console.get("workspace", work.session)
    assert ("guess ·" in page.text, page.context["session"].company) == (False, "Rota Sul")


def test_a_checkin_is_set_moved_and_cancelled_above_the_board(console, work):
    def board():
        return console.get("workspace", work.session, tab="board").text

    console.post("checkin-add", work.session, at="2027-03-15T14:00", topic="Caixa")
    checkin = work.session.checkins.get()
    console.post("checkin-move", checkin, at="2027-03-16T09:30", topic="Caixa")
    assert 'value="2027-03-16T09:30"' in board()
    console.post("checkin-cancel", checkin, confirm="on")
    assert "Caixa" not in board()


def test_a_deliverable_is_deleted_only_with_a_confirmation(console, session, diagnosis):
    assert console.post("deliverable-remove", diagnosis).status_code == 400
    console.post("deliverable-remove", diagnosis, confirm="on")
    assert console.get("deliverable", diagnosis).status_code == 404
