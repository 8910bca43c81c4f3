"""The classic tools, filled with the client's items. What nobody spoke of is said to be open."""

import re
from collections.abc import Iterable

from balcao.core.text import prose
from balcao.core.text.normalising import fold
from consultor.rules import strategy
from consultor.rules.brief import Item, Source
from consultor.rules.catalog import Domain
from consultor.rules.documents import wording
from consultor.rules.documents.case import Case, Finding
from consultor.rules.documents.parts.drafting import cite, listed, point, ref, show
from consultor.rules.documents.structure import Score, Section, Shown, literal
from consultor.rules.items import Nature

MOST, MOST_CRITERIA = 6, 4


def _any_of(starts: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(starts.split())})")


_OUTSIDE = r"""concorr mercado governo prefeitura imposto juros dolar cambio inflac chuv seca\b
    clima sazonal temporada crise lei\b legisla fiscaliza transito economia"""
# The words that place a cause under an M. Any other is a matter of method.
_CATEGORIES = {
    "Máquina": _any_of(
        """sistema equipament maquin veicul caminh site software manutenc motor\\b bateria prensa
        forno tanque freezer geladeira computador impressora aparelho ferrament queimad quebrad
        pifou internet compressor"""
    ),
    "Medição": _any_of(
        r"indicador medi[rd] mede\b metrica controle balanca olho confer regist anot"
    ),
    "Mão de obra": _any_of(
        """equipe trein funcionari vendedor pessoal rotativ novat sozinh moca rapaz atendente
        ajudante experien demiss sobrecarr"""
    ),
    "Material": _any_of(r"insumo estoque fornecedor materia embalage pecas?\b lona tecido lote"),
    "Meio ambiente": _any_of(f"{_OUTSIDE} calor umid telhado calha cobertura patio espaco galpao"),
}
_METHOD = "Método"
_THREAT = _any_of(f"{_OUTSIDE} fornecedor operadora aplicativo marketplace comiss atravessador")
_STRENGTH = _any_of(
    r"fie[li] elogi lider referencia tradic premi propri[oa] cresce lotad reconhec experiente forte"
)
_OPPORTUNITY = _any_of("oportunidade procura demanda edital potencial parceria expan")
# A denial of what the firm does, or of an explanation, is no strength. One of a trouble is.
_NO_STRENGTH = _any_of(
    rf"""atend trabalh vend us[ao] faz aceit oferec causa motivo culpa nao\se\s(?!problema)
    {_OUTSIDE}"""
)
_WORSENING = _any_of(
    r"caiu cairam caindo queda subi[ur] subindo aument pior dobr[oa]u pulou despenc"
)
_CUSTOMERS = _any_of(
    """client publico fregues comprador hosped pacient alun anunciant assinant consumidor ticket
    canal segmento"""
)
_PERSPECTIVES = {
    Domain.FINANCE: "Financeira",
    Domain.REVENUE: "Clientes",
    Domain.OPERATIONS: "Processos internos",
    Domain.PEOPLE: "Aprendizado e crescimento",
}


def fishbone(case: Case) -> list[Section]:
    """Of the problem that the order names, or else of all that the client explained."""
    named = [case.finding(item.id) for item in case.bearing_on(case.order.subject)]
    explained = [each for each in case.findings if each.causes or each.hypotheses]
    chosen = [each for each in named if each][:1] or explained or case.findings[:1]
    causes = [(item, each) for each in chosen for item in each.causes]
    causes += [(item, each) for each in chosen if not each.causes for item in each.hypotheses]
    tied = [item for each in case.findings for item in each.hypotheses]
    loose = [*case.loose_causes, *(e for e in case.hypotheses if e not in tied and not causes)]
    points = []
    for item, finding in [*causes, *((item, None) for item in loose)]:
        mark = f" ({wording.standing(item).lower()})" * (item.source is Source.HYPOTHESIS)
        effect = f" → {ref(finding.item, 'gist')}" if finding and len(chosen) > 1 else ""
        points.append(point(f"{ref(item)}{mark}{effect}", _category(item, case)))
    head = f"Problemas de {literal(case.brief.company)}" if case.brief.company else "Os problemas"
    head = ref(chosen[0].item) if len(chosen) == 1 else head * bool(points)
    points.sort(key=lambda each: each.label)
    filled = {each.label for each in points}
    unexplored = [name.lower() for name in (_METHOD, *_CATEGORIES) if name not in filled]
    sections = [Section(title="", text=head, points=points, exhibits=[show(Shown.FISHBONE)])]
    if case.order.subject and not any(named):
        sections.append(
            _open(f"Nenhum problema relatado trata de “{literal(case.order.subject)}”.")
        )
    elif head and unexplored:
        sections.append(_open(f"Nenhuma causa foi apontada em {prose.listing(unexplored)}."))
    return sections


def _category(item: Item, case: Case) -> str:
    if item.source is Source.HYPOTHESIS and (cause := case.brief.cause(item.text)):
        return cause.category
    text = fold(item.text)
    found = {name: m.start() for name, cue in _CATEGORIES.items() if (m := cue.search(text))}
    return min(found, key=found.__getitem__, default=_METHOD)


def _open(text: str) -> Section:
    return Section(title="Em aberto", text=text)


