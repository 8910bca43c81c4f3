"""What a message says beyond doubt.

These rules also read answers inside forms, so each looks for a request and not for a word: a
shop has attendants, operators and complaining customers of its own.
"""

import re
import unicodedata

from balcao.core.rules.text import fold
from gatte.rules.complaints import complains_formally, mentions_of_a_complaint
from gatte.rules.people import ROBOT
from gatte.rules.person_cues import only_tells_of_people, touches_on_people
from gatte.rules.person_requests import asks_for_person, mentions_of_a_person
from gatte.rules.phrasing import COURTESY, GREETING, any_of, clauses_of, phrases
from gatte.rules.spelling import standardise

__all__ = [
    "asks_for_menu",
    "asks_for_person",
    "complains_formally",
    "declines_escalation",
    "may_want_a_person",
    "menu_digit",
]

_SPELT_DIGITS = {
    name: digit
    for digit, names in enumerate(
        (
            "zero",
            "um primeir[ao]",
            "dois segund[ao]",
            "tres terceir[ao]",
            "quatro quart[ao]",
            "cinco quint[ao]",
            "seis sext[ao]",
            "sete setim[ao]",
            "oito oitav[ao]",
            "nove non[ao]",
        )
    )
    for name in names.split()
}
_CHOOSING = any_of("""
    eu quero queria escolho escolhi prefiro vou_de vou_na vou_no pode_ser seria digitei e a o na no
    seleciono selecionar escolher marca marco fico_com vai vamos para_mim minha escolha vou_querer
    acho_que manda opcao numero nro nr num n item alternativa menu do de por_favor essa ai mesmo
    entao
""")
_CHOICE = re.compile(rf"(?:{GREETING} )*(?:{_CHOOSING} )*(\w+)(?: {_CHOOSING})*")
_NOT_A_CHOICE = re.compile(r"[$%+]|(?<![\w ])-\d|^-\d")


def menu_digit(text: str) -> int | None:
    """The digit of a message that only picks an option: `4`, `4.`, `opção 4`, `4️⃣`, `quatro`."""
    if len(text) > 80 or _NOT_A_CHOICE.search(text):
        return None
    plain = "".join(str(unicodedata.digit(char, char)) for char in fold(text))
    plain = re.sub(r"\b(?:no?|num)\W*(?=\d)", "numero ", plain)
    plain = standardise(re.sub(r"\b(op[a-z]*|numero|item)(?=\d)", r"\1 ", plain))
    choice = _CHOICE.fullmatch(plain)
    if choice is None:
        return None
    picked = choice[1]
    if re.fullmatch(r"0?\d[ao]?", picked):
        return int(picked.rstrip("ao"))
    # Alone, "segunda" and "quinta" are days of the week.
    named = re.search(r"\b(?:opcao|alternativa|item|a|o)\b", plain)
    for name, digit in _SPELT_DIGITS.items():
        if re.fullmatch(name, picked) and (named or "[" not in name):
            # In "quero um", the word is an article.
            return None if picked == "um" and "quer" in plain and not named else digit
    return None


_MENU = any_of("""
    menus? mneu meni manu_principal opcoes inicio iniciar comecar recomecar start comeco
""")
_ABOUT_THE_MENU = any_of("""
    eu me quero queria gostaria preciso pode poderia ver rever mostra mostrar mostre manda mandar
    mande envia enviar envie abre abrir abra exibir exibe volta voltar volte retornar ir leva passa
    repete repetir cade qual quais sao tem e o a os as ao do de das no para principal inicial
    anterior novamente novo lista disponiveis atendimento voce voces vamos
""")
_ADDRESSEE = any_of("pessoal gente gatte equipe galera amig[oa]s? a_todos moc[oa] time tecnologia")
_PADDING = phrases(GREETING, COURTESY, _ADDRESSEE)
_MENU_REQUEST = re.compile(rf"(?:(?:{_ABOUT_THE_MENU}|{_MENU}) )+")


def asks_for_menu(text: str) -> bool:
    """Whether the message is a request for the menu, or a greeting and nothing more."""
    if len(text) > 120:
        return False
    plain = standardise(text)
    rest = _PADDING.sub("", plain).split()
    if not rest:
        return bool(re.match(rf"(?:{_ADDRESSEE} )?{GREETING}\b", plain)) and plain not in {
            "dia",  # these three also answer "when?" and "how was it?"
            "tarde",
            "noite",
            "boa",
        }
    names_it = any(re.fullmatch(_MENU, word) for word in rest)
    # "quero começar" may be about the product; "começar de novo" is not.
    starting = {"comecar", "iniciar"} & set(rest) and {"quero", "queria", "preciso"} & set(rest)
    return names_it and not starting and bool(_MENU_REQUEST.fullmatch(" ".join(rest) + " "))


