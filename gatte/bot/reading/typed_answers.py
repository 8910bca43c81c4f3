"""Words as the value of one of a flow's own slots, in the form that a draft stores."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from difflib import SequenceMatcher

from balcao.core.text import dates, spelt_numbers
from balcao.core.text.normalising import fold, storable, words
from gatte.bot.reading import digits, emails, free_text, moments, names
from gatte.bot.reading.acts import Act
from gatte.bot.reading.clues import Clues
from gatte.contacts.rules import custom_values, phones, taxpayer_ids
from gatte.conversations.rules.memory import Draft
from gatte.flows.rules.definition import Ask, Type
from gatte.flows.rules.values import NO, YES

# How alike a mistyped word must be to an option's.
ALIKE = 0.82
LONGEST_TYPED = 600

_NUMBER = re.compile(
    rf"(?:(?<![\w.,/:-])(?P<digits>-?\d[\d.,]*(?<![.,]))(?![\d/:])|(?P<spelt>{spelt_numbers.PATTERN}"
    r"|\bzero\b|\bnenhuma?\b))(?: ?(?P<scale>mil|k|milhao|milhoes)\b)?(?P<half> e mei[oa]\b)?"
)
_SCALES = {"mil": 1000, "k": 1000, "milhao": 10**6, "milhoes": 10**6}
_PHONE = re.compile(r"(?<![\w.])\+?\(?\d[\d ().-]{8,20}\d")
_MONTHS = [fold(month)[:3] for month in dates.MONTHS]
_FULL_DATE = re.compile(
    r"(?<!\d)(?:(?P<y1>\d{4})-(?P<m1>\d\d)-(?P<d1>\d\d)|(?P<d2>\d\d)(?P<m2>\d\d)(?P<y2>\d{4})"
    rf"|(?P<d3>\d\d?)o?(?: ?[/.-] ?| de | )(?P<m3>\d\d?|(?:{'|'.join(_MONTHS)})[a-z]*)"
    r"(?: ?[/.-] ?| de | (?=\d{4}))(?P<y3>\d{4}|\d\d))(?![\d:h])"
)
_OF_BIRTH = re.compile(r"nasc")
_OF_THE_PAST = re.compile(r"\b(?:foi|fez|desde|ultim|compr(?:a\b|ou)|ocorr|acontec|comec|pagou)")
_DAYS_AGO = {"anteontem": 2, "ontem": 1}
_DIMINUTIVE = re.compile(r"(?:in)?inh([oa])$")
_REFUSES = frozenset({"nao", "sem", "nem", "nunca", "menos"})


def read(ask: Ask, text: str, clues: Clues, draft: Draft) -> str | None:
    """Half of a date and time comes as "2027-03-10T" or "T14:00"."""
    if ask.type is Type.TEXT:
        return storable(text).strip() or None
    if len(text) > LONGEST_TYPED:
        return None
    match ask.type:
        case Type.NAME:
            return names.introduced(text) or names.answered(text)
        case Type.EMAIL:
            return emails.email(text)
        case Type.DOCUMENT:
            return taxpayer_ids.find(text)
        case Type.PHONE:
            return phone(text)
        case Type.NUMBER:
            return number(text)
        case Type.DATE:
            day = _day(ask, text, clues.scene.now)
            return day.isoformat() if day else None
        case Type.DATETIME:
            return _moment(ask, text, clues.scene.now, draft)
        case Type.CHOICE:
            return choice(ask.options, text)
        case Type.YES_NO:
            return _yes_or_no(text, clues)
    return None


def are_numbers(options: Sequence[str]) -> bool:
    """Such options are not numbered, or a "2" could mean two of them."""
    return any(option.isdecimal() for option in options)


def exact(options: Sequence[str], text: str) -> str | None:
    return next((each for each in options if words(each) == words(text) and words(text)), None)


def choice(options: Sequence[str], text: str) -> str | None:
    if found := exact(options, text) or next((e for e in options if e == text.strip()), None):
        return found
    if are_numbers(options):
        return exact(options, number(text) or "") or mentioned(options, text)
    if (picked := digits.choice(text, up_to=len(options))) is not None:
        return options[picked - 1] if 0 < picked <= len(options) else None
    return mentioned(options, text) or _partly(options, text)


def mentioned(options: Sequence[str], text: str) -> str | None:
    """The one option whose words a message holds, and does not refuse."""
    held = [each for each in options if _is_wanted(each, text)]
    longest = [a for a in held if not any({*words(a)} < {*words(b)} for b in held)]
    return longest[0] if len(longest) == 1 else None


def phone(text: str) -> str | None:
    found = {phones.read(each) for each in _PHONE.findall(text)}
    keys = [each.key for each in found if each.kind is phones.AddressKind.PHONE]
    return keys[0] if len(keys) == 1 else None


def number(text: str) -> str | None:
    """The one number in a text. "1.500" is read as in Brazil."""
    found = list(_NUMBER.finditer(fold(text)))
    # Beside another number, or in a long sentence, "um" is an article.
    if len(found) > 1 or len(text.split()) > 4:
        found = [each for each in found if each[0] not in ("um", "uma")]
    if len(found) != 1:
        return None
    (one,) = found
    amount: float | None = spelt_numbers.value(one["spelt"]) if one["spelt"] else None
    if typed := one["digits"]:
        is_grouped = re.fullmatch(r"-?[1-9]\d{0,2}(?:\.\d{3})+", typed)
        amount = custom_values.number(typed.replace(".", "") if is_grouped else typed)
    if amount is None:
        return None
    total = Decimal(str(amount)) + (Decimal("0.5") if one["half"] else 0)
    total *= _SCALES.get(one["scale"], 1)
    return f"{total.normalize():f}" if custom_values.number(f"{total:f}0") is not None else None


def is_birth(ask: Ask) -> bool:
    return bool(_OF_BIRTH.search(fold(f"{ask.ask} {ask.title} {ask.text}")))


def _is_wanted(option: str, text: str) -> bool:
    named = f" {' '.join(words(option))} "
    for clause in re.split(r", |; | mas ", text):
        before, found, after = f" {' '.join(words(clause))} ".partition(named)
        if found.strip() and _REFUSES.isdisjoint(before.split()[-3:]) and after.split() != ["nao"]:
            return True
    return False


def _partly(options: Sequence[str], text: str) -> str | None:
    """ "com a ana" or "unimedi": the one option with a word that no other has."""
    said = free_text.content(text)
    plain = {*said, *(_DIMINUTIVE.sub(r"\1", word) for word in said)}
    if _REFUSES.intersection(words(text)) or len(said) > 4:
        return None
    own = {option: set(free_text.content(option)) for option in options}
    fitting = [
        option
        for option, held in own.items()
        for word in held.difference(*(other for key, other in own.items() if key != option))
        if len(word) > 2 and any(SequenceMatcher(None, word, it).ratio() >= ALIKE for it in plain)
    ]
    return fitting[0] if len(set(fitting)) == 1 else None


def _yes_or_no(text: str, clues: Clues) -> str | None:
    if (picked := digits.choice(text)) is not None:
        return {1: YES, 2: NO}.get(picked)
    said = words(text)
    if "sei" in said or "talvez" in said or ("sim" in said and said[0] == "nao"):
        return None
    if said[:1] == ["sim"] or (said[-1:] == ["sim"] and "nao" not in said):
        return YES
    if said[:1] in (["nao"], ["nunca"]) and len(said) <= 4 and "entendi" not in said:
        return NO
    if text == clues.text and (clues.says(Act.YES) or clues.says(Act.NO)):
        return YES if clues.wish.act is Act.YES else NO
    # Brazilians say yes with the question's verb.
    return (
        YES if said in (["tenho"], ["sou"], ["ja"], ["quero"], ["possuo"], ["ja", "sou"]) else None
    )


def _day(ask: Ask, text: str, now: dt.datetime) -> dt.date | None:
    today, plain = now.date(), fold(text)
    is_past = is_birth(ask) or bool(_OF_THE_PAST.search(fold(f"{ask.title} {ask.text}")))
    if full := _FULL_DATE.search(plain):
        day = _in_full(full, today, is_past=is_past)
        return None if day and is_birth(ask) and day > today else day
    if is_birth(ask):
        return None
    if ago := next((days for word, days in _DAYS_AGO.items() if word in plain), 0):
        return today - dt.timedelta(days=ago)
    when = dates.read_answer(text, now, missing="date")
    day = when.date if when else None
    if not (day and is_past and day > today) or "amanha" in plain:
        return day
    # The grammar looks ahead. Of the past, "10/02", "dia 10" and "terça" are the latest such day.
    for back in (7, 31, 366):
        earlier = dates.read_answer(text, now - dt.timedelta(days=back), missing="date")
        if earlier and earlier.date and earlier.date <= today:
            return earlier.date
    return None


def _in_full(found: re.Match[str], today: dt.date, *, is_past: bool) -> dt.date | None:
    day, month, year = (next(filter(None, (found[f"{p}{n}"] for n in "123"))) for p in "dmy")
    full = int(year) + (2000 if len(year) == 2 else 0)
    if len(year) == 2 and full > today.year + (0 if is_past else 20):
        full -= 100
    with suppress(ValueError):
        ordinal = int(month) if month.isdecimal() else _MONTHS.index(month[:3]) + 1
        return dt.date(full, ordinal, int(day)) if 1900 <= full < 2200 else None
    return None


def _moment(ask: Ask, text: str, now: dt.datetime, draft: Draft) -> str | None:
    when = moments.read(text, draft, now)
    is_hour = draft.date and not draft.time and when and not when.date
    day = None if is_hour or text.strip().isdecimal() else _day(ask, text, now)
    day, clock = day or (when.date if when else None), when.time if when else None
    if not (day or clock):
        return None
    day, clock = day or draft.date, clock or draft.time
    if day and clock:
        return dt.datetime.combine(day, clock, now.tzinfo).isoformat()
    return f"{day or ''}T{clock or ''}"
