"""The name of a person or of a company, out of the sentence around it."""

import re
import unicodedata

from balcao.core.rules.prose import capital
from balcao.core.rules.text import fold, storable
from gatte.rules.answers.chat import REFUSAL, phrases, plain, vocabulary
from gatte.rules.answers.commands import command
from gatte.rules.answers.emails import email
from gatte.rules.answers.questions import is_question
from gatte.rules.answers.replies import is_thanks

MAX_MESSAGE_LENGTH = 400
MAX_NAME_LENGTH = 100
MAX_NAME_WORDS = 8
MAX_COMPANY_WORDS = 10
SELF_EMPLOYED = "Autônomo"

_IS = r"(?:é|eh|e|seria)"
_OPENER = (
    r"(?:oi+e?|ol[aá]+|opa|e a[ií]|bom dia|boa tarde|boa noite|t(?:u)?do? b[eo]m|claro|sim|ok|ah"
    r"|ent[aã]o|certo|beleza|blz|desculp[ae]|prazer|t[aá] bom)\b[\s,.!?:;-]*"
)
_OPENERS = re.compile(rf"(?:{_OPENER})*", re.IGNORECASE)
_NAME_LEAD = re.compile(
    rf"(?:(?:o )?(?:meu |me |mue )?nome(?: completo)?(?: {_IS}\b)?|(?:eu )?me chamo|chamo-me"
    r"|(?:pode(?:m)? )?me chama[rm]? de|(?:eu )?sou(?: eu)?|(?:aqui )?quem fala (?:é|eh|e)"
    rf"|aqui(?: {_IS}| fala)?|(?:voc[eê] |vc )?fala com|pode (?:colocar|anotar|ser)|{_IS})"
    r"[\s:,-]+(?:[oa] )?|[oa] ",
    re.IGNORECASE,
)
_TITLE = re.compile(r"(?:sra?|dra?|senhora?|dona|seu)\.? (?=\w)", re.IGNORECASE)
_BUSINESS = (
    r"empresa|loja|lojas|padaria|mercado|mercadinho|supermercado|mercearia|farm[aá]cia|drogaria"
    r"|restaurante|lanchonete|pizzaria|a[cç]ougue|posto|oficina|escrit[oó]rio|contabilidade"
    r"|cl[ií]nica|distribuidora|papelaria|[oó]tica|bar|hotel|pet|petshop|auto|sal[aã]o|academia"
    r"|financeiro|fiscal|setor|comercial|grupo|construtora|transportadora|panificadora|ti|rh"
)
_AFTER_A_NAME = re.compile(
    rf"[,;:!?(/|]|(?<=\w\w)\.(?: |$)| [-–—] | d[aeo] (?:{_BUSINESS})\b"
    r"| (?:aqui|mesmo|falando|sou|trabalho|falo|don[oa]|gerente|obrigad[oa]|obg|por favor|prazer"
    r"|t(?:u)?do? b[eo]m|bom dia|boa tarde|boa noite)\b"
    r"| e (?:o|a|meu|minha|eu|estou|t[oô]|tenho|quero|queria|preciso|gostaria|sou|trabalho)\b",
    re.IGNORECASE,
)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*\.?")
_PARTICLES = vocabulary("de da do das dos e di du del van von der")
_ACRONYMS = vocabulary("me mei epp sa s/a s.a. eireli ti")
_NOT_IN_A_NAME = vocabulary(
    "nao sim ok o os um uma eu meu minha seu sua voce voces ele ela isso esse essa este esta estou "
    "estamos que qual quem como quando onde porque para por com sem em no mas muito mais ja ainda "
    "agora hoje amanha ontem depois aqui tudo nada nenhum ninguem alguem favor obrigado valeu "
    "quero queria preciso gostaria tenho tem temos pode posso vou vai foi deu fazer falar saber "
    "ver abrir abre emitir consigo sei espera pera perai calma momento minuto errei errado errada "
    "erro problema ajuda suporte urgente duvida chamado ticket protocolo atendente humano "
    "pessoa cliente nome email telefone empresa loja sistema pdv nota notas nfe nfce sped tef "
    "fiscal boleto certificado impressora caixa senha login acesso internet computador estoque "
    "plano planos preco valor demo demonstracao orcamento menu cancelar voltar travou travado "
    "travada parou parado parada caiu lento lenta funciona venceu vencido sumiu quebrou anonimo "
    "dono gerente contador contadora financeiro teste tchau entendi certo verdade balanca leitor "
    "maquininha tela cupom relatorio servidor backup pix cartao site app aplicativo programa "
    "quebrado quebrada bloqueado bloqueada rejeitado rejeitada offline"
)
_NOT_A_WORD = re.compile(
    r"^[^aeiouy]{3,}$|asd|qwe|zxc|^(?:ha|he|rs|ka){2,}$|.{3}[ae]ndo$|^des.{3,}[ai]d[oa]$"
)
_NAMES_LIKE_GERUNDS = re.compile(r"(?:[fh]ern|ferdin|[oeia]rl|arm|rol|norm|serv|br)ando$|rosendo$")

