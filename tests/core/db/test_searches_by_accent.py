import pytest
from django.contrib.auth.models import Group

NAMES = ["JOÃO da Conceição", "Joao", "50% [a-z]*?", "a_b\\c ^]", "Øre"]


@pytest.mark.parametrize(
    ("term", "found"),
    [
        ("joao", [0, 1]),
        ("Joa\u0303o", [0, 1]),
        ("CONCEICAO", [0]),
        *((term, [2]) for term in ("%", "[a-z]", "*", "?", "-")),
        *((term, [3]) for term in ("_", "\\", "^]")),
        ("øRE", [4]),
        ("j_ao", []),
        ("ão" * 5000, []),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_search_ignores_case_and_accents_and_knows_no_wildcard(db, term, found):
    groups = Group.objects.bulk_create(Group(name=name) for name in NAMES)
    matching = Group.objects.filter(pk__in=[each.pk for each in groups], name__mentions=term)
    assert set(matching) == {groups[index] for index in found}
