import pytest

from balcao.core.text import prose


def test_a_list_has_commas_and_one_last_conjunction():
    said = [prose.listing(["a", "b", "c"][:size]) for size in range(4)]
    assert said == ["", "a", "a e b", "a, b e c"]


def test_a_capital_changes_only_the_first_letter():
    assert [prose.capital(text) for text in ("", "índice de NPS")] == ["", "Índice de NPS"]


@pytest.mark.parametrize(
    ("alone", "inside"),
    [("A DRE atrasa", "a DRE atrasa"), ("OTIF baixo", "OTIF baixo"), ("B2B", "B2B"), ("", "")],
)
def test_only_an_acronym_keeps_its_capital_inside_a_sentence(alone, inside):
    assert prose.mid_sentence(alone) == inside
