"""The project's own FAQs guard against regressions. They are model-written, and hard on purpose."""

import json
from statistics import mean

import pytest

from benchmarks import retrieval

pytestmark = pytest.mark.slow

# The mean percentages over the FAQs, from `python -m benchmarks.retrieval quality`.
RECORDED = {
    "words": {
        "right": 30,
        "one tap": 70,
        "wrong": 4,
        "off_topic answered": 1,
        "unanswered answered": 9,
    },
    "models": {
        "right": 42,
        "one tap": 77,
        "wrong": 5,
        "off_topic answered": 3,
        "unanswered answered": 4,
    },
}
# The models' arithmetic differs a little between processors.
SLACK = 2.5


def test_the_projects_faqs_keep_their_recorded_figures(db, either_mode):
    results = [
        retrieval.quality(json.loads(path.read_text(encoding="utf-8")), path.stem)
        for path in retrieval.FAQS
    ]
    for name, recorded in RECORDED[either_mode].items():
        measured = mean(result[name] for result in results)
        loss = recorded - measured if name in {"right", "one tap"} else measured - recorded
        assert loss <= SLACK, f"{name}: {measured:.1f}, recorded {recorded}"
