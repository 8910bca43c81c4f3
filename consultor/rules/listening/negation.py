"""What a "não" does. "Não temos dívida" is a denial, and "não temos controle" is a problem."""

import re
from enum import Enum, auto

from balcao.core.text.phrases import either, phrases
from consultor.rules.listening import cues


class Denies(Enum):
    # "A entrega não atrasa."
    A_TROUBLE = auto()
    # "Não atendemos convênio."
    A_TRADE = auto()
    # "O cliente não volta."
    A_NEED = auto()


_NOT = r"\b(?:nao|nunca|jamais|ninguem|nenhuma?|nada|sem|tampouco|zero|nem)"
_BETWEEN = either(
    r"""se|me|nos|ha|tem|temos|tenho|teve|tive|tivemos|houve|existem?|foi|foram|fomos|é|esta
    estao|anda|registr\w+|sofre\w*|levamos|nenhuma?|qualquer|mais|muit[oa]s?|casos?
    ocorrencias?|historico|sinal|de|do|da|d[ao]o?|deu|dado|ficamos|costuma\w*|pediu|posso|fazemos
    vend[eo]\w*|usamos|identificad\w+|apont\w+|encontr\w+|relatad\w+|verific\w+|constat\w+
    consta|cliente|funcionario|carga|lote"""
)
# Bad for the firm whatever their subject is.
_HARMS = either(
    r"""pensa em sair|concorren\w+|afet\w+|assust\w+|espant\w+|incomod\w+|pes(?:a|am|ou)
    tir(?:ou|ado|a)|levou|encarec\w+|deix\w+ na mao|dev(?:e|emos|o)
    (?:sai|saiu|sairam)(?: daqui| da empresa|$)|acha caro|se queix\w+|preocup\w+|baixou
    é (?:alt[oa]|car[oa]|ruim)|diminuiu"""
)
_DENIED = re.compile(
    rf"{_NOT}(?: {_BETWEEN})* (?!sobra|esper)(?:{cues.TROUBLE.pattern}|{_HARMS}\b)"
    r"|\bnao (?:ha|houve|existem?|apresent\w+) (?:(?!e |mas "
    rf"|{cues.CONTROL.pattern})[a-z]+ ){{0,2}}{cues.TROUBLE.pattern}"
    # "Calote a gente não tem."
    rf"|{cues.TROUBLE.pattern}(?: [a-z]+){{0,3}}[:,]? (?:quase )?(?:(?:nao|nunca) (?:tem|tenho"
    r"|tive|temos"
    r"|teve|tivemos|ha|houve|existe)(?=$|,| aqui)|nenhuma?$|zero)"
)
_STAYED = re.compile(r"\bnao (?:subi|aument)(?:u|ou|ram|aram)\b")
_SHOULD_RISE = phrases(
    r"vendas?|faturamento|receita|lucro|margem|salarios?|ticket|movimento|producao|clientes"
    r"|alunos|preco|tabela|procura"
)
_SCOPE = phrases(
    r"""(?:nao|nunca) (?:atend|trabalh|aceit|us|oper|mex|particip|export|import|terceiriz|parcel
    antecip|depend|vend|abr)(?:e|em|emos|o|a|am|amos|imos)
    (?:nao|nunca) (?:fazemos|faz|faco|temos|tem|tenho|damos|da|pagamos|paga|precisamos
    estamos n[oa])"""
)
_WANTED = phrases(
    r"""nada|ninguem|quem|como|onde|gente|clientes?|vendas?|vendedor\w*|espaco|lugar|suficiente
    direito|bem|mais|ha|faz|desde|o telefone|demanda|movimento|caixa|troco
    para (?:pagar|investir)|a tempo|no prazo|escala|triagem|tabela|criterio|rotina"""
)


def denies(plain: str) -> Denies | None:
    """None when nothing is negated."""
    if not cues.NEGATION.search(plain):
        return None
    rest, count = _DENIED.subn(" ", plain)
    if count:
        is_more = cues.TROUBLE.search(rest) or re.search(r"\bmas\b", rest)
        return Denies.A_NEED if is_more and not _DENIED.match(plain) else Denies.A_TROUBLE
    if _STAYED.search(plain) and not _SHOULD_RISE.search(plain):
        return Denies.A_TROUBLE
    scope = _SCOPE.search(plain)
    if scope is None or cues.TROUBLE.search(plain):
        return Denies.A_NEED
    reach = " ".join(plain[scope.end() :].partition(",")[0].split()[:5])
    is_needed = cues.CONTROL.search(reach) or _WANTED.search(reach)
    is_needed = is_needed or re.search(r"\bque\b|^para \w+r\b", reach)
    # "O produto não vende" has no object, and "convênio a gente não atende" has it first.
    is_bare = not reach and not re.search(r"a gente|mos$|export|parcel", plain)
    return Denies.A_NEED if is_needed or is_bare else Denies.A_TRADE
