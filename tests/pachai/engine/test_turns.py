from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from balcao.core.records.services import transitions
from pachai import demo
from pachai.engine import writing
from pachai.models import Conversation, Verdict
from pachai.rules import replies, wording
from pachai.rules.states import Label
from pachai.services import conversations, verdicts
from tests.pachai.samples import CLOSING, OPTIONS, PAINS, PAUSE, VAGUE, VERDICT, Talk

RECORD = "record a verdict"
STEPS = [(VAGUE,), PAINS, OPTIONS, (CLOSING,), (PAUSE,), ("sim",), ("não",), (RECORD,)]


def test_a_vague_idea_becomes_a_verdict_that_the_next_conversation_recalls(talk):
    states = []
    for texts in ([VAGUE], PAINS, [PAUSE], ["voltei"], OPTIONS, [CLOSING], ["sim"]):
        talk.say(*texts)
        states.append(talk.state)
    assert states == [
        *("exploration", "clarification", "paused", "clarification", "convergence"),
        *("veredict_check", "veredict_check"),
    ]
    assert not Verdict.objects.exists()
    talk.record()
    assert VERDICT["value"] in talk.reply
    assert (talk.state, conversations.topic(talk.conversation)) == ("exploration", [])
    assert VERDICT["pain"] in Talk(talk.user, talk.product).say("oi")
    assert "veredito" not in Talk(talk.user).say("oi")


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(STEPS), min_size=3, max_size=6))
def test_the_stored_state_never_goes_from_exploration_to_the_check(owner, steps):
    talk, states = Talk(owner), ["exploration"]
    for text in (text for step in steps for text in step):
        talk.record() if text == RECORD else talk.say(text)
        assert talk.turn.status == "done"
        assert talk.state == conversations.explain(talk.conversation).inference.state
        states.append(talk.state)
    logged = transitions.history(talk.conversation).values_list("source", "target")
    unpaused = [state for state in states if state != "paused"]
    assert ("exploration", "veredict_check") not in [*logged, *pairwise(unpaused)]


def test_a_closing_that_was_nearly_heard_is_asked_about_once_and_changes_nothing(talk):
    question, unsure = wording.UNSURE[Label.CLOSING], "vamos seguir com a proposta da vitrine"
    assert question not in talk.say(unsure)
    talk.say(*PAINS)
    assert talk.say(unsure).endswith(question)
    assert question not in talk.say(unsure)
    assert talk.state == "clarification"
    talk.say("está decidido")
    assert talk.state == "veredict_check"


def test_a_failed_turn_apologises_and_does_not_count(talk, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(writing, "reply", None)
        assert talk.say(*PAINS) == replies.APOLOGY
    talk.say(CLOSING)
    assert (talk.turn.status, talk.state) == ("done", "exploration")


def test_a_stored_state_that_is_behind_the_history_catches_up_legally(talk):
    talk.say(*PAINS, CLOSING)
    Conversation.objects.update(state="exploration")
    talk.say("sim")
    assert (talk.turn.status, talk.state) == ("done", "veredict_check")


def test_a_message_that_waited_through_a_verdict_leaves_the_new_topic_alone(talk):
    talk.post(PAUSE)
    verdicts.record(talk.conversation, talk.user, **VERDICT)
    talk.answer()
    assert talk.state == "exploration"


def test_messages_whose_turns_kept_no_marks_are_heard_again(talk):
    talk.say(*PAINS)
    talk.conversation.thread.turns.update(trace={})
    talk.say(CLOSING)
    assert talk.state == "veredict_check"


def test_the_demo_has_a_superseded_verdict_and_a_conversation_in_progress(db):
    demo.load()
    assert Verdict.objects.get(supersedes__number=1).number == 3
    assert Conversation.objects.get(verdicts=None).state == "clarification"
    for decided in Conversation.objects.exclude(verdicts=None):
        assert transitions.history(decided).last().source == "veredict_check"
