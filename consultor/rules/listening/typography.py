"""Lines as people type them: their markers, cells, speakers, wrapping and sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from balcao.core.text.normalising import words
from consultor.rules.listening import headings, verbs
from consultor.rules.listening.spans import Span

# In characters.
LONGEST_SENTENCE = 600
WRAPPED_AT = range(55, 125)
STAMP = re.compile(
    r"[\[(]?(?:\d\d?/\d\d?(?:/\d{2,4})?,? )?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?"
    r"(?:,? \d\d?/\d\d?/\d{2,4})?(?:[\])] ?| [-–] | (?=[^:]{2,25}: ))"
)
MARKER = re.compile(
    r"(?:(?:[-–—*•·▪◦>+]+|[^\w\s\"“'(\[#|$]+|\[[ x]?\]"
    r"|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z]|[ivx]+)[.)]"
    r"|\d{1,2}(?:\.\d{1,2})+(?! (?:mil|mi|k|milh\w+)\b)|(?:\d{1,2}o?|[ivx]{1,4}) ?[-–])\s+"
    r"|[-•](?=[a-z])|\d\)(?=[a-z]))+"
)
LABEL = re.compile(
    r"([^:.!?]{1,60}?|(?:sra?|dra?|obs|pres)\.[^:.!?]{0,30})(?::| =)(?:\s|$|(?=[a-z]))"
)
_FAREWELL = re.compile(
    r"(?:um |grande |forte )*(?:abracos?|abs|att|atenciosamente|cordialmente|saudacoes|beijos?"
    r"|bjs)\W*"
)
_SALUTATION = re.compile(
    r"(?:De|Para|Assunto): |(?i:prezad[oa]s?|car[oa]s?|ol[áa]|oi|bom dia|boa tarde|boa noite),? "
    r"(?!Balc|Consultor|Tudo)[A-ZÀ-Ý]"
)
_END = re.compile(r"[.!?…;？]+[\"”)]?(?:\s+|$)")
_DANGLING = frozenset([*words("o a os as de do da dos das em no na por para com e que"), "r$"])
NUMERAL = re.compile(r"(?:e )?\(?(?:[ivx]+|[a-z]|\d)\) ")
# "…, né?" asks nothing.
_TAG = re.compile(r"(?:,? (?:ne|entendeu)|, (?:sabe|entende|viu|ta|certo|acredita|ok|beleza))$")
_SHORTENED = re.compile(
    r"\b(?:sra?|srta|dra?|profa?|eng|av|aprox|proxima|faturamento|funcionarios|tel|ex|obs|resp|ref"
    r"|qtde?|dep|adm|sto|sta|cia|pag|med|max|[a-z])$"
)


def cells(line: Span) -> list[Span]:
    inner = line.part(line.plain.startswith("|"), len(line) - line.plain.endswith("|"))
    edges = [0, *(at for it in re.finditer(r"[|\t]", inner.plain) for at in it.span()), len(inner)]
    cells = list(map(inner.cut, edges[::2], edges[1::2]))
    is_a_list = re.match(r"(?:[^\w\s]|\w{1,2}[.)]|\d\d?(?:\.\d\d?)+\.?)\t", line.plain)
    return [] if is_a_list else cells


def speaker(line: Span) -> tuple[Span | None, int]:
    match = re.match(
        r"([a-z][a-z. ]{0,28}?(?: \d)?)(?: \([^)]{1,30}\))?(?::(?: |$)| \d\d?:\d\d(?::\d\d)?$)",
        line.plain,
    )
    return (line.cut(0, match.end(1)), match.end()) if match else (None, 0)


def speakers(lines: Sequence[Span]) -> frozenset[str]:
    """In a transcript, most lines start with a name, and the names come back."""
    names: Counter[str] = Counter()
    for line in lines:
        stamp = STAMP.match(line.plain)
        name, _ = speaker(line.part(stamp.end() if stamp else 0))
        if (
            name
            and name.size <= 3
            and not headings.section_of(name.plain)
            and (stamp or name.plain == "cliente" or not headings.FRONT.fullmatch(name.plain))
        ):
            names[name.plain] += 2 if stamp else 1
    is_asked = any(re.fullmatch(r"(?:consultor|entrevistador)a?: .*\?", it.plain) for it in lines)
    is_talk = sum(count > 1 or is_asked for count in names.values()) > 1
    is_most = names.total() * 3 > sum(map(bool, lines))
    return frozenset(names) if is_talk and is_most else frozenset()


def unsigned(lines: Sequence[Span]) -> Sequence[Span]:
    """An e-mail without its signature."""
    for at in range(max(len(lines) - 9, 2), len(lines)):
        is_all_short = all(
            each.size < 12 and not verbs.finite(each.plain) for each in lines[at + 1 :]
        )
        if _FAREWELL.fullmatch(lines[at].plain) and is_all_short:
            return lines[:at]
    return lines


def letter(text: Span) -> range:
    """Where a pasted e-mail lies: from its header or the name that it greets, to its farewell."""
    lines = list(text.lines())
    opens = next((it for it in lines if _SALUTATION.match(it.cased.strip())), None)
    ends = [it for it in lines if _FAREWELL.match(it.plain.strip()) and it.size < 5]
    return range(opens.start, ends[-1].end) if opens and ends else range(0)


def unwrapped(lines: Sequence[Span]) -> Iterator[Span]:
    """Joins the lines that an e-mail or a PDF broke in mid-sentence."""
    width = max(map(len, lines))
    is_prose = sum(line.plain.endswith(".") for line in lines) * 8 >= sum(map(bool, lines))
    is_prose = is_prose and any(
        len(line) > width * 0.7
        and line.cased[:1].isalpha()
        and not line.cased.islower()
        and under.cased[:1].islower()
        for line, under in pairwise(lines)
    )
    held: Span | None = None
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        held = held.through(line) if held else line
        below = following.plain.lstrip() if following else ""
        if line and below and not MARKER.match(below) and not re.search(r"[|\t]", below):
            is_full = (
                is_prose
                and width in WRAPPED_AT
                and len(line) + len(below.split()[0]) > width * 0.85
            )
            dangles = line.plain.rsplit(" ", 1)[-1] in _DANGLING
            is_open = line.plain[-1] not in ".!?:;" and not LABEL.match(below[:25])
            if is_open and (is_full or (dangles and len(line) > 40)) and not line.cased.isupper():
                continue
        yield held
        held = None


def sentences(line: Span) -> Iterator[tuple[Span, bool]]:
    plain, cased, start = line.plain, line.cased, 0
    for match in [*_END.finditer(plain), None]:
        end, mark = (match.start(), match[0]) if match else (len(plain), "")
        before = plain[max(start, end - 80) : end]
        if match and mark.rstrip() == "." and match.end() < len(plain):
            is_a_title = re.search(r"\b(?:sra?|dra?|profa?|eng|av|resp|aprox)$", before)
            is_short = _SHORTENED.search(before) and not cased[match.end()].isupper()
            is_spelt_out = line.part(start, end).quote.lower().endswith(("mento", "rios"))
            if is_a_title or (is_short and not is_spelt_out):
                continue
        if (
            match
            and before.count("(") > before.count(")")
            and ")" in plain[end : end + 80]
            and ")" not in mark
        ):
            continue
        end += ")" in mark
        while end - start > LONGEST_SENTENCE * 8:
            gap = plain.rfind(" ", start + 1, start + LONGEST_SENTENCE * 8)
            stop = gap if gap > 0 else start + LONGEST_SENTENCE * 8
            yield line.cut(start, stop), False
            start = stop
        span, is_asked = line.cut(start, end).after(NUMERAL), "?" in mark or "？" in mark
        number = re.match(r"\d\d?(?:\.\d\d?)+ (?=[A-ZÀ-Ý][a-zà-ÿ ])", span.cased)
        span = span.cut(number.end()) if number else span
        if tag := _TAG.search(span.plain):
            span, is_asked = span.cut(0, tag.start()), False
        if span:
            yield span, is_asked
        start = match.end() if match else end
