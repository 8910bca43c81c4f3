"""The sections that any document can be asked for, written from the evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from balcao.core.text import prose
from consultor.rules import questions, strategy
from consultor.rules.brief import Item, Source
from consultor.rules.catalog import DOMAIN_NAMES, GENERIC, Question
from consultor.rules.documents import wording, work
from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Point, Section

MOST = 5
MOST_BEARING = 8
# An opening line and the points under it.
Body = tuple[str, list[Point]]


@dataclass(frozen=True)
class Common:
    title: str
    # Other words by which it is asked for.
    names: str
    write: Callable[[Case], Body]
    # What to collect, said when it was asked for and there is nothing to put in it.
    lacking: str = ""


def summary(case: Case) -> Body:
    adapter, lead = case.brief.adapter, case.leads[0]
    sector = "" if adapter.sector == GENERIC else f" ({wording.inside(adapter.name)})"
    areas = prose.listing([DOMAIN_NAMES[domain] for domain in case.domains])
    text = f"Esta é a leitura da consultoria sobre {case.company}{sector}"
    text += f", com foco em {areas}." if areas and case.statements else "."
    if not case.computed:
        text += " Nenhum indicador foi calculado com dados da empresa até aqui."
    if not lead.item:
        text += " As causas citadas são típicas de empresas parecidas e não foram validadas."
    jobs = [job for job in work.planned(case) if not job.is_done]
    first = min(jobs, key=lambda job: job.domain != lead.domain, default=None)
    points = [
        *_joined("O que os dados mostram", case.computed[:3]),
        *_joined("O que ouvimos", case.statements[:3]),
        *map(_point, case.facts[:MOST]),
        Point(
            label=f"Causa em destaque ({lead.standing.lower()})",
            text=f"{lead.text}. {lead.effect}",
            evidence=[lead.item.id] if lead.item else [],
        ),
    ]
    if first:
        move = f"{wording.clause(first.what)} ({first.who}, até {first.when})."
        points.append(Point(label="Por onde começar", text=move, evidence=first.evidence))
    return text, points


def figures(case: Case) -> Body:
    return "Calculados com os dados enviados pela empresa.", list(map(_point, case.computed))


def context(case: Case) -> Body:
    adapter, points = case.brief.adapter, list(map(_point, case.facts))
    if adapter.sector != GENERIC and not any(point.label == "Setor" for point in points):
        points.insert(0, Point(label="Setor", text=adapter.name, evidence=[]))
    return "Conforme informado pelo cliente.", points


def statements(case: Case) -> Body:
    areas = dict.fromkeys(item.domain for item in case.statements)
    return "Nas palavras do cliente, por área.", [
        point
        for area in areas
        for point in _joined(
            DOMAIN_NAMES[area] if area else "Geral",
            [item for item in case.statements if item.domain == area],
        )
    ]


def findings(case: Case) -> Body:
    points = list(map(_point, case.computed))
    for lead in case.leads[:MOST]:
        basis = f" Base: {wording.together(lead.basis)}." if lead.basis else ""
        check = "" if lead.is_confirmed else f" Como verificar: {wording.inside(lead.check)}."
        text = f"{lead.text}.{basis}{check}"
        points.append(Point(label=lead.standing, text=text, evidence=lead.evidence))
    return "Uma hipótese só passa a valer como causa depois de verificada.", points


def checks(case: Case) -> Body:
    return "Faça estas verificações antes de investir nas ações que dependem delas.", [
        Point(
            label=lead.standing,
            text=f"{lead.text}. Como verificar: {wording.inside(lead.check)}.",
            evidence=[lead.item.id] if lead.item else [],
        )
        for lead in case.leads[:MOST]
        if not lead.is_confirmed
    ]


def goals(case: Case) -> Body:
    stated = [_evidence(item, case) for item in case.brief.of(Source.GOAL)]
    aims = {lead.objective: lead for lead in reversed(case.leads[:MOST])}
    return "Propostas da consultoria, para a direção aprovar.", stated or [
        Point(label="Meta proposta", text=f"{aim}.", evidence=lead.evidence[:1])
        for aim, lead in reversed(aims.items())
    ]


def indicators(case: Case) -> Body:
    points = list(map(_point, case.computed))
    for kpi in case.kpis:
        if not case.measured(kpi):
            text = (
                f"{wording.direction(kpi)}. Fórmula: {wording.clause(kpi.formula)}. "
                f"Para calcular, envie {wording.spreadsheet(kpi.columns)}."
            )
            points.append(Point(label=kpi.name, text=text, evidence=[]))
    return "Um indicador só recebe valor depois de calculado com os dados da empresa.", points


def data(case: Case) -> Body:
    asked = {e.label: (e.columns, [e.id]) for e in pending(case) if e.label and e.columns}
    for kpi in case.kpis:
        if not case.measured(kpi):
            asked.setdefault(kpi.name, (tuple(kpi.columns), []))
    return "Com estes dados, os indicadores podem ser calculados.", [
        Point(label=name, text=f"{wording.spreadsheet(columns)}.", evidence=ids)
        for name, (columns, ids) in asked.items()
    ]


def pending(case: Case) -> list[Item]:
    """The requests for data that no computed figure has answered."""
    answered = {item.label for item in case.computed}
    return [item for item in case.brief.of(Source.REQUEST) if item.label not in answered]


def roadmap(case: Case) -> Body:
    return "As ações, em ordem de prazo.", list(map(_action, work.planned(case)))


def next_steps(case: Case) -> Body:
    jobs = [job for job in work.planned(case) if not job.is_done] or work.proposed(case)
    return "As ações de prazo mais próximo.", list(map(_action, jobs[:3]))


def risks(case: Case) -> Body:
    points = [
        Point(
            label=f"{lead.text} ({lead.standing.lower()})",
            text=f"{lead.effect} Resposta: {wording.inside(answer)}.",
            evidence=[lead.item.id] if lead.item else [],
        )
        for lead in case.leads[:MOST]
        for answer in [lead.cause.remedies[0].title if lead.cause else lead.check]
    ]
    return "O que a empresa arrisca se estas causas existirem e não forem tratadas.", points


def open_questions(case: Case) -> Body:
    return "Estas respostas completam o retrato da empresa.", [
        Point(label=question.label, text=question.text, evidence=[])
        for question in _unanswered(case)
        if question.domain in (None, *case.domains)
    ][:MOST]


def method(case: Case) -> Body:
    names = [lead.cause.method for lead in case.leads if lead.cause] or case.brief.adapter.methods
    named = case.playbook
    found = [named] if named else [case.brief.playbook(name) for name in dict.fromkeys(names)]
    points = []
    for playbook in filter(None, found[:3]):
        points.append(Point(label=playbook.title, text=playbook.content, evidence=[]))
        details = {
            "Quando usar": playbook.applicability,
            "Fórmula": playbook.formula,
            "Dados a enviar": playbook.columns and f"{wording.spreadsheet(playbook.columns)}.",
        }
        points += [Point(label=k, text=v, evidence=[]) for k, v in details.items() if v and named]
    return "A descrição é a do método; não traz resultados da empresa.", points


def application(case: Case) -> Body:
    playbook = case.playbook
    domain = (playbook and playbook.category) or next(iter(case.domains), None)
    tested = [
        lead.item
        for lead in case.leads
        if playbook and lead.item and lead.cause and lead.cause.method == playbook.method
    ]
    found = [*case.said(domain)[:3], *tested] if tested else case.within(domain) or case.statements
    points = [_evidence(item, case) for item in found if item.source is not Source.REQUEST]
    return "O método deve partir destes pontos, já levantados na empresa.", points[:MOST_BEARING]


COMMON = (
    Common("Resumo executivo", "sumario summary overview visao introducao conclusao", summary),
    Common(
        "Números apurados",
        "resultados calculados figures results",
        figures,
        "as planilhas da empresa, pois nenhum número foi calculado ainda",
    ),
    Common(
        "A empresa",
        "contexto context perfil fatos facts situacao atual cenario background",
        context,
        "o ramo, o porte, o faturamento e o tamanho da equipe",
    ),
    Common(
        "O que ouvimos",
        "relatos dores queixas problemas sintomas desafios pains",
        statements,
        "o relato da direção sobre o que mais atrapalha, desde quando e com que efeito",
    ),
    Common("Achados e hipóteses", "findings causas raiz diagnostico analise evidencias", findings),
    Common(
        "O que falta validar",
        "validacao verificacao premissas assumptions",
        checks,
        "novas hipóteses, pois as atuais já foram confirmadas",
    ),
    Common("Objetivos e metas", "goals objectives targets", goals),
    Common(
        "Indicadores",
        "kpi kpis metricas metrics indicators desempenho",
        indicators,
        "os números que a direção já acompanha e de onde eles saem",
    ),
    Common(
        "Dados a enviar",
        "necessarios coleta coletar planilhas data",
        data,
        "a próxima remessa das planilhas, para atualizar os indicadores",
    ),
    Common("Plano de ação", "acoes roadmap cronograma timeline plan action recomendacoes", roadmap),
    Common(
        "Próximos passos",
        "next steps quick wins imediatos encaminhamentos",
        next_steps,
        "o resultado das ações concluídas, para escolher as seguintes",
    ),
    Common("Riscos", "risks mitigacao mitigacoes ameacas", risks),
    Common(
        "Perguntas em aberto",
        "lacunas pendencias questions",
        open_questions,
        "o que mudou na empresa desde a última conversa",
    ),
    Common(
        "Método",
        "metodologia method methodology abordagem",
        method,
        "a pergunta que a análise deve responder, para escolher o método",
    ),
    Common(
        "Aplicação na empresa",
        "application",
        application,
        "o problema a que o método será aplicado",
    ),
)


def common(section: Common, case: Case) -> Section:
    text, points = section.write(case)
    text = text if points else f"Para esta seção, falta levantar {section.lacking}."
    return Section(title=section.title, text=text, points=points)


def about(title: str, case: Case) -> Section:
    """A section known only by its name: the evidence that bears on it, or what to collect."""
    if found := case.bearing_on(title)[:MOST_BEARING]:
        points = [_evidence(item, case) for item in found]
        return Section(title=title, text="O que já foi levantado sobre o tema.", points=points)
    text = (
        f"Nada do que foi levantado até aqui trata de “{title}”. É preciso ouvir quem responde "
        "pelo tema (como funciona hoje, o que já foi tentado, o que se espera) e reunir os "
        "registros que existirem."
    )
    points = [
        Point(label="Perguntar", text=question.text, evidence=[])
        for question in _unanswered(case)
        if wording.overlap(title, question.label)
    ] + [
        Point(label=kpi.name, text=f"enviar {wording.spreadsheet(kpi.columns)}.", evidence=[])
        for kpi in case.brief.adapter.kpis
        if wording.overlap(title, kpi.name)
    ]
    domain = strategy.domain_of(title)
    if domain and (nearby := case.within(domain)[:3]):
        text += f" O mais próximo é o que se sabe da área {DOMAIN_NAMES[domain]}."
        points = [*(_evidence(item, case) for item in nearby), *points]
    return Section(title=title, text=text, points=points[:MOST])


def _unanswered(case: Case) -> list[Question]:
    answered = [f"{item.label}?" for item in case.facts]
    return [
        question
        for question in case.brief.adapter.questions
        if question.fact not in case.brief.facts
        and not questions.is_repeat(question.label, answered)
    ]


def _point(item: Item) -> Point:
    return Point(label=item.label or wording.standing(item), text=item.text, evidence=[item.id])


def _evidence(item: Item, case: Case) -> Point:
    text = wording.shown(item)
    if item.source is Source.HYPOTHESIS:
        lead = case.lead(item.text, item)
        check = "" if lead.is_confirmed else f" Como verificar: {wording.inside(lead.check)}."
        text = f"{lead.text}.{check}"
    elif item.source is Source.GOAL:
        text = case.marked(text, "meta")
    return Point(label=wording.standing(item), text=text, evidence=[item.id])


def _joined(label: str, items: Sequence[Item]) -> list[Point]:
    ids = [item.id for item in items]
    return [Point(label=label, text=f"{wording.together(items)}.", evidence=ids)] if ids else []


def _action(job: work.Job) -> Point:
    text = f"{job.state}; {job.who}, até {job.when}. {wording.sentence(job.how)}"
    return Point(label=wording.clause(job.what), text=text, evidence=job.evidence)
