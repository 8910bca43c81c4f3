import pytest

from consultor.rules.analyses.spec import Needs
from tests.consultor.analyses.sheets import Analysis


def test_turnover_names_its_formula_and_period():
    analysis = Analysis(
        "turnover",
        """hired;left|15/01/2020;|15/01/2020;15/06/2025|15/01/2020;15/06/2024|01/01/2025;
        15/03/2025;15/02/2026|15/03/2025;14/03/2025""",
        start="01/01/2025",
        end="31/12/2025",
    )
    assert analysis.figures("average_headcount turnover_rate exit_rate") == ["2.5", "0.6", "0.4"]
    assert analysis.result.formula.endswith("quadro médio do período, de 01/01/2025 a 31/12/2025")
    assert list(analysis.excluded) == [7]


def test_absenteeism_is_a_ratio_of_sums():
    analysis = Analysis("absenteeism", "group;hours_lost;hours_scheduled|a;10;100|b;6;300")
    assert analysis.figures("absenteeism_rate") == ["0.04"]
    assert analysis.column("rate") == ["0.1", "0.02"]


def test_there_is_no_rate_without_scheduled_hours():
    result = Analysis("absenteeism", "hours_lost|8|4").result
    assert (result.figures["hours_lost"], result.figures["absenteeism_rate"]) == ("12", None)
    assert "horas programadas" in result.not_defined["absenteeism_rate"]


def test_nine_box_shows_its_cuts_and_never_infers_potential():
    analysis = Analysis("nine_box", "person;performance;potential|Ana;5;4|Bia;4;1|Caio;5;|Davi;3;3")
    assert analysis.figures("high_high high_low medium_medium people") == ["1", "1", "1", "3"]
    assert analysis.assumes("médio a partir de 2,33, alto a partir de 3,67")
    assert list(analysis.excluded) == [4]
    with pytest.raises(Needs, match="potencial"):
        Analysis("nine_box", "person;performance|Ana;5")


def test_nine_box_takes_words_and_chosen_cuts():
    analysis = Analysis(
        "nine_box", "person;performance;potential|Ana;8;Alto|Bia;9;médio", performance_cuts="6; 9"
    )
    assert analysis.figures("medium_high high_medium") == ["1", "1"]
