from datetime import date

import pytest
from pydantic import ValidationError
from scipy import stats

from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import running
from consultor.rules.queries.spec import MAX_LINES, Query
from tests.consultor.analyses.sheets import sheet

TODAY = date(2026, 3, 31)
SALES = """
Data;Vendedor;Qtd;Valor;Status
01/01/2025;Ana;1;100,00;Pago
02/01/2025;Bruno;2;300,00;Pago
01/03/2025;ANA;3;250,00;Cancelado
02/03/2025;Célia;4;50,00;Pago
31/03/2025;Ana;5;a combinar;Pago
"""
JANUARY = {"start": "2025-01-01", "end": "2025-01-31"}
MARCH = {"start": "2025-03-01", "end": "2025-03-31"}
LINK = {"dataset": 2, "column": "Loja"}


class Asked:
    def __init__(self, text=SALES, other=None, **fields):
        self.query = Query.model_validate({"measures": [{"of": "Valor"}], **fields})
        self.sheet, self.other = sheet(text), other and sheet(other)
        self.result = running.run(self.query, self.sheet, TODAY, self.other)
        self.answer = self.result.findings[0]
        self.lines = [tuple(line.values()) for line in self.result.table]

    def behind(self, key):
        return running.rows_behind(self.query, self.sheet, TODAY, key, self.other)

    def says(self, words):
        return any(words in assumption for assumption in self.result.assumptions)


def monthly(*values, end=""):
    days = [
        f"{day:02}/{month:02}/2025;0" for month in range(1, len(values) + 1) for day in range(2, 29)
    ]
    firsts = [f"01/{month:02}/2025;{value}" for month, value in enumerate(values, 1)]
    return "|".join(["Data;Valor", *firsts, *days, end])


def test_a_ranking_says_who_is_first_by_how_much_and_what_it_left_out():
    asked = Asked(groups=["vendedor"], share=True)
    assert asked.answer == (
        "Soma de Valor: Ana vem em primeiro, com R$ 350,00 (50% do total), R$ 50,00 à frente de "
        "Bruno (R$ 300,00). O total é R$ 700,00."
    )
    assert asked.lines[0] == ("Ana", "350.00", "0.5")
    assert asked.behind(asked.result.chart.points[0].key) == [2, 4]
    assert [each.row for each in asked.result.rows_excluded] == [6]
    assert asked.says("1 linha ficou fora da conta porque “Valor” não é um número")
    assert asked.says("inclui 1 linha com “Cancelado”")


def test_the_restatement_has_every_filter_in_the_sheets_spelling():
    filters = ["vendedor=celia", "Vendedor=bruno", "status!=cancelado", "Qtd>=2"]
    asked = Asked(filters=filters, period={"start": "2025-01-01", "end": "2025-12-31"})
    assert asked.result.formula == (
        "soma de Valor, em 2025 (pela coluna Data), onde Vendedor é Célia ou Bruno e Status não é "
        "Cancelado e Qtd é pelo menos 2"
    )
    assert asked.behind("measure:0") == [3, 5]
    assert not asked.says("Cancelado")


def test_a_group_absent_from_one_period_is_zero_there_and_each_period_opens_its_own_rows():
    order = {"by": "change", "descending": False}
    asked = Asked(groups=["Vendedor"], period=MARCH, versus=JANUARY, order=order)
    assert asked.answer.startswith("A maior queda foi de Bruno: R$ 300,00 (100%)")
    assert asked.lines[:2] == [
        ("Bruno", "0.00", "300.00", "-300.00", "-1"),
        ("Célia", "50.00", "0.00", "50.00", None),
    ]
    assert [point.value for point in asked.result.chart.points] == ["-300.00", "50.00", "150.00"]
    assert [asked.behind(f"row:2:{name}:0") for name in ("measure", "before", "change")] == [
        [4],
        [2],
        [2, 4],
    ]


