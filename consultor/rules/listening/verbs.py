"""Telling a verb from a noun, and finding its infinitive. Words come folded."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from importlib.resources import files

from balcao.core.text.normalising import fold


class Form(Enum):
    INFINITIVE = auto()
    # "confere", "conferem": also the everyday imperative.
    PRESENT = auto()
    # "confiro", "conferimos"
    OWN = auto()
    # "confira"
    COMMAND = auto()
    PAST = auto()
    FUTURE = auto()


@dataclass(frozen=True)
class Verb:
    infinitive: str
    form: Form


# The infinitive, then the forms of PRESENT, OWN, COMMAND, PAST and FUTURE that follow no rule.
_IRREGULAR = """
ser: é sao | sou somos | seja | foi foram era eram | sera serao
estar: esta estao ta tao | estou to estamos | esteja | estava estavam tava esteve | estara
ter: tem | tenho temos | tenha | teve tiveram tinha tinham tivemos tive | tera terao
haver: ha | | | houve havia | havera
ir: vai vao | vou vamos | va | ia iam fomos | ira irao iremos
vir: vem | venho | venha | veio vieram vinha | virao
dar: dao | dou damos | | deu deram dava demos | dara darao
fazer: faz fazem | faco fazemos | faca | fez fizeram fiz fizemos fazia | fara farao faremos
refazer: refaz refazem | refaco | refaca | refez | refara
desfazer: desfaz | desfaco | desfaca | desfez |
dizer: diz dizem | digo | diga | disse disseram | dira
trazer: traz trazem | trago | traga | trouxe | trara
poder: pode podem | posso podemos | | podia | podera
querer: quer querem | quero queremos | | queria queriam quis |
saber: sabe sabem | sei sabemos | | sabia soube |
ver: ve veem | vejo vemos | veja | viu viram | vera
rever: reve reveem | revejo | reveja | reviu | revera
prever: preve | | preveja | previu |
ler: le leem | leio | leia | leu | lera
pôr: poe poem | ponho | ponha | | pora
repor: repoe repoem | reponho | reponha | repos | repora
propor: propoe | proponho | proponha | propos | propora
manter: mantem | mantenho mantemos | mantenha | manteve | mantera
subir: sobe sobem | | | |
sumir: some somem | | | |
fugir: foge fogem | | | |
consumir: consome consomem | | | |
pedir: | peco | peca | |
medir: | meco | meca | |
perder: | perco | | |
conferir: | confiro | confira | |
sugerir: | sugiro | sugira | |
seguir: | sigo | siga | |
conseguir: | consigo | | |
corrigir: | corrijo | corrija | |
redigir: | redijo | redija | |
"""
_PARTICIPLES = {
    **{"feit": "fazer", "refeit": "refazer", "escrit": "escrever", "abert": "abrir"},
    **{"revist": "rever", "pag": "pagar", "entregu": "entregar", "repost": "repor"},
}
_NOT_VERBS = frozenset(
    """para como entre sobre fora cedo medo pelo pela meia nada cada toda todo boa casa segunda
    ontem alem porem tambem ninguem alguem quem nem sem bem em com um lugar par mar bar lar celular
    particular escolar familiar popular militar auxiliar hospitalar solar titular similar dolar
    acucar mulher qualquer lider super poster container freezer designer scanner trailer hamburguer
    maior menor ou ramos show livre limpo parte""".split()  # noqa: SIM905
)
BEFORE_A_NOUN = frozenset(
    """o a os as um uma uns umas de do da dos das no na nos nas em por pelo pela pelos pelas ao aos
    com sem para pro pros meu minha meus minhas nosso nossa nossos nossas seu sua seus suas esse
    essa este esta desse dessa nesse nessa cada muita muito muitas muitos pouca pouco toda todo
    outra outro mesma nenhuma nenhum primeira segunda ultima maior tanta""".split()  # noqa: SIM905
)
_ALSO_NOUNS = frozenset(
    """contar cozinhar entregar vender comprar trocar faltar sobrar demorar perder quebrar agendar
    escalar reservar visitar faturar multar pesquisar soldar buscar coletar descarregar consultar
    matricular vacinar fabricar marcar baixar limpar preparar cadastrar registrar estornar atrasar
    errar gastar custar lucrar descontar contratar processar projetar trabalhar resumir""".split()  # noqa: SIM905
)
_WORD = re.compile(r"[a-z0-9é]+")


@cache
def _lexicon() -> dict[str, Verb]:
    known: dict[str, Verb] = {}
    finite = list(Form)[1:]
    for line in _IRREGULAR.strip().splitlines():
        name, forms = line.split(":")
        known[fold(name)] = Verb(name, Form.INFINITIVE)
        for form, spelt in zip(finite, forms.split("|"), strict=True):
            known |= dict.fromkeys(spelt.split(), Verb(name, form))
    for name in (files(__package__) / "verbs.txt").read_text("utf-8").split():
        for form, spellings in zip(Form, _conjugated(fold(name)), strict=True):
            for each in spellings:
                known.setdefault(each, Verb(name, form))
    return {word: verb for word, verb in known.items() if word not in {*_NOT_VERBS, "por"}}


def _conjugated(verb: str) -> tuple[list[str], ...]:
    stem, vowel = verb[:-2], verb[-2]
    future = [verb + ending for ending in ("a", "ao", "emos", "ei")]
    if vowel == "a":
        now = f"{stem}i" if stem.endswith("e") else stem
        command = re.sub(r"c$", "qu", re.sub(r"g$", "gu", now))
        past = [stem + ending for ending in ("ou", "aram", "ava", "avam")] + [f"{command}ei"]
        own = [f"{now}o", f"{stem}amos"]
        return [verb], [f"{now}a", f"{now}am"], own, [f"{command}e", f"{now}e"], past, future
    is_open = stem.endswith(("a", "u")) and not stem.endswith("gu")
    third = f"{stem}i" if is_open else stem if stem.endswith("uz") else f"{stem}e"
    past = [stem + vowel + "u", stem + vowel + "ram", f"{stem}i"]
    own = [f"{stem}o", f"{stem}{vowel}mos"]
    return [verb], [third, f"{stem}em"], own, [f"{stem}a"], past, future


def read(word: str) -> Verb | None:
    """A verb that is not listed is still known by an ending that no noun has."""
    if known := _lexicon().get(word):
        return known
    if word in _NOT_VERBS or len(word) < 5 or not word.isalpha():
        return None
    if word.endswith(("ar", "er", "ir")):
        return Verb(word, Form.INFINITIVE)
    if match := re.fullmatch(r"(.+?)(?:ou|aram|avam)", word):
        return Verb(f"{match[1]}ar", Form.PAST)
    if word.endswith("amos"):
        return Verb(f"{word[:-3]}r", Form.OWN)
    is_plural = word.endswith("am") and word != "instagram"
    return Verb(f"{word[:-1]}r", Form.PRESENT) if is_plural else None


def of_participle(word: str) -> str:
    """The infinitive of a word as it was typed, or nothing if it cannot be told."""
    word = word.lower().removesuffix("s")
    stem = fold(word[:-1])
    if stem.endswith("ad"):
        return f"{word[:-3]}ar"
    known = (_lexicon().get(stem[:-2] + ending) for ending in ("er", "ir"))
    regular = (it.infinitive for it in known if it)
    return _PARTICIPLES.get(stem) or (next(regular, "") if stem.endswith("d") else "")


def is_infinitive(word: str) -> bool:
    return word == "por" or ((verb := read(word)) is not None and verb.form is Form.INFINITIVE)


def opens_with_infinitive(plain: str) -> bool:
    first = _WORD.match(plain)
    if first is None or first[0] == "por" or not is_infinitive(first[0]):
        return False
    following = read(plain[first.end() :].lstrip().partition(" ")[0])
    return is_listed(first[0]) or following is None or following.form is Form.OWN


def finite(plain: str) -> tuple[re.Match[str], Verb] | None:
    """The first conjugated verb. "A entrega atrasa" has one, and it is not "entrega"."""
    before = ""
    for match in _WORD.finditer(plain):
        word, verb = match[0], read(match[0])
        if verb and verb.form not in (Form.INFINITIVE, Form.COMMAND):
            # "Estudo", "preparo" and "troco" are nouns, unless somebody says "eu".
            is_doubtful = verb.form is Form.OWN and word.endswith("o") and word != "tenho"
            is_noun = before in BEFORE_A_NOUN and word != "é"
            is_noun = is_noun or (not before and _heads_a_phrase(verb, plain[match.end() :]))
            if not is_noun and (not is_doubtful or before in ("eu", "nao", "", "so", "ja")):
                return match, verb
        before = word
    return None


def _heads_a_phrase(verb: Verb, rest: str) -> bool:
    """ "Conta de luz subiu" and "Cozinha prepara" open with a noun."""
    following = rest.split()[:1]
    if not following or verb.infinitive not in _ALSO_NOUNS or verb.form is Form.PAST:
        return False
    other = read(following[0])
    is_finite = other is not None and other.form in (Form.PRESENT, Form.PAST, Form.FUTURE)
    return is_finite or following[0] in ("de", "do", "da", "dos", "das", "nao", "so")


def is_listed(word: str) -> bool:
    """An infinitive for certain: "Valdir" only ends like one."""
    return word in _lexicon() and is_infinitive(word)
