"""Requests for a figure: a method, an indicator, a scenario, or something from a sheet."""

import re
from dataclasses import replace
from datetime import datetime

from balcao.core.text.normalising import fold, shorten, words
from consultor.rules import actions, reports, strategy
from consultor.rules.actions import Type
from consultor.rules.analyses.catalog import METHODS
from consultor.rules.brief import Brief
from consultor.rules.catalog import Playbook
from consultor.rules.listening import quantities, querying
from consultor.rules.planner import scopes, wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import cues

SCENARIO_LENGTH = 300
# These ask for work, and say nothing of what it is to be like.
_ASKING = cues.roots(
    """faz faça fazer refaz refaça refazer gera gere gerar cria crie criar monta monte montar
    escreve escreva escrever elabora elabore prepara prepare desenha desenhe atualiza atualize rode
    roda aplica aplique calcula calcule calcular analisa analise manda mande envia quero queria
    preciso gostaria poderia consegue vamos bora favor mim depois também novo novamente nosso
    matriz diagrama método documento caso empresa cliente reunião ata base disso nisso dessa desse
    deste desta nela nele planilha arquivo dados anexo segue pdf word docx excel completo logo
    quanto fica seria dele dela deles temos dá gentileza ok beleza certo obrigado valeu"""
)


def unused(request: str, known: str) -> str:
    """The stretch of a request that says more than the name of what is asked for."""
    said, plain = request.rstrip(".?! ").split(), _ASKING | cues.roots(known)
    extra = [n for n, word in enumerate(said) if cues.roots(word) - plain]
    if not extra:
        return ""
    start = extra[0]
    while start and re.fullmatch(
        r"por|de|d[oa]s?|em|com|sem|so|mais|para|pra|[oa]s?|cliente", fold(said[start - 1])
    ):
        start -= 1
    return " ".join(said[start : extra[-1] + 1])


def scenario(draft: Draft, request: str) -> bool:
    line = " ".join(words(request))
    if not re.match(r"(?:\w+ ){0,2}(?:e se|acontece se|simul\w+) ", line):
        return False
    draft.do(
        actions.Analyze(
            Type.WHAT_IF,
            shorten(request, SCENARIO_LENGTH),
            type=Type.WHAT_IF,
            scope=scopes.of_a_scenario(request),
        )
    )
    return True


def analysis(draft: Draft, request: str, playbook: Playbook) -> actions.Analyze:
    """A method, with the rest of the request for the worker to read against the sheet."""
    brief, params = draft.brief, dict[str, str]()
    method = METHODS.get(playbook.method)
    scope = (
        scopes.of(request, playbook, brief.company)
        if method and (brief.sheets or brief.attached)
        else ""
    )
    if method and scope and (brief.attached or brief.sheet_for(method.name)):
        params, scope = quantities.taken(method, scope)
    return actions.Analyze(
        playbook.method, params=params, type=Type.APLICAR_METODOLOGIA, scope=scope
    )


def narrowed_again(draft: Draft, message: str) -> bool:
    """A follow-up to a method that has just run runs it again, with a line more of scope."""
    brief, lines, turns = draft.brief, list[str](), _turns(draft.brief)
    while turns and (line := _follow_up(message, turns[-1][1], brief)):
        lines.insert(0, line)
        message, reply = turns.pop()
    if not lines or _follow_up(message, "", brief):
        return False
    # An attached file gets a method that nobody named.
    ran = reports.method_title(reply)
    playbook = brief.playbook(message) or brief.playbook(ran)
    if playbook is None or brief.playbook(lines[-1]) or not brief.sheet_for(playbook.method):
        return False
    first = analysis(draft, message, playbook)
    draft.do(replace(first, scope="\n".join([first.scope, *lines]).strip()))
    return True


def adjusted(text: str, brief: Brief, now: datetime) -> actions.Plan | None:
    """The last method again, for a message that reads like a fact and only adjusts that method."""
    turns, draft = _turns(brief), Draft(brief, now, text)
    is_an_answer = turns and scopes.of_an_answer(text, turns[-1][1], _headers(brief))
    return draft.finish() if is_an_answer and narrowed_again(draft, text) else None


def _turns(brief: Brief) -> list[tuple[str, str]]:
    """Each recent message, with all that was replied to it."""
    turns: list[tuple[str, str]] = []
    for said in brief.history:
        if said.by_user:
            turns.append((said.text, ""))
        elif turns:
            turns[-1] = (turns[-1][0], f"{turns[-1][1]}\n{said.text}")
    return turns


def _follow_up(message: str, asked: str, brief: Brief) -> str:
    return scopes.of_an_answer(message, asked, _headers(brief)) or scopes.of_a_follow_up(message)


def _headers(brief: Brief) -> list[str]:
    return [header for sheet in brief.sheets for header in sheet.headers]


def named(draft: Draft, request: str) -> bool:
    """A method or an indicator, by its name."""
    brief, line = draft.brief, " ".join(words(request))
    subject = re.sub(r"^.*?\bcalcul\w+ ", "", line)
    kpi, playbook = strategy.kpi(brief, subject), brief.playbook(line)
    method = analysis(draft, request, playbook) if playbook else None
    is_ready = method and (brief.attached or draft.can_compute(method))
    if playbook and playbook.columns and method and (subject == line or not kpi or is_ready):
        draft.do(method)
    elif querying.gist(request, brief).is_shaped:
        return False
    elif re.search(r"\b(?:kpis?|indicadores)\b", line) and not kpi:
        draft.do(actions.ComputeKpis())
    elif kpi and (subject != line or not unused(request, " ".join([kpi.name, *kpi.aliases]))):
        draft.do(actions.ComputeKpis((kpi.name,)))
    elif subject != line and not querying.is_a_query(request, brief):
        draft.say(wording.unknown_kpi(request, brief.adapter.kpis))
    else:
        return False
    return True


def of_a_sheet(draft: Draft, request: str) -> bool:
    """A request on the data that names no method."""
    line = fold(request)
    if querying.is_a_query(request, draft.brief):
        ask(draft, request)
    elif not re.search(
        r"\b(?:analis|olh|l[ei])\w* .*\b(?:planilhas?|arquivos?|dados|tabela|isso)\b", line
    ):
        return False
    elif draft.brief.sheets or draft.brief.attached:
        draft.do(actions.Analyze("", is_open=True))
    else:
        draft.say(wording.NO_SHEET)
    return True


def ask(draft: Draft, question: str) -> None:
    if draft.brief.sheets or draft.brief.attached:
        draft.do(actions.Ask(question))
        draft.brief = replace(draft.brief, is_querying=True)
    else:
        draft.say(wording.needs_a_sheet(question))
