"""A decision's task, owner and deadline."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from balcao.core.text import prose
from balcao.core.text.normalising import shorten
from consultor.rules.listening import cues, deadlines, people, verbs
from consultor.rules.listening.people import NAME
from consultor.rules.listening.spans import Span
from consultor.rules.listening.verbs import Form

TITLE_LENGTH = 160

_LEAD = re.compile(
    r"(?:(?:tambem|por fim|entao|ontem|ainda|e|ja|nos|a gente|eles|os socios|todos"
    r"|a diretoria),? )*"
    r"(?:(?:ficou|fica|foi|ficaram|esta|ta) (?:\w+ )?(?:decidid|combinad|definid|acordad|acertad"
    r"|resolvid|aprovad|autorizad|estabelecid|deliberad|determinad)[oa]s?"
    r"|(?:decid|defin|resolv)(?:i|iu|eu|imos"
    r"|emos|iram|eram|ido)|(?:combin|acord|acert|aprov|deliber|determin|fech)(?:amos|ou|aram|ei"
    r"|ado)|fic(?:a|ou|amos)(?= assim:))"
    r"\b(?:-se)?(?: (?:assim|tambem|ainda|por unanimidade|entao|com [oa] \w+))*"
    r"(?: que| de| por)?[:,]? "
)
_WILL = re.compile(
    r"\b(?:(?:fic(?:ou|a|aram|am|ara|o|amos)|fiquei|é|sera|foi) (?:de"
    r"|(?:responsave\w+|encarregad\w+"
    r"|incumbid\w+|designad\w+) (?:por|pel[ao]s?|de|d[ao]s?|para)|com(?: a tarefa de)?)"
    r"|(?:se )?(?:compromet|encarreg|prontific|dispo|oferec)\w+(?:-se)? (?:a|de|em|para)"
    r"|assumiu(?: o compromisso de)?|prometeu|topou|vai|vao|vou|vamos|ira|irao|iremos"
    r"|deve(?:m|ra|rao)?"
    r"|precisa(?:m|mos)?|te(?:m|mos|nho) (?:que|de)|bora|posso"
    r"|podemos)(?: (?:tambem|entao|ja|mesmo))? "
)
# What may follow an owner's name.
_ENDS = (
    r"(?=$| ?[,;.()|–—-]| (?:ate|prazo|para|[oa]s?|no|na|em|com|de(?= \w+r\b)|amanha|hoje|ainda"
    r"|nest[ae]|dia|\d\S*|\w+[aei]r)\b)"
)
_ASSIGNED = re.compile(
    r"(?:\b(?:(?:fic\w+|esta|é|sera) )?(?:a cargo|por conta|aos cuidados|nas? maos?"
    r"|(?:sob |de |com )?(?:a )?(?:responsabilidade|incumbencia)|(?<!\ba )tarefa|missao) d[aeo]s?"
    r"|\b(?:tarefa|missao|sobrou) (?:para|pro)\b(?: [oa])?"
    r"|\b(?:fic(?:a|ou|am|aram|ara|arao)|é|esta) (?:com|para)\b(?: [oa])?"
    r"|\b(?:incumb|encarreg)(?:indo|ando|iu|ou)(?:-se)?(?: [oa]o?)?(?! de )"
    r"|\bcabe(?:ra|ndo)? ao?\b"
    r"|\b(?:resp(?:onsave(?:l|is))?\b\.?|dono(?=:)|quem(?=:))(?: é| sera)?:?(?: [oa])?(?! pel| por)"
    r"|\bquem (?:\w+ ){1,3}(?:é|sera) [oa]|@) ?"
    rf"(?P<who>{NAME}(?: e (?:[oa] )?{NAME})?){_ENDS}"
)
_WHO_WILL = re.compile(
    r"quem (?:vai|ficou de) (?P<task>.{3,160}?)"
    rf" (?P<named>(?:é|sera|vai ser) (?:[oa] )?(?P<who>{NAME}))(?=$|,| ate )"
)
_PASSIVE = re.compile(
    r"\b(?:serao?|(?:vai|vao|deve\w*|passam? a|te(?:m|ra|rao) (?:que|de)|precisam?) ser) "
    r"(?P<done>\w+(?:ad|id|it|ert|ost|ist)[oa]|pag[oa]|entregue)s?\b"
)
_AGENT = re.compile(rf"\b(?:pel[oa]s?|por) (?P<who>{NAME}(?: e (?:[oa] )?{NAME})?){_ENDS}")
# "Enviado pelo WhatsApp" says how, and no card is given to the firm's customers.
_NO_AGENT = re.compile(
    r"whats|zap|insta|face|google|pix|correios|excel|trello|ifood|mercado|erp|crm|app|cliente"
)
_DIVIDER = re.compile(
    r" ?(?:[|\t()\[\]→]|-+>|=>| [-–—/] |[–—]|:(?!\d)|,(?!\d)"
    r"|(?<!\b[sd]r)(?<!\b[sd]ra)(?<!prof)(?<!\beng)\. ) ?"
)
_A_TOPIC = re.compile(
    r"(?:reuniao|resumo|ata|nota|obs|importante|urgente|lembrete|novidade|detalhe|enfim|sobre)\b"
    r"|(?:pessoal|galera|turma)$"
)
_GAP = "\0"
_LOOSE = re.compile(
    r"^(?:[\s,;:.|/–—→>\0-]|\(\W*\)|\b(?:e|que|de)\b)+"
    r"|(?:(?:[,;:.|/–—→>(\0-]|\bcom|\bsem) ?prazo\b|[\s,;:.|/–—→>(\0-]|\(\W*\)"
    r"|\b(?:e|com|para|de|(?:prazo )?a definir|sem data(?: ainda)?)\b)+$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Task:
    title: str
    owner: str
    due: date | None
    # Its wording leaves no doubt that somebody is to do it.
    is_certain: bool = False


def read(span: Span, today: date, speaker: str = "", listener: str = "") -> Task:
    body = span.after(cues.OPENING)
    is_agreed = bool(_LEAD.match(body.plain))
    body = body.after(_LEAD)
    deadline = deadlines.find(body, today)
    taken = [deadline.span] if deadline else []
    if deadline and deadline.span.start == body.start and body.cut(len(deadline.span)):
        body, taken = body.cut(len(deadline.span)), []
    is_due = bool(deadline and deadline.is_firm)
    due = deadline.day if deadline else None

    who, is_assigned = None, False
    if (cleft := _WHO_WILL.match(body.plain)) and people.is_named(body.cut(*cleft.span("who"))):
        who = body.cut(*cleft.span("who"))
        is_assigned = people.is_a_person(who)
        taken.append(body.cut(*cleft.span("named")))
        body = body.cut(cleft.start("task"))
    elif match := _assigned(body):
        who = body.cut(*match.span("who"))
        is_assigned = people.is_a_person(who)
        taken.append(body.cut(*match.span()))
    elif agent := _agent(body):
        who, is_assigned = body.cut(*agent.span("who")), is_due
        taken.append(body.cut(*agent.span()))
    elif mine := re.search(r"\b(?:é|fica|ficou|deixa) (comigo)\b", body.plain):
        who, is_assigned = body.cut(*mine.span(1)), True
        taken.append(body.cut(*mine.span()))
    elif who := _apart(body, taken):
        taken.append(who)
        is_assigned = is_due and people.is_a_person(who) and not verbs.finite(body.plain)
    first = _first_word(body, taken)
    is_listed = verbs.opens_with_infinitive(first.plain)
    owner, verb = people.called(who, speaker), ""
    is_willed = False
    passive = None if is_listed else _passive(first)
    if passive and owner and (verb := verbs.of_participle(first.cut(*passive.span("done")).text)):
        # "O mural será pintado" is the task "pintar o mural".
        taken.append(first.cut(*passive.span()))
    elif not (is_listed or passive) and (action := _action(first, is_assigned=who is not None)):
        doer, rest, verb, is_willed = action
        is_own = doer is None and re.match(r"vou|fiquei|fico|\w+o ", first.plain)
        is_yours = doer is not None and doer.plain == "voce"
        owner = owner or (
            speaker if is_own else listener if is_yours else people.called(doer, speaker)
        )
        if doer and doer.plain in ("ele", "ela"):
            owner = owner or people.mentioned(doer)
        is_willed = is_willed and (bool(doer and people.is_a_person(doer)) or bool(is_own))
        is_assigned = is_assigned or (is_willed and bool(cues.AGREED.search(body.plain)))
        is_listed = bool(doer and people.is_a_person(doer) and verb and is_due)
        first = rest
    task = _without(first, taken)
    if passive and verb and re.match(r"(?:[oa]s?|uma?|tod[oa]s?|cada) ", first.plain):
        task = task[:1].lower() + task[1:]
    title = f"{verb} {task}".strip() or body.text
    is_certain = is_agreed or is_assigned or (is_due and (is_willed or (is_listed and bool(owner))))
    return Task(prose.capital(shorten(title, TITLE_LENGTH)), owner, due, is_certain)


def in_row(cells: Mapping[str, Span], row: Span, today: date) -> Task:
    task = cells.get("decision") or cells.get("main")
    if task is None or not cells.keys() & {"owner", "due"}:
        return read(row, today)
    own = read(task, today)
    deadline = deadlines.find(cells["due"], today) if "due" in cells else None
    owner = people.called(cells.get("owner"))
    return Task(own.title, owner or own.owner, deadline.day if deadline else own.due)


def detail(span: Span, today: date, speaker: str) -> Task | None:
    """A sentence that only adds who or when to the decision before it: "Prazo: 15/01"."""
    span = span.after(cues.OPENING)
    deadline, match = deadlines.find(span, today), _ASSIGNED.search(span.plain)
    taken = [deadline.span] if deadline else []
    owner = people.called(span.cut(*match.span("who"))) if match else ""
    if match and owner:
        taken.append(span.cut(*match.span()))
    rest = re.findall(r"\w+", _without(span, taken).lower())
    fillers = {
        "o",
        "a",
        "prazo",
        "é",
        "isso",
        "fica",
        "ficou",
        "quando",
        "data",
        "pode",
        "ser",
        "tá",
    }
    if re.fullmatch(r"(?:pode )?deixa(?:r)? comigo|eu (?:faco|cuido|vejo)(?: d?isso)?", span.plain):
        return Task("", speaker, None)
    is_bare = (taken and set(rest) <= fillers) or (
        span.size < 5 and span.plain.startswith("prazo:")
    )
    return Task("", owner, deadline.day if deadline else None) if is_bare else None


def _assigned(body: Span) -> re.Match[str] | None:
    """In "a Joyce fica com a cobrança", what follows is the task and not its owner."""
    match = _ASSIGNED.search(body.plain)
    if match is None or not people.is_named(who := body.cut(*match.span("who"))):
        return None
    doer = people.subject(body.cut(0, match.start())) if " com" in match[0] else None
    is_turned = doer and doer.size < 3 and people.is_a_person(doer) and not people.is_a_person(who)
    return None if is_turned and not verbs.opens_with_infinitive(body.plain) else match


def _passive(body: Span) -> re.Match[str] | None:
    """Of the main verb, with what is to be done before it."""
    match = _PASSIVE.search(body.plain)
    is_main = match and match.start() and not verbs.finite(body.plain[: match.start()])
    is_a_role = match and re.match(r"encarregad|incumbid|designad", match["done"])
    return match if is_main and not is_a_role else None


def _agent(body: Span) -> re.Match[str] | None:
    passive = _passive(body)
    for match in _AGENT.finditer(body.plain, passive.end()) if passive else ():
        if people.is_a_person(body.cut(*match.span("who"))) and not _NO_AGENT.match(match["who"]):
            return match
    return None


def _apart(body: Span, taken: Sequence[Span]) -> Span | None:
    """A name set off from its task: "Cotar frete – Rui – 15/01", "Rui: cotar frete"."""
    cells = []
    for cell in body.split(_DIVIDER):
        for each in taken:
            if cell.start < each.end and each.start < cell.end:
                head = cell.cut(0, max(each.start - cell.start, 0))
                cell = head or cell.cut(min(each.end - cell.start, len(cell)))
        if cell:
            cells.append(cell)
    if len(cells) < 2:
        return None
    is_lower = body.cased.islower()
    for cell in (*cells[:0:-1], cells[0]):
        mark = body.source.plain[max(cell.start - 2, 0) : cell.start]
        is_first = cell is cells[0]
        if not people.is_named(cell) or (
            is_first and (cell.size > 3 or _A_TOPIC.match(cell.plain))
        ):
            continue
        bare = cell.after(re.compile(r"com (?:[oa] )?"))
        is_likely = people.is_a_person(bare) or (cell.size == 1 and (is_lower or "," not in mark))
        has_verb = cell.size > 1 and verbs.finite(cell.plain)
        is_a_task = is_first and verbs.opens_with_infinitive(cell.plain)
        if (
            is_likely
            and not has_verb
            and not (is_a_task and not verbs.opens_with_infinitive(cells[1].plain))
        ):
            return cell
    return None


def _first_word(body: Span, taken: Sequence[Span]) -> Span:
    for each in sorted(taken, key=lambda span: span.start):
        if each.start <= body.start + 1 and (
            rest := body.cut(min(each.end - body.start, len(body)))
        ):
            body = rest.after(re.compile(r"\) ?"))
    return body


def _action(body: Span, *, is_assigned: bool) -> tuple[Span | None, Span, str, bool] | None:
    """Who acts, what follows the verb, the verb's infinitive, and whether it is yet to happen."""
    plain = body.plain
    verb, will = verbs.finite(plain), _WILL.search(plain)
    if will and (verb is None or will.start() <= verb[0].start()):
        rest = body.cut(will.end())
        is_handed = is_assigned and will[0].endswith(" com ")
        if verbs.opens_with_infinitive(rest.plain) or (" " in will[0].strip() and not is_handed):
            return people.subject(body.cut(0, will.start())), rest, "", True
    if bare := re.match(rf"(?:[oa] )?({NAME})(?: para|, de)? (?=([a-z]+[aei]r)\b)", plain):
        who = body.cut(*bare.span(1))
        if (verb is None or verb[0].start() > bare.end()) and who.size < 3 and people.is_named(who):
            return who, body.cut(bare.end()), "", True
    if (future := re.search(r"\b(\w+[aei]r)(?:á|ão|emos|ei)\b", body.cased)) and (
        verb is None or future.start() < verb[0].start()
    ):
        doer = people.subject(body.cut(0, future.start()))
        return doer, body.cut(future.end()), future[1], True
    if verb is None or verb[1].form is Form.PAST or (is_assigned and verb[0].start()):
        return None
    doer = people.subject(body.cut(0, verb[0].start()))
    if verb[1].infinitive in ("ser", "estar") or (verb[0].start() and doer is None):
        return None
    if (
        doer
        and not people.called(doer, "eu")
        and doer.plain not in ("a gente", "nos", "voce", "ele", "ela")
    ):
        return None
    rest, infinitive = body.cut(verb[0].end()), verb[1].infinitive
    if infinitive in ("passar", "começar") and re.match(r"a \w+r\b", rest.plain):
        rest, infinitive = rest.cut(2), ""
        if rest.plain.startswith("ser "):
            return None
    return doer, rest, infinitive, verb[1].form is Form.FUTURE


def _without(span: Span, taken: Sequence[Span]) -> str:
    parts, at = [], 0
    for each in sorted(taken, key=lambda it: it.start):
        if each.end > span.start + at:
            parts.append(span.part(at, max(each.start - span.start, at)).text)
            at = min(each.end - span.start, len(span))
    text = _LOOSE.sub("", _GAP.join([*parts, span.part(at).text]))
    text = re.sub(r"[\s,(|–—-]*\0[\s\0,)|–—-]*", " ", text)
    return text.removesuffix(")") if "(" not in text else text
