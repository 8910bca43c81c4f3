"""Short replies: yes or no, a rating, and thanks."""

import re

from balcao.core.rules.text import fold
from gatte.rules.answers.chat import GREETING, phrases, plain, vocabulary, without
from gatte.rules.answers.questions import is_question

YES_EMOJI = frozenset("👍👌✅✔☑🆗🤝")
NO_EMOJI = frozenset("👎❌🚫✖")
THANKS_EMOJI = YES_EMOJI | frozenset("🙏👏🙌👋😊☺🙂😀😃😄😁😉🥰😍😘🤗❤💙💚💜🧡💛♥🫶💪")
STARS = frozenset("⭐🌟★")

_GREETING = phrases(GREETING)
_UNSURE = phrases(
    r"nao (?:sei|entendi|tenho certeza|lembro)|talvez|sei la|depende|vou (?:ver|pensar)"
)
_YES_IN_DISGUISE = phrases(r"(?:nao tem|sem) (?:problemas?|erro|duvidas?)|pois nao")
_YES_WORD = (
    r"sim|claro|isso|ok|beleza|certo|certinho|correto|exato|exatamente|confirm(?:o|a|ar|ado|ada)"
    r"|positivo|perfeito|fechado|fechou|combinado|otimo|show|bora|aham|uhum|com certeza|aceito"
    r"|pode (?:ser|sim|marcar|agendar|confirmar|mandar|chamar|abrir|cancelar|seguir)"
    r"|esta (?:bom|bem|certo|otimo|correto)|tudo certo|de acordo|concordo|joia|topo|demorou"
)
_YES = re.compile(rf"(?:(?:ah|e|esta|entao|acho que|eu|quero|por mim) ){{0,3}}(?:{_YES_WORD})\b")
# These mean yes on their own, but also start other requests: "quero ver os planos".
_YES_ALONE = re.compile(
    r"(?:eu )?(?:quero|pode|vamos|vamos la|gostaria|e|esta|serve|manda|preciso|por favor)"
    r"(?: (?:por favor|obrigado|mesmo|muito|agendar|marcar))*"
)
_NO = re.compile(
    r"(?:(?:ah|e|entao|acho que|claro que|eu|agora|hoje|ainda|melhor|prefiro|por enquanto|obrigado"
    r"|valeu|infelizmente|esta|isso|assim|quero|precisa|pode|no momento) ){0,3}"
    r"(?:nao|negativo|nunca|nem|jamais|errado|incorreto|dispenso|de jeito nenhum|mais tarde"
    r"|deixa (?:para la|para depois|quieto)|fica para (?:depois|a proxima)"
    r"|outr[oa] (?:dia|hora\w*))\b"
)
_TROUBLE = re.compile(r"nao (?:\w+ )?(?:abre|funciona\w*|imprim\w+|emit\w+|liga|entra|carrega)\b")
_OUTRIGHT_YES = re.compile(r"^(?:sim|claro|confirmo|confirmado|com certeza)\b| sim$")
_RESERVATION = phrases(r"mas|porem|so que|nao|errado")

_GRADES = {"um": 1, "uma": 1, "dois": 2, "duas": 2, "tres": 3, "quatro": 4, "cinco": 5}
_GRADE = rf"0?([1-5]|{'|'.join(_GRADES)})"
_OUT_OF_FIVE = re.compile(r"(?<=[0-9])(?: ?/ ?| de )5(?![0-9])|(?<=[0-9])[.,]0\b|\bde 1 a 5\b")
_MARKED_GRADE = re.compile(
    rf"\b(?:nota (?:e )?|dou (?:nota |um )?){_GRADE}\b(?! [0-9])|(?<![0-9] )\b{_GRADE} ?estrelas?\b"
)
_GRADE_THEN_COMMENT = re.compile(r"([1-5]) ?[,.!:;-]+ ?[a-z]")
_ABOUT_AN_INVOICE = phrases(r"erro|emit\w+|cancel\w+|rejeit\w+|fiscal|nao (?:sai\w*|consigo)")
_VERDICT = phrases(r"ruim|pessim[oa]|horrivel|regular|demorado|gostei|adorei|muito bom|^bom$")
_OFF_THE_SCALE = re.compile(r"(?:nota )?(?:0|zero|10|dez|1000?|mil)(?: 10)?|nota [6-9]")

