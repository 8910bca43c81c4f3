"""Understanding a message: rules, then Claude, then the local classifier."""

import threading
from functools import cache

from django.conf import settings
from pydantic import BaseModel, Field

from balcao.core import claude, prompts
from balcao.core.models import Turn
from balcao.core.rules.classifier import Classifier
from gatte.engine.prompting import Context, as_data
from gatte.rules import understanding
from gatte.rules.intents import Finding, Intent, Understanding

_training = threading.Lock()


class Classification(BaseModel):
    intents: list[Intent] = Field(min_length=1)
    confidence: float = Field(ge=0, le=1)


def understand(text: str, context: Context = tuple) -> tuple[Understanding, Turn.Engine]:
    if claude.available() and understanding.certain(text) is None:
        request = claude.Request(
            purpose="gatte.classify",
            model=settings.CLAUDE_SMALL_MODEL,
            system=prompts.read("gatte", "classify"),
            content=as_data(text, context),
            max_tokens=settings.CLAUDE_CLASSIFY_TOKENS,
            seconds=settings.CLAUDE_CLASSIFY_SECONDS,
        )
        if found := claude.extract(request, Classification):
            intents = dict.fromkeys(found.intents)
            findings = tuple(Finding(intent, found.confidence, text) for intent in intents)
            return Understanding(findings), Turn.Engine.CLAUDE
    return understand_locally(text), Turn.Engine.LOCAL


def understand_locally(text: str) -> Understanding:
    return understanding.understand(text, classifier())


def classifier() -> Classifier:
    with _training:
        return _trained()


@cache
def _trained() -> Classifier:
    return understanding.load_classifier(settings.CLASSIFIER_CACHE)
