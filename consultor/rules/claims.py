"""Taking out of a model's prose whatever claims a deed. The actions' outcomes say those."""

import re
from collections.abc import Callable

from balcao.core.text.normalising import fold
from balcao.core.text.phrases import either, phrases
from consultor.rules import questions

_DEEDS = either(
    """cri|ger|mont|elabor|prepar|desenh|mape|atualiz|registr|anot|salv|guard|grav|agend|reagend
    mar[cq]u?|remar[cq]u?|desmar[cq]u?|cancel|adicion|colo[cq]u?|envi|mand|export|apa[g]u?|delet
    alter|mud|ajust|revis|calcul|rod|avan[c]|finaliz|encerr|anex|descart|confirm|aprov|bot|lanc
    mov|remov|inclu|exclu|corrig|conclu|inser|atribu|redig|produz|escrev|reescrev|transfer|defin"""
)
_WORK = either(
    """cart(?:ao|oes)|cards?|quadro|kanban|check ?-?ins?|documentos?|diagnostico|apresentacao|deck
    slides?|mapa|plano|5w2h|entregave\\w+|relatorio|graficos?|fase|hipoteses?|evidencias?|analise
    memorando|anamnese|ishikawa|swot|sipoc|gut|raci|okr|tarefas?|reuniao|e-?mail|pdf|setor|tudo"""
)
# These end as "criei" does, and are no deed.
_NO_DEEDS = either(
    """sei|lei|rei|frei|volei|joquei|hoquei|notei|reparei|pensei|achei|encontrei|observei
    identifiquei|considerei|imaginei|perguntei|falei|citei|mencionei"""
)
_CLAIM = phrases(
    r"""
    (?!<no_deeds>\b)[a-z]+ei
    (?:re)?fiz|pus|compus|abri|subi|<deeds>i
    (?:vou|acabo de|estou) ~ (?:<deeds>[aei](?:r|ndo)|(?:re)?faze(?:r|ndo)|por|pondo|deixa(?:r|ndo))
    (?:<deeds>[aei]mos|fizemos|pusemos|passamos) ~ <work>
    ^\W*(?:ja |tudo )?<done>
    ^\W*<work> ~ <done>
    <work>\b.{0,60}\b(?:<be>|ja) ~ (?:<done>|disponive\w+)
    <be> <done> ~ <work>
    (?:seguem?|aqui esta\w*|aqui vai|eis) ~ <work>
    (?:<be>|entrou|entraram) ~ (?:(?:no|para o) quadro|em entregaveis|anotad\w+|registrad\w+)
    """,
    done="(?:<deeds>[ai]d|(?:re)?(?:feit|escrit)|salv|pront)[oa]s?",
    deeds=_DEEDS,
    no_deeds=_NO_DEEDS,
    work=_WORK,
    be="foi|foram|esta|estao|ficou|ficaram|fica|sera|serao",
)
_QUOTED = re.compile(r"“[^”]*”|\"[^\"]*\"")
_LIST_ITEM = re.compile(r"\s*(?:\d{1,2}[.)]|[-•*])\s")


def is_claim(sentence: str) -> bool:
    return not questions.is_question(sentence) and bool(
        _CLAIM.search(fold(_QUOTED.sub("", sentence)))
    )


def without(text: str, is_dropped: Callable[[str], bool]) -> str:
    """The text less some sentences. A list goes with the sentence that introduces it."""
    lines, is_orphan = [], False
    for line in text.splitlines():
        marker = _LIST_ITEM.match(line)
        if is_orphan and (marker or not line.strip()):
            continue
        start = marker.end() if marker else 0
        said = questions.sentences(line[start:])
        kept = "".join(each for each in said if not is_dropped(each))
        is_orphan = bool(said) and line.rstrip("* ").endswith(":") and is_dropped(said[-1])
        if kept or not said:
            lines.append((line[:start] + kept).rstrip())
    return "\n".join(lines).strip()
