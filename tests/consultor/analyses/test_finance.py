import pytest

from consultor.rules.analyses.spec import Needs
from tests.consultor.analyses.sheets import Analysis

BUCKETS = "current days_1_30 days_31_60 days_61_90 days_over_90"
BASE = {"price": "50", "variable_cost": "30", "fixed_costs": "R$ 10.000", "volume": "1000"}


def test_aging_puts_each_edge_in_its_bucket():
    analysis = Analysis(
        "aging",
        """due;amount|31/03/2026;1|30/03/2026;2|01/03/2026;4|28/02/2026;8|30/01/2026;16
        29/01/2026;32|31/12/2025;64|30/12/2025;128,01""",
    )
    assert analysis.figures(BUCKETS) == ["1.00", "6.00", "24.00", "96.00", "128.01"]
    assert analysis.behind("days_31_60") == [5, 6]


def test_aging_keeps_what_was_settled_later_and_skips_what_was_issued_later():
    analysis = Analysis(
        "aging",
        """issued;due;settled;amount
        15/12/2025;15/01/2026;20/02/2026;100
        15/12/2025;15/01/2026;31/01/2026;20
        15/02/2026;15/03/2026;;3""",
        as_of="2026-01-31",
    )
    assert analysis.figures("days_1_30 total_open") == ["100.00", "100.00"]


def test_a_partial_payment_counts_from_its_date():
    analysis = Analysis(
        "aging",
        """due;amount;paid;settled
        15/03/2026;100;40;|15/03/2026;10;4;20/03/2026|15/03/2026;1;1;20/04/2026
        15/03/2026;500;510;20/03/2026""",
    )
    assert analysis["days_1_30"] == 60 + 6 + 1


@pytest.mark.parametrize("minus", ["", "-"])
def test_a_plain_list_of_accounts_gives_the_statement_with_either_sign(minus):
    analysis = Analysis(
        "dre",
        f"""account;amount|Vendas;1000|Impostos sobre vendas;{minus}100|Receita líquida;900
        CMV;{minus}450|Aluguel;{minus}200|Comissões de vendas;{minus}25|Empréstimo bancário;5000
        Juros de empréstimo;{minus}30|IRPJ;{minus}15|Zeladoria;{minus}7""",
    )
    assert analysis.figures("gross_revenue net_revenue gross_profit net_result net_margin") == [
        "1000.00",
        "900.00",
        "450.00",
        "180.00",
        "0.2",
    ]
    assert analysis.behind("excluded") == [8]
    assert "Sem classificação: Zeladoria" in analysis.column("line")


def test_the_mapping_of_accounts_can_be_edited():
    text = "account;amount|Vendas;100|Zeladoria;7|Frete;10"
    analysis = Analysis("dre", text, mapping="zeladoria=Despesas; Frete=cost")
    assert analysis.figures("gross_profit net_result unmapped") == ["90.00", "83.00", "0.00"]


@pytest.mark.parametrize(
    "codes", ["3 3.1 3.2 4 4.1 4.2", "3.00 3.01 3.02 4.00 4.01 4.02", "3 31 32 4 41 42", "     "]
)
def test_a_parent_account_is_never_added_to_its_children(codes):
    names = ["Receitas;100", "Loja;60", "Site;40", "Despesas;30", "Aluguel;20", "Zeladoria;10"]
    rows = (f"{code};{name}" for code, name in zip(codes.split(" "), names, strict=True))
    analysis = Analysis("dre", "code;account;amount|" + "|".join(rows))
    assert analysis.figures("gross_revenue net_result") == ["100.00", "70.00"]


def test_a_parent_that_disagrees_with_its_children_is_reported():
    analysis = Analysis("dre", "code;account;amount|3;Receitas;100|3.1;Loja;60|3.2;Site;30")
    assert analysis["gross_revenue"] == 100
    assert analysis.assumes("somam R$ 90,00")


def test_units_and_thousands_are_brought_to_reais_month_by_month():
    analysis = Analysis(
        "dre",
        "c;v;d;Escala|Vendas;2;31/01/2026;MIL|Vendas;500;28/02/2026;UNIDADE|CMV;100;28/02/2026;UNIDADE",
        columns={"account": "c", "amount": "v", "date": "d"},
    )
    months = [
        (r["period"], r["value"], r["share"])
        for r in analysis.result.table
        if r["line"] == "Lucro bruto"
    ]
    assert months == [("2026-01", "2000.00", "1"), ("2026-02", "400.00", "0.8")]


