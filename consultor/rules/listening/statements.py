"""Turning what was told into items, one sentence after another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from consultor.rules.items import Nature, Noted
from consultor.rules.listening import (
    amounts,
    building,
    causes,
    clauses,
    cues,
    decisions,
    doubts,
    facts,
    headings,
    joining,
    judging,
    narration,
    negation,
    pairing,
    verbs,
)
from consultor.rules.listening.drafts import Draft, Drafts
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span

# A text with more sentences than this has small talk and background among its news.
LONGEST_NOTE = 5

_ADVISER = re.compile(r"consultor|entrevistador|facilitador|mediador", re.IGNORECASE)
_EXPLAINS = re.compile(
    r"na (?:opiniao|visao|avaliacao) d|para el[ea],|.{0,30}\b(?:explic|justific|esclarec)\w+ que "
)
_POINTS = re.compile(
    r"(?:o que (?:\w+ ){1,6}|(?:[oa] )?(?:\w+ )?(?:problema|dor|pior|ponto)(?: \w+){0,2} ?)(?:: "
    r"|é (?:que ))"
)


def read(
    sentences: Sequence[Sentence],
    today: date,
    firm: facts.Firm,
    known: Sequence[str],
    introduction: Span | None,
) -> list[Noted]:
    """`known` are the stored problems' quotations. `introduction` says what the firm is."""
    told = [replace(each, span=span) for each in sentences for span in clauses.breaths(each.span)]
    speakers = [each.speaker for each in told if not _ADVISER.search(each.speaker)]
    drafts = Drafts(today, firm, introduction, speakers, len(told) > LONGEST_NOTE)
    return _Reader(drafts, known).read(told)


