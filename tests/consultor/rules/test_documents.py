import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text.normalising import fold, words
from consultor.rules import catalog, documents, markup
from consultor.rules.brief import Brief, Item, Source, Status, Task
from consultor.rules.documents import Document, blocks, board, redrawing, stakes, wording
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Point, Section
from consultor.rules.items import PERCENT, REAIS, Nature, Period, Quantity
from consultor.rules.kinds import TITLES, Kind, Order, Style
from tests.consultor.rules.labelled import FIRMS, brief_of
from tests.consultor.rules.starter import ADAPTERS, TODAY, blank

HOSTILE = "a | b\n# t <script>x</script> **n** [l](http://x) `c` \\| &amp; ~~s~~ _i_ {1} {{"
FILLER = re.compile(r"\bn/a\b|a definir|\bnone\b|“”|\(\)|: [.;]|\{\d")
CHART = {
    "kind": "bar",
    "title": "Saldo por faixa",
    "unit": "money",
    "points": [{"label": "1 a 30", "value": "9.00", "key": "a"}],
}
AGING = Item(
    *(90, Source.COMPUTED, Status.RECORDED, "Há R$ 300.000,00 vencidos.\nA maior parte é antiga."),
    label="Aging",
    method="aging",
    figures=(("Total em aberto", "R$ 410.000,00"), ("Total vencido", "R$ 300.000,00")),
    origin="titulos.csv, 40 linhas",
    chart=CHART,
)


def said(number, text, nature=Nature.PROBLEM, amount=None, period=None, unit=REAIS, **parts):
    quantity = amount and Quantity(Decimal(amount), unit, period)
    source = Source.FACT if "key" in parts else Source.STATEMENT
    parts = {"nature": nature, "quote": text, "quantity": quantity} | parts
    return Item(number, source, Status.RECORDED, text, **parts)


def supposed(number, text, *based_on, status=Status.NEEDS_VALIDATION):
    return Item(number, Source.HYPOTHESIS, status, text, based_on=based_on)


def adding(brief, *items):
    return replace(brief, evidence=[*brief.evidence, *items])


def write(kind, brief, **options):
    order = Order(kind=kind, **{"title": TITLES[kind]} | options)
    return documents.render(order, documents.build(order, brief), brief)


def text_of(kind, brief, **options):
    return markup.without_citations(write(kind, brief, **options).markdown)


def texts(markdown, *types):
    nodes = (node for node in markup.to_tree(markdown).walk() if node.type in types)
    return ["".join(each.content for each in n.walk() if each.type == "text") for n in nodes]


def headings(markdown):
    return re.findall(r"^## (.+)", markdown, re.MULTILINE)


FARM = brief_of("dairy_farm")
THIN = adding(blank("transporte"), said(1, "as vendas não crescem"))
BARE = Brief(TODAY, catalog.Adapter(sector=catalog.GENERIC, name="Geral"))


@pytest.mark.parametrize("kind", Kind)
def test_every_kind_has_no_empty_section_no_filler_and_each_chart_once(kind):
    twin = replace(AGING, id=91)
    for brief in (adding(FARM, AGING, twin), THIN, BARE, *map(blank, ADAPTERS)):
        rendered = write(kind, brief)
        markdown = rendered.markdown
        names = (TITLES[kind], brief.company)[:: -1 if kind is Kind.DECK else 1]
        assert markdown.startswith("# " + "\n\n".join(filter(None, names)))
        assert len(markdown.split("\n\n")) > 2
        assert not FILLER.search(fold(markdown))
        assert not re.search(r"^(#{2,3}) .*\n+(\Z|## |\1 |Fonte:)", markdown, re.MULTILINE)
        placed = re.findall(r"^\[.*\]\(#chart-(\d+)\)$", markdown, re.MULTILINE)
        assert placed == [str(number) for number in range(len(rendered.charts))]
        assert len({str(chart) for chart in rendered.charts}) == len(placed)


