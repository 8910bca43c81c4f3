import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from pachai.models import Verdict
from pachai.rules.states import Cue, Reason, State
from pachai.views import labels, reasons
from tests.core.turns.views.polling import OpenPage

PAIN = ("O problema é a <fila> do caixa.", "Isso afeta as vendas de manhã.")
VERDICT = {"pain": "fila", "value": "vender mais", "confirmed": "on"}


@pytest.fixture
def url(conversation):
    return reverse("pachai:conversation", args=[conversation.pk])


def say(client, url, *texts):
    for text in texts:
        assert client.post(f"{url}messages/", {"text": text}).status_code == 204


def test_an_open_page_follows_the_state_and_marks_the_phrases(desk, url):
    page = OpenPage(desk, url)
    assert page.poll() is None
    say(desk, url, *PAIN)
    news = page.poll()
    assert str(labels.RULES[Reason.HIGHEST_SCORE]) in news
    marks = " ".join(re.findall(r'<mark class="in-clarification"[^>]*>([^<]+)', news))
    assert "problema" in marks
    assert "afeta" in marks
    assert "<fila>" not in news
    assert page.poll() is None


def test_a_tie_is_explained_as_one(desk, url):
    say(desk, url, "Tenho uma ideia meio vaga.", " ".join(PAIN))
    assert str(labels.TIE) in desk.get(url).text


def test_the_form_is_always_there_and_empty_and_the_check_offers_it(desk, url):
    assert "Record the verdict" in desk.get(url).text
    say(desk, url, *PAIN)
    assert "Write the verdict" not in desk.get(url).text
    say(desk, url, "Pra mim tá decidido.")
    page = desk.get(url).text
    assert "Write the verdict" in page
    assert set(re.findall(r"<textarea[^>]*>(.*?)</textarea>", page, re.S)) == {""}


def test_the_path_lists_each_state_with_its_cause(desk, url):
    say(desk, url, *PAIN, "Vamos pausar.")
    desk.post(f"{url}verdicts/", VERDICT)
    page = desk.get(url)
    assert [(step.state, step.cause) for step in page.context["path"]] == [
        (State.EXPLORATION, "Start of the topic"),
        (State.CLARIFICATION, "Highest score"),
        (State.PAUSED, "Asked for a pause"),
        (State.EXPLORATION, "Verdict recorded"),
    ]
    assert "A verdict was recorded" in page.text


@pytest.mark.parametrize("missing", VERDICT)
def test_a_verdict_needs_the_pain_the_value_and_a_confirmation(desk, url, missing):
    assert desk.post(f"{url}verdicts/", VERDICT | {missing: ""}).status_code == 400
    assert not Verdict.objects.exists()


def test_a_verdict_is_superseded_only_once(desk, url, decide):
    earlier = decide("espera")
    posted = VERDICT | {"supersedes": earlier.pk}
    assert desk.post(f"{url}verdicts/", posted).status_code == 200
    assert list(desk.get(url).context["standing"]) == [Verdict.objects.get(supersedes=earlier)]
    assert desk.post(f"{url}verdicts/", posted | {"pain": "outra"}).status_code == 409


def test_a_file_is_refused(desk, url):
    sent = {"text": "veja", "file": SimpleUploadedFile("a.txt", b"a")}
    assert desk.post(f"{url}messages/", sent).text == "Pachai reads only text."


def test_every_rule_has_its_words():
    assert set(Reason) <= set(labels.RULES) == set(labels.CAUSES)


@given(st.text(min_size=12, max_size=12), st.lists(st.tuples(st.integers(0, 8), st.integers(1, 4))))
def test_marking_keeps_the_text_and_covers_exactly_the_phrases(text, spans):
    cues = [Cue(State.CONVERGENCE, 0, start, start + length, "") for start, length in spans]
    pieces = list(reasons.marked(text, cues))
    assert "".join(piece.text for piece in pieces) == text
    assert [bool(piece.state) for piece in pieces for _ in piece.text] == [
        any(cue.start <= at < cue.end for cue in cues) for at in range(len(text))
    ]


def test_each_message_bears_the_name_of_whoever_wrote_it(desk, url, conversation):
    say(desk, url, "oi")
    bylines = re.findall(r'class="byline">\s*(\S+)\s+· <time', desk.get(url).text)
    assert bylines == [conversation.product.memberships.earliest("pk").user.username, "Pachai"]
