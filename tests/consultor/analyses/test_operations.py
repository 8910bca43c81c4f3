from decimal import Decimal

import pytest

from consultor.rules.analyses.spec import Needs
from tests.consultor.analyses.sheets import Analysis


def test_pareto_descends_with_the_rest_last():
    analysis = Analysis("pareto", "category;value|Outros;50|Atraso;10|Avaria;25|atraso ;15|Erro;0")
    assert analysis.figures("total") == ["100"]
    assert analysis.column("category") == ["Atraso", "Avaria", "Erro", "Outros"]
    assert analysis.column("cumulative") == ["0.25", "0.5", "0.5", "1"]
    assert analysis.behind(analysis.result.row_keys[0]) == [3, 5]


def test_pareto_counts_rows_with_no_value_column():
    assert Analysis("pareto", "category|a|b|b").column("value") == ["2", "1"]


def test_shares_of_a_zero_total_are_not_defined():
    result = Analysis("pareto", "category;value|a;0").result
    assert (result.figures["top_share"], result.not_defined) == (
        None,
        {"top_share": "O total é zero."},
    )


def test_the_item_crossing_a_cut_stays_in_the_upper_class():
    analysis = Analysis("abc", "item;value|a;70|b;15|c;9|d;4|e;2")
    assert analysis.figures("total count_a count_b count_c") == ["100.00", "2", "2", "1"]
    assert analysis.behind("count_b") == [4, 5]


def test_an_item_that_starts_exactly_at_a_cut_is_in_the_lower_class():
    assert Analysis("abc", "item;value|a;80|b;15|c;5").column("class") == ["A", "B", "C"]


def test_returns_are_netted():
    analysis = Analysis("abc", "item;value|a;100|b;90|a;-95")
    assert analysis.column("item") == ["b", "a"]
    assert analysis["total"] == 95


def test_otif_needs_both_conditions_on_the_same_order():
    analysis = Analysis(
        "otif",
        """promised;delivered;ordered_qty;delivered_qty
        15/03/2026;15/03/2026 18:30;10;10
        15/03/2026;14/03/2026;10;9
        15/03/2026;16/03/2026;10;10
        15/03/2026;;10;
        31/03/2026;;10;""",
    )
    assert analysis.figures("on_time delivered overdue_open otif_rate") == ["2", "3", "1", "0.25"]
    assert analysis.behind("overdue_open") == [5]


def test_one_late_line_fails_its_order_and_one_unreadable_line_removes_it():
    analysis = Analysis(
        "otif",
        """order;promised;delivered
        A;15/03/2026;15/03/2026|A;15/03/2026;17/03/2026|B;15/03/2026;15/03/2026
        C;15/03/2026;15/03/2026|C;15/03/2026;ontem""",
    )
    assert analysis.figures("delivered otif_rate") == ["2", "0.5"]
    assert list(analysis.excluded) == [5, 6]
    assert analysis.assumes("apenas a pontualidade")


def test_a_delivery_after_the_reference_date_was_still_open():
    analysis = Analysis("otif", "promised;delivered|15/03/2026;25/03/2026", as_of="20/03/2026")
    assert analysis.figures("delivered overdue_open") == ["0", "1"]


def test_lead_time_lists_open_and_negative_rows():
    analysis = Analysis(
        "lead_time",
        """start;end|13/01/2026;14/01/2026|13/01/2026;15/01/2026|13/01/2026;25/01/2026
        13/01/2026;|14/01/2026;13/01/2026""",
    )
    assert analysis.figures("mean_days median_days p90_days") == ["5", "2", "10"]
    assert [reason.split(":")[0] for reason in analysis.excluded.values()] == [
        "Em aberto",
        "Prazo negativo",
    ]
    assert analysis.behind("open") == [5]
    assert sum(map(int, analysis.column("count"))) == 3


def test_lead_time_counts_hours_when_both_ends_have_them():
    assert Analysis("lead_time", "start;end|13/01/2026 18:00;14/01/2026 06:00")["mean_days"] == 0.5


def test_business_days_skip_the_weekend_and_tiradentes():
    assert (
        Analysis("lead_time", "start;end|17/04/2026;22/04/2026", business_days="sim")["mean_days"]
        == 2
    )


def test_gut_multiplies_scores_from_one_to_five():
    analysis = Analysis(
        "gut", "item;gravity;urgency;trend|a;5;5;1|b;3;3;3|c;6;1;1|d;2,5;1;1|e;0;1;1"
    )
    assert analysis.column("score") == ["27", "25"]
    assert list(analysis.excluded) == [4, 5, 6]


def test_an_eighty_percent_curve_is_recovered():
    analysis = Analysis("learning_curve", "unit;time|1;100|2;80|4;64|3;0", predict="8")
    assert analysis.figures("first_unit_time learning_rate r_squared predicted_time") == [
        "100",
        "0.8",
        "1",
        "51.2",
    ]
    assert list(analysis.excluded) == [5]


def test_a_poor_fit_is_called_poor():
    analysis = Analysis("learning_curve", "unit;time|1;10|2;40|4;10")
    assert analysis["r_squared"] == 0
    assert "fraco" in analysis.result.findings[1]


def test_one_unit_makes_no_curve():
    with pytest.raises(Needs, match="duas unidades"):
        Analysis("learning_curve", "unit;time|1;10")


def test_the_bottleneck_is_the_busiest_resource_and_not_the_most_loaded():
    analysis = Analysis(
        "load_balance",
        "resource;load;capacity|Corte;90;150|Solda;60;50",
        available_time="480",
        demand="60",
    )
    assert analysis.figures("utilisation bottleneck_utilisation takt_time") == ["0.75", "1.2", "8"]
    assert analysis.behind("bottleneck_utilisation") == [3]


def test_a_resource_with_no_capacity_has_no_utilisation():
    analysis = Analysis("load_balance", "resource;load;capacity|Corte;90;100|Solda;5;0")
    assert "Solda" in analysis.result.not_defined["bottleneck_utilisation"]


def test_a_repeated_capacity_can_count_once():
    analysis = Analysis(
        "load_balance", "resource;load;capacity|a;3;10|a;4;10", capacity_per="resource"
    )
    assert analysis["utilisation"] == Decimal("0.7")


def test_waste_is_summed_by_kind():
    analysis = Analysis("waste", "step;time;kind|a;20;|b;30;Espera|c;10;Defeito|d;20;espera")
    assert analysis.figures("value_adding_share waste_time") == ["0.25", "60"]
    assert analysis.column("time") == ["50", "10", "20"]


def test_a_step_that_may_or_may_not_add_value_is_listed():
    analysis = Analysis("waste", "step;time;value_adding|a;1;Sim|b;3;não|c;9;talvez")
    assert (analysis["value_adding_share"], list(analysis.excluded)) == (0.25, [4])