_MERE_MENTION = phrases(
    r"(?:cada|meus?|minhas?|noss[oa]s?|quant[oa]s|por|sou|sou [oa]) (?:atendentes?|pessoas?)",
    r"nao (?:quero|precis\w+) (?:\w+ ){0,3}(?:ninguem|atendente|humano)",
    r"(?:sem|dispenso) (?:atendente|reclamacao)",
    r"(?:cadastr|adicion|inclu|exclu|remov|bloque|trein|contrat)\w+ (?:\w+ ){0,2}"
    r"(?:atendentes?|pessoas?|operador)",
    r"(?:falei|falando|conversei|falou|falamos) com (?:o |a |um |uma )?(?:atendente|tecnico)",
    r"(?:falar|conversar) com (?:[oa] )?(?:meus?|minhas?|noss[oa]|a gente|sefaz|contador)",
    r"(?:^|que |mas |e )[oa] atendente (?:\w+ ){0,2}\w+(?:ou|eu|iu|ava|isse)",
    r"(?:plano|acesso|licenca|sistema) para (?:\w+ )?pessoas?",
    r"alguem (?!me )(?!atend|respond|le|ve|ouv|trabalh)\w+ndo",
    r"pessoas? (?:fisica|juridica)|joao pessoa|vagas? (?:de|para)",
    r"(?:\d+|dois|duas|tres|quatro|cinco|seis|dez|vari[oa]s) (?:atendentes|pessoas|operadores)",
    r"(?:nome|senha|login|codigo|comissao|cadastro|perfil|acesso) d[oae] (?:atendente|gerente)",
    r"dispenso|^nao (?:precisa |quero que )?(?:me )?(?:transf|cham|lig|pass)\w+",
    r"(?:depois|mais tarde|amanha) (?:eu |a gente )?(?:te )?(?:falo|fala|ligo|chamo|converso)",
    r"^(?:eu )?(?:estou|sera que estou) falando com (?:um |uma )?(?:robo|maquina|ia)$",
    r"(?:plano|sistema|leitor|programa|suporte|isso) (?:nao )?(?:me )?atende",
    r"robo (?:d[oa] |esperto|legal|simpatico|bom|inteligente|educado)",
    r"(?:meu|minha) \w+ (?:quer|vai|precisa) falar|me cham(?:o|a de|ar de)",
    r"(?:nada de|sem) ligacao|me lig(?:ou|aram)|liguei",
    r"nao e (?:bem )?(?:uma )?reclamacao",
    r"(?:nenhuma|nada a|nada que|nada para) reclam\w+",
    rf"(?:e|com) (?:uma? )?(?:pessoa|gente|humano|atendente) (?:\w+ )?ou (?:e |com )?(?:uma? )?"
    rf"(?:{ROBOT}|automatico)",
    r"(?:sou|aqui e) (?:[oa] )?(?:responsavel|gerente|supervisora?|operadora?)",
    r"(?:prefiro|pode ser|serve) (?:com )?(?:o )?(?:robo|atendimento automatico)",
    r"(?:bom|otimo|adorei|prazer) (?:falar|conversar)|tenho (?:\w+ ){0,3}uma? atendente",
    r"^(?:isso|isto|aqui|voce) e (?:um |uma )?(?:robo|ia|maquina)$",
    r"ligar? [oa] (?:impressora|balanca|leitor|computador|maquin\w+|servidor)",
    r"transferir (?:[oa] )?(?:saldo|estoque|produtos?|dinheiro|licenca|dados)",
    r"(?:falar|falo|conversar) (?:sobre|de uma?|d[oa]|com voce$|com o contador)",
    r"(?:erro|corpo|direitos|recursos) humanos?",
    r"clientes? (?:\w+ )?reclam\w+",
    r"(?:ao|nao|para) processar|processar (?:[oa]s?) (?!gate|empresa)\w+",
)


# A name, perhaps with a job title, or an e-mail address: "Pessoa" is a common surname.
_INTRODUCTION = re.compile(
    r"(?:[A-ZÀ-Ý][a-zà-ÿ]+,? (?:e |d[aeo]s? )?){0,5}(?:[A-ZÀ-Ý][a-zà-ÿ]+"
    r"|(?<=, )(?:atendente|gerente|supervisora?))"
    r"|[^@\s]+@\S+"
)


def declines_escalation(text: str) -> bool:
    """Whether the text names a person or a complaint only to deny it, or to tell of others."""
    clauses = clauses_of(text)
    mentions = [*mentions_of_a_person(clauses), *mentions_of_a_complaint(clauses)]
    if mentions:
        return not any(mentions)
    return any(map(_MERE_MENTION.search, clauses)) or bool(_INTRODUCTION.fullmatch(text.strip()))


def may_want_a_person(text: str) -> bool:
    """Whether the words leave room for a request for a person that no rule hears."""
    clauses = clauses_of(text)
    return touches_on_people(clauses) and not only_tells_of_people(clauses)
