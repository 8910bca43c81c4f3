from decimal import Decimal

from balcao.core.rules.figures import numbers, unsupported


def test_brazilian_spellings_of_a_value_are_one_number():
    assert numbers("R$ 1.500,00, ou 1500, ou 1.500") == {Decimal(1500)}
    assert numbers("2,5% em 3.2") == {Decimal("2.5"), Decimal("3.2")}


def test_a_lists_numbering_is_no_figure():
    assert unsupported("1. Pague R$ 90\n2. Espere 5 dias", "São R$ 90,00") == {Decimal(5)}
