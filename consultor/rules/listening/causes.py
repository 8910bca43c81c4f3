"""The words that give a cause, and the problem that a cause or a decision is about."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from balcao.core.text.normalising import words
from balcao.core.text.phrases import phrases
from consultor.rules.listening import verbs
from consultor.rules.listening.spans import Span
from consultor.rules.strategy import cues

_CAUSE = r"(?:causa|motivo|razao|explicacao|origem|raiz|culpa)"
_IT = (
    r"(?:(?:e )?(?:tudo )?(?:isso|isto|o que|o problema|o fato|tal \w+|el[ea]"
    r"|(?:a|essa|esta) situacao|(?:o|esse) quadro)(?: tudo| so| ai)? )"
)
# The whole of what follows is a cause of what was said before.
_OPENS = re.compile(
    rf"(?:segundo \w+,? )?{_IT}?"
    r"(?:(?:acontece|ocorre|é|e|se da|aconteceu|foi|seria|tudo)(?: \w+)? )?"
    r"(?:porque|pois(?! é)|por (?:causa|conta) d[aeo]s?|devido a\w{0,2}"
    r"|em (?:razao|funcao) d[aeo]s?|(?=por falta))[,:]? ?"
    rf"|(?:(?:[oa]|uma?|outr[oa]) )?(?:(?:principal|provavel|possivel|grande) )?{_CAUSE}\b"
    r"(?:[^:]{0,40}: |,? (?:[\w,]+ ){0,6}?(?:é|e|foi|seria|sao|esta (?:n[oa]s?|em)) (?:que "
    r"|d[aeo]s? |porque )?)"
    rf"|(?:{_IT}|(?=decorre|resulta|vem de [oa] ))"
    r"(?:vem|decorre|resulta|nasce|deriva|é (?:fruto|resultado|consequencia|reflexo|culpa))"
    r" d[aeo]s? |(?:por tras disso|na (?:origem|raiz)(?: disso)?) (?:esta|estao|ha) "
    rf"|{_IT}se (?:explica|justifica) p(?:or|el[oa]s?)(?: fato de)? "
    rf"|{_IT}(?:se deve|deve-se) a\w{{0,2}} |(?:é|acontece) que |tambem,? (?:ne|pudera),? "
    r"|.{0,50}?\b(?:atribu|associ|credit)(?:i|a|e|em|am|ou|iu)(?:-se)? (?:.{0,40}? )??(?:ao|aos|a"
    r"|as) (?!(?:\w+ ){1,2}(?:a|ao) )"
    r"|(?:\w+ ){0,3}(?:ach|acredit|suspeit|desconfi)\w+ que (?:isso )?(?:é|e|seja) (?:porque "
    r"|por causa d[aeo]s? )"
)
_GIVES = re.compile(
    r",? \(?(?:(?:e )?isso |(?:situacao|fato|o) que )?(?:(?:acontece|ocorre|é) )?(?:porque|pois"
    r"|ja que|uma vez que|visto que"
    r"|por (?:causa|conta|culpa) d[aeo]s?|devido a\w{0,2}"
    r"|em (?:razao|funcao|virtude|decorrencia) d[aeo]s?"
    r"|(?:(?P<source>vem)|decorre(?:nte)?|resulta"
    r"|é (?:culpa|fruto|resultado|consequencia)) d[aeo]s?"
    r"|(?:se deve|deve-se) a\w{0,2}"
    r"|o que (?:\w+ ){0,2}atribu\w+ (?:ao?s?)|atribuid[oa]s? (?:ao?s?)"
    r"|causad[oa]s? p(?:or|el[oa]s?)|(?=por falta de)"
    rf"|(?:[-–—] )?{_CAUSE}(?: provavel)?:) ?(?<![a-z])"
)
_COMMON = cues.roots("mês ano dia semana mil reais cerca cliente empresa problema gente hoje causa")
# Whom any firm serves or employs, where, and when.
_ANYWHERE = cues.roots(
    """aluno aluna hóspede paciente funcionário equipe pessoal pessoa sócio morador tutor
    passageiro loja escola academia hotel pousada clínica restaurante padaria fábrica oficina
    negócio novo nova vez vezes hora antes depois próximo segunda terça quarta quinta sexta"""
)
_BLAMES = re.compile(
    r"(?<!\bnao)(?<!\bnunca)(?<!\bnem)(?<!\bse) (?:é|sao|foi) (?:(?:[oa]s?|uma?) )?"
    r"(?:(?:principal|grande|maior) )?(?:causas?|motivo|razao|origem) (?:d[oa]s?|dess[ea]s?) "
)
_PAID = re.compile(
    r"(?:(?:ja|so|ai|ainda|a gente|nos|eu|el[ea]s?) )*"
    r"(?:gast(?:amos|ei|ou|aram)|pag(?:amos|uei|ou|aram)|cust(?:ou|aram)|desembols\w+"
    r"|(?:tive(?:mos)?|teve) (?:que|de) (?:pagar|gastar|devolver)|la se foram"
    r"|(?:[oa]s?|cada) (?:conserto|reparo|reposicao|troca|guincho|multa|indenizacao|retrabalho)s?"
    r" (?:\w+ )?(?:cust|sa[ií]|fic|foi|deu)\w*)\b"
)
_STANDING = phrases(
    r"""aluguel|folha|salarios?|impostos?|juros|comiss\w+|taxas?|energia|luz|agua|gas|marketing
    anuncios?|propaganda|publicidade|combustivel|diesel|condominio|contador|sistema|seguro"""
)


def opening(sentence: Span) -> Span | None:
    """The cause in "Isso ocorre porque…" or "O motivo é…"."""
    if trailing := re.search(
        r"(?:,|,? é) por isso$| \((?:é a |provavel )?causa\b[^)]*\)$", sentence.plain
    ):
        return sentence.cut(0, trailing.start()) or None
    match = _OPENS.match(sentence.plain)
    if match is None or re.search(r"\bnao (?:é|e|foi|esta) $", match[0]):
        return None
    cause = sentence.cut(match.end())
    return (cause if cause.size > 2 else sentence) if cause else None


def inside(sentence: Span) -> tuple[Span, Span, bool] | None:
    """The effect, its cause, and whether "vem de" is all that links them."""
    for match in _GIVES.finditer(sentence.plain):
        effect, cause = sentence.cut(0, match.start()), sentence.cut(match.end())
        if (
            effect.size > 1
            and cause
            and not re.search(r"\b(?:nao(?: é)?|fica|ficou)$", effect.plain)
        ):
            if "conta" in match[0] and cause.size < 3 and cause.cased[0].isupper():
                continue
            if cause.plain.endswith(")") and "(" not in cause.plain:
                cause = cause.cut(0, len(cause) - 1)
            return (
                effect,
                cause if cause.size > 2 else sentence.cut(match.start()),
                bool(match["source"]),
            )
    aside = re.search(r" \(((?:ninguem|nao|sem|falta) [^()\d]{8,})\)$", sentence.plain)
    return (sentence.cut(0, aside.start()), sentence.cut(*aside.span(1)), False) if aside else None


def before_its_effect(sentence: Span) -> Span | None:
    """The cause in "Ninguém liga, por isso o cliente some"."""
    match = re.search(
        r",? (?:e )?por (?:isso|causa disso|conta disso),? (?=\w+ \w+)", sentence.plain
    )
    cause = sentence.cut(0, match.start()) if match else None
    return cause if cause and cause.size > 2 else None


def topics(text: str) -> set[str]:
    return {root for root in cues.roots(text) - _COMMON if root.isalpha()}


@dataclass(frozen=True)
class Matter:
    """What a text is about."""

    quote: str
    topics: frozenset[str]
    # The first thing that it names: "forno", in "o forno da cozinha quebrou".
    head: str


def matter(text: str, own: Iterable[str] = ()) -> Matter:
    """The words of the firm's `own` name and trade tell none of its matters from another."""
    found = topics(text) - OF_A_SUM - _ANYWHERE - topics(" ".join(own))
    things = (
        cues.root(word)
        for before, word in pairwise(["", *words(text)])
        if before in verbs.BEFORE_A_NOUN or not verbs.read(word)
    )
    return Matter(text, frozenset(found), next((it for it in things if it in found), ""))


