"""The actions that add evidence. Each also writes a memo of it."""

from collections.abc import Sequence

from balcao.core.errors import Refusal
from balcao.core.text import prose
from consultor.engine import measuring
from consultor.engine.run import Result, Run
from consultor.models import Evidence
from consultor.rules import actions, grounding, strategy
from consultor.rules.brief import Source, Status
from consultor.rules.catalog import DOMAIN_NAMES
from consultor.rules.kinds import Kind, Order
from consultor.rules.strategy import measures
from consultor.services import evidence

# A row, and whether this action added it.
Found = tuple[Evidence, bool]


def diagnose(run: Run, action: actions.Diagnose) -> Result:
    brief = run.brief()
    area = strategy.domain_of(action.area)
    texts = action.hypotheses or [cause.statement for cause in strategy.likely_causes(brief, area)]
    found = []
    for text in texts:
        cause = brief.cause(text)
        domain = cause.domain if cause else area or strategy.domain_of(text)
        row, is_new = evidence.record(run.session, Source.HYPOTHESIS, text, domain=domain or "")
        if is_new:
            row.based_on.set(strategy.support(text, domain, brief))
        found.append((row, is_new))
    found += [
        evidence.record(run.session, Source.GOAL, goal, domain=area or "") for goal in action.goals
    ]
    subject = DOMAIN_NAMES[area] if area else action.area
    return _memo(run, found, f"Hipóteses: {subject}" if subject else "Hipóteses iniciais")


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
    changed, detail = _memo(run, found, f"KPIs: {names}")
    changed = changed or any(is_new for _, is_new in started)
    return changed, f"{detail} Não conheço a fórmula de {unknown}." if unknown else detail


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
    return _memo(run, found, playbook.title)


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


def _memo(run: Run, found: Sequence[Found], title: str) -> Result:
    standing = {row.pk for row, _ in found if row.state != Status.REJECTED}
    if not standing:
        raise Refusal("Não há o que registrar: conte o que está acontecendo na empresa.")
    order = Order(kind=Kind.MEMO, title=title[:200], subject=title)
    # A memo grows: a second diagnosis of one area adds to the first.
    if earlier := run.session.deliverables.filter(key=order.key).first():
        standing |= set(earlier.as_order.evidence)
    written = run.write(order.model_copy(update={"evidence": tuple(sorted(standing))}))
    changed = written or any(is_new for _, is_new in found)
    return changed, f"Memorando “{order.title}”{'.' if changed else ': já estava em dia.'}"
