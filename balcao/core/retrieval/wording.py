"""A question as people type it in a chat, reduced to what it asks."""

import re

from balcao.core.text.normalising import fold

_WRITTEN_OUT = """vc=você vcs=vocês ce=você ces=vocês q=que oq=o_que oque=o_que pq=por_que
    qdo=quando qnd=quando qndo=quando qd=quando qto=quanto qnt=quanto qnto=quanto ql=qual qm=quem
    cmo=como tb=também tbm=também n=não naum=não eh=é ta=está to=estou p=para pra=para pro=para_o
    pf=por_favor pfv=por_favor pfvr=por_favor porfavor=por_favor obg=obrigado vlw=valeu td=tudo
    hj=hoje msg=mensagem cmg=comigo mt=muito mto=muito msm=mesmo hr=hora hrs=horas agr=agora
    dps=depois aonde=onde"""
_ABBREVIATIONS = {
    short: long.replace("_", " ") for short, long in re.findall(r"(\w+)=(\w+)", _WRITTEN_OUT)
}
_FOLDED = {short: fold(long) for short, long in _ABBREVIATIONS.items()}
_COURTESY = (
    r"oi+e*|ola+|opa|ei|alo|e ai|eai|bom dia+|boa tarde+|boa noite+|tudo (?:bem|bom|certo)"
    r"|por favor|por gentileza|com licenca|(?:muito )?obrigad[oa]|grat[oa]|valeu"
)
_OPENING = re.compile(
    rf"(?:(?:{_COURTESY}|pessoal|gente|entao"
    r"|(?:eu )?(?:tenho |estou com |so )?uma (?:duvida|pergunta)"
    r"|(?:eu )?(?:quero|queria|gostaria de|preciso) saber(?: se| sobre)?"
    r"|(?:voce )?(?:pode|poderia|sabe) me (?:dizer|informar|explicar)(?: se)?"
    r"|me (?:diz|diga|fala|explica|tira uma duvida)) )*"
)
_CLOSING = re.compile(rf"(?: (?:{_COURTESY})){{1,4}}$")
# "wi-fi", "e-mail" and "NF-e" are typed with and without their hyphens, and "1.500" its dot.
_JOINT = re.compile(r"(?<=\b[a-z])-(?=[a-z])|(?<=[a-z])-(?=[a-z]{1,2}\b)|(?<=\d)\.(?=\d{3}\b)")
# A letter that is joined to others, as in "n.º" or "P-20", abbreviates nothing.
_LOOSE_WORD = re.compile(r"(?<![\w./@-])\w+(?![\w@-])")
_WORD = re.compile(r"[a-z]+|[0-9]+")

# The grammar of Portuguese, and the verbs of any request. They say little about its subject.
STOP_WORDS = frozenset(
    """a agora ai ainda algo algum alguma ao aos aqui as ate bem com comigo como consigo da das de
    deve devo do dos e ela elas ele eles em entao era essa esse esta estao estar este estou eu
    faco faz fazem fazer foi gostaria ha isso isto ja la lhe mais mas me mesmo meu meus mim minha
    minhas muito na nao nas no nos nossa nosso num numa o onde os ou para pela pelo pode podem por
    posso precisa preciso quais qual quando quanto que quem queria quero saber sao se sei ser sera
    seu seus sim so sobre sou sua suas tambem te tem tenho ter teu tu tua tudo um uma vai voce
    voces vou""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """Folded words and numbers, with the abbreviations of a chat written out."""
    typed = _WORD.findall(_JOINT.sub("", fold(text)))
    return " ".join(_FOLDED.get(word, word) for word in typed).split()


def gist(text: str) -> list[str]:
    """The words without the greeting before them and the thanks after. It is never emptied."""
    line = " ".join(words(text))
    return _CLOSING.sub("", _OPENING.sub("", line, count=1)).split()


def tidy(text: str) -> str:
    """A question as the models read it best: written out, accents kept, with no greeting."""
    text = text.lower() if text.isupper() else text
    parts = _LOOSE_WORD.sub(_written_out, text).split()
    opening = _OPENING.match(" ".join(words(text)))
    unwanted = len(opening[0].split()) if opening else 0
    while unwanted and parts and len(words(parts[0])) <= unwanted:
        unwanted -= len(words(parts.pop(0)))
    return " ".join(parts)


def forms(text: str) -> tuple[str, str, str]:
    """Ever looser spellings of a text. Two texts that share one ask the same thing."""
    return fold(text), _squeezed(words(text)), _squeezed(gist(text))


def _written_out(word: re.Match[str]) -> str:
    # In capitals, "P" is a size and "CE" a state.
    return word[0] if word[0].isupper() else _ABBREVIATIONS.get(fold(word[0]), word[0])


def _squeezed(parts: list[str]) -> str:
    return "".join(f"{part} " if part.isdigit() else part for part in parts)