def closest(said: Matter, problems: Sequence[Matter]) -> str:
    """The quotation of the problem that a text is plainly about, or nothing.

    One shared word is enough only if either is chiefly about it.
    """
    fits = {
        each.quote: shared
        for each in problems
        if len(shared := said.topics & each.topics) > 1 or shared & {said.head, each.head}
    }
    most = max(map(len, fits.values()), default=0)
    best = [quote for quote, shared in fits.items() if len(shared) == most]
    return best[-1] if len({fits[quote] for quote in best}) == 1 else ""


def blamed(sentence: Span) -> tuple[Span, Span] | None:
    """The cause and its effect in "O forno velho é a causa da conta de gás"."""
    match = _BLAMES.search(sentence.plain)
    if match is None:
        return None
    cause, effect = sentence.cut(0, match.start()), sentence.cut(match.end())
    return (cause, effect) if cause and effect else None


def is_its_cost(clause: Span, trouble: Span) -> bool:
    """Whether a sum is what the trouble before it cost, and not a bill that comes anyway."""
    bills = topics(" ".join(_STANDING.findall(clause.plain)))
    return bool(_PAID.match(clause.plain)) and bills <= topics(trouble.text)


# A sentence with only these words, besides its figure, has no matter of its own.
OF_A_SUM = topics(
    """restante resto escapam escapa perda perdas perde perdemos perco prejuízo custo
    custa custou gasto gasta gastamos estimado estimada estima estimativa calcula
    calculo calculamos conta contas fiz fez total soma somam chega chegou passa valor
    impacto média torno volta aproximadamente quase uns umas coisa fácil menos mensal
    mensais anual anuais passado último trimestre semestre lixo ralo fora jogados vão
    embora deixa deixam entrar ganhar faturar receita rombo diferença financeiro dono
    dona acha acho representa equivale dá são foram deu baixo dinheiro parado parados
    perdidos bolso brincadeira levantamento apurou segundo pagamos paga pago dois duas
    três quatro cinco seis sete oito nove dez doze quinze vinte trinta quarenta
    cinquenta cem quinhentos duzentos trezentos contos pau semanais tranquilo mínimo
    ordem"""
)
