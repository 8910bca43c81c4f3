"""Which clauses of a sentence make one item together."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from consultor.rules.items import Nature
from consultor.rules.listening import amounts, causes, clauses, cues, facts, negation
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span
from consultor.rules.strategy import areas

# A clause leaves its sentence when it is this likely to be another kind of item.
SURE = 0.6


@dataclass(frozen=True)
class Grouper:
    # A clause's kind, and from 0 to 1 how sure that is.
    judge: Callable[[Span, Sentence], tuple[Nature | None, float]]
    firm: facts.Firm
    # The sentence that says what the firm is.
    introduction: Span | None

    def parts(self, span: Span, sentence: Sentence) -> list[tuple[Nature | None, Span]]:
        """Clauses stay together, unless one is plainly another matter."""
        pieces = [part for piece in clauses.cut(span) for part in self._peeled(piece)]
        is_denied = negation.dismisses(span.plain)
        is_one = len(pieces) == 1 or facts.runs_at_a_loss(span)
        is_one = is_one or (
            len(pieces) == 2
            and (negation.clears(sentence.span.plain) or negation.has_an_effect(span.plain))
        )
        if is_one or (is_denied and not any(negation.dismisses(p.plain) for p in pieces)):
            return [(self.judge(span, sentence)[0], span)]
        groups: list[tuple[Nature | None, Span, bool]] = []
        for piece in pieces:
            nature, share = self.judge(piece.after(cues.OPENING), sentence)
            if nature is Nature.FACT:
                # The next clause may be a part of the revenue that this one gives.
                facts.stated(piece, self.firm)
            if groups and groups[-1][0] is Nature.DENIAL and clauses.INSTEAD.match(piece.plain):
                is_blamed = re.search(r"\b(?:problema|gargalo|questao|dor)\b", groups[-1][1].plain)
                if is_blamed or nature is Nature.PROBLEM:
                    groups.append((Nature.PROBLEM, piece.after(re.compile("sim ")), False))
                    continue
            stands = share >= SURE and self._stands(nature, piece)
            if nature is Nature.DENIAL and groups and groups[-1][0] is Nature.PROBLEM:
                # "As fichas somem e não há cópia" only adds to the trouble.
                is_unsure = negation.denies(piece.plain) is Denies.A_TRADE
                stands = stands and not (is_unsure and cues.TROUBLE.search(groups[-1][1].plain))
            if groups and not groups[-1][2] and self._leads_to(groups[-1][1], nature, piece):
                joined = groups[-1][1].through(piece)
                is_missed = negation.answer(groups[-1][1].plain, piece.plain) is Denies.A_NEED
                groups[-1] = (Nature.PROBLEM if is_missed else nature, joined, not is_missed)
            elif groups and self._joins(groups[-1], nature, piece, sentence, stands=stands):
                before, start, stood = groups[-1]
                joined = start.through(piece)
                keeps = stood and before is not Nature.PROBLEM
                groups[-1] = (before if keeps else self.judge(joined, sentence)[0], joined, stood)
            else:
                groups.append((nature, piece.after(cues.OPENING), stands))
        return [(nature, part) for nature, part, _ in groups]

    def _leads_to(self, clause: Span, nature: Nature | None, denial: Span) -> bool:
        """Whether a clause is only the topic of the denial after it, or the reason for it."""
        if nature is not Nature.DENIAL or amounts.has_money(clause):
            return False
        plain = clause.plain
        if negation.SUPPOSES.search(plain) or re.match(r"sobre |quanto a|em relacao a", plain):
            return True
        is_signed = any(it.search(plain) for it in (cues.TROUBLE, cues.NEGATION, cues.EXCESS))
        return not (is_signed or amounts.find(clause) or clauses.is_set_against(denial))

    def _peeled(self, clause: Span) -> list[Span]:
        """The firm's figures, apart from the trouble in "fatura 90 mil e perde 40 alunos"."""
        trouble = cues.TROUBLE.search(clause.plain) or cues.NEGATION.search(clause.plain)
        joints = [*clauses.JOINT.finditer(clause.plain, 0, trouble.start())] if trouble else []
        if not joints:
            return [clause]
        left, right = clause.cut(0, joints[-1].start()), clause.cut(joints[-1].end())
        named = facts.stated(left, replace(self.firm))
        is_the_firm = (
            named and len(named) == len(amounts.find(left)) and not any(it.subject for it in named)
        )
        is_apart = (is_the_firm or self.introduces(left)) and right.size > 2
        return [left, right] if is_apart and not cues.TROUBLE.search(left.plain) else [clause]

    def _stands(self, nature: Nature | None, piece: Span) -> bool:
        if nature is Nature.FACT:
            return self.introduces(piece) or bool(facts.stated(piece, replace(self.firm)))
        if nature is None:
            return bool(cues.SMALL_TALK.search(piece.plain))
        return nature is not Nature.PROBLEM

    def introduces(self, span: Span) -> bool:
        said = self.introduction
        return said is not None and span.start <= said.start < span.end

    def _joins(
        self,
        group: tuple[Nature | None, Span, bool],
        nature: Nature | None,
        piece: Span,
        sentence: Sentence,
        *,
        stands: bool,
    ) -> bool:
        before, span, stood = group
        if before is nature is Nature.DENIAL and not causes.topics(piece.text):
            return True
        if before is Nature.DENIAL and stood:
            is_good = nature is not Nature.PROBLEM or not self.is_news(piece, sentence)
            return (
                is_good
                and nature not in (Nature.DECISION, Nature.GOAL)
                and not (stands and (nature is Nature.FACT or cues.NEGATION.search(piece.plain)))
            )
        if stood and before in (Nature.DECISION, Nature.GOAL):
            return not stands and nature is not Nature.PROBLEM
        if (
            stood
            and before is Nature.FACT
            and nature is Nature.PROBLEM
            and not self.introduces(span)
        ):
            # "O plantão fatura 14 mil, e a equipe custa 22 mil" is one problem.
            return any(fact.subject for fact in facts.stated(span, replace(self.firm)))
        if stood or stands:
            return False
        if before is not Nature.PROBLEM or nature is not Nature.PROBLEM:
            return True
        if cues.REFERS_BACK.match(piece.plain) or not causes.topics(piece.text) - causes.OF_A_SUM:
            return True
        if cues.ALSO.search(piece.plain) or (amounts.has_money(span) and amounts.has_money(piece)):
            return False
        if sentence.is_listed or (amounts.has_money(piece) and not amounts.find(span)):
            return True
        if not amounts.find(span) and amounts.find(piece):
            return True
        if amounts.has_money(piece) and causes.is_its_cost(piece, span):
            return True
        domains = {areas.domain_of(span.text), areas.domain_of(piece.text)}
        are_both_trouble = cues.TROUBLE.search(span.plain) or cues.NEGATION.search(span.plain)
        return None in domains or len(domains) == 1 or not are_both_trouble

    def is_news(self, span: Span, sentence: Sentence) -> bool:
        """Whether what follows a denial is a matter of its own, and not the reason for it."""
        nature = self.judge(span, sentence)[0]
        if nature is not Nature.PROBLEM:
            return nature in (Nature.DECISION, Nature.GOAL) or amounts.has_money(span)
        if "contrario" in span.source.plain[max(span.start - 12, 0) : span.start + 18]:
            return amounts.has_money(span)
        signs = (cues.TROUBLE, cues.BY_HAND, cues.CONTRAST, cues.ALSO)
        is_signed = any(words.search(span.plain) for words in signs) or amounts.has_money(span)
        is_lacking = negation.denies(span.plain) is Denies.A_NEED
        is_counted = amounts.find(span) and not (
            cues.WELL.search(span.plain) or re.search(r"\b(?:ha|faz) .*anos", span.plain)
        )
        return bool(is_signed or clauses.is_set_against(span) or is_lacking or is_counted)
