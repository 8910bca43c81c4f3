"""Answering a question about the work so far, from the brief alone."""

import re

from balcao.core.text.normalising import words
from consultor.rules import strategy
from consultor.rules.brief import Brief, Source
from consultor.rules.kinds import Kind
from consultor.rules.planner import wording
from consultor.rules.strategy import assumptions, cues, measures


def answer(question: str, brief: Brief) -> str:
    """Empty when the question is only about where things stand."""
    line = " ".join(words(question))
    if re.search(
        r"\b(?:que (?:e|sao|significa)|que serve|como (?:funciona|se calcula)|expli)", line
    ):
        if playbook := brief.playbook(line):
            return wording.explained(playbook)
        if kpi := strategy.kpi(brief, line):
            return wording.formula(kpi)
    if measured := measures.measuring(strategy.kpi(brief, line), brief):
        return measured[-1].text.replace("\n", " ")
    if re.search(r"\b(?:cart(?:ao|oes)|quadro|kanban|tarefas?|acoes|atrasad|prazos|respons)", line):
        return wording.board(brief.cards, brief.today)
    if re.search(r"\b(?:hipotes|causas?|problemas?|achados?|por que|priorid|comec)", line):
        standing = [item for item, _ in strategy.standing(brief)]
        return wording.hypotheses([i for i in standing if not assumptions.label_of(i.text)])
    if re.search(r"\b(?:planilhas?|dados|colunas|enviar|mandar)\b", line):
        return wording.requests(brief.of(Source.REQUEST))
    if re.search(r"\b(?:document|entregave|diagnostico|plano|mapa|5w2h|anamnese|export|pdf)", line):
        return wording.documents([o for o in brief.deliverables if o.kind is not Kind.MEMO])
    subjects, facts = cues.roots(line), brief.of(Source.FACT)
    if named := [fact for fact in facts if subjects & cues.roots(f"{fact.label} {fact.text}")]:
        return wording.known(named)
    if re.search(r"\b(?:anot|sabe|resum)", line):
        return wording.known(facts)
    if re.search(r"\b(?:fase|etapa|passo|agora|falta|estamos|paramos|andamento)\b", line):
        return ""
    kpi = strategy.kpi(brief, line)
    return wording.formula(kpi) if kpi else wording.NO_ANSWER