def test_a_month_that_the_sheet_has_not_reached_did_not_fall():
    asked = Asked(
        monthly(10, 20, 30, 40, 50),
        grain="month",
        period={"start": "2025-04-01", "end": "2025-06-30"},
        versus={"start": "2025-01-01", "end": "2025-03-31"},
    )
    assert asked.lines[0] == ("abr/2025 × jan/2025", "40.00", "10.00", "30.00", "3")
    assert asked.lines[2] == ("jun/2025 × mar/2025", None, "30.00", None, None)
    assert asked.answer.endswith("Atenção: são 58 dias de dados contra 90 dias.")


def test_a_series_has_its_empty_months():
    asked = Asked(grain="month")
    assert asked.lines == [("jan/2025", "400.00"), ("fev/2025", "0.00"), ("mar/2025", "300.00")]
    assert (asked.result.chart.kind, asked.behind("row:1")) == ("line", [])


def test_one_row_a_month_is_a_complete_month_and_half_a_month_is_not():
    assert not Asked("Data;Valor|01/01/2025;1|01/02/2025;2|01/03/2025;3", grain="month").says(
        "incompleto"
    )
    assert Asked(monthly(1, 2), grain="quarter").says("Período incompleto (1º tri/2025)")


def test_ties_are_said_at_the_top_and_at_the_cut():
    asked = Asked("Loja;Valor|C;5|B;5|A;5|D;1", groups=["Loja"], limit=2)
    assert "A, B e C empatam em primeiro" in asked.answer
    assert asked.says("empate no corte: C ficou de fora")
    assert (asked.result.figures["shown:0"], asked.behind("shown:0")) == ("10.00", [3, 4])


def test_a_limit_can_hold_in_each_period():
    asked = Asked(groups=["Vendedor"], grain="month", limit=1, limit_each=True)
    assert asked.lines == [("Bruno", "jan/2025", "300.00"), ("Ana", "mar/2025", "250.00")]


def test_very_many_groups_are_capped_and_the_total_is_not():
    asked = Asked(
        "|".join(["Loja;Valor", *(f"L{n};1" for n in range(MAX_LINES + 1))]), groups=["Loja"]
    )
    assert (len(asked.lines), asked.result.figures["measure:0"]) == (MAX_LINES, "2001.00")
    assert asked.says("primeiras 2.000 de 2.001")


def test_a_share_with_no_groups_is_of_the_whole_sheet():
    asked = Asked(filters=["Vendedor=Bruno", "Status!=Cancelado"], share=True)
    assert asked.answer.endswith("R$ 300,00, ou 66,7% do total de R$ 450,00.")
    assert asked.behind("whole") == [2, 3, 5]


def test_a_sum_of_money_in_and_money_out_says_that_it_is_one():
    text = "Tipo;Valor|Entrada;100|Saída;30"
    assert Asked(text).says("junta “Entrada” e “Saída”")
    assert not Asked(text, groups=["Tipo"]).result.assumptions


def test_a_group_whose_only_amount_is_missing_did_not_sell_zero():
    asked = Asked("Loja;Valor|A;1|A;2|A;3|B;n/d", groups=["Loja"])
    assert asked.lines == [("A", "6.00"), ("B", None)]


def test_parts_of_both_signs_have_no_share():
    asked = Asked("Loja;Valor|A;100|B;-90", groups=["Loja"], share=True)
    assert asked.lines == [("A", "100.00", None), ("B", "-90.00", None)]
    assert "%" not in asked.answer


