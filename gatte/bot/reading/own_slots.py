"""A flow's own slots in a message: the one that is asked, those it corrects, and those it adds."""

import re
from collections.abc import Iterator

from balcao.core.text.normalising import accented, fold, words
from gatte.bot import position
from gatte.bot.commands import Commands, Fill, Skip
from gatte.bot.position import Own, Position
from gatte.bot.reading import corrections, free_text, mood, typed_answers
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import STALLING, SURE, Clues
from gatte.contacts.rules import taxpayer_ids
from gatte.conversations.rules.intents import INFORMATIVE
from gatte.conversations.rules.memory import Draft, Slot
from gatte.flows.rules.definition import Ask, Book, Type
from gatte.flows.rules.program import Flow

# In words. Anything longer that only resembles "cancelar" or "um momento" is an answer.
LONGEST_STEERING = 3
LONGEST_SLIP = 5

_STEERING = (*STALLING, Act.GIVE_UP, Act.BACK, Act.MENU, Act.GREETING, Act.HAS_QUESTION, Act.THANKS)
_INVITES_A_QUESTION = re.compile(r"duvida|pergunta|saber")
_PROPOSES = re.compile(r"^(?:pode ser|que tal|da para ser|da pra ser|serve)\b")
_QUESTION_MARK = re.compile(r"\?(?:\s|$)")
_THIS_PHONE = re.compile(r"\b(?:es[st]e|mesmo)\b")
_NO_PREFERENCE = re.compile(r"\b(?:tanto faz|qualquer uma?|(?:sem|nao tenho) preferencia)\b")
_ASKS_FOR = re.compile(
    r"\bqual (?:e )?(?:[oa] )?(?:seu |sua )?(\w{3,})(?: d[eoa] (?:seu |sua )?(\w+))?"
)
_ASKS_FOR_A_CODE = re.compile(r"\b(?:numero|codigo|matricula|placa)\b")
# What follows a slot's name as its value, and is no day or hour.
_FOLLOWING = (
    r"(?: (?:é|eh|n[uú]mero|n[º°o.]))*[ :#]+(?P<value>[a-z-]*\d[a-z\d-]*)"
    r"(?![\w/:-]|[.,]\d| (?:de|horas?|hs?)\b)"
)
SHORTEST_CODE = 3
_CALLED = {
    Type.DOCUMENT: ("cpf", "cnpj", "documento"),
    Type.PHONE: ("telefone", "celular", "fone"),
    Type.DATE: ("data", "dia"),
    Type.DATETIME: ("data", "dia", "horario", "hora"),
    Type.FILE: ("arquivo", "foto"),
}
# As options, these mean something only after their question.
_BARE = frozenset({"outro", "outra", "outros", "nenhum", "nenhuma", "talvez"})


def picks(at: Position, clues: Clues) -> Commands:
    """An option's own words pick it, even if they are "Reclamação" or "Cancelar"."""
    found = at.ask and isinstance(at.slot, Own) and typed_answers.exact(at.ask.options, clues.text)
    return [Fill(at.slot, found)] if found else ()


def answer(at: Position, ask: Ask, clues: Clues) -> Commands:
    if ask.type is Type.FILE and clues.message.files:
        return ()  # `volunteered` takes it, whatever its caption asks.
    is_worded = ask.type in (Type.TEXT, Type.NAME)
    if clues.says(Act.SKIP, least=1 if is_worded else SURE) and (ask.optional or is_worded):
        is_an_answer = ask.type is Type.TEXT and not ask.optional and "pul" not in fold(clues.text)
        if not is_an_answer:
            return [Skip()]
    if _is_aside(ask, clues) or (is_worded and _steers(clues)):
        return ()
    value = typed_answers.read(ask, clues.text, clues, clues.scene.memory.draft)
    if ask.type is Type.NUMBER:
        # "3, amanhã às 20h" answers first, and goes on to other slots.
        value = value or typed_answers.number(clues.text.partition(", ")[0])
    if ask.type is Type.PHONE and _THIS_PHONE.search(fold(clues.text)):
        value = value or (None if "nao" in words(clues.text) else clues.scene.phone)
    if ask.ask in at.flow.picks and _NO_PREFERENCE.search(fold(clues.text)):
        value = value or ask.options[0]
    if value:
        return [Fill(at.slot, value)]
    return [Skip()] if clues.says(Act.SKIP) or (ask.optional and clues.says(Act.NO)) else ()


