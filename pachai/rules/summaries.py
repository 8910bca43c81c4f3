"""A summary of the current topic, made only of the user's own sentences."""

from collections import defaultdict

from balcao.core.text.normalising import words
from pachai.rules import quotations, wording
from pachai.rules.sentences import Sentence, split
from pachai.rules.situation import Situation
from pachai.rules.states import Label

LENGTH = 220
MOST_IN_A_GROUP = 6
_LEFT_OUT = frozenset({Label.PAUSE, Label.RECALL, Label.SUMMARY})


def summary(situation: Situation) -> str:
    groups: defaultdict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
    for said in situation.history:
        for place, sentence in enumerate(split(said.content) if said.role == "user" else ()):
            labels = {mark.label for mark in said.marks if mark.sentence == place}
            quote = quotations.tidy(quotations.whole(said.content, sentence), LENGTH)
            is_telling = labels or quotations.weight(quote) >= quotations.FEWEST_WORDS
            if is_telling and not labels & _LEFT_OUT:
                groups[_heading(sentence, labels)].setdefault(tuple(words(quote)), quote)
    if not groups:
        return wording.NOTHING_TO_SUM_UP
    blocks = [_block(name, [*groups[name].values()]) for name in wording.GROUPS if name in groups]
    return "\n\n".join([wording.SUMMARY, *blocks])


def _heading(sentence: Sentence, labels: set[Label]) -> str:
    if quotations.only_asks(sentence):
        return wording.ASKED
    named = (heading for label, heading in wording.HEADINGS.items() if label in labels)
    return next(named, wording.ALSO_SAID)


def _block(heading: str, quotes: list[str]) -> str:
    rest = len(quotes) - MOST_IN_A_GROUP
    more = [wording.MORE_SENTENCES.format(count=rest)] if rest > 0 else []
    return "\n".join([heading, *(f"• “{quote}”" for quote in quotes[-MOST_IN_A_GROUP:]), *more])
