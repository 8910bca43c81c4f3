"""The steps of a narrated process, each with who does it."""

import re
from dataclasses import dataclass

from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from balcao.core.text.phrases import phrases
from consultor.rules.items import Nature
from consultor.rules.listening import clauses, cues, headings, people, verbs
from consultor.rules.listening.spans import Span
from consultor.rules.listening.verbs import Form

LABEL_LENGTH = 120

ARROW = re.compile(r" ?(?:[→⇒➔➜»]|-+>|=+>| > ) ?")
_JOINT = re.compile(
    r"(?:,(?!\d) ?| )(?:e )?(?=(?:(?<!por )ai|dai|depois(?! d[aeo]| que)|em seguida|por fim"
    r"|entao) )"
    r"|,(?!\d) ?(?:e )?| e "
)
# Whoever is their subject does nothing.
_STATES = frozenset(
    """ser estar ter haver poder querer saber faturar custar faltar sobrar demorar perder reclamar
    atrasar cair subir sumir dever precisar achar gostar parecer existir viver representar durar
    consumir gastar trabalhar depender empregar possuir render valer conseguir dizer""".split()  # noqa: SIM905
)
_MOVES = frozenset(
    ("chegar", "ir", "entrar", "sair", "ficar", "seguir", "voltar", "vir", "começar")
)
_PASSIVE = re.compile(r"\b(?:é|e|sao) (?:\w+ )?\w+(?:ad|id|t|eg|es)[oae]s?\b")
_AGENT = re.compile(rf"\bpel[oa]s? ({people.NAME})(?=$|[,.]| (?:n[oa]|em|com|e|que|para)\b)")
_BESIDE = re.compile(
    rf"(?P<first>{people.NAME}) ?(?::| [-–—]) (?P<task>.+)"
    rf"|(?P<step>.+?)(?: \(| [-–—] )(?P<last>{people.NAME})\)?"
)
_OPENS = phrases(
    r"""(?:funciona|é|e|anda|acontece|roda|faz\w*|entendi|descrit[oa]|feit[oa]|segue
    corre) (?:\w+ ){0,3}(?:assim|seguinte)|(?:d?es[st]e|do seguinte) (?:jeito|modo)
    (?:d?es[st]a|da seguinte) (?:forma|maneira)|(?:estes|esses|seguintes) (?:passos|etapas)
    seguinte (?:ordem|caminho|fluxo)|passo a passo
    como (?:\w+ ){0,4}(?:funciona|anda|chega|sai|acontece|feit[oa]|corre|roda|nasce|vira)"""
)
_TELLS = phrases(r"como|qual|descrev\w+|expli\w+|cont[ae]\w*|sobre|quanto a\w?|mape\w+|detalh\w+")
_NAME = re.compile(
    r"\b(?:processo|fluxo|rotina|caminho|jornada|ciclo|etapas|passo a passo|percurso)"
    r"(?: atual| hoje)? d[aeo]s? (?:uma? )?(?P<of>[a-z]+(?: d[aeo] [a-z]+)?)"
    r"|\bcomo (?:(?:funciona|anda|é|e|sai|chega|corre|feit[oa]|hoje) )*(?:[oa]s?|uma?) "
    r"(?!processo|fluxo|gente|rotina|caminho)(?P<what>[a-z]+)"
    r"|^[oa] (?!processo|fluxo|rotina|dia|coisa)(?P<it>[a-z]+) (?:\w+ )?(?:funciona|anda|é) assim"
)


@dataclass(frozen=True)
class Step:
    span: Span
    label: str
    # None when whoever did the last step does this one too.
    owner: str | None
    # Somebody does something, in the present tense.
    is_action: bool
    is_sequenced: bool = False


def announces(span: Span) -> bool:
    """Whether a process is about to be told."""
    plain = span.plain
    is_named = headings.section_of(plain) is Nature.STEP and _TELLS.search(plain)
    is_troubled = cues.TROUBLE.search(plain) or cues.NEGATION.search(plain)
    return bool(_OPENS.search(plain) or is_named) and not is_troubled and span.size < 20


def process(title: Span | None) -> str:
    """What a heading or an announcement calls the process."""
    match = _NAME.search(title.plain) if title else None
    return title.cut(*match.span(match.lastgroup or 0)).text if title and match else ""


def narrated(sentence: Span, speaker: str = "") -> list[Step]:
    return [read(each, speaker) for part in sentence.split(ARROW) for each in _cut(part)]


