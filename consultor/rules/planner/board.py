"""Adding and changing cards, from the consultant's words."""

import re
from collections.abc import Sequence

from balcao.core.text import dates, prose
from balcao.core.text.normalising import fold, shorten, words
from balcao.core.text.phrases import phrases
from consultor.rules import actions, listening, router
from consultor.rules.brief import Task
from consultor.rules.items import Nature
from consultor.rules.planner import wording
from consultor.rules.planner.draft import Draft
from consultor.rules.strategy import cues

_PUT = r"(?:p[õo]e|ponha|p[ôo]r|colo\w+|adicion\w+|bot[ae]r?|inclu\w+|anot\w+|registr\w+)"
_ADD = re.compile(
    rf"\b(?:(?:cri\w+|faz\w*|fa[çc]a|abr\w+|ger\w+|quero|preciso de|{_PUT}) (?:a[íi] )?"
    r"(?:no quadro )?(?:mais )?(?:uma?|outr[oa]|[oa](?= \w+ ?:))?|nov[oa]) ?(?:nov[oa] )?"
    r"(?:cart[ãa]o|card|tarefa|a[çc][ãa]o)\b(?: nov[oa])?(?: no (?:quadro|kanban))?(?P<after>.*)"
    rf"|\b{_PUT} (?:no|ao) (?:quadro|kanban)(?: que)?(?P<tail>.+)"
    rf"|\b{_PUT} (?P<before>.+?) (?:no|ao) (?:quadro|kanban)\b(?P<rest>.*)",
    re.IGNORECASE,
)
_ADD_SEVERAL = re.compile(
    rf"\b(?:cri\w+|faz|fa[çc]a|abr\w+|{_PUT}) (?:\w+ ){{0,2}}(?:cart[õo]es|cards|tarefas)"
    r"(?: no quadro)?(?::| (?:para|pra)(?= \w+[aei]r ))(.+)",
    re.IGNORECASE,
)
_NEXT_TASK = re.compile(r";(?: e\b)?|(?:,| e)+ (?=\w+[aei]r |[oa] [A-ZÀ-Ý])")
_NAME = r"[A-ZÀ-Ý]\w+(?: [A-ZÀ-Ý]\w+)*"
_OWNER = re.compile(
    r",? \(?(?i:(?:respons[áa]vel|dono):? (?:[ée] )?(?:[oa] )?)(\w+(?: [A-ZÀ-Ý]\w+)*)\)?"
    rf"|^ ?(?:com|para|pra|pro) (?:[oa] )?({_NAME})(?=:| [a-zç]+r\b)"
)
_NEW_OWNER = re.compile(
    r"\b(?:para|pra|pro|com|ao|à|a|é|ser|respons[áa]vel:?) (?:[oa] )?(?:(?:Sra?|Dra?)\.? )?"
    rf"({_NAME}|[^\W\d]+(?=\W*$))"
)
_NAMES_A_CARD = phrases(r"cartao|card|tarefa|acao|prazo d[aeo]|responsavel|quadro")
_COLUMNS = {
    "todo": phrases(r"a fazer|reabr\w+|to do|pendente"),
    "in_progress": phrases(r"andamento|fazendo|progresso|comec\w+|inici\w+|desbloque\w+|doing"),
    "blocked": phrases(r"bloque\w+|trav\w+|impedid[oa]"),
    "done": phrases(r"conclu\w+|finaliz\w+|termin\w+|feit[oa]s?|pront[oa]|fech[ae]r?|baixa|done"),
}
_REMOVE = phrases(r"remov\w+|apag\w+|exclu\w+|tir[ae]r?|delet\w+|cancel\w+")
_HANDS_OVER = phrases(
    r"pass[ae]r?|atribu\w+|reatribu\w+|deleg\w+|transf[ei]r\w*|responsavel|dono|fica com|deixa"
    r"|mud[ae]r?|tro[cq]\w+"
)
_CHANGES = phrases(
    r"mov[ae]r?|mar[cq]\w+|adi[ae]r?|antecip\w+|prazo|renome\w+|alter\w+|edit\w+"
    r"|adiad[oa]|(?:fic|jog|pass|mud|empurr)\w+ (?:para|pra|pro)|empurr\w+"
)
_COMMANDS = (_NAMES_A_CARD, _REMOVE, _HANDS_OVER, _CHANGES, *_COLUMNS.values())


def add(draft: Draft, request: str) -> bool:
    if several := _ADD_SEVERAL.search(request):
        for each in _NEXT_TASK.split(several[1]):
            _add(draft, each)
        return True
    match = _ADD.search(request)
    if not match:
        return False
    said = match["after"] or match["tail"] or f"{match['before'] or ''}{match['rest'] or ''}"
    if re.fullmatch(r"(?:(?:as|os|umas|uns) )?(?:sugest|acoes|cartoes|tarefas)\w*\W*", fold(said)):
        return False
    _add(draft, said)
    return True


