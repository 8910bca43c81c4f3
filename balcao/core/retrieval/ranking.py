"""From the evidence on five candidates to an answer, some titles, or nothing.

The candidates compete with each other and with "none of them", in a softmax. So a document scores
high only when it is both like the question and unlike its rivals, in a collection of any size.
"""

from collections.abc import Sequence
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from balcao.core.retrieval.corpus import Candidate
from balcao.core.retrieval.values import Found, Hit, Verdict


class Stage(Enum):
    """By how many pieces of evidence it has."""

    WORDS = 4
    MEANING = 5
    RERANKED = 6


# For a constant, words, coverage, echo, meaning and the reranker's logit, in that order.
# `python -m benchmarks.retrieval fit` finds them. Give it a FAQ that people wrote too, as was done
# for these: model-written ones alone put too much trust in the reranker.
WEIGHTS = {
    Stage.WORDS: (-4.44, 17.38, 3.6, -0.42),
    Stage.MEANING: (-5.95, 13.05, 2.73, -1.57, 8.29),
    Stage.RERANKED: (-2.53, 13.04, 1.88, -2.69, 6.28, 0.44),
}
# A code names its document, however much else the message says.
_CODE_ODDS = 50
# The best is sent from this chance up, if it is this far ahead of the next.
ANSWER_FROM = 0.55
LEAD = 0.4
# It must also mention this share of the question's subject. The reranker's logit makes up for less.
_COVERS = 0.4
_COVERS_IF_DOUBTED = 0.5
_DOUBTED_BELOW = -4.0
# Titles are offered when one of them is this likely to be the answer.
OFFER_FROM = 0.3
# Or half as likely, when the best is this many times likelier than the next.
_STANDS_OUT = 5
_WORTH_A_LINE = 0.01
_MOST_OFFERED = 3
# Outside these chances, the reranker seldom changes the verdict.
_DOUBT = (0.04, 0.9)


def judge(candidates: Sequence[Candidate]) -> Found:
    if not candidates:
        return Found()
    scored = sorted(zip(candidates, _chances(candidates), strict=True), key=lambda each: -each[1])
    hits = tuple(
        Hit(each.key, each.title, each.passage, float(chance), each.is_exact, each.meaning)
        for each, chance in scored
    )
    offered = tuple(hit for hit in hits[:_MOST_OFFERED] if hit.score >= _WORTH_A_LINE)
    best, second = hits[0].score, hits[1].score if hits[1:] else 0.0
    if best >= ANSWER_FROM and best - second >= LEAD and not _leaves_out(scored[0][0]):
        return Found(hits, Verdict.ANSWER, offered)
    enough = OFFER_FROM / 2 if best >= _STANDS_OUT * second else OFFER_FROM
    if sum(hit.score for hit in offered) >= enough:
        return Found(hits, Verdict.SUGGEST, offered)
    return Found(hits)


def is_in_doubt(candidates: Sequence[Candidate]) -> bool:
    """Whether the reranker is worth its time."""
    if not candidates or candidates[0].meaning is None or candidates[0].is_exact:
        return False
    chances = _chances(candidates)
    is_sure = chances.max() >= _DOUBT[1] and not _leaves_out(candidates[int(chances.argmax())])
    return bool(chances.max() > _DOUBT[0] and not is_sure)


def evidence(candidates: Sequence[Candidate]) -> NDArray[np.float64]:
    """A row for each, in the order of the weights."""
    rows = (
        (1, each.words, each.coverage, each.echo, each.meaning, each.logit) for each in candidates
    )
    return np.array([[value for value in row if value is not None] for row in rows])


def _leaves_out(candidate: Candidate) -> bool:
    """It lacks much of the question, and no model vouches that it says the same in other words."""
    if candidate.is_exact or candidate.has_code:
        return False
    if candidate.logit is None:
        return candidate.coverage < _COVERS
    return candidate.coverage < _COVERS_IF_DOUBTED and candidate.logit < _DOUBTED_BELOW


def _chances(candidates: Sequence[Candidate]) -> NDArray[np.float64]:
    exact = np.array([each.is_exact for each in candidates], float)
    if exact.any():
        return np.asarray(exact / exact.sum())
    known = evidence(candidates)
    odds = np.exp(known @ WEIGHTS[Stage(known.shape[1])])
    odds[[each.has_code for each in candidates]] *= _CODE_ODDS
    odds[[each.clashes for each in candidates]] = 0
    return np.asarray(odds / (1 + odds.sum()))
