"""The plain words of vague or opening language."""

from balcao.core.text.phrases import phrases
from pachai.rules.sentences import Hit, Sentence

_VAGUE = phrases(r"""
    sei la|vai saber|(?:nao|nem) sei (?:bem|direito|ainda|ao certo|exatamente|explicar|dizer)
    ainda nao sei|(?:nao|nem) sei(?= ,|$)|(?:nao|nem) sei (?:nem )?(?:por onde|em que|o que quero)
    (?:nao|nem) (?:faco|tenho) (?:a menor |muita )?(?:ideia|clareza|certeza)|sem (?:rumo|clareza)
    vag[oa]mente|(?:meio|muito|bem|ideia|tudo|algo|esta) vag[oa]|nebulos[oa]|embrionari[oa]
    (?:estou|meio) (?:meio )?(?:perdid|confus)[oa]
    (?:alguma|qualquer) coisa (?:com|pro|pra|de|assim)
    algo (?:assim|do tipo|com|na area|nessa linha)|nada (?:muito )?(?:concreto|especifico|definido)
    explor(?:ar|ando)|curios[oa]|curiosidade|brainstorm\w*|divag\w+|viajando|devaneio|matutando
    pensando alto|por alto|(?:bater um|trocar uma) (?:papo|ideia)|fico imaginando|ideia solta
    (?:tive|tenho|com) uma ideia|so uma (?:ideia|sensacao|intuicao|impressao)|dificil de explicar
    (?:mudando|mudar|trocar|trocando) de assunto|outro assunto|(?:comecar|voltar) (?:do|pro) zero
    nao (?:esta|ficou) (?:muito )?claro pra mim|ainda estou (?:entendendo|descobrindo|tateando)
""")


def find(sentence: Sentence) -> list[Hit]:
    return list(sentence.find(_VAGUE))
