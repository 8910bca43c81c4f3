import gettext
import shutil

import pytest
from django.core.management.base import CommandError

from balcao.core.management.commands import catalogue

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
QUEUE = 'msgid "Queue"\nmsgstr "Fila"\n\n'
SHELF = 'msgid "Shelf"\nmsgstr "Prateleira"\n\n'


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "ours.py").write_text('_("Queue")')
    (folder / "theirs.html").write_text('{% translate "Shelf" %} {% translate "Save" %}')
    return catalogue.extract([folder / "ours.py"], [folder / "theirs.html"], folder)


@pytest.fixture
def po(tmp_path):
    return tmp_path / "django.po"


def test_refreshing_adds_new_strings_drops_old_ones_and_compiles(po, template):
    po.write_text(HEADER + QUEUE + 'msgid "Gone"\nmsgstr "Foi"\n')
    assert catalogue.refresh(po, template) == ['"Shelf"']
    assert not any(noise in po.read_text() for noise in ("Gone", "Save", "#:", "Date"))
    with po.with_suffix(".mo").open("rb") as compiled:
        assert gettext.GNUTranslations(compiled).gettext("Queue") == "Fila"


@pytest.mark.parametrize("shelf", ["", 'msgid "Shelf"\nmsgstr ""\n', f"#, fuzzy\n{SHELF}"])
def test_a_missing_untranslated_or_fuzzy_string_fails_the_check(po, template, shelf):
    po.write_text(HEADER + QUEUE + shelf)
    with pytest.raises(CommandError, match="Shelf"):
        catalogue.check(po, template)


def test_an_edit_fails_the_check_until_it_is_compiled(po, template):
    po.write_text(HEADER + QUEUE + SHELF)
    catalogue.refresh(po, template)
    catalogue.check(po, template)
    po.write_text(po.read_text().replace("Fila", "Espera"))
    with pytest.raises(CommandError, match="out of date"):
        catalogue.check(po, template)
