"""Understanding a message: rules, taught examples, Claude, then the local classifier."""

import threading
from functools import cache

from django.conf import settings
from pydantic import BaseModel, Field

from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.rules.classifier import Classifier
from gatte.engine import retraining
from gatte.engine.prompting import Context, as_data
from gatte.rules import understanding
from gatte.rules.intents import Finding, Intent, Understanding
from gatte.rules.lessons import Lessons
from gatte.services import teaching

_training = threading.Lock()


class Classification(BaseModel):
    intents: list[Intent] = Field(min_length=1)
    confidence: float = Field(ge=0, le=1)


def understand(
    text: str, context: Context = tuple, lessons: Lessons | None = None
) -> tuple[Understanding, Turn.Engine]:
    lessons = lessons or teaching.taught()
    if claude.available() and not (understanding.certain(text) or lessons.recall(text)):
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
    return understand_locally(text, lessons), Turn.Engine.LOCAL


def understand_locally(text: str, lessons: Lessons | None = None) -> Understanding:
    lessons = lessons or teaching.taught()
    model = retraining.retrainer.model(lessons.examples) or classifier()
    return lessons.recall(text) or understanding.understand(text, model)


def classifier() -> Classifier:
    with _training:
        return _trained()


@cache
def _trained() -> Classifier:
    return understanding.load_classifier(settings.CLASSIFIER_CACHE)
