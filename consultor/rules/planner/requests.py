"""Doing what the consultant asks for in so many words."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from balcao.core.text import prose
from balcao.core.text.normalising import shorten, words
from balcao.core.text.phrases import phrases
from consultor.rules import actions, due, kinds, phases, router, strategy
from consultor.rules.actions import Type
from consultor.rules.kinds import Kind, Order, Style
from consultor.rules.phases import Phase
from consultor.rules.planner import dates, hypotheses, steps, wording
from consultor.rules.planner.draft import Draft, process_map

USUAL_CHECK_IN = timedelta(days=7)
SCENARIO_LENGTH = 300

_CARD = re.compile(
    r"\b(?:cart[ãa]o|card|tarefa)\b(?: no (?:quadro|kanban))?"
    r"[ :,-]*(?:(?:para|pra|de|chamad[oa]) )?(.*)",
    re.IGNORECASE,
)
_OWNER = re.compile(
    r",? (?i:(?:respons[áa]vel|dono):? (?:[ée] )?(?:[oa] )?)(\w+(?: [A-ZÀ-Ý]\w+)*)"
    r"|(?:^|,? (?:com|para|pra) )(?:[oa] )([A-ZÀ-Ý]\w+)(?=:| [a-zç]+r\b)"
)
_CONCLUDE = phrases(r"conclu(?:ir|a|i)|encerr[ae]r?|finaliz[ae]r?")
_GO_TO = re.compile(
    r"\b(?:volt\w+|vai|va|vamos|ir|pul\w+|pass\w+|avanc\w+|bora|segu\w+) (?:direto )?"
    r"(?:para|pra|pro|ao|a)(?: [oa])?(?: (?:fase|etapa)(?: d[eoa])?)? (.+)"
)
_NAMED_DOCUMENT = re.compile(r"\b(?:uma?|o|a) (.{3,})", re.IGNORECASE)


def obey(draft: Draft, request: str) -> None:
    line = " ".join(words(request))
    if not any(handler(draft, request, line) for handler in _HANDLERS):
        draft.say(wording.NOT_UNDERSTOOD)


def _scenario(draft: Draft, request: str, line: str) -> bool:
    playbook = draft.brief.playbook(Type.WHAT_IF)
    if not playbook or not re.match(r"(?:\w+ ){0,2}(?:e se|acontece se|simul\w+) ", line):
        return False
    text = shorten(request, SCENARIO_LENGTH)
    has_data = draft.analyze(actions.Analyze(playbook.method, text, type=Type.WHAT_IF))
    draft.say(wording.computing(playbook.title) if has_data else wording.scenario(text, playbook))
    return True


def _spreadsheet(draft: Draft, request: str, line: str) -> bool:
    """A request to analyse the data, which names no method."""
    is_asked = re.search(r"\banalis\w+ .*\b(?:planilhas?|arquivos?|dados|tabela)\b", line)
    if not is_asked or not (draft.brief.sheets or draft.brief.attached):
        return False
    draft.do(actions.Analyze("", is_open=True))
    return True


def _card(draft: Draft, request: str, line: str) -> bool:
    match = _CARD.search(request)
    if not match:
        return False
    title, today = match[1], draft.brief.today
    day, owner = None, ""
    if when := [*dates.WHEN.finditer(title)][-1:]:
        # "Clientes sem compra há 90 dias" names no deadline.
        is_deadline = not when[0]["count"] or not when[0][0].startswith(when[0]["count"])
        if is_deadline and (day := dates.day(when[0], today)):
            title = title[: when[0].start()] + title[when[0].end() :]
    if named := _OWNER.search(title):
        owner, title = named[1] or named[2], title[: named.start()] + title[named.end() :]
    title = shorten(title.strip(" ,:;\"“”'"), router.TITLE_LENGTH)
    if not words(title):
        draft.say(wording.CARD_NEEDS_TITLE)
        return True
    given = f"+{(day - today).days}d" if day else ""
    card = actions.Card(prose.capital(title), owner=owner[:120], due=day, due_as_given=given)
    draft.add_cards((card,))
    draft.say(wording.carded([card]))
    return True


def _check_in(draft: Draft, request: str, line: str) -> bool:
    is_asked = re.search(
        r"\b(?:mar[cq]|agend)\w+ .*\b(?:reuniao|acompanhamento)|\bcheck ?in\b", line
    )
    if not is_asked:
        return False
    today, when = draft.brief.today, dates.WHEN.search(request)
    day = dates.day(when, today) if when else today + USUAL_CHECK_IN
    if day is None or day < today:
        draft.say(wording.NO_SUCH_DAY)
        return True
    # The process runs in the installation's time zone.
    at = datetime.combine(day, due.MORNING).astimezone()
    if clock := re.search(r"\b([01]?\d|2[0-3])(?:h|:)([0-5]\d)?(?!\d)", request):
        at = at.replace(hour=int(clock[1]), minute=int(clock[2] or 0))
    topic = re.search(r"\bsobre (.+)", dates.WHEN.sub("", request))
    about = shorten(topic[1], router.TITLE_LENGTH) if topic else wording.CHECK_IN_TOPIC
    draft.do(actions.ScheduleCheckin(at, about))
    draft.say(wording.check_in(at))
    return True


def _phase(draft: Draft, request: str, line: str) -> bool:
    match = _GO_TO.search(line)
    said = match[1].split() if match else []
    named = (phases.named(" ".join(said[:length])) for length in (3, 2, 1))
    target = next(filter(None, named), Phase.CONCLUIDO if _CONCLUDE.search(line) else None)
    if target is None:
        return False
    current = draft.brief.phase
    if phases.is_forward(current, target):
        # Leaving a phase needs its minimum, and nobody concludes without a plan.
        goal = Phase.PLANO if target is Phase.CONCLUIDO else target
        for phase in dict.fromkeys((current, goal)):
            if phases.missing(phase, draft.work) and _has_hypotheses(draft):
                steps.STEPS[phase](draft)
    if not phases.is_forward(current, target) or not phases.missing(current, draft.work):
        draft.do(actions.ChangePhase(target))
        draft.say(wording.moved(target, is_back=phases.is_forward(target, current)))
    return True


def _judgement(draft: Draft, request: str, line: str) -> bool:
    is_asked = re.search(r"\b(?:descart|confirm|rejeit)\w+ .*hipotese", line)
    if is_asked:
        draft.say(wording.JUDGE_IN_PANEL)
    return bool(is_asked)


def _work(draft: Draft, request: str, line: str) -> bool:
    """Documents, indicators and analyses: one request can name several."""
    parts = re.split(r", | e (?!efeito)", request)
    if re.search(r"\bcalcul", line):
        parts = [
            parts[0],
            *(p if _order(" ".join(words(p))) else f"calcular {p}" for p in parts[1:]),
        ]
    done = [_document(draft, p) or _measure(draft, p) or _board(draft, p) for p in parts]
    return any(done)


def _document(draft: Draft, request: str) -> bool:
    order = _order(" ".join(words(request)))
    if order is None:
        return False
    if _has_hypotheses(draft):
        if order.kind is Kind.ACTION_PLAN:
            steps.STEPS[Phase.PLANO](draft)
        else:
            draft.say(wording.written([draft.write(order)]))
    return True


def _order(line: str) -> Order | None:
    kind = kinds.named(line)
    if kind is Kind.PROCESS_MAP or (not kind and re.search(r"\b(?:mapa|mape\w+|processo)\b", line)):
        is_proposed = re.search(r"\b(?:to be|proposto|futuro|novo|ideal)\b", line)
        return process_map(Style.TO_BE if is_proposed else Style.AS_IS)
    if not kind and re.search(r"\bplano$", line):
        kind = Kind.ACTION_PLAN
    return router.document(kind) if kind and kind is not Kind.MEMO else None


def _measure(draft: Draft, request: str) -> bool:
    brief, line = draft.brief, " ".join(words(request))
    subject = re.sub(r"^.*?\bcalcul\w+ ", "", line)
    kpi, playbook = strategy.kpi(brief, subject), brief.playbook(line)
    if playbook and playbook.columns and (subject == line or not kpi):
        has_data = draft.analyze(actions.Analyze(playbook.method, type=Type.APLICAR_METODOLOGIA))
        draft.say(wording.computing(playbook.title) if has_data else wording.analysis(playbook))
    elif re.search(r"\b(?:kpis?|indicadores)$", line) and (kpis := strategy.likely_kpis(brief)):
        draft.do(actions.ComputeKpis(tuple(each.name for each in kpis)))
        draft.say(wording.indicators(kpis))
    elif kpi:
        draft.do(actions.ComputeKpis((kpi.name,)))
        has_data = kpi.method != "pareto" and draft.can_compute(actions.Analyze(kpi.method))
        draft.say(wording.from_data(kpi) if has_data else wording.formula(kpi))
    elif subject != line:
        draft.say(wording.unknown_kpi(brief.adapter.kpis))
    else:
        return False
    return True


def _board(draft: Draft, request: str) -> bool:
    if {"cartoes", "cards", "tarefas", "kanban", "quadro"}.isdisjoint(words(request)):
        return False
    cards = steps.new_cards(draft) if _has_hypotheses(draft) else ()
    if cards:
        draft.add_cards(cards)
    draft.say(wording.carded(cards) if cards else wording.BOARD_IS_CURRENT)
    return True


def _other_document(draft: Draft, request: str, line: str) -> bool:
    named = _NAMED_DOCUMENT.search(request)
    if not named or re.search(r"\b(?:fase|hipoteses?|volt\w+)\b", line):
        return False
    if _has_hypotheses(draft):
        draft.say(wording.written([draft.write(router.document(shorten(named[1], 80)))]))
    return True


def _has_hypotheses(draft: Draft) -> bool:
    """Every document rests on hypotheses, so a request that comes before them raises them."""
    return hypotheses.exist(draft.brief) or hypotheses.open_up(draft)


_HANDLERS: tuple[Callable[[Draft, str, str], bool], ...] = (
    _scenario,
    _card,
    _check_in,
    _phase,
    _judgement,
    _work,
    _spreadsheet,
    _other_document,
)
