"""The plain ways to ask what was decided, and for a summary."""

from balcao.core.text.phrases import phrases
from pachai.rules.sentences import Hit, Sentence

_RECALL = phrases(
    r"""
    (?:o que|que que|como) (?:<we> ){0,5}<decided>(?! (?:foi|e|nao|ontem foi)\b)
    (?:qual|quais) (?:(?:foi|foram|e|era|sao|mesmo|[oa]s?|noss[oa]s?|ultim[oa]s?) ){1,5}<verdict>
    """,
    we=r"a gente|nos|eu|foi|ficou|ja|tinha|tinhamos|havia|esta|e|que|mesmo",
    decided=r"decidi(?:u|mos|do)?|(?:combin|acert|fech)(?:ou|amos|ado)|defini(?:u|mos|do)",
    verdict=r"veredic?tos?|decis(?:ao|oes)(?! (?:cert|melhor|mais|que (?:eu )?devo))",
)
_SUMMARY = phrases(
    r"""
    <open>(?:resum[ae]|recapitul[ae]|sintetiz[ae])(?= (?:<talk>)\b|$| ,)
    <open>(?:voce )?(?:pode|poderia|consegue) (?:me )?(?:resumir|recapitular)(?= (?:<talk>)\b|$| ,)
    <open>(?:me )?(?:faz|faca|da|de) um resumo
    """,
    open=r"(?:^|(?<=, ))(?:(?:pachai|por favor|agora|entao|ok|so) )*(?:me )?",
    talk=r"ate|ai|pra mim|tudo|isso|o que|[ao] (?:conversa|papo|discussao)|nossa|por favor",
)


def recall(sentence: Sentence) -> list[Hit]:
    return [hit for hit in sentence.find(_RECALL) if not hit.is_quoted]


def summary(sentence: Sentence) -> list[Hit]:
    return [hit for hit in sentence.find(_SUMMARY) if not hit.is_quoted]
