import pytest

from gatte.bot.editor.rules import tree
from gatte.bot.editor.views import forms, words
from gatte.flows.rules import definition, stock
from gatte.flows.services import versions
from gatte.models import Article, Calendar, Connection, FlowFile, Team
from tests.gatte.bot.editor.conftest import FLOW, STEPS, bot

CPF = {"ask": "cpf", "type": "document", "label": "CPF", "text": "Qual é o seu CPF?"}
EVERYTHING = [
    {"say": "Olá, {contact.name}!\nTudo bem?", "file": "mapa.pdf"},
    {**CPF, "retry": "Confira.", "keep": True},
    {"ask": "p", "type": "choice", "text": "Plano?", "options": ["A", "B"], "optional": True},
    {"ask": "obs", "text": "Algo mais?", "optional": True, "default": "nada"},
    {"do": "verify"},
    {
        "call": "erp",
        "path": "/p/{cpf}",
        "method": "POST",
        "body": {"cpf": "{cpf}", "n": 2, "cep": "80000", "mais": {"a": [True, None]}},
        "save": "ficha",
        "optional": True,
    },
    {"if": {"value": "ficha.saldo", "more_than": 0.5, "less_than": 1500}, "then": [{"say": "a"}]},
    {"if": {"value": "ficha.plano", "equals": 3}, "else": [{"do": "offer", "flow": "retorno"}]},
    {"if": {"value": "ficha", "present": False}, "then": [{"do": "hand_over", "team": "Recepção"}]},
    {"if": {"value": "contact.known", "equals": False}, "then": [{"do": "save_lead"}]},
    {"do": "book", "calendar": ["Dra. Ana", "Dr. Bruno"], "text": "Com quem?"},
    {"do": "book", "calendar": "Dra. Ana"},
    {"do": "open_ticket", "description": "{obs}", "priority": "high", "team": "Recepção"},
    {"do": "label", "label": "retorno"},
    {"do": "start", "flow": "lead", "text": "Só mais uma coisa."},
]


@pytest.fixture
def records(db):
    Team.objects.create(name="Recepção")
    Connection.objects.create(name="erp", base_url="https://erp.invalid")
    FlowFile.objects.create(name="mapa.pdf", file="flows/mapa")
    for name in ("Dra. Ana", "Dr. Bruno"):
        Calendar.objects.create(name=name)


def test_every_kind_of_step_has_a_card_with_a_field_for_each_key():
    assert {*words.STEPS} == {*definition.KINDS, *definition.DEEDS} - {"do"}
    assert ({*words.TYPES}, {*words.ACTIONS}) == ({*definition.Type}, {*definition.Action})
    for shape in definition.Step.__origin__.__args__:
        model, kind = shape.__origin__, shape.__metadata__[0].tag.strip("<>")
        keys = {*model.model_fields} - {"do", "ask", "condition", "then", "otherwise"}
        assert keys <= {*forms.FORMS[kind].base_fields}


def test_saving_a_card_as_it_opened_changes_nothing(tab, records):
    tab.begin(bot(*EVERYTHING))
    tab.do("publish")
    for place in ("menu.0", FLOW, *dict(tree.steps_of(tab.document, "retorno"))):
        tab.type(place)
        assert tab.document == bot(*EVERYTHING), place


