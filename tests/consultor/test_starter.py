import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files

import pytest

from balcao.core.text.normalising import words
from consultor.rules import catalog, grounding

STARTER = files("consultor") / "starter"
SECTORS = sorted(file.name.removesuffix(".toml") for file in (STARTER / "sectors").iterdir())
every_sector = pytest.mark.parametrize("sector", SECTORS)


@cache
def own(sector):
    text = (STARTER / "sectors" / f"{sector}.toml").read_text("utf-8")
    return catalog.Adapter.model_validate(tomllib.loads(text))


def merged(sector):
    return catalog.with_generic(own(sector), own(catalog.GENERIC))


@cache
def methods():
    raw = tomllib.loads((STARTER / "playbooks.toml").read_text("utf-8"))["playbook"]
    return [catalog.Playbook.model_validate(each).method for each in raw]


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        # Cues are the client's words and ids are never shown, so neither is a claim.
        yield from texts([v for k, v in value.items() if k not in {"cues", "id", "to"}])
    elif isinstance(value, list):
        for each in value:
            yield from texts(each)


def repeated(names):
    return [name for name, n in Counter(" ".join(words(x)) for x in names).items() if n > 1]


def test_every_playbook_parses_and_has_a_method_of_its_own():
    assert methods()
    assert repeated(methods()) == []


@every_sector
def test_a_sector_file_parses_and_is_named_after_its_sector(sector):
    assert own(sector).sector == sector


@every_sector
def test_each_cause_is_measured_by_a_known_kpi(sector):
    known = {kpi.name for kpi in merged(sector).kpis}
    assert {cause.kpi for cause in own(sector).causes} - known == set()


@every_sector
def test_every_method_that_a_sector_names_is_a_playbook(sector):
    adapter = own(sector)
    named = {cause.method for cause in adapter.causes} | set(adapter.methods)
    named |= {kpi.method for kpi in adapter.kpis if kpi.method}
    assert named - set(methods()) == set()


@every_sector
def test_no_cause_remedy_or_process_states_a_figure_as_fact(sector):
    written = texts(own(sector).model_dump(mode="json", include={"causes", "flows"}))
    assert [text for text in written if grounding.keep_grounded(text, "") != text.strip()] == []


@every_sector
def test_remedy_titles_are_unique_because_cards_are_matched_by_title(sector):
    assert repeated(r.title for cause in merged(sector).causes for r in cause.remedies) == []


@every_sector
def test_a_sector_has_causes_in_every_domain(sector):
    assert {cause.domain for cause in own(sector).causes} == set(catalog.Domain)
