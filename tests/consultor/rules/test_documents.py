import re
import tomllib
from dataclasses import replace
from datetime import date
from functools import cache
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text.normalising import fold, words
from consultor.rules import catalog, documents, grounding, markup, questions
from consultor.rules.brief import Brief, Item, Source, Status, Task
from consultor.rules.catalog import Domain
from consultor.rules.documents import blocks
from consultor.rules.kinds import TITLES, Kind, Order, Style

TODAY = date(2026, 3, 2)
STARTER = files("consultor") / "starter"
SALES = "As vendas caíram 20% e dependemos de poucos clientes"
CASH = "Falta dinheiro no caixa para pagar o fornecedor"
GUESS = "Os vendedores demoram a responder as cotações"
HOSTILE = "a | b\n# t <script>x</script> **n** [l](http://x) `c` \\| &amp; ~~s~~ _i_"
FILLER = re.compile(r"\bn/a\b|a definir|\bnone\b|\btbd\b|“”|\(\)|: [.;]|(?<!\.)\.\.(?!\.)")


@cache
def adapter(sector):
    own, generic = (
        catalog.Adapter(**tomllib.loads((STARTER / "sectors" / f"{name}.toml").read_text("utf-8")))
        for name in (sector, catalog.GENERIC)
    )
    return catalog.with_generic(own, generic)


@cache
def playbooks():
    rows = tomllib.loads((STARTER / "playbooks.toml").read_text("utf-8"))["playbook"]
    return [catalog.Playbook(**row) for row in rows]


def empty(sector=catalog.GENERIC):
    return Brief(TODAY, adapter(sector), playbooks())


def hypothesis(pk, text, status=Status.NEEDS_VALIDATION, domain=None):
    return Item(pk, Source.HYPOTHESIS, status, text, domain=domain, based_on=(2,))


def rich(sector="transporte", domain=Domain.REVENUE, said=SALES):
    brief = empty(sector)
    causes = [cause for cause in brief.adapter.causes if cause.domain == domain]
    kpi = next(kpi for kpi in brief.adapter.kpis if kpi.domain == domain)
    request = Item(6, Source.REQUEST, Status.RECORDED, "Envie a planilha.", kpi.name, domain)
    evidence = [
        Item(1, Source.FACT, Status.RECORDED, "12 pessoas", "Equipe"),
        Item(2, Source.STATEMENT, Status.RECORDED, said, domain=domain),
        hypothesis(3, causes[0].statement, domain=domain),
        hypothesis(4, causes[1].statement, Status.CONFIRMED, domain),
        hypothesis(5, causes[2].statement, Status.REJECTED, domain),
        replace(request, formula=kpi.formula, columns=tuple(kpi.columns)),
    ]
    cards = [
        Task(causes[0].remedies[0].title, "", "Marina", date(2026, 3, 9), evidence=(3,)),
        Task("Visitar 37 clientes", "", "", None),
        Task("Renegociar o aluguel", causes[2].statement, "Rui", date(2026, 9, 1), evidence=(5,)),
    ]
    return replace(brief, company="Rota Sul", evidence=evidence, cards=cards)


def model_written():
    evidence = [
        Item(2, Source.STATEMENT, Status.RECORDED, SALES, domain=Domain.REVENUE),
        hypothesis(3, GUESS, domain=Domain.REVENUE),
        hypothesis(4, "O dono decide 85% dos assuntos sozinho"),
        Item(5, Source.GOAL, Status.RECORDED, "Crescer 33% no semestre"),
    ]
    return replace(empty("transporte"), evidence=evidence)


def measured():
    brief = rich()
    figure = Item(7, Source.COMPUTED, Status.RECORDED, "41,5%", brief.evidence[-1].label)
    return replace(brief, evidence=[*brief.evidence, figure])


def bare():
    return Brief(TODAY, catalog.Adapter(sector=catalog.GENERIC, name="Geral"))


BRIEFS = (rich, model_written, measured, empty, bare)


def write(kind, brief, **options):
    order = Order(kind=kind, **{"title": TITLES[kind]} | options)
    return documents.render(order, documents.build(order, brief), brief)


def shown(node):
    return "".join(each.content for each in node.walk() if each.type == "text")


def texts(markdown, *types):
    return [shown(node) for node in markup.to_tree(markdown).walk() if node.type in types]


def headings(markdown):
    return re.findall(r"^## (.+)", markdown, re.MULTILINE)


