"""Who does something: the subject of a clause, or a name that stands by itself."""

import re

from balcao.core.text import prose
from balcao.core.text.phrases import phrases
from consultor.rules.listening import verbs
from consultor.rules.listening.spans import Span

TITLE = r"(?:(?:sra?|dra?|profa?|eng)\.? |(?:dona|seu|doutora?|senhora?|tia|tio) )"
NAME = rf"{TITLE}?[a-z]+(?: (?:d[aeo]s? )?[a-z]+){{0,2}}?"
ROLE = re.compile(
    r"\w+(?:eir[oa]|ista|[dts]or|[dts]ora|[dts]ore|ente|ante|ari[oa]|olog[oa]|ic[oa])s?"
    r"|don[oa]s?|soci[oa]s?|chefe|equipe|time|pessoal|rh|ti|pcp|sac|comercial|vendas|compras|caixa"
    r"|recepcao|expedicao|producao|cozinha|diretoria|gerencia|direcao|coordenacao|administrativo"
    r"|marketing|manutencao|qualidade|logistica|estoque|almoxarif\w+|motoboy|garcom|encarregad[oa]"
    r"|filh[oa]|espos[oa]|marido|irmao?|mae|pai|advogad[oa]|alun[oa]|lider|mestre|auxiliar|moca"
    r"|rapaz|menin[oa]s?|chef|contabilidade|faturamento|fiscal|hospede|arquitet[oa]|designer|todos"
)
_NOBODY = phrases(
    r"""a gente|nos|eles?|elas?|isso|isto|tudo|todos?|voces?|ninguem|alguem|que|quem|se|nao|ja
    hoje|sim|a definir|definir|urgente|pendente|ok|feito|andamento|prioridade|alta|media|baixa
    sem \w+|prazo|(?:pedido|produto|material|peca|carga|mercadoria|nota|dinheiro|pagamento
    orcamento|servico|carro|processo|documento|contrato|boleto|roupa|obra|lote|amostra|ordem
    proposta|ideia|meta|empresa)s?"""
)
_ADVERBS = re.compile(
    r"(?: (?:tambem|entao|ja|so|mesm[oa]|ainda|sempre|depois|ai|se|que|é quem|é que|quem|agora))+$"
)
_SUBJECT = re.compile(
    r"(?:^(?:[oa]s? )?(?:(?:meu|minha|noss[oa]) )?|(?<!\be)[ ,](?:[oa]s? )|, (?:[oa]s? )?)"
    rf"(?P<who>{NAME}(?: e (?:[oa] )?{NAME})?)$"
)
_TIME = re.compile(
    r"(?:(?:as|pelas|la pelas|por volta das|depois das|antes das|ate as) (?:\d+(?:h|:)?\d*|\w+)"
    r"(?: horas)?(?: da (?:manha|tarde))?|de (?:manha|tarde|noite|madrugada)(?: cedo)?"
    r"|a (?:tarde|noite)"
    r"|tod[oa] \w+|n[oa] (?:dia seguinte|outro dia|vespera|fi(?:m|nal) d[oa] \w+)|hoje"
    r"|normalmente)\b,? "
)


def subject(before: Span) -> Span | None:
    """Of the words before a verb, those that say who acts."""
    before = before.after(_TIME)
    plain = _ADVERBS.sub("", re.sub(r" ?\([^)]*\)$", "", before.plain))
    if own := re.search(r"\b(?:eu|a gente|nos|eles?|elas?|voce)$", plain):
        return before.cut(*own.span())
    starts = [match.start() for match in re.finditer(r"(?<!\be)[ ,][oa]s? |, ", plain)]
    for start in (*reversed(starts), 0):
        if match := _SUBJECT.match(plain, start):
            who = before.cut(*match.span("who"))
            return who if who.plain.split()[0] not in verbs.BEFORE_A_NOUN - {"seu"} else None
    return None


def is_named(who: Span) -> bool:
    """Whether words that stand alone, as in a table's cell, can be a person or a department."""
    plain = re.sub(r"^(?:@|(?:com |para )?[oa]s? |com )", "", who.plain)
    if not re.fullmatch(rf"{NAME}(?:(?: e | ?[/+&] ?)(?:[oa] )?{NAME})*", plain):
        return False
    first = plain.split()[0]
    is_a_task = verbs.is_listed(first) and len(plain.split()) > 1 and " e " not in plain
    return (
        not _NOBODY.fullmatch(plain)
        and not is_a_task
        and first not in verbs.BEFORE_A_NOUN - {"seu"}
    )


def is_a_person(who: Span) -> bool:
    """A name or a role, as far as its spelling tells."""
    who = who.after(re.compile("propri[oa] "))
    first = who.plain.split()[0]
    is_proper = who.cased[0].isupper() or re.match(TITLE, who.plain)
    return first == "eu" or (is_named(who) and bool(is_proper or ROLE.fullmatch(first)))


def mentioned(pronoun: Span) -> str:
    """Whom "ele" or "ela" stands for: the last name with that article."""
    article = "o" if pronoun.plain.endswith("e") else "a"
    text = pronoun.source.cased[max(pronoun.start - 600, 0) : pronoun.start]
    names = re.findall(
        rf"\b(?i:d?{article}) (?:(?:Sra?|Dra?)\. |Dona |Seu )?([A-ZÀ-Ý][a-zà-ÿ]+)\b(?! [A-ZÀ-Ý])",
        text,
    )
    return names[-1] if names else ""


def called(who: Span | None, speaker: str = "") -> str:
    """As a card or a lane shows it."""
    if who is None or who.plain in ("eu", "comigo", "mim"):
        return speaker if who else ""
    if not is_named(who):
        return ""
    name = who.after(re.compile(r"(?:@|(?:com |para )?[oa]s? |com )?(?:propri[oa] |sra?\.? )?"))
    return unshouted(prose.capital(re.sub(r"(?<= e )[oa] ", "", name.text)))


def unshouted(name: str) -> str:
    """ "MARIA DA LUZ" as "Maria da Luz". An acronym such as "RH" stays."""
    is_an_acronym = name in ("RH", "TI", "SAC", "CEO", "ADM") or not re.search(r"[AEIOUÀ-Ú]", name)
    if not name.isupper() or is_an_acronym:
        return name
    return re.sub(r" (?:D[aeo]s?|E) ", lambda link: link[0].lower(), name.title())
