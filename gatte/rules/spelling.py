"""Rewriting chat Portuguese in one spelling, so that rules and examples need only that one."""

import re
from functools import lru_cache

from balcao.core.rules.text import words

_VARIANTS = {
    "nao": "n nn naum nau num",
    "voce": "vc ce oce voc",
    "voces": "vcs ces oces",
    "que": "q ke",
    "o que": "oq oque",
    "porque": "pq",
    "qual": "ql",
    "quando": "qnd qdo qndo qd",
    "quanto": "qto qnto qnt qt",
    "quero": "qro kero qero kro qr",
    "queria": "qria keria qeria",
    "preciso": "presiso precizo prcs",
    "falar": "flr fla falr flar",
    "com": "c cm",
    "como": "cmo",
    "para": "p pra pr",
    "para o": "pro",
    "para um": "prum",
    "alguem": "algm alguen augem auguem algem",
    "ninguem": "ngm",
    "passa": "pasa",
    "gente": "gnt jente",
    "cade": "kd kde",
    "me": "mi",
    "operador": "operado",
    "gerente": "jerente gerenti",
    "verdade": "vdd",
    "suporte": "suport suporti",
    "transfere": "tranfere trasfere transfer",
    "humano": "umano omano",
    "uma": "una",
    "pessoa": "pesoa persona pssoa",
    "robo": "bot chatbot robozinho robot",
    "tudo": "td tdo",
    "tambem": "tb tbm",
    "esta": "ta tah",
    "estou": "to tou",
    "estao": "tao",
    "e": "eh",
    "aqui": "aki aq",
    "agora": "agr",
    "hoje": "hj",
    "muito": "mt mto",
    "mesmo": "msm",
    "mensagem": "msg",
    "depois": "dps",
    "comigo": "cmg",
    "beleza": "blz",
    "valeu": "vlw",
    "problema": "pobrema probrema prob",
    "obrigado": "obg obgd obgda obgdo brigado brigada obrigada",
    "por favor": "pf pfv pfvr pff porfavor pfavor plz please porfa pfvor pfr porfavo",
    "favor": "favo fvr",
    "bom dia": "bomdia bdia",
    "boa tarde": "boatarde",
    "boa noite": "boanoite",
    "opcao": "op opc opcap opsao",
    "certificado": "cert certif",
    "demonstracao": "demo",
    "reclame aqui": "reclameaqui",
}
_STANDARD = {short: full for full, shorts in _VARIANTS.items() for short in shorts.split()}

# The words that decisions hang on. A word one slip away from one of them is read as it.
_KEY_WORDS = re.findall(
    r"\w+",
    """atendente atendentes atendimento humano humana pessoa alguem supervisor conversar transferir
    reclamacao reclamacoes reclamar ouvidoria procon advogado certificado certificados chamado
    chamados protocolo demonstracao apresentacao mensalidade orcamento integracao sistema
    maquininha impressora contratar vencimento validade servicos problema treinamento""",
)
# Real words that are one slip away from a key word.
_NEIGHBOURS = re.compile(
    r"pessoa[ls]|pessego|humanos|humanas|algum|alugem|aluguem|atendendo|reclama[mos]?|reclame"
    r"|chama(ndo|da|das)|contrata[mr]?|contatar|constatar|conversa[ms]?|transferi[ua]?|servico"
    r"|advogada|validado|validada|validate|supervisao|supervisora|interacao|problemas|sistemas"
)
# The word for an attendant is typed by ear more often than any other.
_ATTENDANT_BY_EAR = re.compile(r"h?an?t[ei][nm]?d[eia][nm]?[td][ei]|t[ei]nden?t[ei]|atend?t")
# The words of a request, which a hurried thumb runs together.
_GLUABLE = re.compile(
    r"atendente|atendimento|humano|pessoa|alguem|suporte|gerente|tecnico|quero|queria|preciso"
    r"|falar?|chamar?|passa|liga|favor|robo|urgente|agora|com|uma?|por|pra|pro|tem|nao|me|de|ai|o"
)
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_DOUBLED = re.compile(r"([a-qt-z])\1")


def _one_slip_apart(typed: str, word: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    if abs(len(typed) - len(word)) > 1:
        return False
    same = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if same is None:
        return True
    a, b = typed[same:], word[same:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


@lru_cache(maxsize=16_384)
def _respell(typed: str) -> str:
    if typed in _STANDARD:
        return _STANDARD[typed]
    if set(typed) == {"k"}:
        return "kkk"
    word = _DOUBLED.sub(r"\1", _STRETCHED.sub(r"\1", typed)) if len(typed) > 2 else typed
    if word in _STANDARD:
        return _STANDARD[word]
    if pieces := _unglued(typed):
        return " ".join(_STANDARD.get(piece, piece) for piece in pieces)
    if _ATTENDANT_BY_EAR.fullmatch(word):
        return "atendente"
    if len(word) < 5 or word in _KEY_WORDS or _NEIGHBOURS.fullmatch(word):
        return word
    return next((key for key in _KEY_WORDS if _one_slip_apart(word, key)), word)


def _unglued(word: str) -> list[str]:
    """The words of "falarcomatendente". Short pieces alone also spell real words: "come"."""
    pieces = _GLUABLE.findall(word)
    glued = "".join(pieces) == word and len(word) >= 6 and max(map(len, pieces)) >= 4
    return pieces if glued and pieces[-1] != "o" else []


def standardise(text: str) -> str:
    """The folded words, with abbreviations spelt out and slips in key words mended."""
    return " ".join(_respell(word) if len(word) < 40 else word for word in words(text))