@pytest.mark.parametrize("make", BRIEFS)
@pytest.mark.parametrize("kind", Kind)
def test_every_kind_is_whole_with_no_filler_and_no_unmarked_figure(kind, make):
    brief = make()
    markdown = write(kind, brief).markdown
    assert markdown.startswith(f"# {TITLES[kind]}\n\n{brief.company}")
    assert headings(markdown)
    assert not FILLER.search(fold(markdown))
    assert not re.search(r"^(#{2,3}) .*\n+(\Z|## |\1 )", markdown, re.MULTILINE)
    lines = texts(markdown, "inline")
    assert all(map(words, lines))
    assert all(row.count(" | ") < 7 for row in markdown.splitlines())
    # GUT's scores are marked once, above the table; a formula's constants are not figures.
    claims = [line for line in lines if not (kind is Kind.GUT and line.isdigit())]
    formulas = [kpi.formula for kpi in brief.adapter.kpis]
    for line in claims:
        for sentence in questions.sentences(re.sub(r"^\d\. ", "", line)):
            is_formula = any(formula in sentence for formula in formulas)
            assert is_formula or grounding.is_grounded(sentence, grounding.sources(brief))


@pytest.mark.parametrize("file", sorted(each.name for each in (STARTER / "sectors").iterdir()))
def test_every_sector_writes_every_kind_with_no_filler(file):
    brief = empty(file.removesuffix(".toml"))
    for kind in Kind:
        markdown = write(kind, brief, style=Style.TO_BE).markdown
        assert not FILLER.search(fold(markdown))
        assert all(map(words, texts(markdown, "inline")))


@pytest.mark.parametrize("kind", Kind)
def test_a_rejected_hypothesis_is_gone_and_the_client_is_quoted(kind):
    brief = rich()
    rendered = write(kind, brief)
    assert fold(brief.evidence[4].text).rstrip(".") not in fold(rendered.markdown)
    assert 5 not in rendered.cited
    assert SALES in rendered.markdown
    assert 2 in rendered.cited


@pytest.mark.parametrize("kind", Kind)
def test_a_computed_figure_is_in_the_first_section(kind):
    rendered = write(kind, measured())
    assert "41,5%" in rendered.markdown.split("\n## ")[1]
    assert 7 in rendered.cited


@pytest.mark.parametrize("kind", Kind)
def test_two_firms_differ_in_substance(kind):
    one, other = (
        {line for line in texts(write(kind, brief).markdown, "paragraph", "td") if len(line) > 20}
        for firm in (rich(), rich("varejo", Domain.FINANCE, CASH))
        for brief in [replace(firm, cards=firm.cards[:1])]
    )
    assert len(one - other) > len(one & other)


@pytest.mark.parametrize("kind", Kind)
def test_hostile_text_stays_text(kind):
    brief = rich(said=HOSTILE)
    evidence = [*brief.evidence, hypothesis(8, HOSTILE, Status.CONFIRMED, Domain.REVENUE)]
    cards = [Task(HOSTILE, HOSTILE, HOSTILE, TODAY)]
    brief = replace(brief, company=HOSTILE, evidence=evidence, cards=cards)
    markdown = write(kind, brief, title=HOSTILE).markdown
    html = markup.to_html(markdown)
    assert html.count("<h1>") == 1
    assert not re.search(r"<(script|a|code|s|em)\b|<strong>n<", html)
    plain = " ".join(HOSTILE.split())
    assert all(plain in line for line in texts(markdown, "inline") if "a | b" in line)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("\\|`*_[]()<>#&;!~-+=.:1a \n", min_size=1, max_size=12).filter(str.strip))
def test_any_text_reads_back_as_typed_in_every_block(text):
    plain = " ".join(text.split())
    for block in (blocks.paragraph(text), blocks.heading(text), blocks.bullets([text])):
        assert texts(block, "inline") == [plain]
    assert texts(blocks.table(["a", "b"], [[text, "c"]]), "td") == [plain, "c"]


@pytest.mark.parametrize("kind", Kind)
def test_sections_come_in_the_order_asked_whatever_their_spelling(kind):
    asked = ("RISCOS", "proximosPassos", "resumo_exec", "próximos passos", "equipe", "lgpd")
    markdown = write(kind, rich(), sections=asked).markdown
    assert headings(markdown)[-5:] == [
        *("Riscos", "Próximos passos", "Resumo executivo", "Equipe", "Lgpd")
    ]
    team, unknown = markdown.split("\n## ")[-2:]
    assert "12 pessoas" in team
    assert "É preciso ouvir" in unknown


def test_the_diagnosis_has_just_the_sections_asked_and_every_card():
    brief = rich()
    asked = ("roadmap_90d", "achados_top5", "resumo_exec")
    rendered = write(Kind.DIAGNOSIS, brief, sections=asked)
    assert headings(rendered.markdown) == [
        *("Roadmap de 90 dias", "Principais achados", "Resumo executivo")
    ]
    assert all(card.title in rendered.markdown for card in brief.cards)
    assert rendered.cited == {1, 2, 3, 4}


