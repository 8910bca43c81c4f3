"""Whether words are the user's own and meant now, or else reported or supposed."""

from balcao.core.text.phrases import either, phrases
from pachai.rules.sentences import Hit, Sentence

_SAYS = either(r"""
    diz|dizem|diziam?|disse|disseram|dizendo|dizer|diria|falam|falando|(?<!gente )(?<!se )fala
    (?:fal|mand|avis|coment|grit|solt|jur|afirm|aleg|anunci|crav|pergunt|recomend|cont)(?:ou|aram)
    (?<!que )(?<!^)(?<!me )(?:mand|avis|coment|grit|jur|afirm|aleg|anunci|pergunt)am?
    (?:respond|promet|escrev)(?:em|eu|eram)|(?<!^)(?:responde|escreve)|pedem?
    (?:garant|repet|suger|insist|ped)(?:iu|iram)(?! ajuda)|garantem?|repetem?|acha que|acham|ouco
    escuto|(?:veio|vem|termin(?:a|ou)|encerr(?:a|ou)|acab(?:a|ou)) (?:com|em)
    (?:ouvi|recebi) (?:um|d[oa])
""")
# What has words written on it.
_SHOWS = r"botao|opcao de|tela de|status|(?:plac|plaqu|frase|aviso|mensage)\w*|aparece|marca como"
# These hold for the rest of the sentence, whatever its commas.
_FRAME = phrases(
    r"""
    <says> ,|(?<!um )segundo (?:[oa]s?|<someone>)|de acordo com|pelo que (?:\w+ ){1,2}d[oa]
    ^pr[oa]s? <someone>|na (?:cabeca|visao|opiniao) d\w+
    digamos|suponh\w+|supondo|imagin[ae]|faz de conta|na hipotese|desde que|mesmo que|pode ser que
    """,
    says=_SAYS,
    someone=r"el[ea]s?|meus?|minhas?",
)
_DISOWNS = r"duvido|jamais|nada de|nao (?:e|significa|acho|sei) (?:que|se)|nao e (?:hora|pra)"
# These hold to the end of their clause.
_REPORTS = phrases(rf"{_SAYS}|{_SHOWS}|{_DISOWNS}")
_OWN_TURN = phrases(r", (?:mas|entao|por isso)")


def is_borrowed(hit: Hit) -> bool:
    """A plain phrase is judged by what leads up to it."""
    before = _OWN_TURN.split(hit.before + hit.text)[-1].removesuffix(hit.text)
    return bool(hit.is_quoted or _FRAME.search(before) or _REPORTS.search(hit.clause_before))


def has_borrowed(sentence: Sentence) -> bool:
    is_quoting = any(word.is_quoted for word in sentence.words)
    return bool(is_quoting or _FRAME.search(sentence.text) or _REPORTS.search(sentence.text))
