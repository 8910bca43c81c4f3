"""The whole bot, on a stock install and on FAQs, keeps the figures in docs/benchmarks.md."""

import json
from pathlib import Path
from statistics import mean

import pytest

from benchmarks import intents, retrieval
from gatte.bot.reading import classifiers
from gatte.management.commands.evaluate import QuestionSet, score
from gatte.models import Article
from tests.running import ROOT

pytestmark = pytest.mark.slow

PUBLIC = ROOT.parent / "shared" / "data" / "faq" / "tais.json"
# Another processor rounds differently, which may move a message or two.
SLACK = 0.015
# Right at once, within one tap, wrong, and off-topic messages acted on.
OWN = {"words": (0.3, 0.68, 0.06, 0.01), "meaning": (0.42, 0.74, 0.06, 0.01)}
PEOPLES = {"words": (0.63, 0.81, 0.08, 0.03), "meaning": (0.73, 0.84, 0.09, 0.0)}


@pytest.fixture(params=["words", "meaning"])
def mode(request, db):
    if request.param == "meaning":
        request.getfixturevalue("real_models")
    classifiers.warm_up()
    return request.param


def totals(path: Path):
    Article.objects.all().delete()
    return score(QuestionSet.model_validate(json.loads(path.read_bytes())))["totals"]


def assert_no_worse(found, right, one_tap, wrong, off_topic):
    assert found["right_at_once"] >= right - SLACK
    assert found["within_one_tap"] >= one_tap - SLACK
    assert found["wrong"] <= wrong + SLACK
    assert found["off_topic_acted_on"] <= off_topic + SLACK


def test_intents_and_requests_for_a_person(mode, chat):
    found = intents.score("frozen")
    assert found.macro_f1 >= {"words": 0.955, "meaning": 0.965}[mode]
    assert (found.people >= 0.98, found.complaints >= 0.96, found.others < 0.01) == (True,) * 3


def test_the_projects_own_faqs(mode):
    each = [totals(path) for path in retrieval.FAQS]
    found = {name: mean(one[name] for one in each) for name in each[0]}
    assert_no_worse(found, *OWN[mode])


@pytest.mark.skipif(not PUBLIC.exists(), reason="the public FAQ is not beside the project")
def test_a_faq_that_people_wrote(mode):
    assert_no_worse(totals(PUBLIC), *PEOPLES[mode])
