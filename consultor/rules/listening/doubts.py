"""Holding back what may be either a trouble or its denial, until the consultant says which.

A denial that is taken for a problem tells the client the opposite of what they said. So the rules
and the classifier must agree, and the more a wording invites a misreading, the surer they must be.
"""

import re

from consultor.rules.items import Nature
from consultor.rules.listening import (
    amounts,
    causes,
    clauses,
    cues,
    natures,
    negation,
    polarity,
    verbs,
)
from consultor.rules.listening.drafts import LONGEST_QUOTE, Draft, Drafts
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.polarity import Pole
from consultor.rules.listening.spans import Span

# A problem is held when the classifier gives a denial this share of the two readings: with a word
# that rules out, with a plain negation, and otherwise.
RULED_OUT, NEGATED, EVIDENT = 0.02, 0.25, 0.5

_FINDINGS = (Nature.PROBLEM, Nature.CAUSE)
_OF_NO_TOPIC = causes.topics(
    "nunca nada nenhum nenhuma aqui hoje agora acontece ocorre existe falta caso problema verdade"
    " confere procede"
)
# "Sobre furto, …", "perguntada se há atraso, …": the trouble is only the subject of what follows.
_TOPIC = re.compile(
    r"(?:.{0,30}\b(?:perguntad|indagad|questionad|consultad)[oa]s?|sobre|quanto a\w{0,2}|de"
    r"|(?:em|com) (?:relacao|materia|termos)|no (?:que|quesito|tocante)|falando|a respeito) "
    r"[^,:]{3,60}[,:] (?P<comment>.+)"
)
_BARE_NO = re.compile(r"^(?:nem|nada|nenhum\w*|zero)(?: \w+)?$|\b(?:negativamente|negou)\b")
_BARE_YES = re.compile(r"\b(?:sim|confirm\w+|admit\w+|bastante|muit[oa]s?|\w+issim[oa]s?)\b")


def hold_back(drafts: Drafts) -> None:
    """A doubt quotes its whole matter, and takes its causes with it."""
    kept: list[Draft] = []
    for draft in drafts.items:
        if draft.nature in _FINDINGS:
            explains_one = draft.about and draft.about.nature is Nature.DOUBT
            draft.nature = Nature.DOUBT if explains_one or _may_be_denied(draft) else draft.nature
        elif draft.nature is Nature.DENIAL and _may_be_a_trouble(draft):
            draft.nature = Nature.DOUBT
        if kept and _is_one_matter(last := kept[-1], draft):
            end = max(last.span, draft.span, key=lambda span: span.end)
            last.nature, last.span = Nature.DOUBT, last.span.through(end)
        else:
            kept.append(draft)
    drafts.items[:] = kept


def _is_one_matter(last: Draft, draft: Draft) -> bool:
    """Whether a trouble was cut off from the words that may take it back."""
    both = last.span.through(draft.span)
    is_its_outcome = last.nature is Nature.DOUBT and negation.only_supposes(last.span.plain)
    is_its_outcome = is_its_outcome and bool(cues.NEGATION.search(draft.span.plain))
    if (
        last.nature not in (*_FINDINGS, Nature.DOUBT)
        or draft.nature not in (Nature.DENIAL, Nature.DOUBT, *_FINDINGS * is_its_outcome)
        or last.sentence.line != draft.sentence.line
        or draft.span.start < last.span.start
        or len(both) > LONGEST_QUOTE
        or amounts.has_money(both)
    ):
        return False
    is_only_raised = negation.SUPPOSES.search(last.span.plain) or not verbs.finite(last.span.plain)
    if last.sentence == draft.sentence and (draft.about is last or is_only_raised):
        return True
    return is_its_outcome or not causes.topics(draft.span.text) - _OF_NO_TOPIC


def _may_be_denied(draft: Draft) -> bool:
    span, sentence = draft.span, draft.sentence
    said, share = negation.denies(span.plain), _share(span)
    if amounts.has_money(span):
        return said is Denies.A_TROUBLE and share >= EVIDENT
    if said is Denies.A_TROUBLE:
        return draft.nature is Nature.PROBLEM or cues.NEGATION.findall(span.plain) != ["sem"]
    if _is_filed(sentence, *_FINDINGS):
        return draft.nature is Nature.PROBLEM and said is not None and share >= EVIDENT
    if negation.is_tangled(span.plain):
        return True
    if not said and clauses.INSTEAD.match(span.plain) and negation.dismisses(sentence.span.plain):
        return False
    # "Porque o site não aceita cartão" has its sense from what it explains.
    if draft.is_a_reply or (said and draft.nature is Nature.CAUSE):
        return False
    if draft.nature is Nature.PROBLEM and _only_names_a_trouble(span):
        return True
    if said:
        return share >= NEGATED
    if amounts.find(span):
        bar = NEGATED if cues.RULES_OUT.search(span.plain) else EVIDENT
        return draft.nature is Nature.PROBLEM and share >= bar
    rest = cues.RULES_OUT.sub("", span.plain)
    # A suspicion is no finding, unless it is borne out.
    is_suspected = rest != span.plain and negation.SUPPOSES.search(span.plain)
    if is_suspected and not (
        cues.TROUBLE.search(span.plain.partition(",")[2]) or "confirm" in rest
    ):
        return draft.nature is Nature.PROBLEM
    if rest != span.plain and any(it.search(rest) for it in (cues.TROUBLE, polarity.SUSPECT)):
        return share >= RULED_OUT
    return draft.nature is Nature.PROBLEM and share >= EVIDENT


def _only_names_a_trouble(span: Span) -> bool:
    if not (parts := _TOPIC.fullmatch(span.plain)) or amounts.find(span):
        return False
    comment = parts["comment"]
    if _BARE_NO.search(comment):
        return True
    is_told = cues.EXCESS.search(comment) or negation.denies(comment) is Denies.A_NEED
    signs = (cues.TROUBLE, *polarity.ILLS, _BARE_YES)
    return not (is_told or any(words.search(comment) for words in signs))


def _may_be_a_trouble(draft: Draft) -> bool:
    plain = draft.span.plain
    if draft.is_a_reply or _is_filed(draft.sentence, Nature.DENIAL):
        return False
    if re.search(r"\bnao (?:\w+ ){1,4}que nao \w", plain) or negation.only_supposes(plain):
        return True
    if negation.dismisses(plain) or negation.clears(draft.sentence.span.plain):
        return False
    if amounts.has_money(draft.span) and cues.TROUBLE.search(plain):
        return True
    said = negation.denies(plain)
    # "O capital acabou."
    is_lost = not said and cues.RULES_OUT.search(plain) and polarity.of(plain) is Pole.NEED
    return said is Denies.A_NEED or bool(is_lost) or _share(draft.span) < EVIDENT


def _share(span: Span) -> float:
    odds = natures.odds(span)
    return odds[Nature.DENIAL] / (odds[Nature.DENIAL] + odds[Nature.PROBLEM])


def _is_filed(sentence: Sentence, *sections: Nature) -> bool:
    """Whether its writer put it in a list of that kind."""
    return (sentence.is_listed or sentence.is_labelled) and sentence.section in sections
