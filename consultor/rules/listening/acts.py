"""What each part of a message does: tell, ask for work, ask a question, or only chat."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from balcao.core.text.phrases import either, phrases
from consultor.rules.listening import clauses, cues, decisions, negation, steps, verbs
from consultor.rules.listening.heard import Act
from consultor.rules.listening.layout import Page, Sentence
from consultor.rules.listening.spans import Span
from consultor.rules.listening.verbs import Form

# A message with more sentences than this is minutes, even with no heading.
LONGEST_CHAT = 9
# In characters: how much of its sentence a clause is read with.
LOOK_AHEAD = 300
# The clauses of a sentence past these are read as one.
MOST_CLAUSES = 200

_GREETING = either(
    r"""oi+e?|ola|opa|e ai|eai|bom dia|boa tarde|boa noite|t[ou]do (?:bem|bom|certo|joia)
    como vai|com voce|tchau|ate (?:mais|logo|amanha|breve)|voltei|salve|abracos?|falou"""
)
_THANKS = r"(?:muito )?o?brigad[oa]o?|valeu|vlw|obg|agradeco|pela ajuda|por tudo|ajudou(?: muito)?"
_ASSENT = either(
    r"""ok\w{0,2}|sim|nao|certo|beleza|blz|(?:es)?ta(?: bom| certo| otimo)?|isso(?: mesmo| ai)?
    perfeito|otimo|show|legal|entendi|combinado|fechado|claro|exato|exatamente|faz sentido
    concordo|de acordo|bora|vamos(?: la| nessa)?|pode(?: ser| ir| fazer| mandar| sim)?|podemos
    s[ei]g(?:a|ue|uir)|prossi?e?g\w+|continu[ae]r?|avanc[ae]r?|em frente|manda(?: ver| bala)?
    proxim[oa](?: passo| fase| etapa)?|toca|vai|(?:para a|para) proxima(?: fase| etapa)?|gostei
    ficou (?:bom|otimo)|muito bom|uhum|aham|top|maravilha|excelente|boa|joia|correto|tranquilo"""
)
_FILLER = either(
    r"""ah+|e|é|entao|bom|bem|olha|pois é|ne|ai|hu?m+|k{2,}|rs+|(?:ha){2,}|por favor|pfv?
    consultor|pessoal|cara|nossa|na verdade|alias|desculpa|outra coisa|alem disso|tambem|agora
    assim|mesmo|amigo|gente|viu|hein|so|eita"""
)
_SOCIAL = phrases(rf"{_GREETING}|{_THANKS}|{_ASSENT}|{_FILLER}")
_SHRUG = re.compile(
    r"(?:(?:eu|ele|ela|eles|a gente|o cliente|o dono|a dona|isso|ainda|tambem|sinceramente) )*"
    r"(?:nao (?:sei|sabe|sabem|sabemos|soube|souberam|(?:me )?lembr[oa]|perguntei|(?:faco|faz|tenho"
    r"|tem) (?:a menor )?ideia|(?:tenho|tem|temos) (?:ess[ea]s? \w+|isso|certeza))|sei la"
    r"|sem ideia|nem ideia"
    r"|pula|passo|prefiro nao \w+|(?:depois|vou|preciso|tenho que) (?:eu |te )?(?:ve[rj]o?"
    r"|levant\w+|confer\w+|pergunt\w+))"
    r"(?: (?:dizer|te|informar|responder|ao certo|agora|ainda|nao|isso|de cabeca|aqui|exatamente"
    r"|direito|essa|depois|mesmo|tambem|com el[ea]|pergunta))*"
)
_ADDRESSED = (
    r"por (?:favor|gentileza)|pfv?|voce|tu|poderia|podia|consegue|conseguiria|da para|tem como"
    r"|favor"
    r"|sera que|(?:quero|queria|preciso|gostaria(?: de)?) que|seria (?:bom|legal|otimo|possivel)"
    r"|que tal|me"
)
_POLITE = re.compile(
    r"(?:(?:agora|entao|ok|e|ai|ja|depois|tambem|so|eu|aproveita e|pode|podemos|vamos|bora|nao"
    rf"|{_ADDRESSED}),? )*"
)
_TOOLS = phrases(
    r"""ishikawa|espinha de peixe|5w2h|okrs?|bsc|scorecard|sipoc|gut|raci|icp|cliente ideal|bpmn
    fluxograma|as.is|to.be|anamnese|diagnostico|plano de acao
    (?:um|o|os) cart(?:ao|oes)(?! de credito)|cartoes|cards?|kanban|check.?ins?|kpis?|pareto
    abc|aging|otif|aarrr|cac|ltv|ponto de equilibrio|9 ?box|swot|fofa|canvas|causa e efeito
    hipoteses?|fase|processo (?:atual|proposto)|graficos?|apresentacao|slides?|deck|pdf|pptx?
    powerpoint|docx|roadmap|entregave\w+"""
)
# A firm has these too: "faz reunião toda segunda" tells how it works, and asks for nothing.
_WORK = phrases(
    r"""mapa|plano|tarefas?|quadro|reuniao|acompanhamento|dre|indicadores|funil|fluxo de caixa
    analise|matriz|resumo|documento|relatorio|processo|planilha|tabela|texto|e-?mail|lista
    dados|cronograma|projecao|simulacao|ajuda|dicas?|sugest\w+|ideias?|exemplos?|isso|isto|tudo
    trabalho|projeto|sessao|consultoria|link|arquivo|versao"""
)
# With no subject, these tell of the client: "fatura 200 mil", "vende para padarias".
_TELLING = frozenset(
    """ser estar ter haver faturar custar faltar sobrar demorar perder reclamar atrasar
    cair sumir dever precisar achar gostar parecer existir viver representar durar
    consumir gastar trabalhar depender empregar possuir render valer conseguir dizer
    querer saber vender atender produzir fabricar entregar chegar entrar sair ficar
    acontecer ocorrer funcionar receber cobrar operar atuar vir ganhar lucrar quebrar
    estragar vencer costumar girar acabar variar comprar pagar levar poder transportar
    prestar crescer errar esquecer travar estourar morrer sofrer pretender preferir
    misturar jogar aceitar""".split()  # noqa: SIM905
)
# "Preciso de um gerente" tells what the firm lacks.
_NEEDS = phrases(
    r"gerente|funcionari\w+|vendedor\w*|soci[oa]|equipe|pessoa|emprestimo|maquina|lucro|margem"
    r"|faturamento|vida|loja|empresa"
)
_ONLY_OURS = re.compile(
    r"d[ae] uma olhada|(?:calcul|analis|compar|estim|projet|avali|investig)[ae] (?:quant|qual|se "
    r"|por que|[oa]s? )|precisa de uma? (?:grafico|slide|resumo|tabela)"
)
_PLEASE = phrases(r"para mim|por favor|pfv?")
_MOVES_ON = re.compile(r"(?:vamos|bora) (?:(?:para|pro|ao|a) |(?:fazer|montar|ver) (?:o|um) \w+$)")
_OURS_TO_DO = re.compile(
    r"(?:ver|saber|entender|gerar|exportar|calcular|simular|analisar|marcar|agendar|remarcar"
    r"|imprimir|mandar|enviar|concluir|encerrar)\b"
)
_DESCRIBES = re.compile(
    r"\w+ (?:muit|pouc)[oa]s? |usa (?![oa]s? |ess)|\w+ (?:nao|nunca) \w|.* (?:nao|nunca) (?:ha"
    r"|houve"
    r"|existe|temos|tivemos|vejo)$"
)
_BREAKS_IN = phrases(r"isso|^(?:gera|gere|faca|crie|monte|analis[ae]|calcul[ae]|traduz)")
_HABIT = phrases(
    r"tod[oa]s? (?:\w+ )?(?:dias?|semanas?|mes|segunda|sexta)|sempre|as vezes|de cabeca|no olho"
    r"|na mao|no papel|errado|no chute|no caderno"
)
_ELAPSED = re.compile(
    r"faz (?:\w+ ){0,3}(?:dias?|semanas?|mes(?:es)?|anos?|tempo|parte|falta|sentido)\b"
    r"|da (?:\w+ )?(?:\d|r\$|prejuizo|lucro|trabalho|problema)"
)
_HANDS_OVER = re.compile(
    r"(?:segue\w*|ai (?:vai|vao|esta)|aqui (?:vai|esta|estao)) (?!para|com|em frente)"
)
_NOTE = re.compile(
    r"(?:anot[ae]|registr[ae]|consider[ae]|lembr[ae]|saiba"
    r"|(?:so )?para (?:voce saber|constar))(?: ai| aqui| isso| tambem)?(?: que |[:,] ?)"
)
_SUPPOSING = re.compile(r"(?:\w+,? )?(?:e se|o que acontece(?:ria)? se|simul\w+) ")
_ASKING = re.compile(
    r"(?:e |mas )?(?:qual|quais|cade|sera que|o que (?:é|e|sao|falta|significa|voce|ja|eu|a gente"
    r"|fazer|devo|acha)"
    r"|em que (?:fase|pe)|por que|onde (?:esta|estao|fica|vejo|paramos|eu)"
    r"|quem (?:é|e|ficou|vai) (?!(?:(?!se |que )\S+ ){1,12}(?:é|sera|sao|vai ser) )"
    r"|como (?:esta|estao|ficou|ficaram|exporto|baixo|faco|funciona|eu|posso|assim|é que)"
    r"|quant[oa]s? (?!a |as |aos? |mais )"
    r"|(?:me )?(?:mostr[ae]|expli(?:ca|que)|list[ae]|di[zg]a?|fala) (?:[oa]s?|qual|quais|quant\w+"
    r"|como)|voce (?:é|sabe|acha|tem))\b"
)
_JOINT = re.compile(rf"{clauses.JOINT.pattern}|: | [-–—] |(?<=bom dia) |(?<=boa tarde) |(?<=^oi) ")


@dataclass(frozen=True)
class Said:
    act: Act
    sentence: Sentence


@dataclass(frozen=True)
class _Clause:
    # The polite words that it opens with, and the rest.
    lead: str
    plain: str
    is_addressed: bool
    # It follows a statement in its sentence.
    is_narrating: bool

    @property
    def first(self) -> str:
        return self.plain.partition(" ")[0]

    @property
    def tail(self) -> str:
        return self.plain.partition(" ")[2]

    @property
    def has_tool(self) -> bool:
        return bool(_TOOLS.search(self.plain))

    @property
    def is_work(self) -> bool:
        return self.has_tool or bool(_WORK.search(self.plain))


def is_minutes(page: Page) -> bool:
    listed = sum(each.is_listed for each in page.sentences)
    is_laid_out = page.has_structure or bool(page.letter) or listed > 2
    return is_laid_out or len(page.sentences) > LONGEST_CHAT


def read(page: Page, today: date) -> list[Said]:
    if not is_minutes(page):
        told = [each for pair in pairwise(page.sentences) if _is_answered(*pair) for each in pair]
        return [
            said
            for each in page.sentences
            for said in ([Said(Act.STATEMENT, each)] if each in told else _in_chat(each, today))
        ]
    # What comes before or after pasted minutes may still be addressed to the assistant.
    sentences, found = page.sentences, []
    for position, sentence in enumerate(sentences):
        is_outside = not sentence.is_listed and not sentence.speaker
        is_outside = is_outside and sentence.span.start not in page.letter
        is_at_an_edge = position < 3 or position >= len(sentences) - 3
        parts = _in_chat(sentence, today) if is_outside and is_at_an_edge else []
        if any(_is_for_us(each) for each in parts):
            found += parts
        else:
            found.append(Said(Act.STATEMENT, sentence))
    return found


def _is_answered(sentence: Sentence, following: Sentence) -> bool:
    """ "Calote? Nunca" asks nothing of us."""
    plain = sentence.span.plain
    is_open = _ASKING.match(plain) or _TOOLS.search(plain)
    if not sentence.is_asked or is_open or following.is_asked:
        return False
    return negation.answer(plain, following.span.plain) is not None


def _is_for_us(said: Said) -> bool:
    plain = said.sentence.span.plain
    if said.act is Act.QUESTION:
        return bool(_TOOLS.search(plain) or re.search(r"voce (?:acha|sugere|recomenda)", plain))
    is_a_task = verbs.opens_with_infinitive(plain) and said.sentence.section is not None
    is_work = _TOOLS.search(plain) or (
        _WORK.search(plain) and not re.search(r"\bme\b|vamos", plain)
    )
    return said.act is Act.REQUEST and bool(is_work) and not is_a_task


def _in_chat(sentence: Sentence, today: date) -> list[Said]:
    span = sentence.span.after(_NOTE)
    if _SUPPOSING.match(span.plain):
        return [Said(Act.REQUEST, replace(sentence, span=span))]
    found: list[tuple[Act, Span]] = []
    for piece, is_last in _pieces(span):
        last, before = found[-1] if found else (None, piece)
        rest = piece.through(span)
        ahead = rest.part(0, min(len(rest), LOOK_AHEAD))
        act = _act(piece, ahead, today, is_narrating=last is Act.STATEMENT)
        if (
            sentence.is_asked
            and act is Act.STATEMENT
            and (is_last or not verbs.finite(piece.plain))
        ):
            act = Act.QUESTION
        if (
            last is Act.REQUEST
            and ":" in before.through(piece).plain[len(before) :]
            and _narrates(ahead)
        ):
            found.append((Act.STATEMENT, rest))
            break
        is_a_filler = last is Act.STATEMENT and act is Act.CHAT and not is_last
        if last and (is_a_filler or _goes_on(last, before.through(piece), act, piece)):
            found[-1] = (
                Act.QUESTION
                if sentence.is_asked and act is Act.QUESTION and last is Act.STATEMENT
                else last,
                before.through(piece),
            )
        else:
            found.append((act, piece))
    return [Said(act, replace(sentence, span=part, is_asked=False)) for act, part in found]


def _narrates(span: Span) -> bool:
    """What follows "mapeia o processo:" is the process."""
    return sum(step.is_action for step in steps.narrated(span)) > 1


def _pieces(span: Span) -> Iterator[tuple[Span, bool]]:
    pieces = span.split(_JOINT)
    if len(pieces) > MOST_CLAUSES:
        pieces[MOST_CLAUSES:] = [pieces[MOST_CLAUSES].through(span)]
    for piece in pieces:
        yield piece, piece is pieces[-1]


def _goes_on(last: Act, joined: Span, act: Act, piece: Span) -> bool:
    if last is Act.STATEMENT:
        is_a_tail = (
            act is Act.QUESTION and not verbs.finite(piece.plain) and not _ASKING.match(piece.plain)
        )
        is_an_ending = act in (Act.ASSENT, Act.SHRUG) and re.match(r"nao|é|e\b|sim", piece.plain)
        return act is Act.STATEMENT or bool(is_a_tail or is_an_ending)
    if last not in (Act.REQUEST, Act.QUESTION):
        return act is last
    if ":" in joined.plain or (act is Act.ASSENT and "favor" in piece.plain):
        return True
    if act is Act.REQUEST and re.match(r"(?:depois |tambem )?(?:[oa]s?|uma?) ", piece.plain):
        return True
    if act is not Act.STATEMENT:
        return act is Act.QUESTION and not _ASKING.match(piece.plain)
    is_news = verbs.finite(piece.plain) and (
        cues.TROUBLE.search(piece.plain) or cues.EARNS.search(piece.plain)
    )
    return not is_news


def _act(piece: Span, rest: Span, today: date, *, is_narrating: bool) -> Act:
    line = " ".join(re.findall(r"[a-z0-9é]+", piece.plain))
    if _SHRUG.fullmatch(line):
        return Act.SHRUG
    if not _SOCIAL.sub("", line).strip():
        if re.search(rf"\b(?:{_THANKS})\b", line):
            return Act.THANKS
        if re.search(rf"\b{_GREETING}\b", line):
            return Act.GREETING
        return Act.ASSENT if re.search(rf"\b{_ASSENT}\b", line) else Act.CHAT
    if _HANDS_OVER.match(piece.plain):
        return Act.CHAT
    # "Como faço para vender mais?" is a question, and "como o Caio explicou" is not.
    if _ASKING.match(piece.plain) and not (
        is_narrating
        and not _TOOLS.search(piece.plain)
        and not re.match(r"qual|quais|o que (?:eu|fazer|voce)|como faco", piece.plain)
    ):
        return Act.QUESTION
    return Act.REQUEST if _asks(piece, rest, today, is_narrating=is_narrating) else Act.STATEMENT


def _asks(piece: Span, rest: Span, today: date, *, is_narrating: bool) -> bool:
    """Whether a clause is an order or a wish for the assistant. `rest` ends its sentence."""
    opening = _POLITE.match(piece.plain)
    lead, plain = (opening[0], piece.plain[opening.end() :]) if opening else ("", piece.plain)
    is_addressed = bool(re.search(rf"\b(?:{_ADDRESSED})\b", lead) or _PLEASE.search(rest.plain))
    clause = _Clause(lead, plain, is_addressed, is_narrating)
    if _MOVES_ON.match(piece.plain) and clause.is_work:
        return True
    if _ELAPSED.match(plain):
        return False
    if _ONLY_OURS.match(plain) and not (_HABIT.search(plain) or is_narrating or "nao" in lead):
        return True
    if re.fullmatch(r"quero|queria|preciso|precisava|gostaria|precisamos|queremos", clause.first):
        return _wishes(clause)
    verb = verbs.read(clause.first.removesuffix("-me"))
    if verb is None:
        return _names_work(clause)
    if verb.form is Form.INFINITIVE:
        return _proposes(clause, verb, decisions.read(rest, today))
    if verb.form in (Form.PAST, Form.FUTURE, Form.OWN) or clause.first.endswith(("m", "ao")):
        return clause.has_tool and bool(re.search(r"vamos|bora", f"{lead} {clause.first}"))
    is_a_topic = (
        not clause.tail
        and rest.plain[len(piece) :].startswith(":")
        and not verbs.finite(f"{plain} de")
    )
    return not is_a_topic and _orders(clause, verb)


def _wishes(clause: _Clause) -> bool:
    """ "Quero um gráfico" asks for work, and "quero vender mais" is a goal."""
    wants = re.sub(r"^d[eao]s? ", "", clause.tail)
    if verbs.opens_with_infinitive(wants):
        return clause.has_tool or bool(_OURS_TO_DO.match(wants))
    is_a_thing = (
        re.match(r"uma? ", wants) and not clause.first.endswith("mos") and not _NEEDS.search(wants)
    )
    is_work = clause.has_tool or is_a_thing or _WORK.search(" ".join(wants.split()[:3]))
    return bool(is_work) and "nao" not in clause.lead


def _names_work(clause: _Clause) -> bool:
    """An unknown verb still shows by its object, and a tool's bare name asks for it."""
    plain = clause.plain
    if re.match(r"mais (?:curt|long|simples|formal|diret|detalh)", plain):
        return True
    is_a_verb = re.match(r"[a-z]{3,}[ae] (?:isso|isto|tudo|ess[ea]|aqui)\b", plain)
    is_named = clause.has_tool or (clause.is_addressed and clause.is_work)
    is_bare = is_named and len(plain.split()) <= 6 and not cues.TROUBLE.search(plain)
    return bool(is_a_verb or is_bare) and not verbs.finite(plain) and not clause.is_narrating


