import pytest

from consultor.rules.analyses.spec import Needs
from tests.consultor.analyses.sheets import Analysis

UNIT = {"spend": "6.000", "new_customers": "20", "ticket": "200", "margin": "25%", "churn": "5%"}


def test_whoever_reached_a_stage_counts_in_the_earlier_ones():
    analysis = Analysis("funnel", "stage;channel|Ganho;a|Lead;a|Proposta;b|Perdido;b|Lead;b")
    assert analysis.column("reached") == ["5", "2", "1", "2", "1", "1", "3", "1", "0"]
    assert analysis.figures("rate_2 rate_3 conversion") == ["0.4", "0.5", "0.2"]
    assert analysis.behind("row:7") == [4]


def test_an_unknown_order_of_stages_is_asked_for():
    with pytest.raises(Needs) as request:
        Analysis("funnel", "stage|Azul|Verde")
    assert request.value.params == ("stages",)
    analysis = Analysis("funnel", "stage|Azul|Verde", stages="verde; azul; Roxo")
    assert analysis.column("reached") == ["2", "1", "0"]


def test_a_tallied_funnel_is_not_accumulated_again():
    assert Analysis("funnel", "stage;count|Visitas;200|Pedidos;50")["conversion"] == 0.25


def test_dates_per_stage_give_cohorts():
    analysis = Analysis(
        "funnel", "Lead;Proposta;Venda|15/01/2026;;20/02/2026|16/01/2026;;|15/02/2026;;"
    )
    cohorts = [(r["segment"], r["reached"], r["rate"]) for r in analysis.result.table[4::3]]
    assert cohorts == [("Coorte: 2026-01", "1", "0.5"), ("Coorte: 2026-02", "0", "0")]


def test_aarrr_keeps_its_own_order_and_has_no_rate_after_an_empty_stage():
    analysis = Analysis(
        "aarrr", "revenue;retention;activation;acquisition|;;16/01/2026;15/01/2026|;;;15/01/2026"
    )
    assert analysis.figures("rate_2 rate_3 rate_4") == ["0.5", "0", None]


def test_ltv_uses_the_margin_and_not_the_revenue():
    assert Analysis("cac_ltv", **UNIT).figures("cac ltv payback") == ["300.00", "1000.00", "6"]


def test_a_yearly_churn_is_brought_to_the_tickets_period():
    # Keeping 90% a quarter keeps 65.61% a year.
    analysis = Analysis(
        "cac_ltv", **UNIT | {"churn": "34,39%"}, period="quarter", churn_period="year"
    )
    assert analysis["ltv"] == 500


@pytest.mark.parametrize(("zero", "figure"), [("churn", "ltv"), ("new_customers", "cac")])
def test_a_zero_divisor_gives_the_reason(zero, figure):
    result = Analysis("cac_ltv", **UNIT | {zero: "0"}).result
    assert result.figures[figure] is None
    assert result.not_defined[figure] in result.findings[0]


def test_the_overall_cac_is_not_a_mean_of_the_channels():
    analysis = Analysis(
        "cac_ltv",
        "channel;spend;new_customers;margin|a;900;3;50|b;100;7;50",
        ticket="10",
        churn="10%",
    )
    assert analysis.figures("cac ltv") == ["100.00", "50.00"]
    assert analysis.column("cac") == ["300.00", "14.29"]


def test_channels_show_sales_with_no_origin():
    analysis = Analysis("channels", "channel;revenue;cost|Site;60;54|Loja;30;15|;10;6")
    assert analysis.column("margin_rate") == ["0.1", "0.5", "0.4"]
    assert analysis.figures("revenue margin") == ["100.00", "25.00"]
