"""Sorting a message's clauses into who the client is, facts and statements."""

import textwrap
from collections.abc import Sequence
from datetime import date

from balcao.core.text.normalising import shorten, words
from consultor.rules.brief import Brief, Fact, Learned
from consultor.rules.catalog import Adapter
from consultor.rules.items import Attached, Nature, Noted
from consultor.rules.listening import answers, facts, heard, identity, speech
from consultor.rules.listening.speech import Act, Clause
from consultor.rules.strategy import areas, cues

MOST_FACTS = 30
MOST_STATEMENTS = 40
STATEMENT_LENGTH = 400
# Clauses about one domain stay together up to this length.
JOINED_LENGTH = 180
# A clause with fewer words than this is the tail of the one before.
WHOLE_CLAUSE = 3
# Words that only carry a name or a figure.
_CARRIERS = cues.roots(
    """somos sou possui empresa cliente chama chamada nome dono dona sócio estou atendendo hoje
    verdade total média faturamos faturamento fatura ticket médio margem frota equipe gira fica
    prazo recebemos recebo pagamos atendemos fazemos vendemos menos volta eles mensal"""
)


def reread(text: str, nature: Nature, today: date) -> Noted:
    """The parts of one item whose kind is known."""
    return Noted(nature, text)


def hear(
    text: str, brief: Brief, adapters: Sequence[Adapter], files: Sequence[Attached] = ()
) -> heard.Heard:
    said = speech.clauses(text)
    told = [clause for clause in said if clause.act is Act.TELLING]
    telling = "".join(f"{clause.joint or '. '}{clause.text}" for clause in told).lstrip(".,: ")
    company = identity.company(telling)

    found: dict[str, Fact] = {}
    correction = facts.corrected([clause.text for clause in said], brief)
    reply = None if correction else answers.answer(text, said, brief)
    rest: list[Clause | None] = []
    for clause in said:
        if clause.act is not Act.TELLING:
            rest.append(None)
            continue
        own = _trade(clause.text, brief, adapters, found) + facts.stated(clause.text)
        found |= {fact.key: fact for fact in own}
        is_spent = _is_spent(clause.text, [company, *(fact.value for fact in own)])
        is_reply = reply is not None and clause.text in reply.value and not _says_more(reply.value)
        is_fix = correction is not None and facts.FIGURE.search(clause.text) is not None
        rest.append(None if is_spent or is_reply or is_fix else clause)
    for fact in filter(None, (correction, reply)):
        found.setdefault(fact.key, fact)

    named = (_as_labelled(fact, brief) for fact in list(found.values())[:MOST_FACTS])
    items = [Noted(Nature.FACT, f.value, label=f.label, key=f.key, value=f.value) for f in named]
    sector = identity.sector(text[: speech.LONGEST_MESSAGE], adapters)
    acts = {act: heard.Act.__members__.get(act.name, heard.Act.STATEMENT) for act in Act}
    return heard.Heard(
        tuple(heard.Part(clause.text, acts[clause.act]) for clause in said),
        Learned(company, (*items, *_statements(rest)), files=tuple(files)),
        heard.Guess(sector, 0.5) if sector else None,
    )


def _trade(
    clause: str, brief: Brief, adapters: Sequence[Adapter], found: dict[str, Fact]
) -> list[Fact]:
    if "atividade" in brief.facts or "atividade" in found or cues.is_complaint(clause):
        return []
    trade = identity.trade(clause, adapters)
    return [Fact("atividade", "Atividade", shorten(trade, STATEMENT_LENGTH))] if trade else []


def _is_spent(clause: str, taken: Sequence[str]) -> bool:
    """Whether nothing is left of a clause once its name and figures are saved."""
    inside = [each for each in taken if each and each in clause]
    if not inside or cues.is_complaint(clause):
        return False
    return len(cues.roots(clause) - cues.roots(" ".join(inside)) - _CARRIERS) <= 1


def _says_more(reply: str) -> bool:
    """An answer that complains or describes is also the client's own words."""
    return cues.is_complaint(reply) or len(cues.roots(reply)) > 2 * WHOLE_CLAUSE


def _as_labelled(fact: Fact, brief: Brief) -> Fact:
    label = next((q.label for q in brief.adapter.questions if q.fact == fact.key), fact.label)
    return Fact(fact.key, label, fact.value)


def _statements(clauses: Sequence[Clause | None]) -> tuple[Noted, ...]:
    """None stands where a clause was taken out, and nothing is joined across it."""
    texts: list[str] = []
    can_join = False
    for clause in clauses:
        if clause and can_join and clause.joint and _belongs(texts[-1], clause.text):
            texts[-1] += clause.joint + clause.text
        elif clause:
            texts.append(clause.text)
        can_join = clause is not None
    parts = [part for text in texts if cues.roots(text) for part in _in_parts(text)]
    unique = list({tuple(words(text)): text for text in parts if _is_substantive(text)}.values())
    # In a very long message, the complaints are the last to go.
    kept = set(sorted(unique, key=lambda text: not cues.is_complaint(text))[:MOST_STATEMENTS])
    return tuple(
        Noted(
            Nature.PROBLEM if cues.is_complaint(text) else Nature.FACT,
            text,
            domain=areas.domain_of(text),
        )
        for text in unique
        if text in kept
    )


def _belongs(earlier: str, clause: str) -> bool:
    if len(clause.split()) < WHOLE_CLAUSE and not cues.is_complaint(clause):
        return len(earlier) < STATEMENT_LENGTH
    if len(earlier) + len(clause) > JOINED_LENGTH:
        return False
    if cues.is_reassurance(earlier) != cues.is_reassurance(clause):
        return False
    before, after = areas.domain_of(earlier), areas.domain_of(clause)
    is_a_narration = not cues.is_complaint(earlier) and not cues.is_complaint(clause)
    is_a_lead_in = not cues.is_complaint(earlier) and len(earlier.split()) <= WHOLE_CLAUSE
    return is_a_narration or is_a_lead_in or None in (before, after) or before is after


def _is_substantive(text: str) -> bool:
    has_words = sum(word.isalpha() for word in words(text)) > 1
    return has_words or areas.domain_of(text) is not None


def _in_parts(text: str) -> list[str]:
    return textwrap.wrap(text, STATEMENT_LENGTH, break_on_hyphens=False)
