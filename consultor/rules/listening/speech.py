"""Cutting a message into clauses, and telling what each one does."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.strategy import cues

LONGEST_MESSAGE = 16_000


class Act(Enum):
    GREETING = auto()
    THANKS = auto()
    # "ok", "pode seguir"
    ASSENT = auto()
    # "não sei"
    SHRUG = auto()
    REQUEST = auto()
    QUESTION = auto()
    TELLING = auto()


@dataclass(frozen=True)
class Clause:
    text: str
    act: Act
    # What stood between it and the clause before. Empty at the start of a sentence.
    joint: str = ""


_SENTENCE_END = re.compile(r"(?<=[.!?？;])(?<!\bDr\.)(?<!\bSr\.)(?<!\b[DS]ra\.)\s+|\n+")
_JOINT = re.compile(
    r"((?:,(?!\d)|(?<!\d),|:(?= )| [-–—](?= )) ?(?:(?:e|mas|só que|so que|porém) (?!se ))?"
    r"| (?:e(?! (?:meio|poucos?|efeito|se)\b)|mas|só que|so que|porém) )",
    re.IGNORECASE,
)
_GREETING = (
    r"oi+e?|ola|opa|e ai|eai|bom dia|boa tarde|boa noite|tudo (?:bem|bom|certo|joia)|td bem"
    r"|como vai|com voce|tchau|ate (?:mais|logo|amanha)|voltei|salve"
)
_THANKS = r"(?:muito )?o?brigad[oa]o?|valeu|vlw|obg|agradeco|pela ajuda|por tudo"
_ASSENT = (
    r"ok\w{0,2}|sim|nao|certo|beleza|blz|ta(?: bom)?|isso(?: mesmo| ai)?|perfeito|otimo|show|legal"
    r"|entendi|combinado|fechado|claro|exato|faz sentido|concordo|de acordo|bora|vamos(?: la)?"
    r"|pode(?: ser| ir| fazer| mandar| sim)?|podemos|s[ei]g(?:a|ue|uir)|prossi?e?g\w+|continu[ae]r?"
    r"|avanc[ae]r?|em frente|manda(?: ver| bala)?|proxim[oa](?: passo| fase| etapa)?|toca|vai"
    r"|(?:pra|para a) proxima(?: fase| etapa)?|gostei|ficou (?:bom|otimo)|muito bom|uhum|aham"
)
_FILLER = (
    r"ah+|e|entao|bom|bem|olha|pois e|ne|ai|hum+|k{2,}|rs+|por favor|pf|consultor|pessoal|cara"
    r"|na verdade|alias|corrigindo|desculpa|errei|outra coisa|alem disso|tambem|agora|assim|mesmo"
)
_SOCIAL = phrases(rf"{_GREETING}|{_THANKS}|{_ASSENT}|{_FILLER}")
_OPENING = re.compile(r"^(?:(?:oi+|ol[áa]|opa|bom dia|boa tarde|boa noite|ah|ent[ãa]o)\s+)+", re.I)
_SHRUG = re.compile(
    r"(?:(?:eu|ele|ela|eles|a gente|o cliente|o dono|a dona|isso|ainda|tambem|sinceramente) )*"
    r"(?:(?:nao|n) (?:sei|sabe|sabem|sabemos|soube|lembr[oa]|(?:faco|faz|tenho"
    r"|tem) (?:a menor )?ideia"
    r"|(?:tenho|tem|temos) (?:ess[ea]s? \w+|isso|certeza))|sei la|sem ideia|nem ideia|pula|passo"
    r"|prefiro nao \w+|(?:depois|vou|preciso|tenho que) (?:eu |te )?(?:ve[rj]o?"
    r"|levant\w+|confer\w+))"
    r"(?: (?:dizer|te|informar|responder|ao certo|agora|ainda|nao|isso|de cabeca|aqui|exatamente"
    r"|direito|essa|depois|mesmo|tambem))*"
)
_POLITE = (
    r"(?:(?:agora|entao|ok|e|ai|ja|depois|tambem|por favor|pf|voce|vc|pode|podemos|poderia|consegue"
    r"|da pra|vamos|bora|me|eu|so) )*"
)
_MAKE = (
    r"(?:re)?(?:faz|faca|fazer)|ger[ae]r?|cri[ae]r?|mont[ae]r?|escrev[ae]r?|elabor[ae]r?|mand[ae]r?"
    r"|prepar[ae]r?|desenh[ae]r?|mapei[ae]|mapear|atualiz[ae]r?|rod[ae]r?|apli(?:ca|que|car)"
    r"|analis[ae]r?|adicion[ae]r?|colo(?:ca|que|car)|poe|bota|inclu[ai]r?|mar(?:ca|que|car)"
    r"|agend[ae]r?|quero|queria|preciso|gostaria|volt[ae]r?|vai|va|ir|pul[ae]r?|pass[ae]r?"
    r"|avan[cç][ae]r?|vamos|bora|descart[ae]r?|confirm[ae]r?|rejeit[ae]r?|segue|seguir"
)
_TOOLS = (
    r"ishikawa|espinha de peixe|5w2h|okrs?|bsc|scorecard|sipoc|gut|raci|icp|cliente ideal|bpmn"
    r"|fluxograma|as is|to be|anamnese|diagnostico|plano de acao|um cartao|cartoes|cards?|kanban"
    r"|check ?in|kpis?|pareto|abc|aging|otif|aarrr|cac|ltv|ponto de equilibrio|9 ?box|swot|canvas"
    r"|causa e efeito|hipoteses?|fase|processo (?:atual|proposto)"
)
# A firm has these too: "faz reunião toda segunda" tells how it works, and asks for nothing.
_EVERYDAY = (
    r"mapa|plano(?! de saude)|cartao(?! de credito)|tarefas?|quadro|reuniao|acompanhamento|dre"
    r"|indicadores|funil|fluxo de caixa|analise|matriz|documento|relatorio|processo"
)
_WORK = f"{_TOOLS}|{_EVERYDAY}"
_HABIT = re.compile(r"\b(?:tod[oa]s? |sempre|de cabeca|no olho|na mao|no papel|errado|no chute)")
_UNMISTAKABLE = phrases(rf"{_TOOLS}|pode|por favor|me|vc|voce|e se|conclu\w+")
_REQUEST = re.compile(
    rf"{_POLITE}(?:(?:{_MAKE}) (?:(?!que |no |na |sem )\w+ ){{0,3}}(?:{_WORK})\b"
    r"|(?:calcul[ae]r?|simul[ae]r?) "
    r"|analis[ae]r? (?:\w+ ){0,2}(?:planilhas?|arquivos?|dados|tabela)\b"
    r"|(?:gere|crie|monte|faca|escreva|elabore|redija|prepare|analise|mapeie|gera"
    r"|mapeia) (?:uma?|o|a) "
    r"|(?:conclu(?:ir|a|i)|encerr[ae]r?|finaliz[ae]r?)(?: (?:o|a|por) (?:trabalho|projeto|sessao"
    r"|consultoria|aqui))?(?: por favor| entao| sim)?$"
    r"|(?:o que acontece se|e se|que acontece se) )"
)
_SUPPOSING = re.compile(r"(?:\w+ )?(?:e se|o que acontece se) ")
_ASKING = re.compile(
    r"(?:e |mas )?(?:qual|quais|cade|o que (?:e|sao|falta|significa|voce|vc|ja)|em que (?:fase|pe)"
    r"|onde (?:esta|estao|fica|vejo|paramos)|como (?:esta|estao|ficou|ficaram|exporto|baixo)"
    r"|quant[oa]s (?:cartoes|hipoteses)|(?:me )?(?:mostr[ae]|expli(?:ca|que)"
    r"|resum[ae]|list[ae]) [oa]s?)\b"
)
_TAG = re.compile(r"[ ,]+(?:n[ée]|sabe|entende|viu|t[áa])\s*\?+$", re.IGNORECASE)


def is_aside(text: str) -> bool:
    """A greeting, thanks or a question, with nothing told and nothing asked for."""
    acts = {clause.act for clause in clauses(text)}
    if not acts.isdisjoint({Act.TELLING, Act.REQUEST, Act.SHRUG}):
        return False
    if re.search(r"\b(?:s[ei]g[au]|continu|prossi|avanc|proxim|bora)", " ".join(words(text))):
        return Act.QUESTION in acts
    return not acts.isdisjoint({Act.GREETING, Act.THANKS, Act.QUESTION})


@lru_cache(maxsize=16)
def clauses(text: str) -> tuple[Clause, ...]:
    sentences = _SENTENCE_END.split(text[:LONGEST_MESSAGE])
    return tuple(clause for each in sentences for clause in _cut(" ".join(each.split())))


def _cut(sentence: str) -> list[Clause]:
    sentence = _TAG.sub("", sentence).lstrip("-•* ")
    is_asked = sentence.endswith(("?", "？"))
    if _SUPPOSING.match(" ".join(words(sentence))):
        return [Clause(sentence.rstrip(".!?？; "), Act.REQUEST)]
    parts = ["", *_JOINT.split(sentence.rstrip(".!?？; "))]
    pieces = [(j, p.strip()) for j, p in zip(parts[::2], parts[1::2], strict=True) if words(p)]
    found: list[Clause] = []
    for position, (joint, piece) in enumerate(pieces, 1):
        last = found[-1] if found else None
        is_narrating = last is not None and last.act is Act.TELLING
        act = _act(piece, is_asked=is_asked and position == len(pieces), is_narrating=is_narrating)
        if last and act is Act.TELLING and _goes_on(last, joint, piece):
            found[-1] = Clause(f"{last.text}{joint}{piece}", last.act, last.joint)
        else:
            found.append(Clause(_OPENING.sub("", piece) or piece, act, joint))
    return found


def _goes_on(last: Clause, joint: str, piece: str) -> bool:
    """A request or a question takes the rest of its sentence, short of a new complaint."""
    if last.act not in (Act.REQUEST, Act.QUESTION):
        return False
    return ":" in joint + last.text or not cues.is_complaint(piece)


def _act(piece: str, *, is_asked: bool, is_narrating: bool) -> Act:
    line = " ".join(words(_OPENING.sub("", piece) or piece))
    if _SHRUG.fullmatch(line):
        return Act.SHRUG
    if not _SOCIAL.sub("", line).strip():
        if re.search(rf"\b(?:{_THANKS})\b", line):
            return Act.THANKS
        return Act.GREETING if re.search(rf"\b(?:{_GREETING})\b", line) else Act.ASSENT
    may_describe = is_narrating or _HABIT.search(line)
    if _REQUEST.match(line) and (_UNMISTAKABLE.search(line) or not may_describe):
        return Act.REQUEST
    if _ASKING.match(line):
        return Act.QUESTION
    # "Como faço para vender mais?" tells of a goal, though it is put as a question.
    wants = re.match(r"(?:como|o que) (?:\w+ ){0,3}(?:pra|para|aument|reduz|melhor|diminu)", line)
    return Act.QUESTION if is_asked and not wants else Act.TELLING