def read(span: Span, speaker: str = "") -> Step:
    is_sequenced = bool(cues.SEQUENCE.match(span.plain)) and not span.plain.startswith("e ")
    span = span.after(cues.SEQUENCE)
    if beside := _BESIDE.fullmatch(span.plain):
        names = ("first", "task") if beside["first"] else ("last", "step")
        who, task = (span.cut(*beside.span(name)) for name in names)
        if people.is_named(who) and not (who.size > 1 and verbs.finite(who.plain)):
            return Step(span, _label(task), people.called(who), False, is_sequenced)
    main = _main(span)
    is_sequenced = is_sequenced or main.start > span.start
    found = _verb(main)
    if found is None:
        return Step(span, _label(span), "", False, is_sequenced)
    start, infinitive, form = found
    if _PASSIVE.match(main.plain, start):
        agent = _AGENT.search(main.plain)
        owner = people.called(main.cut(*agent.span(1))) if agent else ""
        return Step(span, _label(main), owner, True, is_sequenced)
    doer = people.subject(main.cut(0, start))
    is_action = form in (Form.PRESENT, Form.OWN) and infinitive not in _STATES
    is_action = is_action and not re.search(r"\b(?:nao|nunca|ninguem|nem)\b", main.plain[:start])
    if doer is None or doer.plain in ("ele", "ela", "eles", "elas"):
        return Step(span, _label(main.cut(start)), None, is_action, is_sequenced)
    owner = people.called(doer, speaker or "Eu")
    is_a_thing = infinitive in _MOVES and not people.is_a_person(doer)
    if doer.plain in ("a gente", "nos"):
        owner = "Equipe"
    elif is_a_thing or not owner:
        return Step(span, _label(main), "", is_action, is_sequenced)
    return Step(span, _label(main.cut(start)), owner, is_action, is_sequenced)


def _cut(part: Span) -> list[Span]:
    plain, found, start = part.plain, [], 0
    joints = list(_JOINT.finditer(plain))
    for joint, following in zip(joints, [*joints[1:], None], strict=False):
        left = _main(part.cut(start, joint.start()).after(cues.SEQUENCE))
        rest = part.cut(joint.end()).after(cues.SEQUENCE)
        right = part.cut(joint.end(), following.start() if following else None).after(cues.SEQUENCE)
        right = rest if clauses.SUBORDINATE.match(right.plain) else right
        verb = _verb(_main(right))
        has_doer = verb and verb[0] and people.subject(_main(right).cut(0, verb[0]))
        is_open = clauses.SUBORDINATE.match(left.plain) or not _verb(left)
        if has_doer and not is_open and not re.match(r"que|onde|o que", right.plain):
            found.append(part.cut(start, joint.start()))
            start = joint.end()
    return list(filter(None, [*found, part.cut(start)]))


def _main(span: Span) -> Span:
    """Without what only says when: "Quando o dinheiro cai, a Jéssica bloqueia a data"."""
    plain = span.plain
    if clauses.SUBORDINATE.match(plain) or re.match(
        r"\w+(?:ad|id|ont|eit)[oa]s? [oa]s? |\w+ndo\b", plain
    ):
        if "," in plain:
            return span.cut(plain.index(",")) or span
        first = verbs.finite(plain)
        doer = re.compile(r" (?:[oa]s? |eu )").search(plain, first[0].end() if first else 0)
        return span.cut(doer.start()) if doer and _verb(span.cut(doer.start())) else span
    return span


def _verb(span: Span) -> tuple[int, str, Form] | None:
    """Every trade has verbs of its own, which are known by their place after the subject."""
    known = verbs.finite(span.plain)
    placed = re.match(
        rf"(?:n[oa] \w+, )?(?:[oa]s? )?{people.TITLE}?([a-z]+) ([a-z]{{3,}}(?:[ae]m?|i))"
        r"(?= (?:[oa]s?|e|uma?|tudo|n[oa]|para|com)\b|$)",
        span.plain,
    )
    # Folded, "dá" is the preposition "da".
    gives = re.search(r"\bdá\b", span.cased)
    if gives and (known is None or gives.start() < known[0].start()):
        return gives.start(), "dar", Form.PRESENT
    if placed and (known is None or placed.start(2) < known[0].start()):
        is_a_surname = span.cased[placed.start(2)].isupper()
        is_grammar = {placed[1], placed[2]} & verbs.BEFORE_A_NOUN or verbs.is_listed(placed[1])
        if not is_a_surname and not is_grammar and people.is_named(span.cut(*placed.span(1))):
            return placed.start(2), "", Form.PRESENT
    return (known[0].start(), known[1].infinitive, known[1].form) if known else None


def _label(span: Span) -> str:
    return prose.capital(shorten(span.text, LABEL_LENGTH))