def gut(case: Case) -> list[Section]:
    problems = [each for each in case.findings if each.item.method != "gut"]
    largest = max((each.stake.in_a_year for each in problems if each.stake), default=0)
    scores = []
    for each in problems:
        share = each.stake.in_a_year / largest if each.stake and largest else 0
        gravity = 5 if share * 3 > 2 else 4 if share * 3 > 1 else 3 if share else 2
        urgency = 4 if each.stake and each.stake.is_monthly else 3
        trend = 4 if _WORSENING.search(fold(each.item.text)) else 3
        scores.append(Score(text=ref(each.item), gravity=gravity, urgency=urgency, trend=trend))
    text = (
        "Notas sugeridas, de 1 a 5, para rever com a equipe. A gravidade (G) segue o valor em "
        "jogo; a urgência (U) sobe se a perda se repete; a tendência (T), se há relato de piora."
    )
    if not scores:
        text = "Nenhum problema foi relatado. As notas das hipóteses são sugestões, de 1 a 5."
        for item in case.hypotheses:
            cause = case.brief.cause(item.text)
            g, u, t = (cause.gravity, cause.urgency, cause.trend) if cause else (3, 3, 3)
            scores.append(Score(text=ref(item), gravity=g, urgency=u, trend=t))
    scored = [item for item in case.computed if item.method == "gut"]
    if scored:
        return [Section(title="", text=ref(scored[-1]), exhibits=[show(Shown.CHART, scored[-1])])]
    return [Section(title="", text=text * bool(scores), scores=scores)]


def swot(case: Case) -> list[Section]:
    def saying(cue: re.Pattern[str], items: Iterable[Item]) -> list[Item]:
        return [item for item in items if cue.search(fold(item.text))]

    problems = [each.item for each in case.findings if not each.is_computed or each.stake]
    threats = saying(_THREAT, [*problems, *case.loose_causes])
    denials = case.brief.said(Nature.DENIAL)
    absent = [item for item in denials if item not in saying(_NO_STRENGTH, denials)]
    quadrants = {
        "Forças": [
            *map(cite, saying(_STRENGTH, case.facts)),
            *map(cite, absent),
        ],
        "Fraquezas": [cite(e) for e in (*problems, *case.loose_causes) if e not in threats],
        "Oportunidades": [
            *map(cite, saying(_OPPORTUNITY, case.facts)),
            *(point(ref(item), "Meta") for item in case.brief.said(Nature.GOAL)),
        ],
        "Ameaças": list(map(cite, threats)),
    }
    sections = [Section(title=title, points=points) for title, points in quadrants.items()]
    return sections + _unspoken([title for title, points in quadrants.items() if not points])


def _unspoken(titles: list[str]) -> list[Section]:
    names = "; ".join(title.lower() for title in titles)
    return [_open(f"Ainda sem registro: {names}.")] if titles else []


def _measures(findings: list[Finding], first: str) -> list[list[str]]:
    views = ("gist", "stake", "actions")
    rows = [[ref(each.item, view) for view in views] for each in findings]
    return [[first, "Hoje", "Iniciativas"], *rows] if rows else []


def okr(case: Case) -> list[Section]:
    aims = [point(ref(item), "Objetivo") for item in case.brief.said(Nature.GOAL)]
    aims += map(cite, case.brief.of(Source.GOAL))
    table = _measures(case.findings, "Resultado-chave sugerido: resolver")
    lacking = ["o objetivo do ciclo"] * (not aims) + ["o alvo de cada resultado"] * bool(table)
    section = Section(title="", points=aims, table=table)
    text = f"Falta o cliente fixar {prose.listing(lacking)}."
    return [section, *[_open(text)] * bool(table)]


def scorecard(case: Case) -> list[Section]:
    def domain(item: Item, is_priced: bool) -> Domain:
        usual = Domain.FINANCE if is_priced else Domain.OPERATIONS
        return item.domain or strategy.domain_of(item.text) or usual

    goals = [*case.brief.said(Nature.GOAL), *case.brief.of(Source.GOAL)]
    sections = []
    for each, title in _PERSPECTIVES.items():
        found = [f for f in case.findings if domain(f.item, bool(f.stake)) is each]
        aims = [item for item in goals if domain(item, "R$" in item.text) is each]
        points = [cite(e) if e.source is Source.GOAL else point(ref(e), "Meta") for e in aims]
        sections.append(Section(title=title, points=points, table=_measures(found, "A melhorar")))
    empty = [each.title for each in sections if not each.points and not each.table]
    return sections + _unspoken(empty)


def customers(case: Case) -> list[Section]:
    told = [*case.facts, *(each.item for each in case.findings), *case.brief.said(Nature.CAUSE)]
    found = [
        item
        for item in told
        if item.domain is Domain.REVENUE
        or (item.subject and item.nature is Nature.FACT)
        or _CUSTOMERS.search(fold(f"{item.label} {item.text}"))
    ]
    return listed(map(cite, found[:MOST]))


def profile(case: Case) -> list[Section]:
    """The sector's criteria, those that the client's words bear on first."""
    rows = []
    for each in case.brief.adapter.profile:
        texts = [each.name, each.good, each.bad]
        if case.allows(" ".join(texts)):
            said = case.bearing_on(" ".join(texts), least=2)[:1]
            rows.append([*map(literal, texts), "".join(ref(item, "gist") for item in said)])
    rows.sort(key=lambda row: not row[-1])
    header = ["Critério", "Cliente ideal", "Cliente a evitar", "No relato"]
    text = "Sugestão típica do setor, a conferir com as vendas e a margem de cada cliente."
    return [Section(title="", text=text * bool(rows), table=[header, *rows[:MOST_CRITERIA]])]