@pytest.mark.parametrize("kind", [Kind.DIAGNOSIS, Kind.DECK])
@pytest.mark.parametrize("name", FIRMS)
def test_it_leads_with_the_dearest_problem_leaves_none_out_and_names_no_denial(name, kind):
    firm, brief = FIRMS[name], brief_of(name)
    typical = [supposed(100 + n, each.statement) for n, each in enumerate(brief.adapter.causes)]
    rendered = write(kind, adding(brief, *typical))
    text = markup.without_citations(rendered.markdown).lower()
    dearest = firm["problem"][0]["monthly"]
    lead = text.split("\n## ")[1 + (kind is Kind.DECK)]
    assert re.search(r"r\$ [\d.]+", lead)[0] == stakes.money(Decimal(dearest)).lower()
    monthly = [each["monthly"] for each in firm["problem"] if "monthly" in each]
    assert [Decimal(point["value"]) for point in rendered.charts[0]["points"]] == monthly
    assert {item.id for item in brief.said(Nature.PROBLEM, Nature.CAUSE)} <= rendered.cited
    assert not any(
        fold(word) in fold(text) for each in firm["denial"] for word in each["ruled_out"]
    )
    assert 0 < text.count("hipótese a verificar") <= 3


@pytest.mark.parametrize("kind", Kind)
def test_every_quotation_and_amount_is_a_link_and_goes_with_its_item(kind):
    brief = adding(FARM, AGING)
    rendered = write(kind, brief)
    unlinked = markup.CITATION.sub("", rendered.markdown)
    assert not re.search(r"R\$|\d%", unlinked)
    assert not any(item.text[:40] in unlinked for item in brief.evidence)
    order, dearest = Order(kind=kind, title="T"), next(e for e in FARM.evidence if "ralo" in e.text)
    less = replace(brief, evidence=[e for e in brief.evidence if e not in (dearest, AGING)])
    again = documents.render(order, documents.build(order, brief), less)
    assert not re.search(r"ralo|12 mil|12\.?000|300\.?000", again.markdown + str(again.charts))


REVENUE = Quantity(Decimal(200_000), REAIS, Period.MONTH)


@pytest.mark.parametrize(
    ("text", "amount", "period", "stake", "working"),
    [
        ("perde 9 mil por mês", 9000, Period.MONTH, "R$ 9.000 por mês", ""),
        ("perde 9 mil", 9000, None, "R$ 9.000", ""),
        ("10 mil por ano", 10000, Period.YEAR, "R$ 833 por mês", "R$ 10.000 por ano ÷ 12"),
        ("300 por dia", 300, Period.DAY, "R$ 9.000 por mês", "R$ 300 por dia × 30 dias"),
        ("600 na semana", 600, Period.WEEK, "R$ 2.600 por mês", "R$ 600 por semana × 52 ÷ 12"),
        (
            *("fatura só R$ 14 mil por mês e custa R$ 22 mil", 14000, Period.MONTH),
            *("R$ 8.000 por mês", "R$ 22.000 − R$ 14.000 por mês"),
        ),
        (
            *("rende R$ 5 mil e gasta R$ 6 mil por mês, sem folga", None, None),
            *("R$ 1.000 por mês", "R$ 6.000 − R$ 5.000 por mês"),
        ),
        ("rende 4 mil e custa 6.500", None, None, "R$ 2.500", "R$ 6.500 − R$ 4.000"),
        ("subiu de R$ 30 para R$ 48 o quilo", 48, None, None, None),
        ("caiu de 80 para 60 mil", 60000, None, "R$ 20.000", "R$ 80.000 − R$ 60.000"),
        (
            *("a conta de luz foi de 3 mil pra 5 mil por mês", None, None),
            *("R$ 2.000 por mês", "R$ 5.000 − R$ 3.000 por mês"),
        ),
        ("a conta de luz foi de 3 mil pra 5 mil kWh", None, None, None, None),
        ("o plantão fatura só R$ 14 mil por mês", 14000, Period.MONTH, None, None),
        ("o queijo está R$ 48 o quilo", 48, None, None, None),
    ],
)
def test_the_money_at_stake_says_how_it_was_derived(text, amount, period, stake, working):
    found = stakes.of(said(1, text, amount=amount, period=period), REVENUE)
    assert (found and str(found), found and found.working) == (stake, working)


