"""Finding the verdicts that a question asks for, and the one that a discussion repeats."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from balcao.core.text.normalising import shorten, words
from balcao.core.text.phrases import phrases
from pachai.rules import quotations, wording
from pachai.rules.sentences import Sentence, split
from pachai.rules.situation import Decided
from pachai.rules.states import Label, Said

# For a text, the cosine of its meaning with the nearest verdicts', by number. It may be empty.
Nearness = Callable[[str], Mapping[int, float]]

IS_NEAR, IS_REPEATED = 0.4, 0.7
# A message also repeats a verdict when it has this many of the stems of its pain or its decision.
SHARED_STEMS, SHARED_PART = 2, 0.5
MOST_LISTED, MOST_NEAR, MOST_SUBJECTS = 5, 2, 5
QUOTED_LENGTH = 400

# Words that name no subject: anywhere, and in a question that has no "sobre".
_FILLERS = phrases(r"""
    aquel[ea]|aquilo|questao|historia|assunto|tema|noss[oa]s?|[dn][oa]s|aos?|pros?|[dn]isso|afinal
    antes|hoje|ate|outra|vez|favor|algo|algum|alguma|coisa|[dn]?este|sobre
""")
_ASKING = phrases(r"""
    (?:decid|defin|conclu|discut)(?:i|iu|imos|id[oa]s?|ir)|decis(?:ao|oes)|veredic?tos?|conclusao
    (?:combin|acert|fech|fic|cheg|tom|registr)(?:ou|amos|ad[oa]s?|ar)|(?:re)?lembr(?:a|e|o|ar)
    (?:resolv|escolh|bat)(?:i|eu|emos|id[oa]s?)|recordar?|esqueci|mostr[ae]|list[ae]|dizer|diz|saber
    sabe|queria|quero|qual|quais|quando|tem|temos|tinha|tinhamos|havia|ha|existe|ultim[oa]s?|poderia
    historico|produto|valendo|vigor|vigente|sao|foram|estao|martelo|discussao|deu|pe|procura|puxa
    recupera|ve|time|tod[oa]s|gnt
""")
# Most of a product's pains name the same people.
_EVERYONE = "cliente usuario paciente aluno pessoa pessoal equipe time produto empresa"
_ABOUT = re.compile(r"\b(?:sobre|a respeito|em relacao|quanto a\w*|acerca)\b([^,]+)")
_LEAD_IN = re.compile(r"(?:e (?:[oa]s?|sobre|quanto)|sobre|quanto a\w*) ")
_NUMBER = re.compile(r"\b(?:veredic?to|decisao) (?:(?:de )?(?:no?|numero) )?(\d{1,9})\b")
_LAST = re.compile(r"\bultim[oa] (?:veredic?to|decisao)")
_ENDING = re.compile(
    r"(?<=\w{3})(?:[ai]mentos?|[ai]?c(?:ao|oes)|ancas?|[ai]d[oa]s?|[aei]ndo|[aei]r(?:ia)?|[ae]m|ou"
    r"|[aeo]s?|s)$"
)


def answer(said: Said, verdicts: Sequence[Decided], near: Nearness) -> str:
    """`verdicts` are all of the product's, oldest first."""
    if not verdicts:
        return wording.NO_VERDICTS
    sentences = split(said.content)
    places = sorted({mark.sentence for mark in said.marks if mark.label is Label.RECALL})
    parts = (part for at in places for part in _answers(said, sentences, at, verdicts, near))
    return "\n\n".join(dict.fromkeys(parts))


def repeated(text: str, verdicts: Sequence[Decided], near: Nearness) -> Decided | None:
    """The verdict, of those given, whose pain or decision this text says again."""
    told = _stems(text) - _stems(_EVERYONE)
    if not verdicts or len(told) < SHARED_STEMS:
        return None

    def overlap(verdict: Decided) -> float:
        parts = [_stems(part) - _stems(_EVERYONE) for part in (verdict.pain, verdict.decision)]
        shared = [(len(told & part), min(len(part), len(told))) for part in parts]
        return max((n / size for n, size in shared if n >= SHARED_STEMS), default=0)

    if overlap(best := max(verdicts, key=overlap)) >= SHARED_PART:
        return best
    cosines = near(text)
    best = max(verdicts, key=lambda verdict: cosines.get(verdict.number, 0))
    return best if cosines.get(best.number, 0) >= IS_REPEATED else None