def test_a_flow_is_built_from_blank_cards_and_published(tab, records):
    steps = "flows.avaliacao_gratis.steps"
    tab.do("add-flow", title="Avaliação grátis!", in_menu="on")
    tab.type("flows.avaliacao_gratis", examples="quero uma avaliação\r\n\r\n  tem avaliação? ")
    tab.add(f"{steps}.0", "ask", text="Seu CPF?", label="CPF", type="document", options="x")
    tab.add(f"{steps}.1", "call", call="erp", path="pacientes/{cpf}", save="Ficha do paciente")
    tab.add(
        f"{steps}.2", "if", value="ficha_do_paciente.", field="saldo", test="more_than",
        more_than="R$ 1.500",
    )  # fmt: skip
    tab.add(f"{steps}.2.then.0", "hand_over", team="Recepção")
    tab.add(f"{steps}.2.else.0", "book", calendar=["Dra. Ana", "Dr. Bruno"])
    tab.do("publish")

    published = versions.document()
    assert published["menu"][1] == {"label": "Avaliação grátis!", "flow": "avaliacao_gratis"}
    assert published["flows"]["avaliacao_gratis"] == {
        "title": "Avaliação grátis!",
        "examples": ["quero uma avaliação", "tem avaliação?"],
        "steps": [
            {"ask": "cpf", "type": "document", "text": "Seu CPF?", "label": "CPF"},
            {"call": "erp", "path": "/pacientes/{cpf}", "save": "ficha_do_paciente"},
            {
                "if": {"value": "ficha_do_paciente.saldo", "more_than": 1500},
                "then": [{"do": "hand_over", "team": "Recepção"}],
                "else": [{"do": "book", "calendar": ["Dra. Ana", "Dr. Bruno"]}],
            },
        ],
    }


def test_a_blank_card_of_each_kind_is_kept_and_hides_no_other_error(tab):
    tab.type(f"{STEPS}.0", say="Olá, {nome}")
    for kind in reversed(words.STEPS):
        tab.add(f"{STEPS}.1", kind)
    assert len(tab.steps) == 1 + len(words.STEPS)
    assert "Message: Unknown slot “nome”" in tab.card(f"{STEPS}.0")
    assert "Question: This is required." in tab.card(f"{STEPS}.2")
    assert "There is no connection" not in tab.card(f"{STEPS}.4")

    assert "Nothing was published" in tab.post("publish").text
    assert versions.document() == bot({"say": "Olá!"})


def test_a_look_up_by_cpf_warns_on_its_card_until_a_verification_precedes_it(tab, records):
    tab.begin(bot(CPF, {"call": "erp", "path": "/p/{cpf}", "save": "ficha"}))
    assert "Anyone who types another person's “CPF”" in tab.card(f"{STEPS}.1")
    tab.add(f"{STEPS}.1", "verify")
    assert "Anyone" not in tab.card(f"{STEPS}.2")


def test_an_answer_is_renamed_everywhere_until_it_is_published(tab):
    tab.add(f"{STEPS}.0", "ask", text="Qual?", label="Plano")
    tab.add(f"{STEPS}.1", "if", value="plano", test="present")
    tab.add(f"{STEPS}.1.then.0", "say", say="{plano}, plano")
    tab.type(f"{STEPS}.0", label="Convênio")
    renamed = {"if": {"value": "convenio", "present": True}, "then": [{"say": "{convenio}, plano"}]}
    assert tab.steps[1] == renamed

    tab.do("publish")
    tab.type(f"{STEPS}.0", label="Operadora")
    assert (tab.steps[0]["ask"], tab.steps[1]) == ("convenio", renamed)


@pytest.mark.parametrize("label", ["CPF", "contact", "2ª via", "🦷", "a" * 60, "日本"])
def test_any_label_makes_a_name_of_its_own(tab, label):
    tab.begin(bot(CPF))
    tab.add(f"{STEPS}.1", "ask", text="Qual?", label=label)
    tab.do("add-flow", title=label)
    tab.add(f"flows.{tab.flow}.steps.0", "save_lead")
    assert not versions.review(tab.document).errors


def test_a_card_offers_the_values_on_its_own_way_only(tab):
    sides = {side: [{"ask": side, "text": "?"}, {"say": "."}] for side in tree.BRANCHES}
    tab.begin(bot(CPF, {"if": {"value": "cpf", "present": True}, **sides}, {"do": "book"}))
    tab.open(f"{STEPS}.1.else.1")
    offered = [
        name for name in ("cpf", "then", "else", "booking.when") if f'"{{{name}}}"' in tab.text
    ]
    assert offered == ["cpf", "else"]


