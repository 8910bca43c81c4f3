"""Answering a question: on the case, from its items; on method, from the library."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules import actions, notes, questions, receipts, strategy
from consultor.rules.brief import Brief, Item, Source
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind
from consultor.rules.listening import querying
from consultor.rules.planner import measuring, schedule, steps, wording
from consultor.rules.planner.draft import Draft
from consultor.rules.queries.reading.gist import COLUMN
from consultor.rules.queries.reading.matching.marks import Is
from consultor.rules.strategy import assumptions, measures, remedies


class Passage(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def score(self) -> float: ...


LookUp = Callable[[str], Sequence[Passage]]

# The least chance that a method answers a question on method, and any other question.
FITS, CERTAIN = 0.3, 0.7
_ON_METHOD = phrases(
    r"que (?:e|sao|significa)|que serve|expli\w+|metodos?|metodologias?|ferramentas?|tecnicas?"
    r"|como (?:eu |a gente |se |e que )?(?!esta|ficou|ficar|anda|vai|foi|e |ta )\w+"
    r"|quando (?:usar|uso|se usa)"
)
_KINDS = {
    Nature.DECISION: phrases(r"decid\w+|decis\w+|combin\w+|encaminhamentos?|acordad\w+"),
    Nature.DENIAL: phrases(r"descart\w+|neg(?:ou|ad\w+|aram)|nao e (?:o )?problema"),
    Nature.CAUSE: phrases(r"causas?|por ?que|motivos?|hipoteses?"),
    Nature.PROBLEM: phrases(
        r"problemas?|dor(?:es)?|queixas?|achados?|prioridades?|comec\w+|perd\w+"
    ),
    Nature.GOAL: phrases(r"metas?|objetivos?"),
    Nature.STEP: phrases(r"processo|etapas|(?<!proximos )passos|fluxo(?! de caixa)|rotina"),
}
_BOARD = phrases(
    r"cart(?:ao|oes)|quadro|kanban|tarefas?|acoes|atrasad[oa]s?|prazos|pendente\w*"
    r"|proximos passos|quem (?:ficou|faz) (?:com )?o que"
)
_TASKS = phrases(r"tarefas?|acoes|decis\w+|documentos|problemas")
_DOCUMENTS = phrases(
    r"documentos?|entregave\w+|diagnostico|mapa|5w2h|anamnese|apresentacao|export\w+|pdf"
)
# These ask for a figure or a name, which no method has.
_COUNTS = phrases(r"quant[oa]s?|quem|quando|mais|menos|maior\w*|menor\w*|total|media")
_FRAME = questions.subjects(
    """mostra mostre lista liste resume resuma ficou ficaram foi foram está estão temos nós maior
    maiores mesmo disse falou falaram contou anotou anotado anotados lembra cliente dono valor
    custa custam vai até já caso sessão reunião ata levantados quem prazo responsável era deles"""
)


def answer(draft: Draft, question: str, look_up: LookUp) -> None:
    line = " ".join(words(question))
    if measuring.scenario(draft, question) or _computes(draft, question):
        return
    if measuring.narrowed_again(draft, question):
        return
    if _is_on_data(draft, question, line):
        measuring.ask(draft, question)
    elif schedule.is_about(line):
        draft.say(wording.check_ins(draft.brief.checkins))
    else:
        draft.say(_answer(draft, question, line, look_up))


def _is_on_data(draft: Draft, question: str, line: str) -> bool:
    """The case answers first what it can, unless the question is plainly about the rows."""
    brief = draft.brief
    if not querying.is_a_query(question, brief):
        return False
    gist, kpi = querying.gist(question, brief), strategy.kpi(brief, line)
    is_told = any(item.key or item.quantity for item in _facts_on(line, brief))
    is_known = is_told or bool(measures.measuring(kpi, brief))
    is_of_the_case = bool(_of_a_kind(line, brief) or _of_the_work(draft, line))
    if not (brief.sheets or brief.attached):
        return gist.has(Is.CHART) or not (is_known or is_of_the_case or _ON_METHOD.search(line))
    if brief.playbook(line) and _ON_METHOD.search(line):
        return False
    is_of_rows = gist.is_shaped or "planilha" in line or (gist.has(COLUMN) and not gist.is_bare)
    is_counted = gist.is_totalled and gist.has_subject and not _TASKS.search(line)
    is_known = is_known and (
        gist.is_bare or not is_told or (not gist.opens_with_a_measure and not gist.has(Is.SUM))
    )
    return is_of_rows or not (is_known or (is_of_the_case and not is_counted))


def _computes(draft: Draft, question: str) -> bool:
    """A question that names a method asks for its figure, if there is what to compute from."""
    line = " ".join(words(question))
    playbook = draft.brief.playbook(line)
    if (
        not playbook
        or _ON_METHOD.search(line)
        or not draft.can_compute(actions.Analyze(playbook.method))
    ):
        return False
    return measuring.named(draft, question)


def _answer(draft: Draft, question: str, line: str, look_up: LookUp) -> str:
    brief = draft.brief
    playbook, kpi = brief.playbook(line), strategy.kpi(brief, line)
    if re.search(r"\b(?:voce|vc) (?:\w+ )?(?:faz|fazer|pode|consegue)\b|\bajuda$", line):
        return notes.CAN_DO
    if re.search(
        r"\b(?:recomenda|sugere|aconselha|por onde comec\w+|que (?:eu )?(?:faco|fazer))$", line
    ):
        problems = [each.item for each in remedies.problems(brief)]
        return wording.advice(problems, [card.title for card in remedies.cards(brief)])
    is_ours = re.search(r"\b(?:noss[oa]|deles|hoje|atual)\b", line) and _KINDS[Nature.STEP].search(
        line
    )
    is_on_method = bool(_ON_METHOD.search(line)) and not is_ours
    if is_on_method and (found := _of_method(question, brief, look_up, FITS)):
        return found
    if is_on_method and kpi:
        return wording.formula(kpi)
    if measured := measures.measuring(kpi, brief):
        return measured[-1].text.replace("\n", " ")
    if found := _of_a_kind(line, brief) or _of_the_work(draft, line) or _of_facts(line, brief):
        return found
    if playbook and playbook.columns:
        return wording.needs_data(playbook)
    if found := _of_results(line, brief):
        return found
    if kpi:
        return f"{wording.NOT_TOLD} {wording.formula(kpi)}"
    wants_a_value = _COUNTS.search(line) or len(questions.subjects(line)) < 2
    found = "" if wants_a_value else _of_method(question, brief, look_up, CERTAIN)
    return f"{wording.NEAREST} {found}" if found else wording.no_answer(question)


def _of_method(question: str, brief: Brief, look_up: LookUp, least: float) -> str:
    passages, named = look_up(question), brief.playbook(question)
    fitting = (p for p in passages if (p.title == named.title if named else p.score >= least))
    if best := next(fitting, None):
        # The index holds a method's tags after its text.
        tags = next((each.tags for each in brief.playbooks if each.title == best.title), [])
        if text := best.text.removesuffix(", ".join(tags)).strip():
            return wording.explained(best.title, text)
        named = brief.playbook(best.title)
    return wording.explained(named.title, named.content) if named else ""


def _of_a_kind(line: str, brief: Brief) -> str:
    nature = next((each for each, pattern in _KINDS.items() if pattern.search(line)), None)
    if nature is None:
        return ""
    items = brief.said(nature)
    if nature is Nature.CAUSE:
        items += [i for i in brief.of(Source.HYPOTHESIS) if not assumptions.label_of(i.text)]
    if nature is Nature.PROBLEM:
        items = [each.item for each in remedies.problems(brief)]
    subjects = questions.subjects(_KINDS[nature].sub("", line)) - _FRAME
    about = _closest(subjects, items, brief) if subjects else items
    if not about and nature is Nature.PROBLEM and (found := _of_facts(line, brief)):
        return found
    return wording.of_a_kind(nature, about or items, brief, is_beside=not about)


def _of_the_work(draft: Draft, line: str) -> str:
    brief = draft.brief
    asked = questions.subjects(line) - _FRAME
    owned = [card for card in brief.cards if asked & questions.subjects(card.owner)]
    named = [card for card in brief.cards if asked & questions.subjects(card.title)]
    if re.search(r"\b(?:atrasad|vencid)\w+$", line) and _BOARD.search(line):
        late = [c for c in brief.cards if not c.is_done and c.due and c.due < brief.today]
        return wording.cards(late, brief.today) if late else wording.NOTHING_LATE
    if _BOARD.search(line) or (owned and re.search(r"\b(?:fazer|ficou|com)\b", line)):
        return wording.board(owned or brief.cards, brief.today)
    if named and re.search(r"\b(?:quem|quando|prazo|responsavel)\b", line):
        return wording.cards(named, brief.today)
    if re.search(r"\b(?:setor|ramo|segmento)\b", line):
        return wording.sector(brief)
    if re.search(
        r"\b(?:planilhas?|dados|colunas)\b.*\b(?:precis|falt|envi|mand)|\b(?:enviar|mandar)\b", line
    ):
        return wording.requests(brief.of(Source.REQUEST))
    if _DOCUMENTS.search(line):
        return wording.documents([o for o in brief.deliverables if o.kind is not Kind.MEMO])
    if re.search(
        r"\b(?:fase|etapa|proximo passo|e agora|que falta|estamos|paramos|que pe)\b", line
    ):
        return f"{wording.where_we_are(brief.phase)} {steps.hint(draft)}"
    if re.search(r"\b(?:anot|sabe|resum)", line) and not asked - questions.subjects(
        "sabemos anotamos resumo tudo"
    ):
        return receipts.by_kind(brief.said(*Nature)) or wording.NOT_TOLD
    return ""


def _facts_on(line: str, brief: Brief) -> list[Item]:
    asked = questions.subjects(line) - _FRAME - questions.subjects("mês ano")
    told = brief.of(Source.FACT, Source.STATEMENT)
    found = [i for i in _closest(asked, told, brief) if 2 * len(asked & _subjects(i)) >= len(asked)]
    # The firm's own figure answers before a part's, and before a remark that shares its name.
    return [i for i in found if i.key and not i.subject] or [i for i in found if i.key] or found


def _of_facts(line: str, brief: Brief) -> str:
    found = _facts_on(line, brief)
    rivals = [item for item in brief.evidence if item.rival in {each.id for each in found}]
    return wording.known(found, rivals) if found else ""


def _of_results(line: str, brief: Brief) -> str:
    """Only findings that have every word asked about, so that no filter is passed over."""
    asked = questions.subjects(line) - _FRAME
    found = [row for item in brief.of(Source.COMPUTED) for row in item.text.splitlines()]
    return wording.computed([row for row in found if asked and asked <= questions.subjects(row)])


def _closest(asked: set[str], items: Sequence[Item], brief: Brief) -> list[Item]:
    """Those that share most of the words asked about, their problems' words included."""
    by_id = {item.id: item for item in brief.evidence}
    around = ([item, *(by_id[n] for n in item.based_on if n in by_id)] for item in items)
    shared = [len(asked & set().union(*map(_subjects, each))) for each in around]
    best = max(shared, default=0)
    return [item for item, count in zip(items, shared, strict=True) if count == best > 0]


def _subjects(item: Item) -> set[str]:
    return questions.subjects(f"{item.label} {item.subject} {item.owner} {item.text}")
