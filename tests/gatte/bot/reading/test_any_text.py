"""Every reader takes any text, and gives back only what can be stored."""

from datetime import UTC, datetime
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balcao.core.text import dates
from balcao.core.text.normalising import storable
from gatte.bot.reading import corrections, digits, emails, free_text, names
from gatte.contacts.rules import phones
from gatte.tickets.rules import protocols

NOW = datetime(2027, 1, 31, 23, 50, tzinfo=UTC)
READERS = [
    protocols.find,
    lambda text: protocols.without(storable(text)),
    protocols.find_bare,
    lambda text: phones.display(phones.read(text)),
    partial(dates.read, now=NOW),
    partial(dates.read_answer, now=NOW, missing="date"),
    partial(dates.read_answer, now=NOW, missing="time"),
    *(digits.choice, digits.grade, emails.email, emails.mended, emails.is_own),
    *(names.introduced, names.answered, names.on_card, names.company),
    *(corrections.read, free_text.describes),
]
PIECES = (
    "dia|às|de|e|para|não|meia|amanhã|terça|fev|dez|daqui a|dias|h|0|5|31|99|0000|/|:|.|,|-|@|+"
    "|br|protocolo|errei|o|nome|email|empresa|é|Ana|nota|demo|cancelar|²|٣|İ|ß|👍|\x00|\ud800|\n"
)
CHAT = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES.split("|")), max_size=10)
)


def assert_storable(text):
    for reader in READERS:
        result = reader(text)
        value = getattr(result, "value", result)
        assert not isinstance(value, str) or storable(value) == value


@settings(derandomize=True, deadline=None, max_examples=300)
@given(CHAT | st.text())
def test_any_message_is_read(text):
    assert_storable(text)


@pytest.mark.parametrize("piece", ["1", "a.", "br 1 ", "oi "])
def test_a_very_long_message_is_read(piece):
    assert_storable(piece * (16_000 // len(piece)))