def test_cash_flow_finds_the_lowest_day_and_leaves_out_own_transfers():
    analysis = Analysis(
        "cash_flow",
        """date;amount;description
        20/01/2026;500;Transferência recebida de cliente
        15/01/2026;-300;Folha
        16/01/2026;-900;Transferência entre contas
        17/01/2026;-70;Transferência|17/01/2026;70;Transferência
        20/01/2026;-50;Luz|20/01/2026;250;Saldo do dia""",
        opening_balance="100",
    )
    assert analysis.column("balance") == ["-200.00", "250.00"]
    assert analysis.figures("lowest_balance inflow outflow") == ["-200.00", "500.00", "350.00"]
    assert list(analysis.excluded) == [4, 5, 6, 8]
    assert analysis.behind("lowest_balance") == [3]


@pytest.mark.parametrize(
    "text",
    [
        "date;inflow;outflow|15/01/2026;10;|16/01/2026;;4",
        "date;inflow;outflow|15/01/2026;10;|16/01/2026;;-4",
        "date;amount;direction|15/01/2026;10;Crédito|16/01/2026;4;D",
    ],
)
def test_money_going_out_is_subtracted_however_it_is_written(text):
    assert Analysis("cash_flow", text)["closing_balance"] == 6


def test_break_even_divides_fixed_costs_by_the_margin():
    analysis = Analysis("break_even", fixed_costs="1.000,00", price="10", variable_cost="70%")
    assert analysis.figures("units_to_sell break_even_revenue") == ["334", "3333.33"]


@pytest.mark.parametrize("cost", ["50", "60"])
def test_there_is_no_break_even_without_a_positive_margin(cost):
    result = Analysis("break_even", **BASE | {"variable_cost": cost}).result
    assert result.figures["break_even_units"] is None
    assert "não é positiva" in result.not_defined["break_even_units"]


def test_several_products_are_weighted_by_volume():
    analysis = Analysis(
        "break_even", "price;variable_cost;volume|10;8;3|20;10;1", fixed_costs="400"
    )
    assert analysis["break_even_units"] == 100


def test_missing_numbers_are_asked_for_together():
    with pytest.raises(Needs) as request:
        Analysis("break_even", price="10")
    assert request.value.params == ("fixed_costs", "variable_cost")


def test_scenarios_stand_side_by_side():
    analysis = Analysis("what_if", **BASE, price_change="+10%", volume_change="-20%")
    assert analysis.column("result") == ["10000.00", "15000.00", "6000.00", "10000.00"]


@pytest.mark.parametrize(
    ("change", "result"), [("+5%", 11000), ("+5 p.p.", 12500), ("=50%", 15000)]
)
def test_per_cent_is_not_percentage_points(change, result):
    assert Analysis("what_if", **BASE, margin_change=change)["scenario_result"] == result


def test_a_price_has_no_percentage_points():
    with pytest.raises(Needs, match="Preço"):
        Analysis("what_if", **BASE, price_change="+5pp")


def test_scenarios_can_be_written_out():
    analysis = Analysis(
        "what_if", **BASE, scenarios="Alta: preço +2,5, volume -10%; custos fixos =8.000"
    )
    assert analysis.column("result") == ["10000.00", "10250.00", "12000.00"]


def test_the_four_effects_add_up_to_the_change():
    # The margin goes from 10*4 + 10*10 = 140 (7 a unit) to 20*4 + 10*12 = 200.
    analysis = Analysis(
        "driver_tree",
        """item;period;quantity;price;cost
        a;1T2026;20;11;7|b;1T2026;10;22;10|a;4T2025;10;10;6|b;4T2025;10;20;10""",
    )
    assert analysis.figures("volume_effect price_effect mix_effect cost_effect change") == [
        "70.00",
        "40.00",
        "-30.00",
        "-20.00",
        "60.00",
    ]


def test_new_and_dropped_items_have_no_price_effect_and_still_add_up():
    analysis = Analysis(
        "driver_tree", "item;period;quantity;price|a;jan;3;3,33|c;jan;4;1,01|b;fev;11;7,77"
    )
    assert analysis["price_effect"] == 0
    assert analysis["volume_effect"] + analysis["mix_effect"] == analysis["change"]
    assert analysis.figures("change") == ["71.44"]