@pytest.mark.parametrize(
    ("text", "measure", "value", "unit"),
    [
        ("Preço;Desconto|100;0,15|100;", {"of": "Preço * (1 - Desconto)"}, "185.00", "money"),
        ("Preço;Desconto|100;15%|100;0%", {"of": "Preço * (1 - Desconto)"}, "185.00", "money"),
        ("Preço;Desconto|100;15|100;1", {"of": "Preço * (1 - Desconto)"}, "184.00", "money"),
        ("Receita;Despesa|100;|;30", {"of": "Receita - Despesa"}, "70.00", "money"),
        (
            "Receita;Custo|100;60|900;",
            {"of": "Receita - Custo", "per": {"of": "Receita"}, "is_percent": True},
            "0.4",
            "rate",
        ),
        (
            "Desconto;Valor|10;100|;100",
            {"of": "Desconto", "per": {"of": "Valor"}, "is_percent": True},
            "0.05",
            "rate",
        ),
        (
            "Valor;Pedido|10;a|20;a|30;b",
            {"of": "Valor", "per": {"how": "distinct", "of": "Pedido"}},
            "30.00",
            "money",
        ),
        ("Valor;Qtd|10;0", {"of": "Valor", "per": {"of": "Qtd"}}, None, "money"),
        ("Valor;Qtd|10;0|10;4", {"of": "Valor / Qtd"}, "2.50", "money"),
        (
            "Ida;Volta|01/01/2025;14/01/2025|01/01/2025;",
            {"how": "mean", "of": "Volta - Ida"},
            "13",
            "days",
        ),
        ("Ida|13/01/2025|01/02/2025", {"how": "max", "of": "Ida"}, "01/02/2025", "text"),
        ("Margem|10%|20%", {"how": "mean", "of": "Margem"}, "0.15", "rate"),
        ("Margem %|10|20", {"how": "mean", "of": "Margem %", "is_percent": True}, "15", "number"),
        ("Price|$1.50|$2.25", {"of": "Price"}, "3.75", "number"),
        ("Qtd vendida|1|2", {"of": "Qtd vendida"}, "3", "number"),
        (SALES, {"filters": ["Status=Cancelado"], "per": {}, "is_percent": True}, "0.2", "rate"),
        (SALES, {"of": "Valor", "per": "month"}, "233.33", "money"),
        (SALES, {"of": "Valor", "per": "day"}, "140.00", "money"),
        (SALES, {"how": "distinct", "of": "Vendedor", "per": "month"}, "1.333333", "number"),
        (SALES, {"how": "distinct", "of": "Vendedor"}, "3", "count"),
        ("Data;Valor|13/01/2025;5|31/12/9999;7", {"of": "Valor", "per": "week"}, "5.00", "money"),
    ],
)
def test_a_measure_has_its_value_and_its_unit(text, measure, value, unit):
    result = Asked(text, measures=[measure]).result
    assert (result.figures["measure:0"], result.figure_labels["measure:0"].unit) == (value, unit)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"filters": ["Vendedor=Brunno"]}, "mais parecidos são: Bruno."),
        ({"filters": ["Status!=Cancelada"]}, "mais parecidos são: Cancelado."),
        (
            {"filters": [{"column": "Status", "operator": "contains", "value": "xyz"}]},
            "Pago; Cancelado",
        ),
        ({"filters": ["Valor>" + "9" * 24 + " mi"]}, "grandes demais"),
        ({"groups": ["Loja"]}, "não tem a coluna “Loja”"),
        ({"measures": [{"of": "Vendedor"}]}, "não tem números"),
        ({"measures": [{"of": "Data"}]}, "tem datas"),
        ({"measures": [{"how": "mean"}]}, "Diga a coluna"),
        ({"period": {"start": "2026-01-01"}}, "vai de 01/01/2025 a 31/03/2025"),
        ({"period": {"start": "2025-02-01", "end": "2025-01-01"}}, "termina antes"),
        ({"versus": MARCH}, "dois períodos"),
        ({"grain": "hour"}, "sem a hora"),
        ({"groups": ["Status"], "order": {"by": "change"}}, "dois períodos"),
        ({"groups": ["Status"], "order": {"measure": 1}}, "Não há a medida 1"),
        ({"groups": ["Status"], "having": [{"value": "muito"}]}, "informe um número"),
        ({"limit": 3}, "por qual coluna"),
        ({"grain": "month", "project": 1}, "pelo menos 6 meses"),
        ({"join": LINK}, "não está disponível"),
    ],
)
def test_what_cannot_be_run_is_refused_with_its_cause(fields, message):
    with pytest.raises(Needs, match=message):
        Asked(**fields)


