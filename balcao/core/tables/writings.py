"""Telling prose, code and logs from a table. Any text splits into lines, and most into fields."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from balcao.core.tables.grid import Record
from balcao.core.tables.headers import names_a_list

# A report's titles and totals, and its broken lines, are not rows.
REGULAR = 0.6
SENTENCE_WORDS = 7
NAME_WORDS = 5
MOST_TITLES = 40
LOG, CODE, PROSE = "um log ou uma conversa", "código ou configuração", "um texto corrido"
ALIGNED = "um texto sem separador entre as colunas"

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR?|FATAL|CRITICAL|LOG)"
_LOG = re.compile(
    rf"\[?(?:[\d/.-]{{8,10}}|[A-Z][a-z]{{2}} +\d\d?)[T ,]+{_CLOCK}\S*\s+\S+.*[^\W\d]{{2}}"
    rf"|\[?{_CLOCK}\]? .*\b{_LEVEL}\b|\[?{_LEVEL}\b[\]: ]+\S|\S+ \S+ \S+ \[\d\d/\w+/\d{{4}}:"
    rf"|\[?\d\d:\d\d:\d\d\S* +[^\W\d]{{2}}[^,;\t|]*$"
    rf"|\[ *\d+\.\d+\] |{_CLOCK} --> |\s+at \S+\(|\s+File \""
)
_DATED_ROW = re.compile(r"[\d/-]+[ T][\d:]+,(?!\d{3} )")
_CODE = re.compile(
    r"\s*(?:(?:import|from|def|class|return|function|const|let|var|package|using|public|private"
    r"|static|void|int|export|if|elif|else|for|while|try|except|fi|done|end|echo|set|func|fn|use"
    r"|SELECT|INSERT|CREATE|UPDATE|FROM|WHERE|VALUES|RUN|COPY)(?:[\s:(]|$)"
    r"|#!|#\s*(?:include|define|if|endif)|//|/\*|\*/|\"\"\"|@\w+[.(]|</?\w+[ >]|[})\]]+[;,]?\s*$"
    r"|[\w.$\[\]\"'-]+\s*(?:[-+:=<>~]?=)\s*\S|[\w.$]+\(.*[(),;]\s*$|.*[{}]\s*$|\[[\w .:\"-]+\]\s*$"
    r"|(?:- )?[a-z_][\w.-]*:(?:\s|$)|[A-Z][A-Z-]+(?:;[^:]*)?:\S)"
)
_OPENS_CODE = re.compile(r"#|/[*/]|-- |\"\"\"|(?:import|from|package|using|use) [\w{]")
_SYMBOLS = re.compile(
    r"[{}`\\^]|::|\$[A-Za-z_({]|\w\(\)|->|=>|^\s*(?:#|\.\. |msg(?:id|str) )|\s--\w"
)
_MARKED = re.compile(r"\s*(?:#+ |[-*•>] |```|={3,}|-{3,}|[^\W\d][\w -]{1,30}: +\S)")
# A verb in the past, the first person or the gerund, or a word that no item's name has.
_PHRASE = re.compile(
    r"(?i)\b(?:\w{3,}(?:ou|amos|emos|imos|aram|eram|ing|ed)|que|não|vai|vão|tem|foi|é|está|são|onde"
    r"|eu|você|ele|ela|the|is|are|was|we)\b"
)
_NOT_DECIMAL_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_ALIGNED = re.compile(r"\S {2,}\S.* {2,}\S|[^\s,]{120}")


def other_than_a_table(sample: Sequence[Record], lines: Sequence[str], delimiter: str) -> str:
    """What the text is instead, or "". A record spans several lines where they are quoted."""
    texts = [lines[number - 1][:1000] for number, _ in sample]
    if not texts:
        return ""
    is_log, code = _share(_LOG.match, texts) > 0.5, _share(_CODE.match, texts)
    if (
        is_log
        and delimiter not in ";\t"
        and _LOG.match(texts[0])
        and not _DATED_ROW.match(texts[0])
    ):
        return LOG
    if _OPENS_CODE.match(texts[0]) and (code > 0.3 or texts[0].startswith(("#!", "/*"))):
        return CODE
    if delimiter == "|" and texts[0].startswith("# "):
        return PROSE
    is_aligned = _share(_ALIGNED.search, texts) > 0.5
    if is_aligned and delimiter == "," and _share(_NOT_DECIMAL_COMMA.search, texts) < 0.5:
        return ALIGNED
    if _is_delimited([cells for _, cells in sample], texts, delimiter):
        return CODE if _CODE.match(texts[0]) and code > 0.8 else ""
    gaps = sum(later - number > 1 for (number, _), (later, _) in pairwise(sample))
    has_paragraphs = gaps > max(1, len(texts) / 4) or _share(_MARKED.match, texts) > 0.3
    if names_a_list(texts[0]) and code < 0.3 and not has_paragraphs:
        return ""
    if is_log:
        return LOG
    if code > 0.25 or _share(_SYMBOLS.search, texts) > 0.25:
        return CODE
    if is_aligned:
        return ALIGNED
    return PROSE if _is_prose(texts, gaps) or _is_notes(texts) else ""


def _share(test: Callable[[str], object], texts: Sequence[str]) -> float:
    return sum(bool(test(text)) for text in texts) / len(texts)


def _is_delimited(rows: Sequence[Sequence[str]], texts: Sequence[str], delimiter: str) -> bool:
    """Whether most records have several fields, and not by a writer's punctuation."""
    start = next((at for at, cells in enumerate(rows) if _filled(cells) > 1), len(rows))
    if start >= min(len(rows), MOST_TITLES):
        return False
    # Titles may outnumber a short table's rows.
    if len(rows) - start > 1:
        rows, texts = rows[start:], texts[start:]
    split = [(cells, text) for cells, text in zip(rows, texts, strict=True) if len(cells) > 1]
    if (
        _share(re.compile(r"[^\s,;].*?(?:[\t|]|[,;]\S|\s;|[,;]{2})|[,;\t|].*?[,;|]").match, texts)
        >= REGULAR
    ):
        return len(split) >= REGULAR * len(rows)
    width, count = Counter(len(cells) for cells, _ in split).most_common(1)[0]
    header = next(cells for cells, _ in split if len(cells) == width)
    if any(
        len(c.split()) > NAME_WORDS or _is_sentence(c) or c.endswith(("?", "!")) for c in header
    ):
        return False
    if re.search(rf"{re.escape(delimiter)}\S", texts[0]) and start == 0:
        # Rows that leave out their last, empty fields, or that are broken.
        return len(split) >= len(rows) / 3
    is_terse = _share(_is_sentence, texts) < 0.5
    return count > 1 and count >= (REGULAR if is_terse else 0.9) * len(rows) and _filled(header) > 1


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _is_prose(texts: Sequence[str], gaps: int) -> bool:
    is_writing = [_is_sentence(text) or bool(_MARKED.match(text)) for text in texts]
    written = sum(len(text) for text, it_is in zip(texts, is_writing, strict=True) if it_is)
    if gaps > 1 and gaps > len(texts) / 20:
        return written > sum(map(len, texts)) / 4
    # Unbroken prose does not say the same line again and again, as a list of causes does.
    return written > sum(map(len, texts)) / 2 and len(set(texts)) > 0.7 * len(texts)


def _is_notes(texts: Sequence[str]) -> bool:
    """Short phrases, each said once, under a first line that is one of them or their title."""
    phrases = [t for t in texts if len(t.split()) > 1 and _PHRASE.search(t)]
    is_varied = len(set(texts)) == len(texts) > 2
    is_headed = len(texts[0].split()) == 1
    return is_varied and not is_headed and len(phrases) > 0.7 * len(texts)


def _is_sentence(text: str) -> bool:
    """Lowercase words tell a sentence from a long name."""
    words = text.split()
    lowercase = sum(word.strip(",.;:!?").isalpha() and word.islower() for word in words)
    is_closed = text.rstrip().endswith((".", "?", "!", ":")) and len(words) > 2
    return (len(words) >= SENTENCE_WORDS or is_closed) and lowercase >= len(words) / 2