@dataclass(frozen=True)
class _Reader:
    drafts: Drafts
    known: Sequence[str]

    def read(self, told: Sequence[Sentence]) -> list[Noted]:
        lead_in: Sentence | None = None
        before: Sentence | None = None
        for sentence, steps in narration.find(told, self.drafts.today):
            if sentence.is_asked and sentence.speaker:
                section = headings.section_of(sentence.span.plain)
                is_open = section in (
                    Nature.PROBLEM,
                    Nature.DECISION,
                    Nature.GOAL,
                ) and not re.match("tem|ha", sentence.span.plain)
                lead_in = replace(sentence, section=section) if is_open else None
            elif lead_in and sentence.line - lead_in.line <= (
                3 if sentence.speaker else not sentence.section
            ):
                sentence = (
                    sentence if sentence.is_labelled else replace(sentence, section=lead_in.section)
                )
            if steps:
                self.drafts.items.append(Draft(Nature.STEP, sentence.span, sentence, ready=steps))
            elif sentence.cells:
                self._row(sentence)
            elif section := judging.leads_in(sentence.span):
                lead_in = replace(sentence, section=section)
            elif not sentence.is_asked and not (
                before and pairing.pairs(self.drafts, before, sentence, self._sentence)
            ):
                self._sentence(sentence)
            before = sentence
        doubts.hold_back(self.drafts)
        return building.items(self.drafts, self.known)

    def _row(self, row: Sentence) -> None:
        cells = row.cells
        nature = (
            row.section if row.is_labelled and row.section else self.drafts.judge(row.span, row)[0]
        )
        if nature is Nature.DECISION:
            self.drafts.add(nature, row.span, row).task = decisions.in_row(
                cells, row.span, self.drafts.today
            )
        elif nature:
            main = self.drafts.add(nature, row.span, row)
            if "cause" in cells and cells["cause"].size > 1:
                self.drafts.add(Nature.CAUSE, cells["cause"], row)
            if "decision" in cells:
                task = decisions.in_row(cells, row.span, self.drafts.today)
                self.drafts.items.append(
                    Draft(Nature.DECISION, cells["decision"].through(row.span), row, main, task)
                )

    def _sentence(self, sentence: Sentence) -> None:
        span = sentence.span.after(cues.OPENING)
        if joining.details(self.drafts, span, sentence) or not re.search(r"[a-z]{2}", span.plain):
            return
        is_denied = negation.dismisses(span.plain)
        if re.match(r"tambem,? (?:ne|pudera)\b", sentence.span.plain):
            span = sentence.span
        denial = self.drafts.items[-1] if self.drafts.items else None
        if denial and denial.nature is Nature.DENIAL and denial.sentence.line == sentence.line:
            is_its_reason = re.match(
                r"(?:isso |é |ate )?(?:porque|pois|afinal)\b|é que ", span.plain
            )
            is_idle = self.drafts.is_long and self.drafts.judge(span, sentence)[0] is Nature.PROBLEM
            if (is_its_reason and not amounts.has_money(span)) or (
                is_idle and not self.drafts.grouper.is_news(span, sentence)
            ):
                self.drafts.extend(denial, span)
                return
        is_a_cause = sentence.section is Nature.CAUSE and sentence.is_labelled
        if (
            not is_denied
            and (cause := causes.opening(span) or (span if is_a_cause else None))
            and (
                self.drafts.last(Nature.PROBLEM, sentence, reach=4)
                or not re.match(r"é que|acontece que", span.plain)
            )
        ):
            self.drafts.cause(cause, sentence)
            return
        if not is_denied and self._blames(span, sentence):
            return
        if joining.figures(self.drafts, span, sentence):
            return
        for nature, part in self.drafts.grouper.parts(span, sentence):
            if (
                _ADVISER.search(sentence.speaker)
                and nature not in (Nature.DECISION, Nature.GOAL)
                and not amounts.find(part)
            ):
                continue
            self._part(nature, part, sentence)

    def _blames(self, span: Span, sentence: Sentence) -> bool:
        """What is said to have a cause is a problem, if it was not one already."""
        blamed = causes.blamed(span)
        if blamed is None or len(clauses.cut(span)) > 1 or cues.NEGATION.search(blamed[0].plain):
            return False
        told = (d.span.quote for d in self.drafts.items[-30:] if d.nature is Nature.PROBLEM)
        problems = [causes.matter(it, self.drafts.firm.names) for it in (*self.known[-270:], *told)]
        effect = blamed[1]
        if not causes.closest(causes.matter(effect.text, self.drafts.firm.names), problems):
            problem = self.drafts.add(Nature.PROBLEM, effect, sentence)
            self.drafts.add(Nature.CAUSE, span, sentence).about = problem
        else:
            self.drafts.items.append(Draft(Nature.CAUSE, span, sentence, effect=effect.text))
        return True

    def _part(self, nature: Nature | None, span: Span, sentence: Sentence) -> None:
        given = causes.inside(span) if nature in (Nature.PROBLEM, Nature.FACT) else None
        last = self.drafts.last(Nature.PROBLEM, sentence, reach=4)
        is_of_the_last = given and last and _repeats(causes.topics(given[0].text), last.span)
        if given and (
            nature is Nature.PROBLEM
            or cues.TROUBLE.search(span.plain)
            or (is_of_the_last and not amounts.find(span))
        ):
            effect, cause, is_weak = given
            said = causes.topics(effect.text)
            recent = (d for d in reversed(self.drafts.items[-4:]) if d.nature is Nature.PROBLEM)
            known = next((d for d in recent if _repeats(said, d.span)), None)
            if not said or (known and not amounts.find(effect)):
                self.drafts.cause(span if is_weak else cause, sentence)
                self.drafts.items[-1].about = known or last
                return
            if not is_weak or (cues.TROUBLE.search(effect.plain) and not amounts.find(effect)):
                is_whole = (
                    amounts.find(cause) and not amounts.has_money(effect)
                ) or not verbs.finite(effect.plain)
                self.drafts.add(Nature.PROBLEM, span if is_whole else effect, sentence)
                self.drafts.add(Nature.CAUSE, cause, sentence)
                return
        is_below = (
            sentence.is_nested
            and last
            and not last.sentence.is_nested
            and not amounts.has_money(span)
        )
        explains = is_below or (last and self._explains(last, span, sentence))
        if (
            nature is Nature.PROBLEM
            and not causes.topics(span.text) - causes.OF_A_SUM
            and not (cues.TROUBLE.search(span.plain) or verbs.finite(span.plain))
        ):
            return
        if judging.leads_in(span):
            return
        if nature in (Nature.PROBLEM, Nature.FACT) and (
            explains or sentence.section is Nature.CAUSE
        ):
            self.drafts.add(Nature.CAUSE, span, sentence)
        elif nature and (
            span.size > 1
            or (cues.TROUBLE.search(span.plain) and not verbs.finite(span.plain))
            or sentence.is_listed
            or sentence.section
        ):
            self.drafts.add(
                nature, span.after(_POINTS) if nature is Nature.PROBLEM else span, sentence
            )
            if nature is Nature.PROBLEM and (reason := causes.before_its_effect(span)):
                self.drafts.add(Nature.CAUSE, reason, sentence)

    def _explains(self, problem: Draft, span: Span, sentence: Sentence) -> bool:
        """Whether a statement with no "porque" is the cause of the problem just before it."""
        plain = sentence.span.plain
        if problem.sentence.line != sentence.line or amounts.find(span) or cues.ALSO.search(plain):
            return False
        if _EXPLAINS.match(plain):
            return True
        if (
            not self.drafts.is_long
            or not amounts.find(problem.span)
            or cues.TROUBLE.search(span.plain)
        ):
            return False
        is_a_habit = cues.BY_HAND.search(span.plain) or re.search(r"\bso\b", span.plain)
        is_alone = not any(
            each.nature is Nature.PROBLEM and each is not problem
            for each in self.drafts.items[-6:]
            if each.sentence.line == sentence.line
        )
        is_related = is_alone or causes.topics(span.text) & causes.topics(problem.span.text)
        return bool((is_a_habit or negation.denies(span.plain) is Denies.A_NEED) and is_related)


def _repeats(topics: set[str], problem: Span) -> bool:
    """Whether "o mofo", in "o mofo vem da calha", only names a problem again."""
    shared = topics & causes.topics(problem.text)
    return bool(shared) and len(shared) * 3 >= len(topics)
