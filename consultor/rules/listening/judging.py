"""Which kind of item a statement is, from its wording, its heading and what came before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from balcao.core.text.phrases import phrases
from consultor.rules.items import Nature, Noted
from consultor.rules.listening import (
    amounts,
    causes,
    cues,
    deadlines,
    decisions,
    facts,
    headings,
    natures,
    negation,
    polarity,
    trades,
    verbs,
)
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span

# How much likelier a kind is under a heading that names it, in its list, and after one of its own.
UNDER_A_HEADING, IN_ITS_LIST, AFTER_ITS_LIKE = 12, 8, 2.5
# A missed problem is the worst error.
PROBLEM_WEIGHT = 1.3
# Minutes have much besides problems, so there one with no figure and no sign must be plain.
UNSIGNED, HINTED = 0.08, 0.4

Odds = dict[str, float]

_ANNOUNCED = {
    Nature.PROBLEM: phrases(
        r"tira o sono|preocupad[oa]|preocupa\w*|parte ruim|doi|aperta|pega|incomoda"
    ),
    Nature.DECISION: phrases(r"fic\w+ (?:assim|resolvido|acertado)|decidiram|fechamos|vamos fazer"),
}
_AIMS = re.compile(rf"^{cues.WISH.pattern}|\b(?:meta|objetivo)\b")
_AHEAD = re.compile(
    r"\b(?:vai|v[ãa]o|vou|vamos|deve\w*|precisa|te[mn]\w* que|passam? a|fica\w*|foi|opt\w+"
    r"|\w+r(?:á|ão|ei|emos)|\w+-se"
    r"|agora|partir|concord\w+|fechamos)\b|: \w+r\b|[–—-] \w+r\b"
)
_A_TITLE = re.compile(r"(?:conversa|reuniao|visita) com [\w ]+,? (?:em )?\d\d?/\d\S*")
_PROTOCOL = phrases(
    r"""^aos? .{1,40} do mes de|reuni(?:ram|u)-se|nada mais havendo|nao havendo mais
    ^sem mais|assinam|lavr(?:ou|ei|ada)|esse audio|este audio
    ^(?:[oa] )?proxim[oa] (?:reuniao|visita|conversa|encontro)(?:(?! [oa] )[^,]){0,40}$"""
)
_ONE_MORE = re.compile(
    r"(?:(?:tem|ha|ainda|so) )*(?:mais|outr[oa]s?)(?: (?:uma?|coisas?|pontos?))*"
)
# The sentence that hands the minutes over.
_COVER = re.compile(r"\bseguem? (?:\w+ ){0,3}(?:resumo|ata|notas|anotacoes|relato|relatorio)\b")
# "Se a perda cair pela metade, já fico contente."
_ON_CONDITION = re.compile(
    r"^(?=.*\b(?:se|quando|caso|desde que) )(?!.*\b(?:nao|ninguem|cliente (?:fica|sai))\b).*"
    r"\b(?:(?:me dou|se da|nos damos|fico|ficamos|ficaria\w*|estarei|estaria|estou|considero)"
    r"(?: \w+){0,2} (?:satisfeit|feliz|content|realizad|sucesso)|(?:ja )?(?:esta|ta|estaria|seria"
    r"|sera) (?:de bom tamanho|otimo|bom demais|uma vitoria|um sucesso)|tera valido|ja valeu)"
)
_EMPTY = causes.topics(
    """problema problemas dor dores dificuldade dificuldades queixas ponto pontos coisa
    coisas principais principal maior maiores sério sérios grave vários alguns algumas
    dois duas três quatro cinco seguinte seguintes outro outros tira sono preocupada
    preocupa preocupação anda parte ruim dói aperta pega incomoda combinado combinados
    combinamos decisões decidi decidimos decidido resolvido acertado saímos ficou ficaram ontem
    sentei sentamos eles assim fechamos levantados relatados apareceram listou contou
    trouxe apontou citou vem vamos próximos passos encaminhamentos tarefas ações dono
    dona final fim reunião conversa pior gargalos desafios isso verdade bastante"""
)


def leads_in(span: Span) -> Nature | None:
    """The kind that a sentence announces, when it says nothing else: "São três problemas"."""
    topic = re.match(r"(?:sobre|quanto a\w{0,2}|falando d\w+) ([^,]+), ", span.plain)
    if topic and cues.MEETING.search(span.plain) and span.size <= 12:
        return headings.section_of(topic[1])
    if span.size > 12 or causes.topics(span.text) - _EMPTY or cues.NEGATION.search(span.plain):
        return None
    named = (nature for nature, words in _ANNOUNCED.items() if words.search(span.plain))
    section = headings.section_of(span.plain) or next(named, None)
    return section if section in _ANNOUNCED else None


def judge(
    span: Span,
    sentence: Sentence,
    today: date,
    firm: facts.Firm,
    previous: Nature | None,
    *,
    is_in_minutes: bool,
) -> tuple[Nature | None, float]:
    """The kind, or None for what is no item, and from 0 to 1 how sure that is."""
    section = Nature.PROBLEM if sentence.section is Nature.CAUSE else sentence.section
    if _PROTOCOL.search(span.plain) and "r$" not in span.plain:
        return None, 1
    if sentence.line < 2 and not section and _A_TITLE.fullmatch(span.plain):
        return None, 1
    is_idle = not (amounts.find(span) or cues.TROUBLE.search(span.plain))
    if is_idle and (
        (is_in_minutes and _ONE_MORE.fullmatch(span.plain)) or _is_a_cover(span, sentence)
    ):
        return None, 1
    odds = natures.odds(span)
    named = facts.stated(span, replace(firm))
    if certain := _by_layout(span, sentence, odds) or _by_grammar(span, sentence, today, odds):
        return certain, 1
    if facts.runs_at_a_loss(span) and not _is_a_goal(span, odds):
        return Nature.PROBLEM, 1
    # A sum just after the revenue may be the first problem, and no part of it.
    may_be_lost = odds[Nature.PROBLEM] > 0.9 and not cues.EARNS.search(span.plain)
    may_be_lost = may_be_lost and all(each.subject for each in named)
    if _is_revenue(span, named, firm) and not (may_be_lost or _is_a_goal(span, odds)):
        return Nature.FACT, 1

    # A step on its own only describes the firm.
    odds[Nature.FACT] += odds.pop(Nature.STEP) / 2
    if section in odds:
        is_an_entry = sentence.is_listed or section is Nature.GOAL
        odds[section] *= UNDER_A_HEADING * (IN_ITS_LIST if is_an_entry else 1)
    if previous in odds:
        odds[previous] *= AFTER_ITS_LIKE
    is_a_part = cues.EARNS.search(span.plain) or firm.was_just_told(span)
    is_named = any(is_a_part or not fact.subject for fact in named)
    for kind, weight in _weights(span, section, is_named=is_named):
        odds[kind] *= weight
    if is_in_minutes and section is not Nature.PROBLEM:
        signed = _signed(span)
        # What only seemed a problem is no goal or decision for that.
        seemed = max(odds, key=odds.__getitem__) == Nature.PROBLEM
        for doubted in (Nature.PROBLEM, *((Nature.GOAL, Nature.DECISION) if seemed else ())):
            odds[doubted] *= signed
    best = max(odds, key=odds.__getitem__)
    return None if best == natures.CHAT else Nature(best), odds[best] / sum(odds.values())


def _is_a_cover(span: Span, sentence: Sentence) -> bool:
    """Whether a clause beside "segue o resumo" only tells how the visit went."""
    verb, whole = verbs.finite(span.plain), sentence.span.plain
    is_past = verb and verb[1].form is verbs.Form.PAST and not cues.AGREED.search(span.plain)
    return bool(is_past and _COVER.search(whole)) and ":" not in whole


def _signed(span: Span) -> float:
    """From 0 to 1, how far a statement shows a figure or a trouble."""
    plain = span.plain
    # "Os dois irmãos" measures nothing.
    if any(it.is_money or not re.search(r"\b[oa]s $", it.before) for it in amounts.find(span)):
        return 1
    if cues.MEETING.search(plain):
        return UNSIGNED
    if cues.TROUBLE.search(plain) or negation.denies(plain) is Denies.A_NEED:
        return 1
    hints = (cues.EXCESS, cues.BY_HAND, cues.CONTRAST, *polarity.ILLS)
    return HINTED if any(words.search(plain) for words in hints) else UNSIGNED


def _by_layout(span: Span, sentence: Sentence, odds: Odds) -> Nature | None:
    """What is listed under "Decisões" is a decision, however it is worded."""
    plain, section = span.plain, sentence.section
    if section not in (Nature.DECISION, Nature.GOAL, Nature.DENIAL):
        return None
    is_first = span.start <= sentence.span.after(cues.OPENING).start
    is_bare = sentence.heading and not verbs.finite(plain) and odds[natures.CHAT] < 0.8
    if not is_first or not (sentence.is_labelled or sentence.is_listed or is_bare):
        return None
    if section is Nature.DENIAL:
        return None if any(each.is_money for each in amounts.find(span)) else section
    return Nature.GOAL if _AIMS.search(plain) and odds[Nature.GOAL] > 0.3 else section


def _by_grammar(span: Span, sentence: Sentence, today: date, odds: Odds) -> Nature | None:
    if re.match(r"(?:[oa] )?(?:(?:noss[oa]|meu|minha) )?(?:meta|objetivo|sonho) é ", span.plain):
        return Nature.GOAL
    if negation.dismisses(span.plain):
        return Nature.DENIAL
    if span.end == sentence.span.end and negation.clears(sentence.span.plain):
        return Nature.DENIAL
    if _ON_CONDITION.search(span.plain):
        return Nature.GOAL
    may_decide = cues.AGREED.search(span.plain) or deadlines.find(span, today)
    if re.search(r"\bé (?:[oa] )?responsavel pel", span.plain) and not deadlines.find(span, today):
        return Nature.DECISION if sentence.section is Nature.DECISION else Nature.FACT
    if not may_decide or _is_a_goal(span, odds):
        return None
    task, chance = decisions.read(span, today, sentence.speaker), odds[Nature.DECISION]
    if re.search(r"\b(?:nao|so)\b", span.plain[:40]):
        is_likely = chance > 0.1
    else:
        is_likely = chance > 0.01 or bool(task.owner and task.due)
        is_likely = is_likely or bool(re.match(rf"{cues.AGREED.pattern} \w+[aei]r\b", span.plain))
    return Nature.DECISION if task.is_certain and is_likely else None


def _is_a_goal(span: Span, odds: Odds) -> bool:
    return odds[Nature.GOAL] > 0.6 or bool(cues.WISH.search(span.plain))


def _is_revenue(span: Span, named: Sequence[Noted], firm: facts.Firm) -> bool:
    plain = span.plain
    if any(words.search(plain) for words in (cues.TROUBLE, cues.NEGATION, cues.CONTRAST)):
        return False
    is_a_part = cues.EARNS.search(plain) or firm.was_just_told(span)
    earned = [
        it for it in named if it.key.startswith(facts.REVENUE) and (is_a_part or not it.subject)
    ]
    return bool(earned) and sum(each.is_money for each in amounts.find(span)) <= len(named)


def _weights(span: Span, section: Nature | None, *, is_named: bool) -> Iterator[tuple[str, float]]:
    """Each kind has signs that it seldom lacks, which the classifier has too few examples of."""
    plain, found = span.plain, amounts.find(span)
    yield Nature.PROBLEM, PROBLEM_WEIGHT
    describes = any(words.search(plain) for words in (cues.HAS, cues.PRICE, cues.WELL, trades.ANY))
    yield Nature.FACT, 2.5 if is_named else 1 if describes or section is Nature.FACT else 0.5
    if any(each.is_money for each in found):
        yield from ((natures.CHAT, 0.1), (Nature.DENIAL, 0.3))
        yield Nature.PROBLEM, 1 if is_named or describes else 2
    elif cues.MEETING.search(plain) and not found:
        yield natures.CHAT, 2 if cues.TROUBLE.search(plain) else 10
        is_a_task = cues.AGREED.search(plain) or deadlines.find(span, natures.ANY_DAY)
        yield Nature.DECISION, 1 if is_a_task or section is Nature.DECISION else 0.1
    is_negated = negation.denies(plain)
    is_calm = not (is_negated or cues.TROUBLE.search(plain) or cues.CONTRAST.search(plain))
    is_aside = cues.MEETING.search(plain) and (cues.SMALL_TALK.search(plain) or span.size < 6)
    if is_negated and re.search(rf"{cues.WISH.pattern}(?!.* nao ).* (?:sem|zero) ", plain):
        yield Nature.GOAL, 6
    elif is_negated is Denies.A_TROUBLE and not is_aside:
        is_costly = any(each.is_money for each in found)
        yield from (
            (Nature.DENIAL, 2 if is_costly else 8),
            (Nature.PROBLEM, 1 if is_costly else 0.02),
        )
    elif is_negated:
        yield Nature.DENIAL, 0.05 if is_negated is Denies.A_NEED else 1.5
        yield Nature.PROBLEM, 1 if is_negated is Denies.A_NEED or found else 0.4
        is_personal = re.search(r"\b(?:eu|vou|voce|isso|sei|\w+ei|entendi|consegui)\b", plain)
        yield natures.CHAT, 1 if is_personal or cues.MEETING.search(plain) else 0.15
    elif is_calm and cues.WELL.search(plain) and not found:
        yield Nature.PROBLEM, 0.3 if cues.EXCESS.search(cues.WELL.sub("", plain)) else 0.05
    elif section is not Nature.DENIAL:
        yield Nature.DENIAL, 0.15
    if cues.GROWTH.search(plain) and not (
        is_negated or cues.TROUBLE.search(plain) or " mas " in plain
    ):
        yield Nature.PROBLEM, 0.1
    if (
        is_calm
        and re.search(rf"^[oa] {trades.ANY.pattern} (?:tem|existe|fica|abriu|funciona) ", plain)
        and not cues.EXCESS.search(plain)
    ):
        yield Nature.FACT, 3
    if is_negated is Denies.A_NEED:
        yield Nature.GOAL, 0.1
    if is_calm and found and cues.PRICE.search(plain) and not cues.EXCESS.search(plain):
        yield Nature.PROBLEM, 0.4
    if re.search(rf"{cues.WISH.pattern}(?: \w+){{0,3}} \w+[aei]r\b", plain) and not is_negated:
        yield Nature.GOAL, 6
    elif not (cues.WISH.search(plain) or cues.IMPROVES.match(plain) or section is Nature.GOAL):
        yield Nature.GOAL, 0.15
    if re.search(
        r"(?:\beu posso|\beu vou|^vou|^vamos|\bpassam? a) \w+r (?:[oa]s?|uma?|para|pro|\d\S*) ",
        plain,
    ) and not cues.SMALL_TALK.search(plain):
        yield Nature.DECISION, 4
    elif re.search(
        r"^(?:a partir d|de (?:agora|hoje) em diante|daqui para frente).*\b(?:\w+mos|vai|passa|so"
        r"|todo)\b",
        plain,
    ):
        yield Nature.DECISION, 10
    elif section is not Nature.DECISION and not _is_yet_to_be(span):
        yield Nature.DECISION, 0.2


def _is_yet_to_be(span: Span) -> bool:
    deadline = deadlines.find(span, natures.ANY_DAY)
    is_worded = cues.AGREED.search(span.plain) or _AHEAD.search(span.cased.lower())
    is_dated = deadline and (deadline.is_firm or not cues.EXCESS.search(span.plain))
    return bool(is_worded or is_dated or verbs.opens_with_infinitive(span.plain))