def test_a_repeat_on_a_newer_file_may_find_none_of_a_value():
    query = Query.model_validate({"measures": [{"filters": ["Status=Atrasado"]}]})
    result = running.run(query, sheet(SALES), TODAY, is_repeat=True)
    assert result.figures["measure:0"] == "0"
    assert "Nenhuma linha tem “Atrasado” em “Status”." in result.assumptions


def test_a_filter_is_text_or_fields_and_a_json_number_keeps_its_value():
    text = "Atraso > 30;Valor|Sim;1,234|Não;2,5"
    assert Asked(text, filters=["Atraso > 30=Não"]).behind("measure:0") == [3]
    assert Asked(text, filters=[{"column": "Valor", "value": 1.234}]).behind("measure:0") == [2]
    with pytest.raises(ValidationError, match="COLUNA=VALOR"):
        Asked(filters=["Vendedor"])


@pytest.mark.parametrize("key", ["row:9", "row:0:nothing", "row:-1", "share", ""])
def test_a_key_that_the_result_lacks_is_refused(key):
    with pytest.raises(Needs, match="não tem"):
        Asked(groups=["Vendedor"]).behind(key)


def test_a_join_multiplies_no_row_and_reports_its_keys():
    asked = Asked(
        "Loja;Valor|7;1|8;2|8;4|9;8|10;16|11.222.333/0001-81;32",
        "Loja;UF;Valor|007;PR;0|8,0;SC;0|8;sc;0|9;RS;0|9;SP;0|11222333000181;PR;0",
        groups=["UF"],
        join=LINK,
    )
    assert asked.lines == [("PR", "33.00"), ("(sem informação)", "24.00"), ("SC", "6.00")]
    assert asked.behind("row:2") == [3, 4]
    assert asked.says("Sem par na outra planilha, por “Loja”: 1 linha (10)")
    assert asked.says("2 chaves se repetem")
    assert asked.says("Em 1 linha, a outra planilha dá mais de um valor de “UF”")


def test_a_joined_price_counts_on_each_row_and_a_target_once():
    measures = [{"of": "Valor (outra planilha)"}, {"of": "Meta"}]
    asked = Asked(
        "Loja;Valor|A;1|A;1|B;1", "Loja;Valor;Meta|A;10;100|B;20;50", measures=measures, join=LINK
    )
    assert asked.lines == [("40.00", "150")]


@pytest.mark.parametrize(
    ("other", "message"),
    [("Loja;UF|X;PR", "Nenhum valor de “Loja”"), ("Loja;UF|A;PR|A;SC", "Não dá para cruzar")],
)
def test_a_join_that_would_mislead_is_refused(other, message):
    with pytest.raises(Needs, match=message):
        Asked("Loja;Valor|A;1", other, groups=["UF"], join=LINK)


def test_a_projection_leaves_out_the_incomplete_month_and_has_the_textbook_range():
    values = [100, 130, 120, 160, 150, 190]
    asked = Asked(monthly(*values, end="03/07/2025;5"), grain="month", project=2)
    fit = stats.linregress(range(6), values)
    expected = fit.intercept + fit.slope * 7
    margin = stats.t.ppf(0.975, 4) * fit.stderr * (17.5 * (1 + 1 / 6) + 4.5**2) ** 0.5
    label, *numbers = asked.lines[7]
    assert label == "ago/2025 (projeção)"
    assert [float(n) for n in numbers] == pytest.approx(
        [expected, expected - margin, expected + margin], abs=0.1
    )
    assert asked.says("por faltarem dias: jul/2025")
    assert asked.behind("row:7") == asked.behind("projected") == asked.behind("measure:0")[:-1]