_COMPANY_LEAD = re.compile(
    r"(?:(?:o )?nome(?: d[ae](?: minha| nossa)? (?:empresa|loja)| dela)?"
    rf"|(?:a )?(?:minha |nossa )?(?:empresa|loja|firma))(?: (?:{_IS}|se chama|chama)\b|:)"
    r"[\s:]*(?:[oa] )?"
    r"|(?:eu )?(?:trabalho|sou|somos|falo|aqui (?:é|e|eh))(?: don[oa]| gerente| s[oó]ci[oa])?"
    r" (?:[dn][ao]|em|de|a|o|para a|pela) (?:empresa )?"
    r"|(?:se chama|chama-se|chama|represento|tenho|é|eh|e) (?:(?:[dn]?[ao]|uma?) )?|[dn][ao] ",
    re.IGNORECASE,
)
_AFTER_A_COMPANY = re.compile(
    r"[;!?]|, (?!ltda|me\b|s\.?/?a\b)| (?:mesmo|obrigad[oa]|por favor|cnpj)\b", re.IGNORECASE
)
_NO_COMPANY = phrases(
    r"(?:nao (?:tenho|possuo)|sem) (?:uma )?(?:empresa|cnpj)|^(?:ainda )?nao tenho(?: ainda)?$"
    r"|^(?:eu )?(?:sou )?(?:autonom[oa]|pessoa fisica|mei|freelancer?)$|conta propria"
)
_SENTENCE = phrases(
    r"nao|quero|queria|preciso|gostaria|estou|erro|errei|problema|travou|parou|atendente"
    r"|^(?:sim|empresa|minha empresa|ajuda)$"
)


def name(text: str) -> str | None:
    """A person's name, without greetings, titles or the firm that they speak for."""
    line = _OPENERS.sub("", _one_line(text), count=1)
    lead = _NAME_LEAD.match(line)
    rest = line[lead.end() :] if lead else line
    if title := _TITLE.match(rest):
        rest = rest[title.end() :]
    candidate = _AFTER_A_NAME.split(rest, maxsplit=1)[0]
    parts = candidate.rstrip(". ").split()
    if not 1 <= len(parts) <= MAX_NAME_WORDS or not all(map(_can_be_in_a_name, parts)):
        return None
    if len(parts[0]) < 2 or _PARTICLES & {fold(parts[0]), fold(parts[-1])} - {"di", "du", "van"}:
        return None
    # "Cadê?" is no name, but "sou a Ana, quanto custa?" and "Ana, tudo bem?" hold one.
    if is_question(candidate) or rest[len(candidate) :].startswith("?"):
        return None
    if len(candidate) > MAX_NAME_LENGTH or command(candidate) or is_thanks(candidate):
        return None
    return " ".join(map(_capitalised, parts))


def company(text: str) -> str | None:
    """A company's name. Someone who says that they have none is `SELF_EMPLOYED`."""
    line = _company_past_the_greeting(_one_line(text))
    if _NO_COMPANY.search(plain(line)):
        return SELF_EMPLOYED
    if is_question(line) or email(line) or command(line) or REFUSAL.search(plain(line)):
        return None
    lead = _COMPANY_LEAD.match(line)
    candidate = _AFTER_A_COMPANY.split(line[lead.end() :] if lead else line)[0].strip(" ,:-")
    if candidate.count(".") == 1:
        candidate = candidate.removesuffix(".")
    parts = candidate.split()
    if sum(map(str.isalpha, candidate)) < 1 or not 2 <= len(candidate) <= MAX_NAME_LENGTH:
        return None
    if len(parts) > MAX_COMPANY_WORDS or _SENTENCE.search(plain(candidate)) or is_thanks(candidate):
        return None
    if not candidate.islower():
        return candidate
    tidy = " ".join(part.upper() if part in _ACRONYMS else _capitalised(part) for part in parts)
    return capital(tidy)


def _company_past_the_greeting(line: str) -> str:
    """A greeting that runs straight into a name is part of it, as in "Bom Dia Supermercados"."""
    rest = _OPENERS.sub("", line, count=1)
    greeting = line.removesuffix(rest).strip()
    runs_on = rest and greeting[-1:].isalpha() and greeting[1:] != greeting[1:].lower()
    return line if runs_on and not _COMPANY_LEAD.match(rest) else rest


def _one_line(text: str) -> str:
    """One line without emoji or WhatsApp's markup; empty if too long to be a name."""
    if len(text) > MAX_MESSAGE_LENGTH:
        return ""
    composed = unicodedata.normalize("NFKC", ", ".join(storable(text).strip().splitlines()))
    kept = (
        char
        for char in composed
        if char not in '*_~"“”' and unicodedata.category(char) not in {"So", "Sk", "Mn", "Me", "Cf"}
    )
    return " ".join("".join(kept).split())


def _can_be_in_a_name(part: str) -> bool:
    word = fold(part).rstrip(".")
    if not _NAME_WORD.fullmatch(part):
        return False
    if len(word) == 1:
        return True
    is_noise = _NOT_A_WORD.search(word) and not _NAMES_LIKE_GERUNDS.search(word)
    return not is_noise and _NOT_IN_A_NAME.isdisjoint(plain(word).split())


def _capitalised(part: str) -> str:
    if part.lower() in _PARTICLES:
        return part.lower()
    # Capitals inside a word, as in "McDonald", are the owner's choice.
    if re.fullmatch(r"[A-Z][a-z]{1,2}[A-Z][a-z]+", part):
        return part
    return re.sub(r"['’]S$", lambda ending: ending[0].lower(), part.title())
