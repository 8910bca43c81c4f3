"""Turning what was told into items, one sentence after another."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from consultor.rules.items import REAIS, Nature, Noted
from consultor.rules.listening import (
    amounts,
    causes,
    clauses,
    cues,
    decisions,
    facts,
    headings,
    judging,
    narration,
    negation,
    verbs,
)
from consultor.rules.listening.grouping import Grouper
from consultor.rules.listening.layout import Sentence
from consultor.rules.listening.negation import Denies
from consultor.rules.listening.spans import Span, whole
from consultor.rules.strategy import areas

# In characters, for a problem with the sentences that add to it.
LONGEST_QUOTE = 420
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


@dataclass
class _Draft:
    nature: Nature
    span: Span
    sentence: Sentence
    about: "_Draft | None" = None
    task: decisions.Task | None = None
    # Named facts and steps are complete as soon as they are heard.
    ready: Sequence[Noted] = ()
    # The words for the problem that a cause is said to explain.
    effect: str = ""


@dataclass
class Reader:
    today: date
    firm: facts.Firm
    # The quotations of the problems that are stored already, oldest first.
    known: Sequence[str] = ()
    # The sentence that says what the firm is.
    introduction: Span | None = None
    _drafts: list[_Draft] = field(default_factory=list)
    _speakers: Sequence[str] = ()
    _is_long: bool = False

    def __post_init__(self) -> None:
        self._grouper = Grouper(self._judge, self.firm, self.introduction)

    def read(self, sentences: Sequence[Sentence]) -> list[Noted]:
        told = [
            replace(each, span=span) for each in sentences for span in clauses.breaths(each.span)
        ]
        self._speakers = [each.speaker for each in told if not _ADVISER.search(each.speaker)]
        self._is_long = len(told) > LONGEST_NOTE
        lead_in: Sentence | None = None
        before: Sentence | None = None
        for sentence, steps in narration.find(told, self.today):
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
                self._drafts.append(_Draft(Nature.STEP, sentence.span, sentence, ready=steps))
            elif sentence.cells:
                self._row(sentence)
            elif section := judging.leads_in(sentence.span):
                lead_in = replace(sentence, section=section)
            elif not sentence.is_asked and not (before and self._replies(before, sentence)):
                self._sentence(sentence)
            before = sentence
        problems = [
            *self.known,
            *(d.span.quote for d in self._drafts if d.nature is Nature.PROBLEM),
        ]
        topics = [causes.matter(quote, self.firm.names) for quote in problems[-300:]]
        return [noted for draft in self._drafts for noted in self._finish(draft, topics)]

    def _replies(self, question: Sentence, reply: Sentence) -> bool:
        """A bare answer means nothing without its question, so it is quoted with it."""
        asked, span = question.span.after(cues.OPENING), reply.span.after(cues.OPENING)
        if not question.is_asked:
            return self._rules_out(question, reply)
        if re.fullmatch(r"por ?que(?: \w+){0,2}|(?:qual )?(?:o motivo|a causa)", asked.plain):
            self._cause(causes.opening(span) or span, reply)
            return True
        if named := facts.answered(asked, span, self.firm):
            self._drafts.append(_Draft(Nature.FACT, span, reply, ready=[named]))
            return True
        return self._says_no(asked, reply)

    def _rules_out(self, supposed: Sentence, reply: Sentence) -> bool:
        """ "Suspeitei de desvio. A contagem mostrou que não" is one denial."""
        last = self._drafts[-1] if self._drafts else None
        own = last if last and last.sentence.span == supposed.span else None
        if (
            not negation.SUPPOSES.search(supposed.span.plain)
            or reply.line - supposed.line > (2 if reply.speaker else 0)
            or amounts.find(supposed.span)
            or (own and own.nature in (Nature.DENIAL, Nature.DECISION, Nature.STEP))
        ):
            return False
        at = len(self._drafts) - 1
        if not self._says_no(supposed.span.after(cues.OPENING), reply):
            said = reply.span.after(cues.OPENING)
            is_only_raised = len(clauses.cut(supposed.span)) == 1
            if not (own and is_only_raised) or self._judge(said, reply)[0] is not Nature.DENIAL:
                return False
            self._sentence(reply)
        if own:
            del self._drafts[at]
        return True

    def _says_no(self, asked: Span, reply: Sentence) -> bool:
        said = negation.answer(asked.plain, reply.span.plain)
        if said is None or len(asked.through(reply.span)) > LONGEST_QUOTE:
            return False
        nature = Nature.PROBLEM if said is Denies.A_NEED else Nature.DENIAL
        no, *more = reply.span.split(clauses.JOINT)
        rest = more[0].through(reply.span) if more else None
        if rest and nature is Nature.DENIAL and self._grouper.is_news(rest, reply):
            self._add(nature, asked.through(no), reply)
            self._sentence(replace(reply, span=rest))
        else:
            self._add(nature, asked.through(reply.span), reply)
        return True

    def _add(self, nature: Nature, span: Span, sentence: Sentence) -> _Draft:
        draft = _Draft(nature, span, sentence)
        if nature is Nature.DECISION:
            others = set(self._speakers) - {sentence.speaker}
            listener = others.pop() if len(others) == 1 else ""
            draft.task = decisions.read(span, self.today, sentence.speaker, listener)
        elif nature is Nature.CAUSE:
            draft.about = self._last(Nature.PROBLEM, sentence, reach=4)
        elif nature in (Nature.FACT, Nature.PROBLEM):
            is_a_fact = nature is Nature.FACT or facts.runs_at_a_loss(span)
            draft.ready = facts.stated(span, self.firm, is_a_fact=is_a_fact)
        self._drafts.append(draft)
        return draft

    def _last(self, nature: Nature, sentence: Sentence, *, reach: int) -> _Draft | None:
        """The latest item, causes aside, if it is of this kind and a few lines back at most."""
        last = next((d for d in reversed(self._drafts[-6:]) if d.nature is not Nature.CAUSE), None)
        is_near = last is not None and sentence.line - last.sentence.line <= reach
        return last if last and is_near and last.nature is nature else None

    def _row(self, row: Sentence) -> None:
        cells = row.cells
        nature = row.section if row.is_labelled and row.section else self._judge(row.span, row)[0]
        if nature is Nature.DECISION:
            self._add(nature, row.span, row).task = decisions.in_row(cells, row.span, self.today)
        elif nature:
            main = self._add(nature, row.span, row)
            if "cause" in cells and cells["cause"].size > 1:
                self._add(Nature.CAUSE, cells["cause"], row)
            if "decision" in cells:
                task = decisions.in_row(cells, row.span, self.today)
                self._drafts.append(
                    _Draft(Nature.DECISION, cells["decision"].through(row.span), row, main, task)
                )

    def _sentence(self, sentence: Sentence) -> None:
        span = sentence.span.after(cues.OPENING)
        if self._details(span, sentence) or not re.search(r"[a-z]{2}", span.plain):
            return
        is_denied = negation.dismisses(span.plain)
        if re.match(r"tambem,? (?:ne|pudera)\b", sentence.span.plain):
            span = sentence.span
        denial = self._drafts[-1] if self._drafts else None
        if denial and denial.nature is Nature.DENIAL and denial.sentence.line == sentence.line:
            is_its_reason = re.match(
                r"(?:isso |é |ate )?(?:porque|pois|afinal)\b|é que ", span.plain
            )
            is_idle = self._is_long and self._judge(span, sentence)[0] is Nature.PROBLEM
            if (is_its_reason and not amounts.has_money(span)) or (
                is_idle and not self._grouper.is_news(span, sentence)
            ):
                self._extend(denial, span)
                return
        is_a_cause = sentence.section is Nature.CAUSE and sentence.is_labelled
        if (
            not is_denied
            and (cause := causes.opening(span) or (span if is_a_cause else None))
            and (
                self._last(Nature.PROBLEM, sentence, reach=4)
                or not re.match(r"é que|acontece que", span.plain)
            )
        ):
            self._cause(cause, sentence)
            return
        if not is_denied and self._blames(span, sentence):
            return
        if any(adds(span, sentence) for adds in (self._costs, self._adds_a_figure, self._goes_on)):
            return
        for nature, part in self._grouper.parts(span, sentence):
            if (
                _ADVISER.search(sentence.speaker)
                and nature not in (Nature.DECISION, Nature.GOAL)
                and not amounts.find(part)
            ):
                continue
            self._part(nature, part, sentence)

    def _cause(self, cause: Span, sentence: Sentence) -> None:
        draft = self._add(Nature.CAUSE, cause, sentence)
        problem = draft.about
        if problem and amounts.has_money(cause) and not amounts.has_money(problem.span):
            self._extend(problem, cause)

    def _blames(self, span: Span, sentence: Sentence) -> bool:
        """What is said to have a cause is a problem, if it was not one already."""
        blamed = causes.blamed(span)
        if blamed is None or len(clauses.cut(span)) > 1 or cues.NEGATION.search(blamed[0].plain):
            return False
        told = (d.span.quote for d in self._drafts[-30:] if d.nature is Nature.PROBLEM)
        problems = [causes.matter(it, self.firm.names) for it in (*self.known[-270:], *told)]
        effect = blamed[1]
        if not causes.closest(causes.matter(effect.text, self.firm.names), problems):
            problem = self._add(Nature.PROBLEM, effect, sentence)
            self._add(Nature.CAUSE, span, sentence).about = problem
        else:
            self._drafts.append(_Draft(Nature.CAUSE, span, sentence, effect=effect.text))
        return True

    def _details(self, span: Span, sentence: Sentence) -> bool:
        """Whatever is given an owner is a decision."""
        last = self._drafts[-1] if self._drafts else None
        if last is None or sentence.line - last.sentence.line > 2 or last.ready:
            return False
        more = decisions.detail(span, self.today, sentence.speaker)
        if more is None or (last.task is None and not span.plain.startswith("resp")):
            return False
        known = last.task or decisions.read(last.span, self.today)
        task = replace(known, owner=known.owner or more.owner, due=known.due or more.due)
        if task != known and self._extend(last, span):
            last.nature, last.task = Nature.DECISION, task
        return True

    def _costs(self, span: Span, sentence: Sentence) -> bool:
        """ "O plantão fatura 14 mil. Só que custa 22 mil" is one problem."""
        last = self._last(Nature.FACT, sentence, reach=0)
        if last is None or not facts.runs_at_a_loss(last.span.through(span)):
            return False
        shared = causes.topics(span.text) & causes.topics(last.span.text) - causes.OF_A_SUM
        is_the_same = shared or cues.REFERS_BACK.match(span.plain) or not _has_a_subject(span)
        if not (is_the_same or clauses.is_set_against(span)) or not self._extend(last, span):
            return False
        last.nature = Nature.PROBLEM
        return True

    def _adds_a_figure(self, span: Span, sentence: Sentence) -> bool:
        """ "Isso dá uns 6 mil por mês" belongs to the problem before it."""
        found = amounts.find(span)
        if not found or (cues.EARNS.search(span.plain) and not cues.TROUBLE.search(span.plain)):
            return False
        if re.search(r"\b(?:somos|contamos com)\b", span.plain):
            return False
        reach = 4 if sentence.speaker else 2 if sentence.is_nested or not sentence.is_listed else 0
        last = self._last(Nature.PROBLEM, sentence, reach=reach)
        if last is None and cues.TROUBLE.search(span.plain):
            last = self._last(Nature.FACT, sentence, reach=0)
            last = None if last and last.ready else last
        if last is None:
            return False
        own = (
            causes.topics(span.text)
            - causes.OF_A_SUM
            - causes.topics(" ".join(a.span.text for a in found if a.is_money))
        )
        is_sum = any(each.is_money for each in found)
        if (
            is_sum
            and amounts.has_money(last.span)
            and (own or not cues.REFERS_BACK.match(span.plain))
        ):
            return False
        is_close = sentence.line == last.sentence.line or sentence.is_nested or sentence.speaker
        is_vague = last.span.size < 6 and not verbs.finite(last.span.plain.replace(" é ", " "))
        is_shared = own & causes.topics(last.span.text) or is_vague
        is_shared = is_shared or (
            is_sum
            and (not amounts.find(last.span) or sentence.span.plain.startswith(("ai ", "dai ")))
            and not _has_a_subject(span)
            and (len(own) < 2 or sentence.line == last.sentence.line)
        )
        is_shared = is_shared or (is_sum and causes.is_its_cost(span, last.span))
        is_same_bullet = sentence.is_listed and (
            sentence.line == last.sentence.line or sentence.is_nested
        )
        belongs = not own or bool(is_close and cues.REFERS_BACK.match(span.plain))
        if (
            not belongs
            and is_close
            and (is_shared or is_same_bullet)
            and not cues.ALSO.search(sentence.span.plain)
        ):
            is_more = is_sum or not amounts.find(last.span)
            belongs = is_more and self._judge(span, sentence)[0] is Nature.PROBLEM
        others = (Nature.GOAL, Nature.DECISION, Nature.DENIAL)
        if not belongs or self._judge(span, sentence)[0] in others:
            return False
        given = causes.inside(span)
        if not self._extend(last, given[0] if given and amounts.find(given[0]) else span):
            return False
        last.nature = Nature.PROBLEM
        if given and not given[2] and not given[1].plain.endswith("disso"):
            self._add(Nature.CAUSE, given[1], sentence)
        return True

    def _goes_on(self, span: Span, sentence: Sentence) -> bool:
        """One bullet is one problem, and so are a problem's bare name and the sentence after it."""
        last = self._last(Nature.PROBLEM, sentence, reach=0)
        if (
            last is None
            or (amounts.has_money(span) and amounts.has_money(last.span))
            or cues.ALSO.search(sentence.span.plain)
        ):
            return False
        is_a_name = last.span.size < 5 and not verbs.finite(last.span.plain)
        is_an_entry = sentence.is_listed and sentence.section is Nature.PROBLEM
        if not (is_a_name or is_an_entry) or not amounts.find(span) or causes.inside(span):
            return False
        return self._judge(span, sentence)[0] is Nature.PROBLEM and self._extend(last, span)

    def _extend(self, draft: _Draft, span: Span) -> bool:
        longer = draft.span.through(span)
        gap = span.source.plain[draft.span.end : span.start]
        if fits := 0 < len(longer) <= LONGEST_QUOTE and not re.search(r"\d\.\d+\W*$", gap):
            draft.span = longer
        return fits

    def _judge(self, span: Span, sentence: Sentence) -> tuple[Nature | None, float]:
        last = next((d for d in reversed(self._drafts[-4:]) if d.nature is not Nature.CAUSE), None)
        if self._grouper.introduces(span) and not (
            cues.TROUBLE.search(span.plain) or cues.NEGATION.search(span.plain)
        ):
            return Nature.FACT, 1
        reach = 2 if sentence.speaker else 1
        is_near = last and sentence.line - last.sentence.line <= reach
        is_alike = last and is_near and last.sentence.heading == sentence.heading
        return judging.judge(
            span,
            sentence,
            self.today,
            self.firm,
            last.nature if last and is_alike else None,
            is_in_minutes=self._is_long,
        )

    def _part(self, nature: Nature | None, span: Span, sentence: Sentence) -> None:
        given = causes.inside(span) if nature in (Nature.PROBLEM, Nature.FACT) else None
        last = self._last(Nature.PROBLEM, sentence, reach=4)
        is_of_the_last = given and last and _repeats(causes.topics(given[0].text), last.span)
        if given and (
            nature is Nature.PROBLEM
            or cues.TROUBLE.search(span.plain)
            or (is_of_the_last and not amounts.find(span))
        ):
            effect, cause, is_weak = given
            said = causes.topics(effect.text)
            recent = (d for d in reversed(self._drafts[-4:]) if d.nature is Nature.PROBLEM)
            known = next((d for d in recent if _repeats(said, d.span)), None)
            if not said or (known and not amounts.find(effect)):
                self._cause(span if is_weak else cause, sentence)
                self._drafts[-1].about = known or last
                return
            if not is_weak or (cues.TROUBLE.search(effect.plain) and not amounts.find(effect)):
                is_whole = (
                    amounts.find(cause) and not amounts.has_money(effect)
                ) or not verbs.finite(effect.plain)
                self._add(Nature.PROBLEM, span if is_whole else effect, sentence)
                self._add(Nature.CAUSE, cause, sentence)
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
            self._add(Nature.CAUSE, span, sentence)
        elif nature and (
            span.size > 1
            or (cues.TROUBLE.search(span.plain) and not verbs.finite(span.plain))
            or sentence.is_listed
            or sentence.section
        ):
            self._add(nature, span.after(_POINTS) if nature is Nature.PROBLEM else span, sentence)
            if nature is Nature.PROBLEM and (reason := causes.before_its_effect(span)):
                self._add(Nature.CAUSE, reason, sentence)

    def _explains(self, problem: _Draft, span: Span, sentence: Sentence) -> bool:
        """Whether a statement with no "porque" is the cause of the problem just before it."""
        plain = sentence.span.plain
        if problem.sentence.line != sentence.line or amounts.find(span) or cues.ALSO.search(plain):
            return False
        if _EXPLAINS.match(plain):
            return True
        if not self._is_long or not amounts.find(problem.span) or cues.TROUBLE.search(span.plain):
            return False
        is_a_habit = cues.BY_HAND.search(span.plain) or re.search(r"\bso\b", span.plain)
        is_alone = not any(
            each.nature is Nature.PROBLEM and each is not problem
            for each in self._drafts[-6:]
            if each.sentence.line == sentence.line
        )
        is_related = is_alone or causes.topics(span.text) & causes.topics(problem.span.text)
        return bool((is_a_habit or negation.denies(span.plain) is Denies.A_NEED) and is_related)

    def _finish(self, draft: _Draft, problems: Sequence[causes.Matter]) -> list[Noted]:
        nature, span = draft.nature, draft.span
        sums = sum(each.is_money for each in amounts.asserted(span))
        named = sum(bool(it.quantity and it.quantity.unit == REAIS) for it in draft.ready)
        is_spent = named >= sums if draft.ready else self._is_only_a_name(span)
        if nature is Nature.STEP or (nature is Nature.FACT and is_spent):
            return list(draft.ready)
        noted = _noted(nature, span, draft.task)
        if nature in (Nature.CAUSE, Nature.DECISION, Nature.GOAL):
            task = noted.label.partition(" ")[2] or draft.sentence.span.text
            said = causes.matter(draft.effect or task, self.firm.names)
            about = draft.about.span.quote if draft.about else causes.closest(said, problems)
            if nature is Nature.CAUSE and not about and self.known:
                about = self.known[-1]
            noted = replace(noted, about=about)
        subject = next((fact.subject for fact in draft.ready if fact.subject), "")
        return [replace(noted, subject=subject), *draft.ready]

    def _is_only_a_name(self, span: Span) -> bool:
        rest = causes.topics(span.text) - causes.topics(
            f"{' '.join(self.firm.names)} somos sou dono dona chama estou atendendo"
        )
        return bool(self.firm.names & set(span.plain.split())) and len(
            rest
        ) <= self._grouper.introduces(span)


