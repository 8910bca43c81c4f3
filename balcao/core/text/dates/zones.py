"""Finding, in normalised text, whose clock a time is on."""

import re
from datetime import timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from balcao.core.text.dates.wording import normalise

# A state's initials follow its name.
_PLACES = {
    "America/Noronha": "Fernando de Noronha, Noronha",
    "America/Manaus": "Amazonas AM, Manaus, Parintins, Itacoatiara, Manacapuru",
    "America/Boa_Vista": "Roraima RR, Boa Vista",
    "America/Porto_Velho": "Rondônia RO, Porto Velho, Ji-Paraná, Ariquemes, Vilhena, Cacoal",
    "America/Cuiaba": "Mato Grosso MT, Cuiabá, Várzea Grande, Rondonópolis, Sinop, Sorriso",
    "America/Campo_Grande": "Mato Grosso do Sul MS, Campo Grande, Dourados, Três Lagoas, Corumbá",
    "America/Rio_Branco": "Acre AC, Rio Branco, Cruzeiro do Sul",
    "America/Fortaleza": (
        "Pará PA, Belém, Amapá AP, Macapá, Tocantins TO, Palmas, Maranhão MA, São Luís, Piauí PI, "
        "Teresina, Ceará CE, Fortaleza, Rio Grande do Norte RN, Natal, Paraíba PB, João Pessoa, "
        "Pernambuco PE, Recife, Alagoas AL, Maceió, Sergipe SE, Aracaju, Bahia BA, Salvador"
    ),
    "America/Sao_Paulo": (
        "Brasília DF, São Paulo SP, Rio de Janeiro RJ, Rio, Minas Gerais MG, Minas, Goiás GO, "
        "Belo Horizonte BH, Goiânia, Espírito Santo ES, Vitória, Paraná PR, Curitiba, "
        "Santa Catarina SC, Florianópolis, Rio Grande do Sul RS, Porto Alegre"
    ),
}


class Zone(NamedTuple):
    name: str
    info: tzinfo


_BY_NAME: dict[str, Zone] = {}
_BY_INITIALS: dict[str, Zone] = {}
for _key, _places in _PLACES.items():
    for _name, _initials in re.findall(r"(\w[^,]*?)(?: ([A-Z]{2}))?(?:,|$)", _places):
        _BY_NAME[normalise(_name)] = Zone(_name, ZoneInfo(_key))
        if _initials:
            _BY_INITIALS[_initials.lower()] = Zone(_name, ZoneInfo(_key))
_KNOWN = _BY_NAME | _BY_INITIALS | {"brt": _BY_INITIALS["df"], "amt": _BY_INITIALS["am"]}

_INITIALS = "|".join(_BY_INITIALS)
# Pará, like most initials, is also a common word, so only "horário do" makes it a place.
_NAME = "|".join(sorted(_KNOWN.keys() - {"para", *_BY_INITIALS}, key=len, reverse=True))
_STATE = rf"\b(?: ?[/-] ?(?:{_INITIALS})\b| am\b)?\)?"
_CLOCK_OF = (
    r"(?:\b(?:n[oa]|pel[oa]|em|do) |\()?\b(?:fuso(?: horario)?|horario|(?<![0-9] )(?:hora|hr))"
)
_NAMED = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_CLOCK_OF}(?: local| oficial| d?aqui| da cidade| do estado)?(?: d[eoa]| em| n[oa]|:)? "
        rf"(?P<place>{_NAME}|(?:(?<=d[eo] )|(?=m[st]\b))(?:para|{_INITIALS})){_STATE}",
        # "14h de Manaus", unlike "a loja de Manaus".
        r"(?:(?<=as [0-9])|(?<=as [0-9]{2})|(?<=[:h][0-9]{2})|(?<= e [0-9]{2})|(?<=[0-9 ]h)|(?<=hs)"
        r"|(?<=hr)|(?<=hrs)|(?<=hora)|(?<=horas)|(?<=[0-9 ][ap]m)|(?<=meia)|(?<=manha)"
        rf"|(?<=tarde)|(?<=noite)) ?(?:[(-] ?|(?:d?aqui )?(?:d[eoa]|em|n[oa]) )?(?P<place>{_NAME})"
        + _STATE,
    )
)
_OFFSET = re.compile(
    rf"(?:{_CLOCK_OF} |\()?(?:(?<![a-z])(?:utc|gmt)(?![a-z])|\bfuso(?= [+-][0-9]))"
    r"(?: ?(?P<sign>[+-]) ?(?P<hours>1[0-4]|0?[0-9])(?::?(?P<minutes>[0-5][05]))?h?(?![0-9]))?\)?"
)
_OWN_CLOCK = re.compile(
    r"\b(?:meu|nosso) (?:horario|fuso)\b|\b(?:horario|fuso|hora) (?:daqui|local)\b"
)
_ANY_PLACE = re.compile(rf"\b(?:d[eoa]|em|n[oa]) (?P<place>{_NAME}){_STATE}")


def find(text: str) -> tuple[Zone | None, str]:
    """The zone that a text names, and the text without it, so that "UTC-4" is no hour."""
    # "meu horário" is that of whatever place the text names.
    own = [_ANY_PLACE] if _OWN_CLOCK.search(text) else []
    patterns = [*_NAMED, _OFFSET, *own]
    matches = [match for pattern in patterns if (match := pattern.search(text))]
    if not matches:
        return None, text
    first = min(matches, key=re.Match.start)
    for pattern in (*patterns, _OWN_CLOCK):
        text = pattern.sub(",", text)
    return _offset(first) if first.re is _OFFSET else _KNOWN[first["place"]], text


def _offset(match: re.Match[str]) -> Zone:
    hours, minutes = int(match["hours"] or 0), int(match["minutes"] or 0)
    span = timedelta(hours=hours, minutes=minutes)
    name = f"UTC{match['sign']}{hours}{f':{minutes:02}' if minutes else ''}" if span else "UTC"
    return Zone(name, timezone(-span if match["sign"] == "-" else span))
