"""Which sections each kind has, and which a name that was asked for stands for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from balcao.core.text import prose
from balcao.core.text.normalising import words
from consultor.rules.documents.case import Case
from consultor.rules.documents.parts import findings, processes, records, tools
from consultor.rules.documents.parts.drafting import Part, showing
from consultor.rules.documents.structure import Shown, literal
from consultor.rules.keywords import terms
from consultor.rules.kinds import TITLES, Kind, Style

_QUALIFIERS = re.compile(
    r"top\d*|\d+d?|\d+dias|dias|days|exec|executivo|executiva|executive|principa(l|is)|chave|key"
    r"|cinco|geral|iniciais|[aeo]s?|d[aeo]s?|em|and|of"
)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")

SUMMARY = Part(
    "Resumo executivo", "sumario summary overview visao introducao conclusao", findings.summary
)
RESULTS = Part("Números apurados", "resultados calculados figures results", records.results)
FIRM = Part(
    "A empresa",
    "contexto context perfil fatos facts situacao atual cenario background",
    records.firm,
)
TOLD = Part(
    "O que ouvimos", "relatos dores queixas problemas sintomas desafios pains", records.told
)
FINDINGS = Part(
    "Principais achados",
    "findings hipoteses causas raiz diagnostico analise evidencias memoria calculo formulas",
    findings.explained,
)
TO_CHECK = Part(
    "A verificar",
    "o que falta validar validacao verificacao premissas assumptions",
    findings.to_check,
)
GOALS = Part("Metas", "objetivos goals objectives targets", records.goals)
DATA = Part("Dados a enviar", "necessarios coleta coletar planilhas colunas data", records.data)
PLAN = Part(
    "Plano de ação", "acoes cronograma timeline plan action recomendacoes", showing(Shown.ROADMAP)
)
NEXT = Part(
    "Próximos passos", "next steps quick wins imediatos encaminhamentos", showing(Shown.NEXT)
)
QUESTIONS = Part("Perguntas em aberto", "lacunas pendencias questions", records.questions)
METHOD = Part("Método", "metodologia method methodology abordagem", records.method)
APPLICATION = Part("Aplicação na empresa", "application", records.application)
HYPOTHESES = Part("Hipóteses", "", records.hypotheses)
ATTENTION = Part(
    "Pontos de atenção",
    "gargalos notas mudancas melhorias dores onde relatos entram fluxo",
    processes.attention,
)
COMMON = (
    *(SUMMARY, RESULTS, FIRM, TOLD, FINDINGS, TO_CHECK, GOALS, DATA, PLAN, NEXT, QUESTIONS),
    *(METHOD, APPLICATION, replace(PLAN, title="Roadmap de 90 dias")),
    Part("Indicadores", "kpi kpis metricas metrics indicators desempenho", records.indicators),
    Part("Riscos", "risks mitigacao mitigacoes ameacas", records.risks),
)
_core = partial(Part, is_core=True)

OUTLINES: dict[Kind, tuple[Part, ...]] = {
    Kind.DIAGNOSIS: (SUMMARY, FIRM, FINDINGS, replace(PLAN, write=records.plan), TO_CHECK, DATA),
    Kind.DECK: (
        FIRM,
        replace(SUMMARY, write=findings.overview),
        replace(FINDINGS, write=findings.slides),
        *(TO_CHECK, GOALS, PLAN),
    ),
    Kind.ANAMNESIS: (
        *(FIRM, TOLD, RESULTS),
        Part("O que o cliente descartou", "negativas", records.denied),
        Part("Como o trabalho é feito", "processo etapas", records.narrated),
        Part("Decisões", "combinados", records.decided),
        *(GOALS, HYPOTHESES, QUESTIONS),
    ),
    Kind.ACTION_PLAN: (
        _core(
            "Ações",
            "plano 5w2h tabela what why who when where how much "
            "por que quem quando onde como quanto",
            showing(Shown.ACTION_PLAN),
        ),
    ),
    Kind.OKR: (_core("Objetivos e resultados-chave", "okr okrs kr krs", tools.okr),),
    Kind.SCORECARD: (
        _core(
            "Perspectivas",
            "bsc scorecard mapa estrategico objetivos financeira clientes processos internos "
            "aprendizado crescimento",
            tools.scorecard,
        ),
    ),
    Kind.SWOT: (
        _core("Quadrantes", "swot fofa matriz forcas fraquezas oportunidades ameacas", tools.swot),
    ),
    Kind.SIPOC: (
        _core(
            "Do fornecedor ao cliente",
            "sipoc escopo limites scope fornecedores entradas processo saidas clientes suppliers "
            "inputs process outputs customers tabela",
            processes.sipoc,
        ),
        ATTENTION,
    ),
    Kind.ISHIKAWA: (
        _core(
            "Efeito e causas",
            "analisado problema effect 6m diagrama ishikawa causes raiz categoria",
            tools.fishbone,
        ),
    ),
    Kind.GUT: (
        _core(
            "Priorização",
            "matriz gut ranking prioridades gravidade urgencia tendencia notas",
            tools.gut,
        ),
    ),
    Kind.RACI: (
        _core(
            "Responsabilidades", "matriz raci papeis responsaveis atividades", showing(Shown.RACI)
        ),
    ),
    Kind.ICP: (
        Part("O que sabemos dos clientes", "contexto", tools.customers),
        _core("Perfil proposto", "icp ideal criterios qualificacao validar", tools.profile),
    ),
    Kind.PROCESS_MAP: (
        Part("Escopo", "limites raias lanes participantes atores", processes.scope),
        _core("Etapas e decisões", "fluxo processo mapa passos steps", processes.steps),
        ATTENTION,
    ),
    Kind.MEMO: (_core("Evidências", "memo memorando", records.memo),),
}


def parts(case: Case) -> list[Part]:
    usual = _usual(case)
    names = [name for name in case.order.sections if words(name)]
    if not names:
        return list(usual)
    chosen = [_resolve(name, usual) for name in names]
    chosen = [*(part for part in usual if part.is_core and part not in chosen), *chosen]
    return list({tuple(words(part.title)): part for part in chosen}.values())


def _usual(case: Case) -> tuple[Part, ...]:
    order = case.order
    if order.kind is Kind.PROCESS_MAP and order.style is Style.TO_BE:
        return (*OUTLINES[order.kind], replace(PLAN, title="O que foi decidido"))
    if order.kind is not Kind.GENERAL:
        return OUTLINES[order.kind]
    if case.playbook:
        return (APPLICATION, METHOD, NEXT)
    if order.title in ("", TITLES[Kind.GENERAL]):
        return (SUMMARY, FINDINGS, TO_CHECK, NEXT)
    return (Part("Sobre o tema", "", records.topic), SUMMARY, NEXT)


def _resolve(name: str, own: Sequence[Part]) -> Part:
    """A known section only when it covers every word: "riscos fiscais" is not "riscos"."""
    wanted = _subjects(name)
    for each in (*own, *COMMON):
        if wanted and wanted <= _subjects(f"{each.title} {each.names}"):
            return each
    title = prose.capital(" ".join(name.replace("_", " ").split()))
    return Part(literal(title), "", partial(records.about, title))


def _subjects(name: str) -> set[str]:
    kept = (word for word in words(_CAMEL.sub(" ", name)) if not _QUALIFIERS.fullmatch(word))
    return {term for word in kept for term in terms(word) or [word]}
