"""What a question would get, and how a list of them with known answers scores."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel, Field, model_validator

from gatte.bot.dialogue.outcome import Outcome
from gatte.conversations.rules.states import FREE


class Result(StrEnum):
    ARTICLE = "article"
    TITLES = "titles"
    FORM = "form"
    PERSON = "person"
    UNANSWERED = "unanswered"
    # Small talk, the menu, an offer, or a look at the customer's records.
    OTHER = "other"


@dataclass(frozen=True)
class Trial:
    question: str
    outcome: Outcome
    by_claude: bool

    @property
    def result(self) -> Result:
        out = self.outcome
        if out.state not in FREE:
            return Result.FORM if out.is_in_flow else Result.PERSON
        if out.articles or out.suggestions:
            return Result.ARTICLE if out.articles else Result.TITLES
        return Result.UNANSWERED if out.missed else Result.OTHER

    @property
    def has_acted(self) -> bool:
        return self.result in (Result.ARTICLE, Result.FORM, Result.PERSON)


class Grade(StrEnum):
    AT_ONCE = "at_once"
    ONE_TAP = "one_tap"
    # A wrong article, a form or a person.
    WRONG = "wrong"
    MISSED = "missed"


def grade(trial: Trial, article_id: int) -> Grade:
    if trial.result is Result.ARTICLE and article_id in (h.key for h in trial.outcome.articles):
        return Grade.AT_ONCE
    if trial.has_acted:
        return Grade.WRONG
    is_offered = article_id in (hit.key for hit in trial.outcome.suggestions)
    return Grade.ONE_TAP if is_offered else Grade.MISSED


def shares(grades: Sequence[Grade], off_topic: Sequence[Trial]) -> dict[str, float]:
    count, asked = Counter(grades), len(grades) or 1
    return {
        "right_at_once": count[Grade.AT_ONCE] / asked,
        "within_one_tap": (count[Grade.AT_ONCE] + count[Grade.ONE_TAP]) / asked,
        "wrong": count[Grade.WRONG] / asked,
        "off_topic_acted_on": sum(each.has_acted for each in off_topic) / (len(off_topic) or 1),
    }


class SetArticle(BaseModel):
    name: str
    title: str = Field(min_length=1)
    body: str = Field(min_length=1)
    questions: list[str] = []


class SetQuestion(BaseModel):
    text: str
    article: str


class QuestionSet(BaseModel):
    """The file that `evaluate` takes."""

    articles: list[SetArticle]
    questions: list[SetQuestion]
    off_topic: list[str] = []

    @model_validator(mode="after")
    def _names_are_known(self) -> "QuestionSet":
        names = Counter(article.name for article in self.articles)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"two articles are named {repeated[0]!r}")
        if unknown := [each for each in self.questions if each.article not in names]:
            raise ValueError(f"{unknown[0].text!r} names no article: {unknown[0].article!r}")
        return self