@pytest.mark.parametrize("kind", [Kind.ACTION_PLAN, Kind.RACI])
def test_a_plan_follows_the_cards(kind):
    brief = rich()
    cells = texts(write(kind, brief).markdown, "td")
    assert {brief.cards[0].title, "Marina", "Visitar 37 clientes (meta)"} <= set(cells)


def test_an_empty_brief_gets_typical_causes_said_to_be_unvalidated():
    rendered = write(Kind.DIAGNOSIS, empty("saude"))
    assert "Hipótese típica, não validada" in rendered.markdown
    assert not rendered.cited


def test_a_map_and_a_sipoc_take_the_flow_that_the_subject_names():
    brief = rich()
    flow = next(flow for flow in brief.adapter.flows if flow.domain is not Domain.REVENUE)
    subject = flow.as_is.name
    assert write(Kind.PROCESS_MAP, brief).process != flow.as_is
    assert write(Kind.PROCESS_MAP, brief, subject=subject).process == flow.as_is
    assert write(Kind.PROCESS_MAP, brief, subject=subject, style=Style.TO_BE).process == flow.to_be
    assert flow.suppliers[0] in write(Kind.SIPOC, brief, subject=subject).markdown


def test_a_memo_of_a_request_gives_its_formula_and_columns_only():
    brief = rich()
    request, rendered = brief.evidence[-1], write(Kind.MEMO, brief, evidence=(6,))
    text = " ".join(texts(rendered.markdown, "inline"))
    assert all(part in text for part in (request.formula, *request.columns))
    assert rendered.cited == {6}


def test_a_memo_whose_evidence_was_all_rejected_says_so():
    assert "descartado" in write(Kind.MEMO, rich(), evidence=(5,)).markdown


def test_a_general_document_uses_the_playbook_in_its_title():
    brief = rich()
    markdown = write(Kind.GENERAL, brief, title="Análise de Pareto").markdown
    assert brief.playbook("pareto").formula in " ".join(texts(markdown, "inline"))
    assert SALES in markdown


def drafted(kind, brief):
    draft = documents.build(Order(kind=kind, title=TITLES[kind]), brief)
    return draft, draft.model_copy(deep=True)


@pytest.mark.parametrize("kind", Kind)
def test_a_draft_survives_json_and_its_own_check(kind):
    draft, _ = drafted(kind, rich())
    written = type(draft).model_validate_json(draft.model_dump_json())
    assert documents.check(written, draft, rich()) == draft
    assert "additionalProperties" not in str(draft.model_json_schema())


@pytest.mark.parametrize(
    "fault",
    [
        {"title": " "},
        {"title": "N/A"},
        {"how_to_check": "Prazo: a definir."},
        {"why_it_matters": "É uma hipótese. A margem caiu 47%."},
        {"evidence": [5]},
        {"evidence": [99]},
    ],
)
def test_a_faulty_field_falls_back_and_a_version_with_nothing_sound_is_refused(fault):
    draft, written = drafted(Kind.DIAGNOSIS, rich())
    written.findings[0] = written.findings[0].model_copy(update=fault)
    with pytest.raises(ValueError, match="findings"):
        documents.check(written, draft, rich())
    written.sections[0].text = "As vendas caíram 20%. A meta é recuperar 15%."
    kept = documents.check(written, draft, rich())
    assert (kept.findings, kept.sections) == (draft.findings, written.sections)


def test_a_model_cannot_drop_a_card_or_bring_back_a_rejected_hypothesis():
    brief = rich()
    draft, written = drafted(Kind.ACTION_PLAN, brief)
    written.actions = [each for each in written.actions if "Visitar" not in each.what]
    written.purpose = brief.evidence[4].text
    with pytest.raises(ValueError, match="actions, purpose"):
        documents.check(written, draft, brief)


def test_a_model_cannot_put_its_own_number_on_a_key_result():
    draft, written = drafted(Kind.OKR, rich())
    written.objectives[0].key_results[0].kpi = "Conversão, com meta de 47%"
    with pytest.raises(ValueError, match="objectives"):
        documents.check(written, draft, rich())


def test_a_fact_that_a_model_paraphrases_is_cited():
    brief, order = rich(), Order(kind=Kind.RACI, title="RACI")
    draft, written = drafted(Kind.RACI, brief)
    written.scope = "Papéis para um time de 12 pessoas."
    assert 1 not in documents.render(order, draft, brief).cited
    assert 1 in documents.render(order, written, brief).cited