def test_a_share_is_money_only_when_it_is_of_the_revenue():
    loss, other = (said(1, f"perde 5% {of}", amount=5, unit=PERCENT) for of in ("da receita", ""))
    assert (str(stakes.of(loss, REVENUE)), stakes.of(other, REVENUE)) == ("R$ 10.000 por mês", None)


def test_a_one_off_amount_ranks_against_a_year_and_stays_out_of_the_monthly_chart():
    rendered = write(
        Kind.DIAGNOSIS, adding(FARM, said(80, "sumiram 100 mil", amount=100_000), AGING)
    )
    lines = texts(rendered.markdown, "list_item")
    assert [line[:13] for line in lines[:3]] == ["Há R$ 300.000", "R$ 12.000 por", "R$ 100.000: “"]
    assert rendered.charts[0]["points"][0]["value"] == "12000.00"
    assert f"[R$ 300.000,00]({markup.evidence_url(90, 1)})" in rendered.markdown


def test_the_revenue_is_the_firms_and_a_disputed_one_is_marked_and_not_used():
    named = {"nature": Nature.FACT, "period": Period.MONTH, "label": "Faturamento"}
    brief = adding(
        blank(),
        said(1, "14 mil", amount=14000, key="faturamento_plantao", subject="plantão", **named),
        said(2, "210 mil", amount=210000, key="faturamento", **named),
        said(3, "Vencem R$ 2.100 por mês em vacinas", amount=2100, period=Period.MONTH),
    )
    text = text_of(Kind.DIAGNOSIS, brief)
    assert "**Faturamento:** 210 mil por mês\n- **Faturamento (plantão):** 14 mil" in text
    assert "R$ 25.200 por ano (R$ 2.100 × 12); 1% do faturamento" in text
    text = text_of(Kind.DIAGNOSIS, adding(brief, said(4, "180 mil", key="", rival=2, **named)))
    assert "210 mil por mês (a confirmar" in text
    assert not re.search("do faturamento|180", text)


def test_a_corrected_item_is_no_quotation_and_its_old_figure_is_nowhere():
    item = said(1, "Perdemos 8 mil", amount=8000, quote="Perdemos 9 mil", is_corrected=True)
    text = text_of(Kind.DIAGNOSIS, adding(blank(), item, supposed(2, "Os 9 mil vêm do frete", 1)))
    assert "Perdemos 8 mil" in text
    assert not re.search("“|9 mil", text)


@pytest.mark.parametrize(
    ("text", "gist", "label"),
    [
        ("A Sra. Ana relatou que o forno gasta R$ 900.", "O forno gasta R$ 900", "O forno"),
        ("Além disso, as multas somam uns 3 mil", "As multas somam uns 3 mil", "As multas"),
        (*["Perdemos R$ 9 mil por mês em vacinas vencidas"] * 2, "Vacinas vencidas"),
        (*["Gastamos R$ 8 mil no ano com guincho"] * 2, "Guincho"),
        ("O cliente reclama que demora", *["O cliente reclama que demora"] * 2),
        ("e não sobra nada no fim, " + "x " * 60, *["Não sobra nada no fim"] * 2),
    ],
)
def test_a_title_drops_what_led_into_the_sentence(text, gist, label):
    assert (wording.gist(said(1, text)), wording.label(said(1, text))) == (gist, label)


def test_a_typical_cause_stands_once_beside_its_problem_or_else_under_to_check():
    linked, loose, rejected = (cause.statement for cause in THIN.adapter.causes[:3])
    gone = supposed(4, rejected, 1, status=Status.REJECTED)
    findings, _, to_check = text_of(
        Kind.DIAGNOSIS, adding(THIN, supposed(2, linked, 1), gone)
    ).partition("## A verificar")
    assert f"**Hipótese a verificar:** {linked[:-1]}\n- **Sugestão:**" in findings
    assert not any(each[:-1] in to_check for each in (linked, rejected))
    text = text_of(Kind.DIAGNOSIS, adding(THIN, supposed(3, loose)))
    assert text.count(loose[:-1]) == text.partition("## A verificar")[2].count(loose[:-1]) == 1


