"""The gateway, through the real SDK."""

import base64
import io
from dataclasses import replace
from time import monotonic
from types import SimpleNamespace
from typing import Literal

import pytest
from PIL import Image
from pydantic import BaseModel

from balcao.core.llm import claude, images, tools
from balcao.core.models import ClaudeCall
from tests.claude_refusals import MODELS
from tests.core.mishaps import abort
from tests.fake_claude import LOW_CREDIT, blocks_of

pytestmark = pytest.mark.django_db

SMALL, MIDDLE = "claude-haiku-5-5", "claude-sonnet-5-6"
ASK = claude.Request("test", MIDDLE, "Be brief.", '{"message": "oi"}', max_tokens=20, seconds=90)
JOB = replace(ASK, is_background=True)


class Wish(BaseModel):
    kind: Literal["hand_over", "answer"]
    text: str


def outcomes():
    return [call.outcome for call in ClaudeCall.objects.order_by("pk")]


def picture(size=(40, 20), mode="RGB", colour=0, kind="PNG", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


@pytest.fixture
def seen(fake_claude):
    """The pictures that reach the API, of these uploads."""

    def send(*uploads):
        fake_claude.says("Vi.")
        assert claude.write(replace(ASK, images=uploads), str) == "Vi."
        sent = blocks_of(fake_claude.requests[-1], "image")
        return [Image.open(io.BytesIO(base64.b64decode(b["source"]["data"]))) for b in sent]

    return send


@pytest.fixture
def waits(monkeypatch):
    made = []
    monkeypatch.setattr(claude, "time", SimpleNamespace(monotonic=monotonic, sleep=made.append))
    return made


@pytest.mark.parametrize("model", MODELS)
def test_every_model_takes_every_kind_of_call_with_room_for_the_whole_answer(fake_claude, model):
    request = replace(ASK, model=model, images=(picture(),))
    longest = "a" * 60
    for said in (longest, {"kind": "answer", "text": "oi"}, longest, {"ok": True}):
        fake_claude.says(said, cites=lambda sent: range(len(blocks_of(sent, "document"))))
    assert claude.write(request, str) == longest
    assert claude.extract(request, Wish) == Wish(kind="answer", text="oi")
    assert claude.cite(request, [("Prazo", "Dois dias.")], str) == (longest, (0,))
    assert claude.probe(model).outcome == "ok"


def test_the_small_model_does_not_think(fake_claude):
    fake_claude.says("Oi")
    claude.write(replace(ASK, model=SMALL), str)
    assert ClaudeCall.objects.get().output_tokens == 1


def test_a_listed_value_may_come_back_in_another_case(fake_claude):
    fake_claude.says({"kind": "Hand_Over", "text": "Ana"})
    assert claude.extract(ASK, Wish) == Wish(kind="hand_over", text="Ana")


def test_citations_are_positions_among_the_passages_given(fake_claude):
    passages = [("", "Um."), ("Vazio", " "), ("Título " * 200, "Três.")]
    fake_claude.says("Três e um.", cites=[1, 0, 1])
    fake_claude.says("Não sei.")
    assert claude.cite(ASK, passages, str.upper) == ("TRÊS E UM.", (2, 0))
    assert claude.cite(ASK, passages, str) == ("Não sei.", ())


def test_a_cited_answer_that_is_rejected_is_none(fake_claude):
    fake_claude.says("muitos", cites=[0])
    assert claude.cite(ASK, [("Lojas", "São 18.")], int) is None
    assert outcomes() == ["invalid"]


def test_a_picture_is_shrunk_turned_upright_and_stripped(seen):
    turned = Image.Exif()
    turned[0x0112] = 6
    long, photo = seen(picture((9000, 90), kind="BMP"), picture(kind="JPEG", exif=turned))
    assert (long.size, photo.size, dict(photo.getexif())) == ((1568, 16), (20, 40), {})


def test_a_transparent_ground_turns_white(seen):
    (sent,) = seen(picture(mode="RGBA", colour=(0, 0, 0, 0)))
    assert sent.getpixel((0, 0)) == (255, 255, 255)


def test_what_is_no_readable_picture_is_left_out(seen):
    too_large = picture((7000, 7000), "1")
    assert len(seen(b"", b"%PDF-1.7", picture((400, 400))[:90], too_large, picture())) == 1


def test_of_many_pictures_the_latest_are_sent(seen):
    sent = seen(*(picture((width, 5)) for width in range(1, 11)))
    assert [each.width for each in sent] == [*range(3, 11)]


def test_a_cached_prompt_counts_a_tenth_in_the_budget(fake_claude):
    for _ in range(2):
        fake_claude.says("Oi")
        claude.write(replace(ASK, model=SMALL, system="abc" * 1000), str)
    first, second = ClaudeCall.objects.order_by("pk")
    assert (first.input_tokens, second.input_tokens, second.cached_tokens) == (1006, 6, 1000)
    assert claude.tokens_today() == 1007 + 107


def test_failures_of_one_model_do_not_pause_the_other(fake_claude):
    for _ in range(claude.FAILURES_BEFORE_PAUSE):
        fake_claude.fails(400)
        claude.write(ASK, str)
    assert (claude.available(MIDDLE), claude.available(SMALL)) == (False, True)


def test_a_customers_turn_does_not_wait_for_a_busy_api(fake_claude, waits):
    fake_claude.fails(429, retry_after=1)
    assert claude.write(ASK, str) is None
    assert (outcomes(), waits) == (["rate_limited"], [])


def test_a_job_waits_as_long_as_it_is_told(fake_claude, waits):
    fake_claude.fails(429, retry_after=7)
    fake_claude.fails(529)
    fake_claude.says("Pronto")
    assert claude.write(JOB, str) == "Pronto"
    assert (outcomes(), waits) == (["rate_limited", "overloaded", "ok"], [7, 6])


def test_a_job_gives_up_after_three_waits(fake_claude, waits):
    for _ in range(5):
        fake_claude.fails(529)
    assert claude.write(JOB, str) is None
    assert (len(fake_claude.requests), waits) == (4, [2, 6, 18])


@pytest.mark.parametrize(
    ("status", "message", "retry_after"),
    [(429, None, 60), (429, "You have reached your API usage limits.", None), (400, None, 1)],
)
def test_a_job_does_not_wait_in_vain(fake_claude, waits, status, message, retry_after):
    fake_claude.fails(status, message, retry_after=retry_after)
    assert claude.write(JOB, str) is None
    assert waits == []


@pytest.mark.parametrize(
    ("status", "message", "outcome"),
    [
        (400, LOW_CREDIT, "no_credit"),
        (400, "You have reached your specified workspace API usage limits.", "no_credit"),
        (400, '"thinking.type.disabled" is not supported for this model.', "rejected"),
        (404, "model: claude-sonet-5-6", "unknown_model"),
    ],
)
def test_an_error_is_kept_with_its_text(fake_claude, status, message, outcome):
    fake_claude.fails(status, message)
    claude.write(ASK, str)
    call = ClaudeCall.objects.get()
    assert (call.outcome, call.error) == (outcome, f"HTTP {status}: {message}")


def test_an_error_keeps_neither_the_key_nor_what_a_customer_wrote(fake_claude, settings):
    content = r'{"message": "oi\nAna Conceição, CPF 529.982.247-25, ana@example.com"}'
    echo = r"'Ana Concei\u00e7\u00e3o, CPF 529.982.247-25, ana@exam"
    fake_claude.fails(400, f"Bad message for {settings.ANTHROPIC_API_KEY}: {echo}")
    fake_claude.responds(502, f"<html>{content}</html>")
    for _ in range(2):
        claude.write(replace(ASK, content=content), str)
    kept = [call.error for call in ClaudeCall.objects.order_by("pk")]
    assert kept == ["HTTP 400: Bad message for [hidden]: …", "HTTP 502"]


def test_a_picture_that_kills_its_reader_is_left_out(seen, monkeypatch):
    monkeypatch.setattr(images, "converted", abort)
    assert seen(picture()) == []


def asking(asked):
    def look(wish):
        asked.append(wish.text)
        return {"found": wish.text.upper()}

    return replace(ASK, look_ups=(tools.Tool("search", "Looks.", Wish, look),))


def test_a_tools_result_goes_back_with_the_thinking_that_asked_for_it(fake_claude):
    asked = []
    fake_claude.uses(("search", {"kind": "answer", "text": "frete"}), ("search", {}), ("rm", {}))
    fake_claude.says({"kind": "answer", "text": "pronto"})
    assert claude.extract(asking(asked), Wish).text == "pronto"
    assert (asked, outcomes()) == (["frete"], ["ok", "ok"])
    _, wanted, answered = fake_claude.requests[1]["messages"]
    assert wanted["content"][0]["type"] == "thinking"
    assert answered["content"][0]["content"] == '{"found": "FRETE"}'
    assert [each.get("is_error") for each in answered["content"]] == [None, True, True]


def test_look_ups_are_bounded(fake_claude):
    asked = []
    for _ in range(5):
        fake_claude.uses(*[("search", {"kind": "answer", "text": "x"})] * 3)
    assert claude.extract(asking(asked), Wish) is None
    assert (len(asked), len(fake_claude.requests)) == (tools.MOST_USES, 3)
    assert fake_claude.requests[-1]["tool_choice"] == {"type": "none"}