def reread(text: str, nature: Nature, today: date) -> Noted:
    """The parts of one item whose kind is known."""
    span = whole(text[: LONGEST_QUOTE * 10]).cut()
    if nature is Nature.STEP:
        return replace(narration.noted(span), quote=text)
    task = decisions.read(span, today) if nature is Nature.DECISION else None
    return replace(_noted(nature, span, task), quote=text)


def _noted(nature: Nature, span: Span, task: decisions.Task | None) -> Noted:
    noted = Noted(nature, span.quote, domain=areas.domain_of(span.text))
    if task:
        return replace(noted, label=task.title, owner=task.owner, due=task.due)
    measure = {Nature.PROBLEM: amounts.at_stake, Nature.GOAL: amounts.target}.get(
        nature, amounts.main
    )
    return replace(noted, quantity=measure(span))


def _has_a_subject(span: Span) -> bool:
    """Besides "a gente", or a sum."""
    verb = verbs.finite(span.plain)
    head = span.cut(0, verb[0].start()) if verb else span
    return bool(causes.topics(head.text) - causes.OF_A_SUM)


def _repeats(topics: set[str], problem: Span) -> bool:
    """Whether "o mofo", in "o mofo vem da calha", only names a problem again."""
    shared = topics & causes.topics(problem.text)
    return bool(shared) and len(shared) * 3 >= len(topics)