def correction(at: Position, clues: Clues) -> Fill | None:
    """ "errei a data, é dia 5", "corrigir convênio", or "na verdade é Unimed"."""
    flow, draft = at.flow, clues.scene.memory.draft
    slots = {name: position.slot_of(flow, name) for name in flow.asks}
    own = [name for name, slot in slots.items() if isinstance(slot, Own) or slot is Slot.DOCUMENT]
    given = [name for name in reversed(own) if position.answer(draft, slots[name]) is not None]
    if not given:
        return None
    labels = [(name, _label(flow.asks[name])) for name in given]
    labels += [(name, asked) for name in given if (asked := _as_asked(flow.asks[name], flow))]
    if found := corrections.among(clues.text, labels):
        name, said = found
        value = typed_answers.read(flow.asks[name], said, clues, Draft()) if said else None
        return Fill(slots[name], value, is_correction=True)
    slip = corrections.after_a_slip(clues.text)
    # "era para ter chegado ontem" tells a story.
    is_told = at.is_free_text and fold(clues.text).startswith("era")
    if not slip or is_told or len(slip.split()) > LONGEST_SLIP:
        return None
    slip = re.sub(r"^(?:é|e|eh|são|era|seria) ", "", slip, flags=re.IGNORECASE)
    passed = position.passed(flow, draft, clues.scene.state)
    # What fits the open question answers it, unless any words would.
    fits = at.ask and typed_answers.read(at.ask, slip, clues, draft)
    if (fits and at.ask and at.ask.type not in (Type.TEXT, Type.NAME)) or at.is_booking:
        given = [name for name in given if at.is_booking and flow.asks[name].type is Type.CHOICE]
    for name in sorted(given, key=lambda name: flow.asks[name].type in (Type.TEXT, Type.NAME)):
        is_loose = flow.asks[name].type in (Type.TEXT, Type.NAME, Type.YES_NO)
        if is_loose and passed[-1:] != [name]:
            continue
        if value := typed_answers.read(flow.asks[name], slip, clues, Draft()):
            return Fill(slots[name], value, is_correction=True)
    return None


def volunteered(flow: Flow, clues: Clues, at: Position | None) -> Iterator[Fill]:
    """For the slots that are still open. `at` is None in the message that starts the flow."""
    draft = clues.scene.memory.draft if at else Draft()
    own = [ask for name, ask in flow.asks.items() if name not in flow.roles]
    files = [ask for ask in own if ask.type is Type.FILE]
    if files and clues.message.files and not clues.message.spoken:
        yield _file(files, draft, at, len(clues.message.files))
    if at and clues.is_question:
        return
    waiting = [ask for ask in own if ask.ask not in draft.own and not (at and ask == at.ask)]
    for ask in waiting:
        rivals = [each for each in (*waiting, at and at.ask) if each and _is_alike(each, ask)]
        is_named = bool(_label(ask, by_type=False).search(clues.text))
        is_clear = is_named or ask.type is Type.CHOICE or len(rivals) == 1
        if is_clear and (value := _unasked(ask, flow, clues, at, is_named=is_named)):
            yield Fill(Own(ask.ask), value)


