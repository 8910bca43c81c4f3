"""Labelling a message's sentences, by their plain phrases and by a classifier's odds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from pachai.rules import (
    closing_cues,
    doubts,
    option_cues,
    pain_cues,
    pause_cues,
    request_cues,
    vague_cues,
)
from pachai.rules.reading import REQUESTS, SCORING
from pachai.rules.sentences import Hit, Sentence, split
from pachai.rules.states import Label, Mark

Odds = Mapping[str, float]
Judge = Callable[[Sequence[str]], Sequence[Odds]]

# The least odds at which a sentence with no plain phrase is heard. A false pause or closing
# interrupts the user, while a false pain or option needs a second one to move anything.
ENOUGH = {
    Label.VAGUE: 0.35,
    Label.PAIN: 0.3,
    Label.OPTION: 0.3,
    Label.CLOSING: 0.85,
    Label.PAUSE: 0.8,
    Label.RECALL: 0.6,
    Label.SUMMARY: 0.6,
}
# A word or two, with no plain phrase, need these odds to be a pause or a closing.
WHEN_SHORT = 0.97
# With these odds, too few to be heard, Pachai asks whether a pause or a closing was meant.
WORTH_ASKING = 0.5
# An option with no plain phrase needs these odds to outweigh one plain word for a pain.
OVER_A_PAIN = 0.8
# A shorter sentence is an answer, such as "os clientes", unless it has a plain phrase.
FEWEST_WORDS = 3
# With less, a plain phrase for a pause, a closing or a request is about something else.
PLAUSIBLE = 0.05
# Only its object tells "fechamos com o plano anual" from "fechamos com a construtora".
WITH_AN_OBJECT = 0.85
# The classifier's work grows with the square of a sentence's words.
JUDGED_CHARACTERS = 300

_PLAIN = {
    Label.VAGUE: vague_cues.find,
    Label.PAIN: pain_cues.find,
    Label.OPTION: option_cues.find,
    Label.CLOSING: closing_cues.find,
    Label.PAUSE: pause_cues.find,
    Label.RECALL: request_cues.recall,
    Label.SUMMARY: request_cues.summary,
}
_DOUBTS = {Label.PAUSE: doubts.about_pause, Label.CLOSING: doubts.about_closing}
_TAKEN_BACK = {Label.PAUSE: pause_cues.WITHDRAWN, Label.CLOSING: closing_cues.STILL_OPEN}


def hear(texts: Sequence[str], judge: Judge) -> list[tuple[Mark, ...]]:
    """The marks of each message. All their sentences go to the judge at once, oldest first."""
    messages = [split(text) for text in texts]
    wordings = [typed(t, each) for t, found in zip(texts, messages, strict=True) for each in found]
    odds = iter(judge([wording[:JUDGED_CHARACTERS] for wording in wordings]))
    return [_marks(found, list(islice(odds, len(found)))) for found in messages]


def suspected(text: str, judge: Judge) -> Label | None:
    """The pause or the closing that a message may end with, where none was heard in it."""
    for last in split(text)[-1:]:
        [odds] = judge([typed(text, last)[:JUDGED_CHARACTERS]])
        for label, is_doubted in _DOUBTS.items():
            least = PLAUSIBLE if _PLAIN[label](last) else WORTH_ASKING
            is_dismissed = is_doubted(last) or _TAKEN_BACK[label].search(last.text)
            if odds[label] >= least and len(last.words) >= FEWEST_WORDS and not is_dismissed:
                return label
    return None


def typed(text: str, sentence: Sentence) -> str:
    return text[slice(*sentence.span)] + "?" * sentence.is_question


def _marks(sentences: Sequence[Sentence], odds: Sequence[Odds]) -> tuple[Mark, ...]:
    marks = [
        Mark(label, place, *span)
        for place, sentence in enumerate(sentences)
        for label, hits in _labels(sentence, odds[place])
        for span in sorted({hit.span for hit in hits}) or [sentence.span]
    ]
    for label, pattern in _TAKEN_BACK.items():
        if any(mark.label is label for mark in marks):
            starts = (hit.span[0] for sentence in sentences for hit in sentence.find(pattern))
            last = max(starts, default=-1)
            marks = [mark for mark in marks if mark.label is not label or mark.start > last]
    return tuple(marks)


def _labels(sentence: Sentence, odds: Odds) -> Iterator[tuple[Label, list[Hit]]]:
    """Each with its plain phrases, which may be none."""
    plain = {label: find(sentence) for label, find in _PLAIN.items()}
    meant = _meant(sentence, odds)
    acts = [
        label
        for label in (Label.PAUSE, Label.CLOSING, Label.RECALL, Label.SUMMARY)
        if label is meant or (plain[label] and _is_plausible(label, plain[label], odds))
    ]
    if requests := [label for label in acts if label in REQUESTS]:
        # "O que a gente decidiu sobre o atraso?" neither decides nor complains.
        pause = [Label.PAUSE] if Label.PAUSE in acts and plain[Label.PAUSE] else []
        yield from ((label, plain[label]) for label in (*pause, *requests))
        return
    yield from ((label, plain[label]) for label in acts)
    # Solutions mention the pain, so a sentence with an option scores for nothing else.
    if _is_option(plain, meant, odds):
        yield Label.OPTION, plain[Label.OPTION]
    else:
        for label in (Label.PAIN, Label.VAGUE):
            if label is meant or plain[label]:
                yield label, plain[label]


def _is_plausible(label: Label, hits: list[Hit], odds: Odds) -> bool:
    if label not in _DOUBTS:
        return odds[label] >= PLAUSIBLE
    # What was chosen takes odds as a pain or an option, so only "other" speaks against a phrase.
    share = odds[label] / (odds[label] + odds[Label.OTHER])
    if label is Label.CLOSING and all(map(closing_cues.has_object, hits)):
        return share >= WITH_AN_OBJECT
    return share >= PLAUSIBLE or not _DOUBTS[label](hits[0].sentence)


def _is_option(plain: Mapping[Label, list[Hit]], meant: Label, odds: Odds) -> bool:
    if plain[Label.OPTION] or meant is not Label.OPTION or plain[Label.VAGUE]:
        return bool(plain[Label.OPTION])
    pains = len(plain[Label.PAIN])
    return not pains or (pains == 1 and odds[meant] >= OVER_A_PAIN)


def _meant(sentence: Sentence, odds: Odds) -> Label:
    likely = [label for label, least in ENOUGH.items() if odds[label] >= least]
    credible = (label for label in likely if not _is_doubted(label, sentence, odds[label]))
    return max(credible, key=odds.__getitem__, default=Label.OTHER)


def _is_doubted(label: Label, sentence: Sentence, odds: float) -> bool:
    if label in _DOUBTS:
        is_slight = len(sentence.words) < FEWEST_WORDS and odds < WHEN_SHORT
        return is_slight or _DOUBTS[label](sentence)
    if label is Label.RECALL:
        return doubts.about_recall(sentence)
    if label is Label.PAIN and pain_cues.is_denied(sentence):
        return True
    return label in SCORING and len(sentence.words) < FEWEST_WORDS
