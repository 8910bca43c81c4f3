"""Bringing the many ways of typing a date down to the few that the patterns know."""

import re

from balcao.core.text.normalising import fold

# What may come after a day or an hour. Any other word shows that it counts or names something.
LINKING_WORD = (
    r"(?:ou|e|as?|ao|ate|de|do|das?|na|no|em|dia|para|por|pel[oa]s?|pf|pfv|ok|ta|esta|fica|pode|se"
    r"|seria|serve|mesmo|entao|que|eu|mas|com|blz|obrigad[oa]|antes|depois|apos|entre|adiante|umas"
    r"|cedo|manha|tarde|noite|sim|nao|so|tem|posso|consigo|agora|passad[oa]|horario|tipo|la"
    r"|funciona|rola|bom|otimo|perfeito|beleza|combinado|vcs?|voces?|estou|to|ai|ne"
    r"|hoje|amanha|segunda|terca|quarta|quinta|sexta)\b"
)
_UP_TO_NINETEEN = (
    "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze "
    "dezesseis dezessete dezoito dezenove"
)
_NUMBERS = {word: value for value, word in enumerate(_UP_TO_NINETEEN.split())} | {
    "uma": 1,
    "duas": 2,
    "treis": 3,
    "quatorze": 14,
    "dezeseis": 16,
    "dezesete": 17,
    "vinte": 20,
    "trinta": 30,
    "quarenta": 40,
    "cinquenta": 50,
}
_NUMBER = re.compile(
    r"\b(?:(vinte|trinta|quarenta|cinquenta) e (?=(?:uma?|dois|duas|tres|quatro|cinco|seis|sete"
    rf"|oito|nove)\b))?({'|'.join(_NUMBERS)})\b"
)


def _compiled(*pairs: tuple[str, str]) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), replacement) for pattern, replacement in pairs]


_RESPELLINGS = _compiled(
    (r"[*_~]", ""),
    (r"[−–—]", "-"),
    (r"(?<=[ (])([+-][0-9]{1,2}) ?(utc|gmt)\b(?! ?[+-])", r"\2\1"),
    (r"\bbo[am] (?:dia|tarde|noite)\b|\b(?:mais|muito|meio|fica|ta|ja e|ja esta) tarde\b", ","),
    (r"(?<![a-z])([ap])(?:\. ?|(?<=[0-9 ]p) )m\b\.?", r"\1m"),
    (r"\b(d?a) qui\b", r"\1qui"),
    (r"\bapartir\b", "a partir"),
    (r"\b(?:amanh?a+n?|amanh|amnha|amnh|amahna|amanah|amanhar|amn|amh)(?![a-z])", "amanha "),
    (r"\b(?:hj|hje|oje|hoje)(?![a-z])", "hoje "),
    (r"\b(?:dps|dpois|depos|dp)\b", "depois"),
    (r"\b(?:pra|pro|p)\b/?", "para "),
    (r"\bpras\b", "para as"),
    (r"\b(?:n|naum|num)\b", "nao"),
    (r"\bq\b", "que"),
    (r"\bd\b", "de"),
    (r"\bprox\b\.?|\bproxim[oa]\b", "proxima"),
    (r"\b([2-6])(?: ?a?\.?(?=[ -]?feira\b)|a\b)", r"weekday\1"),
    (r"weekday2", "segunda"),
    (r"weekday3|\bterc\b|\btersa\b|\bter(?=[ -]feira)", "terca"),
    (r"weekday4", "quarta"),
    (r"weekday5", "quinta"),
    (r"weekday6|\bsesta\b", "sexta"),
    (r"(?<=[a-z])[ -]?feira\b", " feira"),
    (r"\bprimeiro(?= de | do |/)|(?<=dia )primeiro\b|\b0?1 ?°|\b0?1o\b", "1"),
    (r"\bmei[oa]?[ -]?dia\b", "12h"),
    (r"\bmeia[ -]?noite\b", "00h"),
    (r"\b(as|dia|das|ate|apos)(?=[0-9])", r"\1 "),
    (r"\bum quarto\b(?! de)", "quinze"),
    (
        r"\b(cinco|dez|quinze|vinte) para +(?=duas|tres|quatro|cinco|seis|sete|oito|nove|dez|onze)",
        r"\1 para as ",
    ),
    (r"(?<=amanha ) ?cedo\b|(?<=[0-9h] )cedo\b", "de manha"),
    (r"\bas ([01]?[0-9])([0-5][05])(?![0-9])", r"as \1:\2"),
    (r" ?/ ?", "/"),
    (r" {2,}", " "),
    # "dez" is December after a day's number, and ten anywhere else.
    (
        rf"([0-9]|\b(?:{'|'.join(_NUMBERS)}))( de | ?|/)dez\b(?! ?(?:h|e |para |da |min|[ap]m))",
        r"\1\2dezembro",
    ),
)
_ONCE_IN_DIGITS = _compiled(
    (r"(?<![0-9/:])(?<!as )([0-9]+|uns) segs?\b", r"\1 segundos"),
    # "nove e zero cinco", "três da tarde e quarenta" and "às três quarenta".
    (r"(?<=[0-9h] e )0 (?=[0-9]\b)", "0"),
    (r"([0-9]h?)( da (?:manha|tarde|noite))( e (?:meia|[1-5][05])\b)(?! ?h| da |:)", r"\1\3\2"),
    (r"\b(as [0-9]{1,2}) ([0-5][05])\b(?=$|[,.!?]| d[ae] | h)", r"\1 e \2"),
    # In "mudar de amanhã às 10 para as 11" there are two times.
    (
        r"\b((?:mud|troc|pass|alter|remarc)(?:a|ar|e)"
        r"(?: (?:a demo\w* )?d[aeo](?: (?!para)\S+){1,3})?) as\b",
        r"\1 das",
    ),
    # "10 para as 9" becomes "as 9~10", unless the 10 is a day, or the hour that is being moved.
    (
        r"(?:\bas |\bfalta\w* )?(?<![0-9:h/])(?<!das )(?<!dia )(?<![0-9] e )"
        r"(?:(?<!de )|(?<=antes de )|(?<=depois de )|(?<=partir de )|(?<=volta de ))"
        r"(5|10|15|20|25|[12]?[0-9](?= ?min))(?: ?min\w*)? para (?:(?:as?|o) |(?=12h|00h|1\b))"
        r"([0-9]{1,2})(?: ?h(?:oras?|r?s?)\b)?(?![0-9:h]| e [0-9m])"
        rf"(?! (?!{LINKING_WORD}|[ap]m\b)[a-z])",
        r"as \2~\1",
    ),
    (r"\b(as [0-9]{1,2})h? menos (5|10|15|20|25)\b", r"\1~\2"),
    (r"\b(?:em|para) (?:diante|frente)\b", "adiante"),
    # "nada antes das 10" asks for later, unless it is a question.
    (
        r"\b(?:(?<!tem )(?<!teria )nada|nao(?= antes)|nao pode ser) (?=antes|depois|apos)"
        r"(?![^,.;]{0,40}\?)",
        "nunca ",
    ),
)


def normalise(text: str) -> str:
    """Folded text, with abbreviations written out and numbers in digits."""
    plain = fold(text.replace("\n", " , "))
    for pattern, replacement in _RESPELLINGS:
        plain = pattern.sub(replacement, plain)
    plain = _NUMBER.sub(lambda match: str(_NUMBERS.get(match[1], 0) + _NUMBERS[match[2]]), plain)
    for pattern, replacement in _ONCE_IN_DIGITS:
        plain = pattern.sub(replacement, plain)
    return plain