def _unasked(
    ask: Ask, flow: Flow, clues: Clues, at: Position | None, *, is_named: bool
) -> str | None:
    text = clues.text
    match ask.type:
        case Type.CHOICE:
            others = {o for each in flow.asks.values() if each is not ask for o in each.options}
            found = typed_answers.mentioned(ask.options, text)
            telling = set(free_text.content(found or "")) - _BARE
            return found if found not in others and any(map(str.isalpha, telling)) else None
        case Type.PHONE if not taxpayer_ids.find(text):
            return typed_answers.phone(text)
        case Type.NUMBER:
            counted = re.search(rf"\S+ (?={_label(ask).pattern})", text, re.IGNORECASE)
            following = _following(ask, text)
            said = (counted[0] if counted else "", following if following.isdecimal() else "")
            numbers = {*filter(None, map(typed_answers.number, said))}
            return numbers.pop() if len(numbers) == 1 else None
        case Type.TEXT if _ASKS_FOR_A_CODE.search(fold(ask.text)):
            code = _following(ask, text)
            return code if len(code) >= SHORTEST_CODE else None
        case Type.DATE | Type.DATETIME if any(map(str.isalpha, text)):
            # In a free text, or where a booking follows, a date may be about anything.
            is_loose = flow.has(Book) or typed_answers.is_birth(ask) or (at and at.is_free_text)
            value = (
                typed_answers.read(ask, text, clues, Draft()) if is_named or not is_loose else ""
            )
            return value if value and value.strip("T") == value else None
    return None


def _following(ask: Ask, text: str) -> str:
    """The 4521 of "meu pedido 4521 não chegou"."""
    found = re.search(_label(ask).pattern + _FOLLOWING, text, re.IGNORECASE)
    return found["value"] if found else ""


def _file(asks: list[Ask], draft: Draft, at: Position | None, count: int) -> Fill:
    """A file that no step is waiting for is one more for the last that was."""
    answered = [ask for ask in asks if ask.ask in draft.own]
    ask = at.ask if at and at.ask in asks and at.ask else (answered[-1:] or asks)[0]
    count += len(draft.files.get(ask.ask, ()))
    return Fill(Own(ask.ask), "1 arquivo" if count == 1 else f"{count} arquivos")


def _is_alike(one: Ask, other: Ask) -> bool:
    if typed_answers.is_birth(one) != typed_answers.is_birth(other):
        return False
    return one.type is other.type or {one.type, other.type} == {Type.DATE, Type.DATETIME}


def _label(ask: Ask, *, by_type: bool = True) -> re.Pattern[str]:
    """What a customer may call it, the longest first."""
    whole = " ".join(words(ask.title))
    parts = [word for word in words(f"{ask.title} {ask.ask}") if len(word) > 2 and word.isalpha()]
    generic = {word for called in _CALLED.values() for word in called} | {"numero", "nome"}
    called = [whole, *(word for word in parts if word not in generic)]
    called += _CALLED.get(ask.type, ()) if by_type else ()
    either = "|".join(accented(each) for each in dict.fromkeys(called) if each)
    return re.compile(rf"\b(?:{either or '$^'})s?\b", re.IGNORECASE)


def _as_asked(ask: Ask, flow: Flow) -> re.Pattern[str] | None:
    """What its question calls it: "nome do pet", or "nome" where no person's is asked for."""
    if not (found := _ASKS_FOR.search(fold(ask.text))):
        return None
    head, owner = found.groups()
    whose = rf"(?: d[eoa] (?:meu |minha )?{accented(owner)})" if owner else "(?:$^)"
    is_shared = head in ("nome", "email", "empresa") and (
        not owner or Slot.NAME in flow.roles.values()
    )
    return re.compile(rf"\b{accented(head)}{whose}{'' if is_shared else '?'}\b", re.IGNORECASE)


def _steers(clues: Clues) -> bool:
    is_short = len(clues.text.split()) <= LONGEST_STEERING
    return clues.says(*_STEERING, least=0.8) and (clues.wish.is_certain or is_short)


def _is_aside(ask: Ask, clues: Clues) -> bool:
    """Whether it is a question to the firm, in which a value is no answer."""
    if not clues.is_question or _PROPOSES.search(fold(clues.text)):
        return False
    if ask.type is Type.TEXT and _INVITES_A_QUESTION.search(fold(ask.text)):
        return False
    if len(free_text.content(clues.text)) < 2 and len(clues.text.split()) < 3:
        # "Rex?" is a hesitant answer, and "quanto custa?" is none.
        is_worded_so = "?" in clues.text and mood.is_question(clues.text.replace("?", ""))
        return clues.is_title or is_worded_so
    is_informative = clues.wish.act.intent in INFORMATIVE
    if not _QUESTION_MARK.search(clues.text):
        return is_informative and bool(clues.found.offered)
    return ask.type is not Type.TEXT or is_informative or bool(clues.found.offered)
