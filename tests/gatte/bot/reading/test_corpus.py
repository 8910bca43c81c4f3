from collections import Counter

from gatte.bot.reading import corpus
from gatte.bot.reading.acts import Act
from gatte.bot.reading.spelling import unambiguous
from gatte.conversations.rules.intents import Intent


def test_every_act_has_many_examples():
    counts = Counter(label for _, label in corpus.acts())
    assert [act for act in Act if counts[act] < 30] == []


def test_no_two_examples_read_the_same():
    counts = Counter(unambiguous(text) or text for text, _ in corpus.acts())
    assert [text for text, count in counts.items() if count > 1] == []


def test_every_file_is_named_after_a_label():
    labels = {
        "acts": set(Act),
        "urgency": {*corpus.URGENCIES, corpus.OTHER},
        "names": {"given", "family", "whole", corpus.OTHER},
    }
    for folder in corpus.FOLDERS:
        for topic in folder.iterdir():
            assert {path.stem for path in topic.iterdir()} <= labels[topic.name]


def test_the_acts_cover_every_intent_but_a_digit_of_the_menu():
    assert {act.intent for act in Act} == set(Intent) - {Intent.MENU_OPTION}