@pytest.mark.parametrize("kind", Kind)
def test_nothing_stock_speaks_of_what_was_denied(kind):
    clinic = blank("saude")
    causes = [supposed(n, each.statement, 1) for n, each in enumerate(clinic.adapter.causes, 3)]
    denial = said(2, "Não atendemos convênio", Nature.DENIAL)
    text = text_of(kind, adding(clinic, said(1, "O lucro caiu"), denial, *causes))
    assert "convenio" not in fold(text.replace(denial.text, ""))


def test_a_slide_says_nothing_twice():
    brief = adding(
        blank(),
        said(1, "A estufa perde R$ 900 por mês porque a lona rasgou", amount=900),
        said(2, "a lona rasgou", Nature.CAUSE, based_on=(1,)),
        said(3, "O poço seca no verão"),
        said(4, "A entrega atrasa"),
        said(5, "Ivo muda a rota", Nature.DECISION, based_on=(4,)),
    )
    brief = replace(brief, cards=[Task("Mudar a rota", "", "Ivo", None, decision=5)])
    for slide in text_of(Kind.DECK, brief).split("\n## "):
        assert all(slide.count(each) < 2 for each in ("lona", "poço", "entrega"))


@pytest.mark.parametrize(
    ("task", "is_decided", "problems"),
    [
        ("Trocar a balança", True, [2]),
        ("Pintar o vestiário dos alunos", False, []),
        ("Divulgar a turma da noite", False, [2]),
        ("Divulgar a turma da noite", True, []),
    ],
)
def test_a_card_is_tied_by_a_telling_word_or_not_at_all(task, is_decided, problems):
    brief = adding(
        blank(),
        said(1, "400 alunos", Nature.FACT, 400, unit="alunos", key="alunos"),
        said(2, "A turma da noite perde alunos"),
        said(3, "a balança quebrou", Nature.CAUSE, based_on=(2,)),
        said(4, task, Nature.DECISION),
    )
    brief = replace(brief, cards=[Task(task, "", "", None, decision=4 if is_decided else None)])
    (job,) = board.jobs(Case(Order(kind=Kind.DECK, title="T"), brief))
    assert [each.item.id for each in job.findings] == problems


def test_each_slide_has_its_source_and_at_most_one_chart():
    slides = write(Kind.DECK, adding(FARM, AGING)).markdown.split("\n## ")[1:]
    assert all(slide.strip().split("\n\n")[-1].startswith("Fonte: ") for slide in slides)
    assert max(slide.count("#chart-") for slide in slides) == 1
    assert slides[2].startswith("[Há R$ 300.000,00 vencidos]")
    assert "titulos.csv" in slides[2]
    assert slides[-1].startswith("Plano de ação")


@pytest.mark.parametrize("kind", [Kind.DIAGNOSIS, Kind.DECK, Kind.ACTION_PLAN, Kind.RACI])
def test_stored_content_shows_the_board_as_it_is_now(kind):
    order = Order(kind=kind, title="T")
    content = Document.model_validate_json(documents.build(order, FARM).model_dump_json())
    moved = replace(FARM.cards[1], owner="Zuleica", due=date(2027, 5, 6), state="blocked")
    brief = replace(FARM, cards=[moved, Task("Visitar clientes", "", "", None)])
    markdown = documents.render(order, content, brief).markdown
    rows = [row.strip("| ").split(" | ")[1:4] for row in markdown.splitlines() if "| " in row]
    expected = ["—", "—"] if kind is Kind.RACI else ["06/05/2027", "Bloqueada"]
    assert ["Zuleica", *expected] in rows
    assert "| Visitar clientes | — | — |" in markdown
    assert "compressor" not in markdown


def test_the_fishbone_has_the_clients_causes_of_the_problem_that_was_named():
    (whole,) = write(Kind.ISHIKAWA, FARM).charts
    assert [bone["category"] for bone in whole["bones"]] == ["Material", "Máquina"]
    (one,) = write(Kind.ISHIKAWA, FARM, subject="silagem").charts
    assert "silagem" in one["title"]
    assert ["lona furada" in cause for bone in one["bones"] for cause in bone["causes"]] == [True]


