"""Replies that Claude writes, each with the local one behind it."""

import json
from collections.abc import Callable, Sequence

from django.conf import settings

from balcao.core.llm import claude, prompts
from balcao.core.models import Turn
from balcao.core.text.normalising import fold, shorten, words
from pachai.rules import replies, vetting
from pachai.rules.situation import Decided, Situation
from pachai.rules.states import Reason

EARLIER_MESSAGES = 30
LATEST_VERDICTS = 20
EXCERPT_CHARACTERS = 1500


def reply(situation: Situation) -> tuple[str, Turn.Engine]:
    written = _reply(situation) if claude.available(settings.CLAUDE_MIDDLE_MODEL) else None
    if written:
        return written, Turn.Engine.CLAUDE
    return replies.reply(situation), Turn.Engine.LOCAL


def confirm(decided: Decided) -> tuple[str, Turn.Engine]:
    def read(text: str) -> str:
        vetting.check(text, _wording(decided), frozenset([decided.number]), confirming=True)
        # A paraphrase would put other words in the user's verdict.
        said = " ".join(words(text))
        if not all(" ".join(words(part)) in said for part in _parts(decided)):
            raise ValueError("does not repeat the verdict")
        return text

    if written := _write(["veredict"], {"verdict": _material(decided, _parts(decided))}, read):
        return written, Turn.Engine.CLAUDE
    return replies.confirm(decided), Turn.Engine.LOCAL


def _reply(situation: Situation) -> str | None:
    *earlier, message = situation.history
    recalled = replies.recall(situation)
    typed = [said.content for said in situation.history if said.role == "user"]
    given = [situation.product, situation.context, *typed, *map(_wording, situation.verdicts)]
    numbers = frozenset(verdict.number for verdict in situation.verdicts)

    def read(text: str) -> str:
        vetting.check(text, "\n".join(given), numbers)
        whole = f"{recalled} {text}" if recalled and "veredito n" not in fold(text) else text
        if whole in situation.replies:
            raise ValueError("repeats an earlier reply")
        return whole

    material = {
        "product": situation.product,
        "context": situation.context,
        "verdicts": [_excerpt(verdict) for verdict in situation.verdicts[-LATEST_VERDICTS:]],
        "recall": bool(recalled),
        "earlier": [
            {"role": said.role, "text": shorten(said.content, EXCERPT_CHARACTERS)}
            for said in earlier[-EARLIER_MESSAGES:]
        ],
        "message": message.content,
    }
    return _write(_prompts(situation), material, read)


def _prompts(situation: Situation) -> list[str]:
    if replies.is_resuming(situation):
        return ["return"]
    state = situation.inference.state.value
    return [state, "declined"] if situation.inference.reason is Reason.CHECK_DECLINED else [state]


def _write(names: Sequence[str], material: object, read: Callable[[str], str]) -> str | None:
    request = claude.Request(
        purpose=f"pachai.{names[0]}",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system="\n".join(prompts.read("pachai", name) for name in ("base", *names)),
        content=json.dumps(material, ensure_ascii=False),
        max_tokens=settings.CLAUDE_REPLY_TOKENS,
        seconds=settings.CLAUDE_REPLY_SECONDS,
    )
    return claude.write(request, read)


def _parts(decided: Decided) -> tuple[str, ...]:
    return decided.pain, decided.value, decided.decision


def _wording(decided: Decided) -> str:
    return "\n".join(_parts(decided))


def _excerpt(decided: Decided) -> dict[str, object]:
    return _material(decided, [shorten(part, EXCERPT_CHARACTERS) for part in _parts(decided)])


def _material(decided: Decided, parts: Sequence[str]) -> dict[str, object]:
    return {
        "number": decided.number,
        **dict(zip(("pain", "value", "decision"), parts, strict=True)),
    }
