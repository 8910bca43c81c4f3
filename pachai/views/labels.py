"""Inference's own terms, in words for the user."""

from collections.abc import Iterator

from django.utils.formats import number_format
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from balcao.core.models import Turn
from balcao.core.turns.views.traces import Fact, Glossary
from pachai.models.conversations import LABELS
from pachai.rules.states import Reason
from pachai.services import verdicts

RULES: dict[str, str | Promise] = {
    Reason.TOO_EARLY: _("A topic stays in exploration until it has two messages."),
    Reason.NO_CUE: _("The latest message has no telling phrase, so the state stays as it was."),
    Reason.HIGHEST_SCORE: _("This state has the highest score."),
    Reason.NEEDS_TWO_SENTENCES: _("One sentence points further, and it takes two to move on."),
    Reason.CLOSING_SIGNAL: _("The latest message sounds like a conclusion."),
    Reason.CLOSING_TOO_EARLY: _(
        "The latest message sounds like a conclusion, but the pain or the options come first."
    ),
    Reason.CHECK_CONFIRMED: _("The latest message confirms that it is settled."),
    Reason.CHECK_DECLINED: _("It was not confirmed as settled, so the conversation goes on."),
    Reason.PAUSE_ASKED: _("The latest message asks for a pause."),
    verdicts.REASON: _("A verdict was recorded, so a new topic starts."),
}
TIE = _("The highest scores are tied, and a tie goes to the earlier state.")
# For a past change of state, where "the latest message" would mislead.
CAUSES: dict[str, str | Promise] = {
    Reason.TOO_EARLY: _("Start of the topic"),
    Reason.NO_CUE: _("Back to where it was"),
    Reason.HIGHEST_SCORE: _("Highest score"),
    Reason.NEEDS_TWO_SENTENCES: _("Only one sentence pointed further"),
    Reason.CLOSING_SIGNAL: _("Sounded like a conclusion"),
    Reason.CLOSING_TOO_EARLY: _("Too early to conclude"),
    Reason.CHECK_CONFIRMED: _("Confirmed as settled"),
    Reason.CHECK_DECLINED: _("Not settled yet"),
    Reason.PAUSE_ASKED: _("Asked for a pause"),
    verdicts.REASON: _("Verdict recorded"),
}
PURPOSES = {
    **{f"pachai.{state.value}": label for state, label in LABELS.items()},
    "pachai.labels": _("Reading a message"),
    "pachai.return": _("Back from a pause"),
    "pachai.veredict": _("Verdict recorded"),
}

_STATES = {state.value: label for state, label in LABELS.items()}
_ENGINES = dict(Turn.Engine.choices)


def state(value: str) -> str:
    return str(_STATES.get(value, value))


def points(score: float) -> str:
    return number_format(f"{round(score, 1):g}")


def trace(turn: Turn) -> Iterator[Fact]:
    scores = turn.trace.get("scores", {})
    yield Fact(str(_("State")), state(turn.state))
    yield Fact(str(_("Read by")), str(_ENGINES.get(turn.trace.get("reader", ""), "")))
    yield Fact(str(_("Rule")), str(CAUSES.get(turn.trace.get("reason", ""), "")))
    yield Fact(
        str(_("Scores")), " · ".join(f"{state(name)} {points(n)}" for name, n in scores.items())
    )
    yield Fact(str(_("Phrases")), ", ".join(f"“{each}”" for each in turn.trace.get("phrases", ())))


GLOSSARY = Glossary("pachai", "Pachai", trace, LABELS)