def test_steps_move_past_neighbours_and_into_and_out_of_branches(tab):
    a, b, fork = {"say": "a"}, {"say": "b"}, {"if": {"value": "contact.known", "equals": True}}
    tab.begin(bot(a, b, fork))
    tab.do("move", place=f"{STEPS}.0", to=tree.gap_beside(tab.document, f"{STEPS}.0", is_up=False))
    tab.do("move", place=f"{STEPS}.0", to=f"{STEPS}.2.else.0")
    assert tab.steps == [a, {**fork, "else": [b]}]
    assert 'data-focus="flows-retorno-steps-1-else-0"' in tab.text

    inner = f"{STEPS}.1.else.0"
    tab.do("move", place=inner, to=tree.gap_beside(tab.document, inner, is_up=False))
    assert tab.steps == [a, {**fork, "else": []}, b]


def test_a_copied_condition_names_its_own_answers(tab):
    fork = {"if": {"value": "contact.known", "equals": True}, "then": [CPF, {"say": "{cpf}"}]}
    tab.begin(bot(fork))
    tab.do("duplicate", place=f"{STEPS}.0")
    assert tab.steps == [fork, {**fork, "then": [{**CPF, "ask": "cpf_2"}, {"say": "{cpf_2}"}]}]


def test_the_menu_is_added_to_reordered_and_cut(tab, records):
    article = Article.objects.create(title="Convênios", body="Aceitamos vários.")
    tab.add("menu.1", "", label="Planos aceitos", target=f"article:{article.pk}")
    assert "Article: Convênios" in tab.card("menu.1")
    tab.add("menu.2", "", label="Recepção", target="team:Recepção")
    tab.type("menu.0", target="action:person")
    tab.do("move", place="menu.0", to="menu.3")
    tab.do("remove", place="menu.1")
    assert tab.document["menu"] == [
        {"label": "Planos aceitos", "article": article.pk},
        {"label": "Retorno", "action": "person"},
    ]


def test_flows_are_copied_turned_off_deleted_and_brought_back(tab):
    tab.do("duplicate", place=FLOW)
    assert tab.document["flows"]["copy_of_retorno"]["steps"] == tab.steps
    tab.do("switch", place=FLOW)
    assert "is turned off" in tab.card("menu.0")
    tab.do("remove", place=FLOW)
    tab.do("add-flow", built_in="ticket")
    assert list(tab.document["flows"]) == ["copy_of_retorno", "ticket"]
    assert tab.document["flows"]["ticket"] == stock.document()["flows"]["ticket"]


def test_a_team_that_is_gone_stays_picked_and_is_named(tab):
    tab.begin(bot({"do": "open_ticket", "team": "Financeiro"}))
    tab.type(f"{STEPS}.0", priority="low")
    assert "There is no team “Financeiro”" in tab.card(f"{STEPS}.0")


def test_markup_stays_text(tab):
    tab.type(FLOW, title="<b>t</b>")
    tab.add(f"{STEPS}.0", "ask", text='"><b>q</b> {<b>}', label="<b>l</b>")
    tab.add(f"{STEPS}.1", "say", say="{b_l_b}")
    tab.reload(flow="retorno", open=f"{STEPS}.1")
    assert "&lt;b&gt;l" in tab.text
    assert "<b>" not in tab.text + tab.client.get("/console/gatte/editor/versions/").text


@pytest.mark.parametrize("route", ["save", "add", "move", "remove", "duplicate", "switch", "probe"])
def test_a_place_that_is_not_there_is_refused(tab, route):
    inside = (f"{STEPS}.7", f"{STEPS}.0.then.0", f"{STEPS}.0.say", f"{STEPS}.-1")
    for place in ("", "menu", "menu.9", "flows", "flows.x", "flows.x.steps.0", "\x00", *inside):
        assert tab.post(route, place=place, kind="say", to=f"{STEPS}.0").status_code == 400, place
    assert tab.document == versions.document()


def test_a_condition_cannot_be_moved_into_itself(tab):
    tab.add(f"{STEPS}.0", "if")
    assert tab.post("move", place=f"{STEPS}.0", to=f"{STEPS}.0.then.0").status_code == 400
    assert len(tab.steps) == 2
