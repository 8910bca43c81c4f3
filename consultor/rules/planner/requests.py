"""Doing what the consultant asks for in so many words, or saying that it cannot be done."""

import re
from collections.abc import Callable

from balcao.core.text.normalising import fold, shorten, words
from balcao.core.text.phrases import either, phrases
from consultor.rules import actions, kinds, notes, phases, router
from consultor.rules.actions import Type
from consultor.rules.brief import Brief, Source, Status
from consultor.rules.items import Nature
from consultor.rules.kinds import Kind, Order, Style
from consultor.rules.listening import querying
from consultor.rules.phases import Phase
from consultor.rules.planner import answers, board, measuring, schedule, steps, wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import assumptions, cues

_VERBS = either(
    """(?:re)?(?:faz|fa[çc]a)|ger[ae]|cri[ae]|mont[ae]|escrev[ae]|prepar[ae]|desenh[ae]|calcul[ae]
    (?:re|des)?(?:marca|marque)|agend[ae]|cancel[ae]|mand[ae]|envi[ae]|mov[ae]|p[õo]e|coloca|sugere
    sugira|mostr[ae]|list[ae]|export[ae]|imprim[ae]|traduz|avis[ae]|conclu[ai]|apag[ae]
    muda|passa"""
)
_NEXT_REQUEST = re.compile(
    rf"(?:[,;]| e)+ (?:(?:depois|também|já|me|aí) )*(?=(?:{_VERBS})\b)", re.IGNORECASE
)
_RECORD = re.compile(rf"{schedule.NAMED.pattern}|\b(?:cart(?:ao|oes)(?! de cred)|quadro)\b")
_BARE_CHANGE = re.compile(
    r"(?:pass|mud|mov|remar|desmar|cancel|apag)\w+(?: el[ea])?(?: p\w+ |\W*$)"
)
_THAT_ONE = re.compile(r"\bo(?= d[aeo]s? )|\bo (?:primeiro|[úu]ltimo)(?= p(?:ara|ra|ro) |\W*$)")
_NEXT_THING = re.compile(r"(?:, | e )(?:também )?(?!efeito)")
_CONCLUDE = re.compile(
    r"\b(?:conclu(?:ir|a|i)|encerr[ae]r?|finaliz[ae]r?)"
    r"(?: (?:o|a|por|esse|essa) (?:trabalho|projeto|sessao|consultoria|aqui|caso))?"
    r"(?: por favor| entao| sim| tudo)?$"
)
_GO_TO = re.compile(
    r"\b(?:volt\w+|vai|va|vamos|ir|pul\w+|pass\w+|avanc\w+|bora|segu\w+|mud\w+)"
    r" (?:direto |a fase )?(?:para|pra|pro|ao|a)(?: [oa])?(?: (?:fase|etapa)(?: d[eoa])?)? (.+)"
)
_SHOW = re.compile(
    r"(?:\w+ ){0,3}?(?:mostr|list|expli|resum[aeiu]r?\b|dig?[az]\b|dizer|ver\b|saber)"
)
_REVISE = phrases(
    r"revis[ae]r?|reescrev\w+|encurt\w+|enxug\w+|ajust[ae]r?|melhor[ae]r?|alter[ae]r?|mud[ae]r?"
    r"|deix[ae]r?|tir[ae]r?|acrescent\w+|inclu[ai]r?|traduz\w*|corrig\w+|corrija|abr[ae]r?|tro[cq]\w+"
)
_NOT_WRITING = phrases(
    r"export\w+|baix[ae]r?|imprim\w+|apag\w+|exclu\w+|delet\w+|remov\w+|aprov[ae]r?|compartilh\w+"
    r"|(?:envi|mand)[ae]r? .*(?:e ?mail|whats\w*|zap|(?:para|pra|pro|ao) (?:[oa] )?(?!mim)\w+)"
)
_PAPER = re.compile(
    r"\b(?:uma?|o|a) ((?:documento|relat[óo]rio|resumo|pol[íi]tica|proposta|parecer|roteiro|manual"
    r"|checklist|briefing|procedimento|plano|matriz|estudo|an[áa]lise|canvas|pauta|roadmap)\b.*)",
    re.IGNORECASE,
)
_SUGGEST = re.compile(
    r"\b(?:sug[ei]r|sugest|recomend|prop[oõ])\w*|\b(?:cartoes|cards|tarefas|acoes|kanban|quadro)\b"
)
_SUGGEST_WORDS = """sugere sugira sugerir sugestão sugestões recomenda propõe proponha cartões cards
    tarefas ações ação kanban quadro põe coloca preenche algumas umas problemas hipóteses plano"""