def _proposes(clause: _Clause, verb: verbs.Verb, task: decisions.Task) -> bool:
    """ "Gerar o 5W2H" asks for work, and "Cotar frete – Rui – 15/01" is a decision."""
    if clause.is_addressed and not clause.lead.startswith("nao"):
        return True
    if re.search(r"\bpode\b", clause.lead):
        is_a_guess = verb.infinitive in ("ser", "ter", "estar")
        return not (clause.is_narrating or "nao" in clause.lead or is_a_guess)
    is_ours = re.match(
        r"gerar|calcular|exportar|traduzir|resumir|simular|concluir|encerrar|finalizar",
        clause.first,
    )
    is_bare = clause.is_work and not (task.due or clause.lead or clause.is_narrating)
    return bool(clause.has_tool or is_ours or is_bare) and not task.owner


def _orders(clause: _Clause, verb: verbs.Verb) -> bool:
    """An imperative is spelt like a description with no subject: "manda", "fatura"."""
    plain, tail = clause.plain, clause.tail
    if not tail and not clause.is_narrating:
        return verb.infinitive not in ("faltar", "sobrar", "demorar", "depender", "ter", "variar")
    following = verbs.finite(plain)
    is_a_noun = following is None or following[0].start() > 0
    if verb.form is Form.COMMAND:
        is_a_subject = following is not None and following[0].start() == len(clause.first) + 1
        is_a_noun = is_a_subject or bool(re.match(r"d[aeo]s? ", tail))
    if (is_a_noun and not (clause.has_tool and following is None)) or _DESCRIBES.match(plain):
        return False
    if clause.is_addressed and "voce" not in clause.lead:
        return verb.infinitive not in _TELLING - {"comprar", "pagar", "dizer", "levar", "cobrar"}
    if verb.infinitive in _TELLING or (_HABIT.search(plain) and not clause.has_tool):
        return False
    if "nao" in clause.lead:
        return clause.has_tool or (verb.form is Form.COMMAND and clause.is_work)
    if clause.is_narrating:
        return clause.has_tool or bool(_BREAKS_IN.search(plain))
    return (
        clause.is_work
        or not cues.TROUBLE.search(plain)
        or bool(re.match(r"(?:uma?|[oa]s?) ", tail))
    )


def names_work(span: Span) -> bool:
    return bool(_TOOLS.search(span.plain))
