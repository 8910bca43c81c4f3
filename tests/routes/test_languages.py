"""Every page, read in both of the console's languages."""

import gettext
import re
from datetime import UTC, datetime
from html.parser import HTMLParser
from pathlib import Path

import django
import pytest
from django.conf import settings
from django.test import Client
from django.urls import get_resolver
from django.utils import translation
from django.utils.formats import date_format
from knox.models import AuthToken

from balcao.core.console.rewordings import REWORDED
from balcao.core.management.commands.catalogue import CATALOGUE, INHERITED
from consultor.models import Evidence
from consultor.views.workspace import TABS
from gatte.models import Conversation
from tests.gatte.chatting import NOW
from tests.routes.table import GENERIC
from tests.routes.test_roles import address, make_samples, walk

SPOKEN = ("title", "placeholder", "aria-label", "alt", "hx-confirm")
# English that Brazilians say as it is: "lead time", "LC Web".
BORROWED = {"time", "web"}
# Names that programs use too: `lead.saved`, `{company}`, `ANTHROPIC_API_KEY`.
IDENTIFIER = re.compile(r"\{\w+\}|\S*\w[_./@]\w\S*")


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", IDENTIFIER.sub("", text).lower()))


def catalogue(folder):
    with (Path(folder) / CATALOGUE).with_suffix(".mo").open("rb") as compiled:
        return {
            key: text for key, text in gettext.GNUTranslations(compiled)._catalog.items() if key
        }


class Texts(HTMLParser):
    """What a page shows or speaks, without what can be typed over, code, and icons' names."""

    def __init__(self, page):
        super().__init__()
        self.found, self._hidden_by = set(), None
        self.feed(page)
        assert self._hidden_by is None, "The rest of the page went unread"

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.found |= {attrs[name] for name in SPOKEN if attrs.get(name)}
        is_icon = "material-symbols-outlined" in (attrs.get("class") or "").split()
        if is_icon or tag in {"script", "style", "textarea", "pre", "code"}:
            self._hidden_by = self._hidden_by or tag

    def handle_endtag(self, tag):
        if tag == self._hidden_by:
            self._hidden_by = None

    def handle_data(self, data):
        if not self._hidden_by:
            self.found.add(" ".join(data.split()))


def addresses(samples):
    for name, arguments in walk(get_resolver().url_patterns):
        if name in GENERIC or "api" in name.partition(":")[0]:
            continue
        url = address(name, arguments, samples)
        yield from (f"{url}?tab={tab}" for tab in TABS) if name == "consultor:workspace" else [url]


@pytest.mark.slow
def test_no_page_keeps_a_label_in_the_other_language(admin_user, time_machine):
    time_machine.move_to(NOW)
    admin_user.username = "ana"
    admin_user.save()
    AuthToken.objects.create(admin_user)
    client, ours = Client(), catalogue(settings.LOCALE_PATHS[0])
    client.force_login(admin_user)
    sources = {key if isinstance(key, str) else key[0] for key in ours}
    english = words(" ".join(sources)) - words(re.sub(r"%\(\w+\)", "", " ".join(ours.values())))
    sentences = {text for text in ours.values() if len(text.split()) > 3} - sources

    left, pages = {}, 0
    for url in addresses(make_samples(admin_user)):
        got = [client.get(url, headers={"Accept-Language": each}) for each in ("pt-BR", "en")]
        if got[0].status_code == 200 and "html" in got[0]["Content-Type"]:
            pages += 1
            in_portuguese, in_english = (Texts(page.text).found for page in got)
            wrong = {text for text in in_portuguese if (words(text) - BORROWED) & english}
            left |= dict.fromkeys(wrong | (in_english & sentences), url)
    assert pages > 100
    assert left == {}, "\n".join(f"{url}: {text}" for text, url in left.items())


def test_djangos_own_strings_are_reworded_only_on_purpose():
    """Ours win everywhere, so a word that we use in another sense needs a context."""
    ours, root = catalogue(settings.LOCALE_PATHS[0]), Path(django.__file__).parent
    changed = {
        key
        for part in INHERITED
        for key, text in catalogue(root / part / "locale").items()
        if ours.get(key, text) != text
    }
    assert changed == {*REWORDED, "Log in again", "Search", "last login"}


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        (Conversation, {"Encerrada"}),
        (Evidence, {"Registrada", "Confirmada", "Descartada"}),
    ],
)
def test_the_states_of_a_feminine_record_agree_with_it(model, expected):
    with translation.override("pt-br"):
        assert expected <= {str(label) for _, label in model._meta.get_field("state").choices}


@pytest.mark.parametrize("language", ["pt-br", "en"])
def test_a_short_date_is_day_first_in_both_languages(language):
    moment = datetime(2027, 3, 4, 15, 5, tzinfo=UTC)
    with translation.override(language):
        assert date_format(moment, "SHORT_DATE_FORMAT") == "04/03/2027"
        assert date_format(moment, "SHORT_DATETIME_FORMAT") == "04/03/2027 15:05"