_MAP_WORDS = "mapa mapeia mapear mapeie processo atual proposto futuro novo ideal hoje plano"


def pieces(request: str, brief: Brief) -> list[str]:
    """One request can hold several. A resumed one is whole, and has its answers on other lines."""
    if "\n" in request:
        return [request]
    first, *others = _NEXT_REQUEST.split(request)
    # In "o check-in de sexta não dá, passa pra segunda", the first half only says which.
    is_a_reason = _RECORD.search(fold(first)) and not re.search(rf"\b{_VERBS}\b", first.lower())
    if len(others) == 1 and is_a_reason and _BARE_CHANGE.match(fold(others[0])):
        return [request]
    # In "cria um cartão: a Bia liga e manda o orçamento", the rest is still the card's.
    is_ours = any(kinds.named(o) or schedule.is_about(fold(o)) or "cart" in o for o in others)
    found = [request] if ":" in first and not is_ours else [first, *others]
    last = next((said.text for said in reversed(brief.history) if not said.by_user), "")
    before = last.replace(notes.CAN_DO, "")
    return [_spelt_out(each, " ".join([before, *found[:at]])) for at, each in enumerate(found)]


def _spelt_out(piece: str, before: str) -> str:
    """ "Cancela o de quinta" is about a card or a check-in, whichever was last spoken of."""
    records = _RECORD.findall(fold(before))
    if not records or _RECORD.search(fold(piece)):
        return piece
    noun = "check-in" if records[-1].startswith("che") else "cartão"
    return _THAT_ONE.sub(rf"\g<0> {noun}", piece, count=1)


def obey(draft: Draft, request: str, look_up: answers.LookUp) -> None:
    for piece in pieces(request, draft.brief):
        if any(handler(draft, piece) for handler in _ERRANDS):
            continue
        if _SHOW.match(fold(piece)):
            answers.answer(draft, piece, look_up)
            continue
        if _is_one_query(draft, piece):
            measuring.ask(draft, piece)
            continue
        for thing in _things(piece, draft):
            if not any(handler(draft, thing) for handler in _WORK):
                draft.say(notes.cannot(thing))


def _is_one_query(draft: Draft, request: str) -> bool:
    """ "Compara a Ana e o Bruno" is not two things, and "relatório de vendas por mês" no paper."""
    line, brief = " ".join(words(request)), draft.brief
    if _order(line) or brief.playbook(line) or _NOT_WRITING.search(line) or _SUGGEST.search(line):
        return False
    is_shaped = querying.gist(request, brief).is_shaped and bool(brief.sheets or brief.attached)
    return is_shaped and querying.is_a_query(request, brief)


def _things(request: str, draft: Draft) -> list[str]:
    """ "Faz o SIPOC, a GUT e um gráfico" names three, and "curto e direto" none."""
    first, *others = _NEXT_THING.split(request)
    verb, found = "calcula" if re.search(r"\bcalcul", fold(first)) else "", [first]
    for each in others:
        line = fold(each)
        if (
            re.match(r"(?:uma?|[oa]s?) (?!partir)", line)
            or kinds.named(line)
            or draft.brief.playbook(line)
        ):
            found.append(f"{verb} {each}".strip())
        else:
            found[-1] += f" e {each}"
    return found


def _phase(draft: Draft, request: str) -> bool:
    line = " ".join(words(request))
    said = match[1].split() if (match := _GO_TO.search(line)) else []
    named = (phases.named(" ".join(said[:length])) for length in (3, 2, 1))
    target = next(filter(None, named), Phase.CONCLUIDO if _CONCLUDE.search(line) else None)
    current = draft.brief.phase
    if said[:1] == ["proxima"]:
        target = phases.following(current)
    if target is None:
        return False
    if phases.is_forward(current, target) and draft.work.has_lead:
        # Leaving a phase needs its document, and nobody concludes without a plan.
        for phase in (current, Phase.PLANO if target is Phase.CONCLUIDO else target):
            if phases.missing(phase, draft.work):
                draft.write(steps.DOCUMENTS[phase])
    draft.do(actions.ChangePhase(target))
    return True


def _identity(draft: Draft, request: str) -> bool:
    is_asked = re.search(
        r"\b(?:mud|tro[cq]|alter)\w+ o (?:setor|ramo|nome da empresa)\b", fold(request)
    )
    if is_asked:
        draft.say(wording.NO_SECTOR)
    return bool(is_asked)


