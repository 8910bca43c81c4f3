"""Claude's labels for a message's sentences, with the local reader behind them."""

import json
from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from pydantic import BaseModel

from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.text.normalising import shorten
from pachai.rules.hearing import typed
from pachai.rules.sentences import split
from pachai.rules.states import Label, Mark, Said
from pachai.services import hearing

PURPOSE = "pachai.labels"
# A longer message is read locally, as its labels would not come in time.
MOST_SENTENCES = 30
TOKENS_FOR_A_SENTENCE = 40
EARLIER_MESSAGES = 4
EXCERPT_CHARACTERS = 500
LEAST_CONFIDENCE = 0.5
SURE = {Label.PAUSE: 0.8, Label.CLOSING: 0.8}


class Labelled(BaseModel):
    sentence: int
    label: Label
    confidence: float


class Labels(BaseModel):
    labels: list[Labelled]


def label(text: str, earlier: Sequence[Said]) -> tuple[Said, Turn.Engine]:
    said, sentences = Said("user", text), split(text)

    def check(found: Labels) -> Labels:
        if {each.sentence for each in found.labels} != set(range(len(sentences))):
            raise ValueError("does not label each sentence")
        if not all(0 <= each.confidence <= 1 for each in found.labels):
            raise ValueError("gives a confidence outside 0 to 1")
        return found

    material = {
        "earlier": [
            {"role": each.role, "text": shorten(each.content, EXCERPT_CHARACTERS)}
            for each in earlier[-EARLIER_MESSAGES:]
        ],
        "sentences": {place: typed(text, each) for place, each in enumerate(sentences)},
    }
    request = claude.Request(
        purpose=PURPOSE,
        model=settings.CLAUDE_SMALL_MODEL,
        system=prompts.read("pachai", "labels"),
        content=json.dumps(material, ensure_ascii=False),
        max_tokens=settings.CLAUDE_CLASSIFY_TOKENS + TOKENS_FOR_A_SENTENCE * len(sentences),
        seconds=settings.CLAUDE_CLASSIFY_SECONDS,
    )
    found = claude.extract(request, Labels, check) if 0 < len(sentences) <= MOST_SENTENCES else None
    if found is None:
        return hearing.heard([said])[0], Turn.Engine.LOCAL
    marks = {
        Mark(each.label, each.sentence, *sentences[each.sentence].span)
        for each in found.labels
        if each.label is not Label.OTHER
        and each.confidence >= SURE.get(each.label, LEAST_CONFIDENCE)
    }
    # As in the local reader, a sentence with an option scores for nothing else.
    options = {mark.sentence for mark in marks if mark.label is Label.OPTION}
    kept = (
        m for m in marks if m.sentence not in options or m.label not in (Label.PAIN, Label.VAGUE)
    )
    ordered = sorted(kept, key=lambda mark: (mark.sentence, mark.label))
    return replace(said, marks=tuple(ordered)), Turn.Engine.CLAUDE
