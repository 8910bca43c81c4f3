import pytest
from hypothesis import given
from hypothesis import strategies as st

from consultor.rules import replies

JSON = '{"actions": [{"type": "diagnose"}, {"type": "create_doc", "docType": "gut"}]}'
WHOLE = f"[PARTE A]\nVamos lá.\n[PARTE B]\n{JSON}"
ACTIONS = [{"type": "diagnose"}, {"type": "create_doc", "docType": "gut"}]


@pytest.mark.parametrize(
    "text",
    [
        WHOLE,
        f"**PARTE A:** Vamos lá.\n\n## Parte B\n```json\n{JSON}\n```",
        f"Vamos lá. {JSON}",
        f"```\n{JSON}\n```\nVamos lá.",
        f"[PARTE B]{JSON}[PARTE A]Vamos lá.",
        WHOLE.replace("}]}", "},],}"),
        WHOLE.replace('{"actions": ', "")[:-1],
        WHOLE[:-2],
    ],
)
def test_untidy_replies_read_the_same(text):
    assert replies.parse(text) == replies.Reply("Vamos lá.", ACTIONS, {})


def test_the_word_parte_in_a_sentence_is_no_marker():
    assert replies.parse("Disso faz parte a equipe.").prose == "Disso faz parte a equipe."


def test_a_reply_cut_anywhere_gives_only_whole_actions():
    for length in range(len(WHOLE)):
        reply = replies.parse(WHOLE[:length])
        assert reply.actions == ACTIONS[: len(reply.actions)]
        assert "Vamos lá.".startswith(reply.prose)


@given(
    st.lists(st.sampled_from([*'{}[]",:\\\n', "```", "[PARTE B]", '"type"', "texto "]), max_size=40)
)
def test_prose_never_holds_json(pieces):
    assert not {"{", "}", "`"} & set(replies.parse("".join(pieces)).prose)