def _hypotheses(draft: Draft, request: str) -> bool:
    line = " ".join(words(request))
    if not re.search(r"\bhipoteses?\b", line) or _SHOW.match(line):
        return False
    verdict = re.search(r"\b(?:(confirm|valid)|descart|rejeit)\w+", line)
    if verdict is None:
        draft.do(actions.Diagnose())
        return True
    held = [i for i in draft.brief.of(Source.HYPOTHESIS) if not assumptions.label_of(i.text)]
    said = cues.roots(line) - cues.roots(f"hipótese {verdict[0]}")
    best = max((len(said & cues.roots(item.text)) for item in held), default=0)
    meant = [i for i in held if len(said & cues.roots(i.text)) == best and (best or not said)]
    if len(meant) == 1 or (meant and "hipoteses" in line):
        status = Status.CONFIRMED if verdict[1] else Status.REJECTED
        draft.do(actions.Judge(tuple(item.id for item in meant), status))
    else:
        draft.say(wording.which_hypothesis(held))
    return True


def _document(draft: Draft, request: str) -> bool:
    line = " ".join(words(request))
    order = _order(line)
    if order is None:
        return False
    if _NOT_WRITING.search(line):
        draft.say(wording.not_from_here(request))
    elif _REVISE.search(line) and draft.work.has(order.kind):
        draft.do(actions.Revise(order.key, shorten(request, router.INSTRUCTION_LENGTH)))
    else:
        names = " ".join([kinds.TITLES[order.kind], *kinds.NAMES[order.kind], _MAP_WORDS])
        unused = measuring.unused(request, f"{names} {draft.brief.company}")
        if order.kind is Kind.ISHIKAWA and (effect := _effect(unused, draft.brief)):
            title = shorten(f"{order.title}: {effect}", router.TITLE_LENGTH)
            order, unused = Order(kind=order.kind, title=title, subject=effect), ""
        draft.write(order)
        draft.say(wording.usual_form(unused))
        draft.say("" if draft.work.has_lead or draft.brief.of(Source.COMPUTED) else wording.THIN)
    return True


def _effect(said: str, brief: Brief) -> str:
    """What "do retrabalho" names, if one of the client's problems has all its words."""
    named = re.sub(r"^(?:(?:d[aeo]s?|sobre|para|pr[ao]s?|s[óo]|[oa]s?|problema) )+", "", said)
    wanted = cues.roots(named)
    is_told = any(wanted <= cues.roots(item.text) for item in brief.said(Nature.PROBLEM))
    return named if wanted and is_told and not re.search(r"\d", named) else ""


def _order(line: str) -> Order | None:
    kind = kinds.named(line)
    is_a_map = re.search(
        r"\b(?:mapa|mape\w+|desenh\w+ .*(?:processo|fluxo)|processo (?:atual|proposto))\b", line
    )
    if kind is Kind.PROCESS_MAP or (not kind and is_a_map):
        is_proposed = re.search(r"\b(?:to be|proposto|futuro|novo|ideal)\b", line)
        return router.process_map(Style.TO_BE if is_proposed else Style.AS_IS)
    if not kind and re.search(r"\bplano$", line):
        kind = Kind.ACTION_PLAN
    return router.document(kind) if kind and kind is not Kind.MEMO else None


def _suggestions(draft: Draft, request: str) -> bool:
    line = fold(request)
    if not _SUGGEST.search(line) or _NOT_WRITING.search(line) or _PAPER.search(request):
        return False
    if re.search(r"\b(?:mov|pass|conclu|mar[cq]|limp|tir|mud|atribu)", line):
        draft.say(wording.ONE_CARD)
    else:
        draft.do(actions.UpdateKanban())
        draft.say(wording.usual_cards(measuring.unused(request, _SUGGEST_WORDS)))
    return True


def _other_document(draft: Draft, request: str) -> bool:
    playbook, named = draft.brief.playbook(request), _PAPER.search(request)
    if _NOT_WRITING.search(fold(request)) or not (playbook or named):
        return False
    if playbook:
        draft.do(actions.Analyze(playbook.method, type=Type.APLICAR_METODOLOGIA))
    elif named:
        draft.write(router.document(shorten(named[1].rstrip(".?!"), 80)))
        draft.say(wording.NO_TEMPLATE)
    return True


_Handler = Callable[[Draft, str], bool]
_ERRANDS: tuple[_Handler, ...] = (
    board.add,
    schedule.obey,
    measuring.scenario,
    _hypotheses,
    _phase,
    _identity,
    board.change,
)
_WORK: tuple[_Handler, ...] = (
    _document,
    measuring.named,
    measuring.of_a_sheet,
    _suggestions,
    _other_document,
)