def _add(draft: Draft, said: str) -> None:
    owner = ""
    if named := _OWNER.search(said):
        owner, said = named[1] or named[2], said[: named.start()] + said[named.end() :]
    said = re.sub(r"^[ :,-]*(?:(?:para|pra|de|chamad[oa]) )?", "", said).strip(" ,.:;?!\"“”'")
    if not words(said) or fold(said) in ("isso", "isto", "tudo"):
        draft.say(wording.CARD_NEEDS_TITLE)
        return
    read = listening.reread(said, Nature.DECISION, draft.brief.today)
    title = shorten(prose.capital((read.label or said).strip(" \"“”'")), router.TITLE_LENGTH)
    owner, given = shorten(owner or read.owner, 120), read.due.isoformat() if read.due else ""
    draft.do(actions.UpdateKanban((actions.Card(title, "", owner, read.due, given),)))


def change(draft: Draft, request: str) -> bool:
    """Say whether the request is to change a card, whether or not it is clear enough to do."""
    line, cards = " ".join(words(request)), draft.brief.cards
    is_named = bool(re.search(r"\b(?:cartao(?! de cred)|card|tarefa)\b", line))
    if _ADD.search(request) or not any(each.search(line) for each in _COMMANDS[1:]):
        return False
    found = _meant(request, cards, is_named=is_named or bool(_NAMES_A_CARD.search(line)))
    if not found and not is_named:
        return False
    if len(found) != 1:
        draft.say(wording.which_card(found, cards))
        return True
    [card] = found
    # The title's own words, such as "fechar" in "Fechar o caixa", ask for nothing.
    verb, *said = request.split()
    own = {word for word in words(card.title) if len(word) > 4 or word[0].isdigit()}
    rest = " ".join([verb, *(word for word in said if not own.intersection(words(word)))])
    line, _, target = re.sub(
        r"\b(?:para|pra|pro|como|ate)\b", "|", " ".join(words(rest)), count=1
    ).partition("|")
    column = next((c for text in (target, line) for c, p in _COLUMNS.items() if p.search(text)), "")
    when = dates.read(re.split(r"\b(?:para|pra|pro|até)\b", rest)[-1], draft.now)
    day = when.date if when and (not column or "prazo" in line + target) else None
    owner = _new_owner(rest, card, draft) if _HANDS_OVER.search(line + target) else ""
    is_removed = bool(_REMOVE.search(line)) and not (column or day or owner or "prazo" in line)
    if column or day or owner or is_removed:
        draft.do(actions.ChangeCard(card.title, column, owner, day, is_removed))
    else:
        draft.say(wording.cannot_change(card))
    return True


def _meant(request: str, cards: Sequence[Task], *, is_named: bool) -> list[Task]:
    """The cards whose title the request repeats most of, or those of the owner it names."""
    said = cues.roots(" ".join(request.split()[1:])) - cues.roots("cartão card tarefa quadro prazo")
    shared = [len(said & cues.roots(card.title)) for card in cards]
    best = max(shared, default=0)
    found = [card for card, count in zip(cards, shared, strict=True) if count == best]
    line = " ".join(words(request))
    owned = [
        c for c in found if c.owner and re.search(rf"\bd[aeo] {' '.join(words(c.owner))}\b", line)
    ]
    if not best:
        is_bare = len(cards) == 1 and not re.search(
            r"\b(?:cartao|card|tarefa) (?:d[aeo] |(?!para|pra|pro|como)\w)", line
        )
        return (owned or found * is_bare) if is_named else []
    is_sure = (
        is_named or best > 1 or re.search(r"\bcomo (?:feit|conclu|pront)|\bem andamento", line)
    )
    return (owned or found) if is_sure else []


def _new_owner(text: str, card: Task, draft: Draft) -> str:
    owners = [*(c.owner for c in draft.brief.cards), *(i.owner for i in draft.brief.evidence)]
    known = {fold(owner): owner for owner in owners}
    for name in reversed(_NEW_OWNER.findall(text)):
        is_other = dates.read(name, draft.now) or any(p.search(fold(name)) for p in _COMMANDS)
        is_a_name = (
            name[0].isupper()
            or fold(name) in known
            or re.search(rf"(?:pro|pra|para [oa]) {name}", text)
        )
        if is_a_name and not is_other and fold(name) not in words(card.title):
            return shorten(known.get(fold(name)) or prose.capital(name), 120)
    return ""
