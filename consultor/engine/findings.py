"""The actions that add evidence. Each also writes a memo of it."""

from collections.abc import Sequence

from balcao.core.errors import Refusal
from balcao.core.records.services import transitions
from balcao.core.records.services.transitions import Move
from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from consultor.engine import measuring
from consultor.engine.run import Result, Run
from consultor.models import Evidence
from consultor.rules import actions, grounding, notes, sourcing, strategy
from consultor.rules.brief import Source, Status
from consultor.rules.catalog import DOMAIN_NAMES
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind, Order
from consultor.rules.strategy import measures
from consultor.services import evidence, upkeep

# A row, and whether this action added it.
Found = tuple[Evidence, bool]
NO_LEADS = "Nenhuma causa típica que conheço combina com os problemas anotados."


def diagnose(run: Run, action: actions.Diagnose) -> Result:
    brief, area = run.brief(), strategy.domain_of(action.area)
    if not action.hypotheses and not action.goals:
        return False, NO_LEADS
    problems = {item.text: item.id for item in brief.said(Nature.PROBLEM)}
    found, lines = [], []
    for text in action.hypotheses:
        cause, problem = brief.cause(text), action.about.get(text, "")
        domain = cause.domain if cause else area or strategy.domain_of(text)
        row, is_new = evidence.record(run.session, Source.HYPOTHESIS, text, domain=domain or "")
        if problem in problems:
            row.based_on.add(problems[problem])
        elif is_new and not cause:
            row.based_on.set(strategy.resting_on(text, brief))
        found.append((row, is_new))
        if row.state != Status.REJECTED:
            basis = (
                f" (por {notes.quote(shorten(problem, 50))})"
                if problem
                else " (típica, sem indício)" * bool(cause)
            )
            lines.append(text.rstrip(".") + basis)
    for goal in action.goals:
        found.append(evidence.record(run.session, Source.GOAL, goal, domain=area or ""))
        lines.append(f"Meta proposta: {goal}")
    subject = DOMAIN_NAMES[area] if area else action.area
    changed = _memo(run, found, f"Hipóteses: {subject}" if subject else "Hipóteses iniciais")
    return changed, notes.bulleted("A verificar, em Evidências:", lines)


def judge(run: Run, action: actions.Judge) -> Result:
    rows = list(run.session.evidence.filter(pk__in=action.hypotheses).exclude(state=action.status))
    is_rejected, lines = action.status is Status.REJECTED, [row.text for row in rows]
    for row in rows:
        transitions.make(row, Move("reject" if is_rejected else "confirm", run.user))
        if is_rejected:
            lines += [f"e o cartão {notes.quote(each)}" for each in upkeep.drop_suggestions(row)]
            upkeep.mark_stale(row)
    if not rows:
        return False, "Nenhuma hipótese mudou."
    what = "a hipótese" if len(rows) == 1 else "as hipóteses"
    return True, notes.bulleted(f"{'Descartei' if is_rejected else 'Confirmei'} {what}:", lines)


def compute_kpis(run: Run, action: actions.ComputeKpis) -> Result:
    brief = run.brief()
    named = {name: strategy.kpi(brief, name) for name in action.kpis}
    kpis = [kpi for kpi in named.values() if kpi] if named else strategy.likely_kpis(brief)
    unknown = prose.listing([f"“{name}”" for name, kpi in named.items() if kpi is None])
    if unknown and not kpis:
        raise Refusal(f"Não conheço a fórmula de {unknown}. Cadastre-a no adaptador do setor.")
    # A Pareto of any sheet is no measure of a KPI, so that one is only run when it is asked for.
    methods = dict.fromkeys(kpi.method for kpi in kpis if kpi.method not in ("", "pareto"))
    started = list(filter(None, (measuring.start(run, actions.Analyze(m)) for m in methods)))
    found: list[Found] = []
    for kpi in kpis:
        measured = [item.id for item in measures.measuring(kpi, brief)]
        found += [(row, False) for row in run.session.evidence.filter(pk__in=measured)] or [
            _request(run, kpi.name, kpi.formula, kpi.columns, kpi.domain)
        ]
    names = prose.listing(sorted({kpi.name for kpi in kpis}))
    changed = _memo(run, found, f"KPIs: {names}") or any(is_new for _, is_new in started)
    under_way = {analysis.method for analysis, _ in started}
    waiting = {kpi.name for kpi in kpis if kpi.method not in under_way}
    said = [
        *(measuring.detail(*each) for each in started),
        *(_needs(row) for row, _ in found if row.source == Source.REQUEST and row.label in waiting),
        *(
            row.text
            for row, _ in found
            if row.source == Source.COMPUTED and row.method not in under_way
        ),
        f"Não conheço a fórmula de {unknown}." if unknown else "",
    ]
    return changed, "\n".join(filter(None, said))


def analyze(run: Run, action: actions.Analyze) -> Result:
    if computed := measuring.analyze(run, action):
        return computed
    brief = run.brief()
    playbook = brief.playbook(action.method)
    if playbook is None or not playbook.columns:
        known = ", ".join(sorted(each.method for each in brief.playbooks if each.columns))
        raise Refusal(f"Não conheço a análise “{action.method}”. Conheço: {known}.")
    found = [_request(run, playbook.title, playbook.formula, playbook.columns, playbook.category)]
    if action.question:
        # A scenario's figures are suppositions, and are recorded as something to aim at.
        is_stated = grounding.is_grounded(action.question, grounding.sources(brief))
        text = action.question if is_stated else f"Cenário, como hipótese: {action.question}"
        found.append(evidence.record(run.session, Source.GOAL, text, label=playbook.title))
    method = sourcing.method_of(action, brief)
    typed = " Ou diga os números aqui." if method and not method.needs_table else ""
    return _memo(run, found, playbook.title), _needs(found[0][0]) + typed


def _needs(request: Evidence) -> str:
    formula = f" ({request.formula.rstrip('.')})" if request.formula else ""
    return f"Faltam dados para *{request.label}*{formula}. {request.text}"


def _request(
    run: Run, name: str, formula: str, columns: Sequence[str], domain: str | None
) -> Found:
    """With no data there is no figure: only the formula, and exactly what to send."""
    return evidence.record(
        run.session,
        Source.REQUEST,
        f"Para calcular, envie uma planilha com: {prose.listing(columns)}.",
        about=name,
        label=name,
        formula=formula,
        columns=list(columns),
        domain=domain or "",
    )


def _memo(run: Run, found: Sequence[Found], title: str) -> bool:
    """Say whether it, or its evidence, is new."""
    standing = {row.pk for row, _ in found if row.state != Status.REJECTED}
    if not standing:
        raise Refusal("Não há o que registrar: conte o que está acontecendo na empresa.")
    order = Order(kind=Kind.MEMO, title=title[:200], subject=title)
    # A memo grows: a second diagnosis of one area adds to the first.
    if earlier := run.session.deliverables.filter(key=order.key).first():
        standing |= set(earlier.as_order.evidence)
    written = run.write(order.model_copy(update={"evidence": tuple(sorted(standing))}))
    return written or any(is_new for _, is_new in found)