def test_gut_ranks_the_problems_and_each_bar_opens_its_item():
    (chart,) = write(Kind.GUT, FARM).charts
    assert [point["value"] for point in chart["points"]] == ["60", "48", "48", "18"]
    assert {point["key"] for point in chart["points"]} == {
        f"evidence:{item.id}" for item in FARM.said(Nature.PROBLEM)
    }


def test_a_swot_says_once_which_quadrants_are_open():
    denial = said(3, "o motivo não é o frete", Nature.DENIAL)
    text = text_of(Kind.SWOT, adding(THIN, said(2, "O concorrente baixou o preço"), denial))
    assert headings(text) == ["Fraquezas", "Ameaças", "Em aberto"]
    assert text.endswith("sem registro: forças; oportunidades.\n")


def lanes(process):
    return [step.lane for step in process.steps]


def test_the_map_is_the_narrated_process_and_two_are_not_spliced():
    assert lanes(write(Kind.PROCESS_MAP, FARM).process) == [
        *("Juvenal", "Cida", "Tiago", "Motorista", "Marlene")
    ]
    other = said(70, "Rui cobra", Nature.STEP, subject="cobrança", owner="Rui", label="Cobra")
    both = write(Kind.PROCESS_MAP, adding(FARM, other))
    assert "Rui" not in lanes(both.process)
    assert "Rui" in both.markdown
    assert lanes(write(Kind.PROCESS_MAP, adding(FARM, other), subject="cobrança").process) == [
        "Rui"
    ]
    assert "típico" not in both.markdown + text_of(Kind.SIPOC, FARM)
    assert "Fluxo típico" in text_of(Kind.PROCESS_MAP, THIN, sections=("etapas",))


def test_the_proposed_map_adds_the_routines_that_were_decided_and_no_errand():
    steps = write(Kind.PROCESS_MAP, FARM, style=Style.TO_BE).process.steps
    new = [(step.lane, step.name) for step in steps if step.name.startswith("Novo")]
    assert new == [("Cida", "Novo: Ordenhar por último as vacas em tratamento")]


@pytest.mark.parametrize("sector", ADAPTERS)
def test_a_maps_text_reads_back_as_its_process(sector):
    def shape(process):
        ids = [step.id for step in process.steps] + ["end"]
        ways = [[(ids.index(b.to), b.label) for b in process.branches(s)] for s in process.steps]
        return process.trigger, [(step.name, step.lane) for step in process.steps], ways

    for brief in (blank(sector), FARM):
        rendered = write(Kind.PROCESS_MAP, brief, style=Style.TO_BE)
        assert shape(redrawing.read(rendered.markdown)) == shape(rendered.process)


def test_steps_can_be_typed_as_a_list_and_a_lost_one_is_named():
    process = redrawing.read("1. Ana: mede\n2. Corta a chapa (Rui)\n3. Solda – Jair\n4. Entrega")
    assert lanes(process) == ["Ana", "Rui", "Jair", "Sem responsável"]
    with pytest.raises(redrawing.Undrawable, match="E9"):
        redrawing.read("|Etapa|Tarefa|Quem|Segue para|\n|-|-|-|-|\n|E1|Mede|Ana|Sim: E9|")


@pytest.mark.parametrize("kind", Kind)
def test_hostile_text_stays_text(kind):
    parts = {"based_on": (1,), "owner": HOSTILE, "subject": HOSTILE, "label": HOSTILE}
    items = [said(n, HOSTILE, nature, 5, **parts) for n, nature in enumerate(Nature)]
    cards = [Task(HOSTILE, HOSTILE, HOSTILE, TODAY)]
    brief = adding(blank(company=HOSTILE, cards=cards), *items, supposed(20, HOSTILE, 1))
    markdown = write(kind, brief, title=HOSTILE).markdown
    html = markup.to_html(markdown)
    assert html.count("<h1>") == 1
    assert not re.search(r'<(script|code|s|em)\b|<strong>n<|href="http', html)
    assert " ".join(HOSTILE.split())[1:] in " ".join(texts(markdown, "inline")[2:])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("\\|`*_[]()<>#&;!~-+=.:1a \n", min_size=1, max_size=12).filter(str.strip))
