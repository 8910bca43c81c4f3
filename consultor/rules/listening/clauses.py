"""Cutting a sentence where a new statement starts."""

import re

from balcao.core.text import spelt_numbers
from consultor.rules.listening import cues, negation, verbs
from consultor.rules.listening.spans import Span

# In words. Speech that was transcribed without punctuation is cut at its own markers.
LONGEST_BREATH = 30
LONGEST_CLAUSE = 70

# The "e" of "cento e vinte" joins nothing.
_IN_A_NUMBER = (
    rf"(?:(?<=cento e )|(?<=mil e )|(?<=ent[oa]s e )|(?<=[ei]nt[ae] e )){spelt_numbers.PATTERN}"
)
JOINT = re.compile(
    r"(?:(?:,(?!\d)|(?<!\d),) ?(?:(?:e que|e|mas|so que|porem) )?| (?:e que|e|mas|so que|porem) )"
    rf"(?!meio\b|poucos?\b|efeito\b|{_IN_A_NUMBER})"
)
SUBORDINATE = re.compile(
    r"(?:quando|se(?! compromet)|caso|como|assim que|depois que|logo que|sempre que|enquanto|embora"
    r"|apesar|antes de|depois de|apos|toda vez|na hora que|ja que|mesmo (?:com|que)|conforme)\b"
)
_DEPENDENT = re.compile(
    r"(?:que|o que|onde|cuj\w+|porque|pois|sendo|ou seja|isto é|ate|por|com|sem|para)\b"
)
# These can open a statement with no subject before them.
_IMPERSONAL = re.compile(
    r"(?:(?:nao|nunca|ja|ainda|so|tambem|hoje|agora) )*"
    r"(?:\w+mos|tenho|vou|quero|preciso|sou|falta\w*|sobra\w*|tem|ha|ficou|perco|faturo|queria)\b"
)
# "Paula ficou de cotar, e Hélio, de ligar."
_GAPPED = re.compile(r"(?:[oa] )?[a-z]+,? de [a-z]+[aei]r\b")
# "Cliente não falta, o que falta é braço."
_IT_IS = re.compile(r"o que (?:\w+ ){1,3}(?:é|sao) ")
# "O problema não é o preço, e sim o prazo."
INSTEAD = re.compile(r"(?:é|sao|sim) (?:[oa]s? |\w+[aei]r\b)")
_BREATH = re.compile(
    r" (?=el[ea] (?:tambem )?(?:disse|falou|contou|garantiu) que)"
    r"| (?:ne|ta|sabe|entendeu|viu) (?=e |ai |entao |mas |[oa] |eu |porque nao)"
    r"| (?=(?:e )?(?:outra coisa|outro problema|alem disso|fora isso|sem contar|e tambem|e tem"
    r"|(?<!por )(?<!e )ai (?:[oa]s?|eu|ficou|depois)|entao|ah|bom|olha|enfim|(?<!e )agora"
    r"|(?:o|a|meu|minha|nossa|nosso) (?:maior )?(?:problema|meta|objetivo|sonho) (?:é|e)"
    r"|(?<!que )(?<!e )(?<!ai )(?<!porque )(?<!quando )(?<!mas )(?<!entao )"
    r"(?:a gente (?!perde|gasta|paga)|eu quero|(?:ficou )?combin\w+|decidimos"
    r"|[oa] \w+ (?:vai \w+r|ficou de)))\b)"
)


def breaths(sentence: Span) -> list[Span]:
    """A run-on sentence in parts, each short enough to quote."""
    longest = max(len(part.split()) for part in re.split(r"[,:;(]", sentence.plain))
    parts = sentence.split(_BREATH) if longest > LONGEST_BREATH else [sentence]
    return [piece for part in parts for piece in _bounded(part)]


def cut(sentence: Span) -> list[Span]:
    plain, found, start = sentence.plain, [], 0
    aside = negation.ASIDE.search(plain)
    inside = range(*aside.span()) if aside else ()
    joints = [each for each in JOINT.finditer(plain) if each.start() not in inside]
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        left = sentence.cut(start, joint.start())
        right = sentence.cut(joint.end(), following.start() if following else None)
        is_inside = left.plain.count("(") > left.plain.count(")")
        is_another = _GAPPED.match(plain, joint.end()) and cues.AGREED.search(left.plain)
        is_turned = "mas" in joint[0] or INSTEAD.match(right.plain)
        is_fine = is_turned and (
            negation.denies(left.plain) is negation.Denies.A_TROUBLE
            or (INSTEAD.match(right.plain) and negation.dismisses(left.plain))
        )
        is_marked = is_another or (is_fine and right.size > 1) or _IT_IS.match(right.plain)
        is_new = is_marked or _stands(right.after(cues.OPENING))
        if not is_inside and is_new and (is_fine or _is_complete(left)):
            found.append(left)
            start = joint.end()
    return list(filter(None, [*found, sentence.cut(start)]))


def _is_complete(left: Span) -> bool:
    plain = left.after(cues.OPENING).plain
    if SUBORDINATE.match(plain):
        plain = plain.partition(",")[2]
    has_matter = len(plain.split()) > 1 and (cues.TROUBLE.search(plain) or re.search(r"\d", plain))
    return bool(verbs.finite(plain) or (has_matter and not _DEPENDENT.match(plain)))


def _stands(right: Span) -> bool:
    plain = right.plain
    if _DEPENDENT.match(plain) or re.match(r"quando|se |como |enquanto|embora", plain):
        return False
    verb = verbs.finite(plain)
    if verb is None:
        return False
    subject = re.sub(
        r"\b(?:nao|nunca|ja|ainda|so|tambem|depois|se|as vezes)\b", "", plain[: verb[0].start()]
    )
    return bool(_IMPERSONAL.match(plain) or (subject.strip() and " que " not in f" {subject}"))


def _bounded(part: Span) -> list[Span]:
    is_short = part.size <= LONGEST_CLAUSE
    # Words may be joined by commas alone.
    if is_short and len(re.findall(r"\w+", part.plain)) <= 2 * LONGEST_CLAUSE:
        return [part]
    middle, plain = len(part) // 2, part.plain
    near = [each for each in JOINT.finditer(plain) if abs(each.start() - middle) < middle // 2]
    gaps = re.finditer(r"\W" if is_short else r"\s", plain)
    gap = min(near or gaps, key=lambda each: abs(each.start() - middle))
    halves = filter(None, (part.cut(0, gap.start()), part.cut(gap.end())))
    return [piece for half in halves for piece in _bounded(half)]


def is_set_against(span: Span) -> bool:
    before = span.source.plain[max(span.start - 12, 0) : span.start]
    return bool(re.search(r"\b(?:mas|so que|porem|ja|contudo|no entanto|agora),? $", before))