_GOODBYES = r"tchau|abracos?|abs|bjs?|ate (?:mais|logo|breve|a proxima|amanha)"
_FAREWELL = phrases(_GOODBYES)
_THANKS = phrases(
    r"obrigado|valeu|agradeco|agradecemos|gratidao|ok|beleza|certo|show|top|joia|perfeito|otimo"
    rf"|excelente|maravilha|legal|combinado|fechado|entendi|entendido|{_GOODBYES}"
    r"|esta (?:bom|bem)|resolvido|resolveu|funcionou"
    r"|igualmente|de nada|tmj|(?:so|era) isso|(?:bom|otimo) (?:trabalho|descanso|fim de semana)"
    r"|boa semana|deus (?:te |lhe )?abencoe|parabens|feliz (?:natal|ano novo)|ajudou"
)
_COURTESY = vocabulary(
    "muito mesmo pela pelo por a o e ajuda atencao atendimento suporte retorno tudo voce voces "
    "para tambem entao ai viu ta esta deu agora ja sim demais bom boa dia tarde noite tenha um uma "
    "otima amigo amiga pessoal gente foi era so me ah aqui sua seu de bola paciencia rapido k rs "
    "mais vez informacao informacoes todos ficou"
)
_AROUND_A_YES = _COURTESY - {"dia", "tarde", "noite"} | vocabulary(
    "esse nesse essa nessa este horario data assim mim nos demo chamado pode quero vamos la fica"
)
_AROUND_A_GRADE = _COURTESY - {"um", "uma", "dia"} | vocabulary(
    "nota dou daria acho que minha eu com certeza merece ruim pessimo horrivel regular demorou "
    "demorado gostei adorei nao mas opcao"
)


def yes_no(text: str) -> bool | None:
    """True or False for a clear answer; None for a doubt, a question or a "sim, mas…"."""
    whole = plain(text)
    said = " ".join(_GREETING.sub("", _YES_IN_DISGUISE.sub("ok", whole)).split())
    if not said:
        agrees = not YES_EMOJI.isdisjoint(text) or (whole == "tudo bem" and "?" not in text)
        return agrees if agrees != (not NO_EMOJI.isdisjoint(text)) else None
    if _UNSURE.search(said) or _TROUBLE.match(said):
        return None
    if _NO.match(said):
        return None if said.endswith(" sim") else False
    if is_question(text) and not said.startswith("sim"):
        return None
    if _RESERVATION.search(said):
        return None
    if _YES_ALONE.fullmatch(said) or _OUTRIGHT_YES.search(said):
        return True
    # A softer yes followed by more, as in "pode ser sexta às 10", is another proposal.
    rest = without(_THANKS.sub("", _YES.sub("", said)), _AROUND_A_YES)
    return True if _YES.match(said) and not rest else None


def rating(text: str) -> int | None:
    """A grade from 1 to 5. A number that counts something, as in "2 caixas parados", is none."""
    said = plain(_OUT_OF_FIVE.sub("", fold(text)))
    marked = _MARKED_GRADE.search(said) or _GRADE_THEN_COMMENT.match(fold(text))
    if marked and not _ABOUT_AN_INVOICE.search(said):
        grade = marked[1] or marked[2]
    else:
        rest = without(_THANKS.sub("", _GREETING.sub("", said)), _AROUND_A_GRADE)
        stars = sum(char in STARS for char in text)
        if not rest and 1 <= stars <= 5:
            return stars
        alone = re.fullmatch(rf"(?:um )?{_GRADE}", rest)
        # "um" beside other words is the article, as in "um abraço".
        if alone is None or (alone[1] in {"um", "uma"} and said != rest):
            return None
        grade = alone[1]
    return _GRADES.get(grade) or int(grade)


def is_off_the_scale(text: str) -> bool:
    """Whether a message grades in words, or out of ten. A bare 6 to 9 may be a menu option."""
    said = plain(text)
    rest = without(_THANKS.sub("", said), _AROUND_A_GRADE - {"nota"})
    return bool(_OFF_THE_SCALE.fullmatch(rest) if rest else _VERDICT.search(said))


def is_farewell(text: str) -> bool:
    return is_thanks(text) and bool(_FAREWELL.search(plain(text)))


def is_thanks(text: str) -> bool:
    """Whether a message only thanks, agrees or says goodbye, and asks for nothing."""
    if "?" in text or not NO_EMOJI.isdisjoint(text):
        return False
    said = plain(text)
    rest, thanks = _THANKS.subn("", said)
    has_emoji = not THANKS_EMOJI.isdisjoint(text) and not _GREETING.search(said)
    return bool(thanks or has_emoji) and not without(rest, _COURTESY)