def test_any_text_reads_back_as_typed_in_every_block(text):
    plain, line, link = " ".join(text.split()), blocks.escape(text), blocks.link(text, 1)
    for block in (blocks.paragraph(line), blocks.heading(line, 2), blocks.bullets([link])):
        assert texts(block, "inline") == [plain]
    assert texts(blocks.table(["a", "b"], [[link, line]]), "td") == [plain, plain]
    assert markup.without_citations(link) == line.strip()


@pytest.mark.parametrize("kind", Kind)
def test_sections_come_in_the_order_asked_whatever_their_spelling(kind):
    asked = ("RISCOS", "proximosPassos", "próximos passos", "queijaria", "lgpd")
    markdown = write(kind, FARM, sections=asked).markdown
    assert headings(markdown)[-4:] == ["Riscos", "Próximos passos", "Queijaria", "Lgpd"]
    known, unknown = markdown.split("\n## ")[-2:]
    assert "R$ 38 mil" in known
    assert "É preciso ouvir" in unknown


def test_the_diagnosis_has_just_the_sections_asked():
    asked = ("roadmap_90d", "achados_top5", "resumo_exec")
    assert headings(write(Kind.DIAGNOSIS, FARM, sections=asked).markdown) == [
        *("Roadmap de 90 dias", "Principais achados", "Resumo executivo")
    ]


def test_a_memo_reports_only_its_own_rows_and_says_when_they_are_gone():
    request = Item(95, Source.REQUEST, Status.RECORDED, "Envie.", "CMV", None, "a ÷ b", ("a", "b"))
    rendered = write(Kind.MEMO, adding(FARM, request), evidence=(95,))
    assert all(part in rendered.markdown for part in ("a ÷ b", "a; b"))
    assert rendered.cited == {95}
    assert "descartado" in text_of(Kind.MEMO, FARM, evidence=(95,))


def test_a_method_is_applied_step_by_step_to_what_the_client_said():
    content = "Como fazer:\n1. Pese a silagem de cada trincheira.\n2. Compare com o vizinho."
    method = catalog.Playbook(method="meu", title="Ronda do cocho", content=content)
    markdown = write(Kind.GENERAL, replace(FARM, playbooks=[method]), title=method.title).markdown
    cells = texts(markdown, "td")
    assert cells[0] == "Pese a silagem de cada trincheira."
    assert "R$ 54 mil" in cells[1]
    assert cells[2:4] == ["Compare com o vizinho.", "—"]


def test_a_figure_or_a_quotation_that_a_writer_types_is_linked_too():
    point = Point(label="", text="O laticínio tira R$ 7.400, e o leite “vai para o ralo”.")
    content = Document(sections=[Section(title="Leite", points=[point])])
    rendered = documents.render(Order(kind=Kind.DIAGNOSIS, title="T"), content, FARM)
    cited = [item for item in FARM.evidence if item.id in rendered.cited]
    assert [words(item.text)[-1] for item in cited] == ["limite", "mes"]


def test_a_models_faulty_lines_are_dropped_and_a_version_with_nothing_sound_is_refused():
    draft = documents.build(Order(kind=Kind.DIAGNOSIS, title="T"), FARM)
    assert documents.check(draft, draft, FARM) == draft
    lines = ["A margem caiu 47%.", "{999}", "Prazo: a definir.", "O desconto é de R$ 7.400."]
    points = [Point(label="", text=line) for line in lines]
    kept = documents.check(Document(sections=[Section(title="A", points=points)]), draft, FARM)
    assert kept.sections[0].points == points[-1:]
    with pytest.raises(ValueError, match="sound"):
        documents.check(Document(sections=[Section(title=lines[0])]), draft, FARM)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("O plantão noturno fatura só R$ 14 mil e custa R$ 22 mil", "O plantão noturno"),
        ("Os juros do cartão já estão comendo uns R$ 4 mil por mês", "Os juros do cartão"),
        ("As sessões de terça dão prejuízo de R$ 6 mil", "As sessões de terça dão prejuízo"),
        ("O atacado desconta R$ 3 mil por caixas amassadas", "Caixas amassadas"),
    ],
)
def test_a_charts_label_ends_where_a_phrase_does(text, label):
    assert wording.label(Item(1, Source.STATEMENT, Status.RECORDED, text)) == label
