"""Noticing that a customer is fixing an earlier answer."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gatte.rules.answers.chat import plain, vocabulary, without
from gatte.rules.answers.emails import email
from gatte.rules.answers.names import MAX_MESSAGE_LENGTH, company, name

Field = Literal["name", "email", "company"]


@dataclass(frozen=True)
class Correction:
    """The field to fix, and its new value if the same message gives it."""

    field: Field
    value: str | None


_FIELDS: tuple[tuple[Field, re.Pattern[str], Callable[[str], str | None]], ...] = (
    ("email", re.compile(r"\b(?:e[- ]?mail|[ei]meil|emial)\b(?![@.]\w)", re.IGNORECASE), email),
    (
        "company",
        re.compile(r"\b(?:nome d[ae] (?:minha )?(?:empresa|loja)|empresa)\b", re.IGNORECASE),
        company,
    ),
    ("name", re.compile(r"\b(?:(?:sobre)?nome|me chamo)\b", re.IGNORECASE), name),
)
_CUES = vocabulary(
    "errei errado errada incorreto incorreta corrigir corrige corrija corrigindo correcao "
    "trocar troca troque mudar muda mude mudou alterar altera altere atualizar atualiza atualize "
    "arrumar arruma verdade certo certa correto correta alias ops outro outra novo enganei"
)
# A correction speaks of the field and nothing else. Any other word, such as the "nota" of
# "o email da nota sai errado", makes the message a report about something.
_FRAME = _CUES | vocabulary(
    "nao o a e meu minha eu me que esse este essa esta isso ai ah opa oi desculpa "
    "desculpe perdao foi "
    "mal na no de um era ficou saiu digitei escrevi mandei passei coloquei informei falei te quero "
    "queria preciso pode posso gostaria para por favor usa use usar coloca anota mais agora acho "
    "sim mas so pera espera voce anotou escreveu seria se chama dizer quis antes acima obrigado"
)
_DISOWNED = re.compile(
    r"\bn[aã]o (?:é|e|eh) [^,]{1,60}?"
    r"(?:(?:, ?|\. )(?:é |eh |e sim |e )?| é | e sim )",
    re.IGNORECASE,
)
_DISOWNED_AFTER = re.compile(r",? (?:e )?n[aã]o \S.*", re.IGNORECASE)
_PREPOSITION = re.compile(r"[dn][aeo]s? ", re.IGNORECASE)
_SLIP = re.compile(
    r"(?:(?:errei|ops|ali[aá]s|na verdade|quer dizer|corrigindo)\b\W{0,3}){1,3}(?:(?:é|e|eh) )?",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[^\s,:;]+")


def correction(text: str) -> Correction | None:
    if len(text) > MAX_MESSAGE_LENGTH:
        return None
    line = " ".join(unicodedata.normalize("NFC", text).split())
    for field, label, reader in _FIELDS:
        if mention := label.search(line):
            after = label.sub("", line[mention.end() :])
            if found := _about(field, line[: mention.start()], after, reader):
                return found
    # An address needs no label: "ops, é ana@loja.com".
    return _about("email", "", line, email) if email(line) else None


def unlabelled_name(text: str) -> Correction | None:
    """For just after the name was given, when "errei, é Ana Maria" can mean nothing else."""
    lead = _SLIP.match(text)
    value = name(text[lead.end() :]) if lead else None
    return Correction("name", value) if value else None


def _about(
    field: Field, before: str, after: str, reader: Callable[[str], str | None]
) -> Correction | None:
    if without(plain(before), _FRAME):
        return None
    after, disowned = _DISOWNED.subn(" é ", after, count=1)
    start = next(
        (token.start() for token in _TOKEN.finditer(after) if without(plain(token[0]), _FRAME)),
        len(after),
    )
    link = after[:start]
    given, trailing = _DISOWNED_AFTER.subn("", after[start:])
    cues = _CUES & set(plain(f"{before} {link}").split())
    if re.search(r"\bnao e\b", plain(link)):
        # What follows "meu nome não é" is the wrong value, not the new one.
        is_value = reader(given) and not _PREPOSITION.match(given) and field != "company"
        return Correction(field, None) if is_value or not given else None
    objects = re.match(r"nao\b" if given else r"nao e es[st][ae]\b", plain(before))
    if not (cues or disowned or trailing or objects or "na verdade" in plain(given)):
        return None
    if not given:
        return Correction(field, None)
    given = re.sub(r",? na verdade\W*$", "", given, flags=re.IGNORECASE)
    if field == "email":
        is_address = "@" in "".join(given.split()[:2]) or "arroba" in given
        return Correction(field, reader(after)) if is_address else None
    # Without a link such as "é" or "para", the words go on about the field: "nome do produto".
    is_linked = re.search(r"(?:\b(?:é|e|eh|para|pra|seria|chama)|[,:.])(?: [oa])?\s*$", link, re.I)
    if not is_linked and (link.strip() or _PREPOSITION.match(given)):
        return None
    value = reader(given)
    return Correction(field, value) if value else None