def told(decided: Decided, length: int) -> str:
    pain, value, decision = (
        shorten(text, length).rstrip(".")
        for text in (decided.pain, decided.value, decided.decision)
    )
    verdict = wording.VERDICT.format(pain=pain, value=value)
    return wording.DECISION.format(verdict=verdict, decision=decision) if decision else verdict


def _answers(
    said: Said, sentences: Sequence[Sentence], at: int, verdicts: Sequence[Decided], near: Nearness
) -> Iterator[str]:
    sentence, by_number = sentences[at], {verdict.number: verdict for verdict in verdicts}
    if numbers := [int(number) for number in _NUMBER.findall(sentence.text)]:
        for number in numbers[:MOST_SUBJECTS]:
            known = [by_number[number]] if number in by_number else []
            yield _listed("", known, verdicts) or wording.NO_SUCH_VERDICT.format(number=number)
        return
    subjects = _subjects(said.content, sentence)
    # "E o frete? O que a gente decidiu?"
    if not subjects and at and _LEAD_IN.match(sentences[at - 1].text):
        subjects = _subjects(said.content, sentences[at - 1])
    for subject in subjects[:MOST_SUBJECTS]:
        yield _about(subject, verdicts, near)
    if len(subjects) > MOST_SUBJECTS:
        yield wording.TOO_MANY_SUBJECTS
    if not subjects and _LAST.search(sentence.text):
        yield _listed("", verdicts[-1:], verdicts)
    elif not subjects:
        yield _listed(wording.STANDING, [each for each in verdicts if each.stands], verdicts)


def _subjects(text: str, sentence: Sentence) -> list[str]:
    """As they were typed: "o frete e o prazo de troca" gives "frete" and "prazo de troca"."""
    named = _ABOUT.search(sentence.text)
    start, end = named.span(1) if named else (0, len(sentence.text))
    subjects = []
    for part in re.finditer(r"(?:(?!\b(?:e|ou)\b)[^,])+", sentence.text[:end][start:]):
        own = [
            sentence.word_at(start + part.start() + word.start())
            for word in re.finditer(r"\S+", part[0])
            if word[0] not in quotations.EMPTY_WORDS
            and not _FILLERS.fullmatch(word[0])
            and (named or not _ASKING.fullmatch(word[0]))
        ]
        if own:
            subjects.append(text[own[0].start : own[-1].end])
    return subjects


def _about(subject: str, verdicts: Sequence[Decided], near: Nearness) -> str:
    asked, quoted = _stems(subject), shorten(subject, quotations.LENGTH)
    shared = {
        each.number: len(asked & _stems(f"{each.pain} {each.value} {each.decision} {each.notes}"))
        for each in verdicts
    }
    if found := [each for each in verdicts if 0 < shared[each.number] == len(asked)]:
        return _listed(wording.ABOUT.format(subject=quoted), found, verdicts)
    cosines = near(subject)
    ranks = {n: (count, cosines.get(n, 0)) for n, count in shared.items()}
    close = [each for each in verdicts if ranks[each.number] >= (0, IS_NEAR)]
    nearest = sorted(close, key=lambda each: ranks[each.number])[-MOST_NEAR:]
    listed = _listed(wording.NEAREST.format(subject=quoted), nearest, verdicts)
    return listed or wording.NOTHING_ABOUT.format(subject=quoted)


def _listed(heading: str, found: Sequence[Decided], verdicts: Sequence[Decided]) -> str:
    """The last of `found` first. One that was superseded brings the one that stands for it."""
    by_number = {verdict.number: verdict for verdict in verdicts}
    shown: dict[int, Decided] = {}
    for verdict in reversed(found):
        latest = verdict
        while latest.superseded_by:
            latest = by_number[latest.superseded_by]
        shown |= {latest.number: latest, verdict.number: verdict}
    lines = [
        (wording.STANDS if each.stands else wording.SUPERSEDED).format(
            number=each.number, later=each.superseded_by, verdict=told(each, QUOTED_LENGTH)
        )
        for each in list(shown.values())[:MOST_LISTED]
    ]
    rest = len(shown) - len(lines)
    more = wording.MORE_VERDICTS.format(count=rest) if rest else ""
    return "\n".join(filter(None, (heading, *lines, more))) if lines else ""


def _stems(text: str) -> set[str]:
    own = (word for word in words(text) if word not in quotations.EMPTY_WORDS)
    return {_ENDING.sub("", word) for word in own}
