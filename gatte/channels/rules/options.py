"""The options in one of the bot's replies, so that they can be tapped instead of typed."""

import re
from dataclasses import dataclass

from gatte.channels.rules.values import Content, Kind

_NUMBERED = re.compile(r"^\*([0-9]{1,2})\* +(\S.*)$", re.MULTILINE)
_YES = re.compile(r"\*sim\*", re.IGNORECASE)
_OUR_ID = re.compile(r"[0-9]{1,2}|sim|não")


@dataclass(frozen=True)
class Option:
    # What the customer would have typed.
    id: str
    label: str


@dataclass(frozen=True)
class Question:
    options: tuple[Option, ...]
    # Where the paragraph that asks begins.
    start: int
    # Where the options' own lines begin, if they end the text; else the text's length.
    end: int


def question(text: str) -> Question | None:
    """The last thing that a text asks, if it is "*1* label" lines or a closing "*sim*"."""
    run: list[re.Match[str]] = []
    for line in _NUMBERED.finditer(text):
        follows = bool(run) and line.start() == run[-1].end() + 1
        run = [*run, line] if follows else [line]
    closing = _paragraph(text, len(text))
    if _YES.search(text, max(closing, run[-1].end() if run else 0)):
        return Question((Option("sim", "Sim"), Option("não", "Não")), closing, len(text))
    if not run or [int(line[1]) for line in run] != list(range(1, len(run) + 1)):
        return None
    options = tuple(Option(line[1], line[2].replace("*", "").strip() or line[1]) for line in run)
    end = len(text) if text[run[-1].end() :].strip() else run[0].start()
    return Question(options, _paragraph(text, run[0].start()), end)


def chosen(reply_id: str, label: str) -> Content:
    """A tap. Ids from another system's buttons mean nothing to the bot, so it gets their label."""
    return Content(
        Kind.CHOICE, reply_id if _OUR_ID.fullmatch(reply_id) else label or reply_id, label=label
    )


def offers(text: str, tap: Content) -> bool:
    """Whether a text has the option that was tapped. A row's title may be numbered, or cut."""
    asked, title = question(text), tap.label.removeprefix(f"{tap.text}. ").rstrip("…")
    if not (asked and title):
        return False
    return any(each.id == tap.text and each.label.startswith(title) for each in asked.options)


def _paragraph(text: str, before: int) -> int:
    """Where the last paragraph before a position begins."""
    head, gap, _ = text[:before].rstrip().rpartition("\n\n")
    return len(head + gap)
