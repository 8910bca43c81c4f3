"""Who the client is: the firm's name and its trade."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from balcao.core.text.normalising import words
from consultor.rules.catalog import GENERIC, Adapter
from consultor.rules.listening import cues, people, trades, verbs
from consultor.rules.listening.heard import Guess
from consultor.rules.listening.spans import Span, whole

NAME_LENGTH = 200
# How sure a guess is, by what it rests on. Stray words add up to the last.
STATED, NAMED, MENTIONED, HINTED, MOST_HINTED = 0.95, 0.85, 0.7, 0.15, 0.55

_PROPER = (
    r"[A-ZÀ-Ý][\w&'’-]*(?: (?:(?:d[aeo]s?|&|e(?= [A-ZÀ-Ý]\w+ Ltda)) )?[A-ZÀ-Ý0-9][\w&'’-]*){0,5}"
)
_A_NAME = re.compile(_PROPER)
_CALLED = re.compile(
    r"(?:(?P<of>\b(?:se chama|chama-se|chamad[ao])\b)"
    r"|nome d[ao] (?:empresa|loja|firma|negocio) (?:é|e)"
    r"|(?:empresa|loja|firma) chama|(?:^|\| )(?:empresa|cliente(?: nov[oa])?"
    r"|razao social)\W*[:|]) ?(?:[ao] )?[\"“]?"
)
_INTRODUCED = re.compile(
    r"\b(?:(?:aqui (?:é|e)|sou) [oa] \w+,?(?= d)"
    r"|(?:cliente|empresa|loja|negocio)(?: nov[oa])? (?:é|e)|somos|aqui (?:é|e)|sou"
    r"|don[oa](?: \w+,)?|soci[oa]|gerente|proprietari[oa]|atendendo|atendo"
    r"|(?:estou|to) (?:aqui )?com|tenho|temos|toco"
    r"|visitei|estive|fui|reuniao(?: \w+)? com|visita(?: tecnica| inicial)?|sede|ida"
    r"|pass(?:ei|amos) (?:a manha|a tarde|o dia)"
    r"|(?:estive|estivemos|visitamos|visitei)(?: hoje| ontem)?) (?:[dn][ao]|ao?|o(?= \w+ \w)) "
)
_SUFFIX = re.compile(
    r"\b(?![AO] )(?:[A-ZÀ-Ý][\w&]* (?:& )?){1,3}(?:Transportes|Log[ií]stica|Engenharia|Alimentos"
    r"|Modas"
    r"|Ltda|LTDA|S/A|Advogados|Contabilidade|M[óo]veis|Embalagens|Bebidas|Seguros|Im[óo]veis)\b"
)
_TITLE_WORDS = re.compile(
    r"(?:(?:ata|reuniao|visita|notas?|anotacoes|resumo|relatorio|relato|memoria|conversa|call"
    r"|entrevista"
    r"|transcricao|registro|diagnostico|kick.?off|inicial|tecnica|alinhamento|consultoria"
    r"|primeira|nossa"
    r"|assunto|hoje|ontem|gerencial|mensal|semanal|socios|trabalho|audio|re|fwd?|n[oa]?|d[aeo]s?"
    r"|com|[ao]|ao|\d\S*)\b\W*)*"
)
_OWN = re.compile(
    r"(?:\b(?:tenho|temos|tem|abri|abriu|abrimos|montei|com|possui|herdei|comprei|sou|somos|é"
    r"|toco|toca"
    r"|(?:cliente|empresa|negocio|ela|ele|aqui) e|administro|gerencio|atendo|atendendo|visitei"
    r"|trata-se de"
    r"|consultoria (?:para|em)|(?:don[oa]|soci[oa]|gerente|proprietari[oa])s? de"
    r"|cliente(?: novo)?:)|,) uma? "
    r"|\b(?:minha|meu|nossa|nosso|(?:don[oa]|soci[oa]|proprietari[oa])s? d[aeo]|somos|sou"
    r"|(?P<field>(?:ramo|setor|segmento)(?: d[eo]| é| certo é)|trabalh\w+ com)) "
    r"|^(?P<label>ramo|setor|segmento|atividade)\W+|^(?:cliente|empresa): "
    r"|^(?P<name>\w+(?: \w+){1,2}), |^(?:uma? )?"
)
_SIZE = re.compile(r"(?:(?:pequen[oa]|grande|micro|mini|rede de|franquia de) )*")
_GENERAL = re.compile(
    r"(?:empresa|negocio|firma|comercio)(?: familiar| pequen[oa])? (?:de|do ramo de) "
)
_A_ROOM = re.compile(r"escritorio|oficina|estacionamento|laboratorio|curso|mercado|posto")
_A_FIRM = re.compile(r"\w{3,}(?:aria|eria|[dt]ora)\b")
_NOT_A_FIRM = re.compile(
    r"funcionari|secretari|estagiari|vended|contad|diretor|consultor|supervisor|coordenad|colaborad"
    r"|diaria|maioria|parceria|materia|bateria|operador|empilhad|lavadora|secadora|professor"
    r"|fornecedor"
)
# What follows these is somebody else's trade.
_OTHERS = re.compile(
    r"\b(?:para|pro|pros|pras|atend(?:e|em|emos)|clientes (?:sao|e)|fornecedor\w*|concorren\w+"
    r"|vizinh\w+"
    r"|compr\w+ d[aeo]|pel[ao]s?|com [ao]s?|contrat\w+|terceiriz\w+|depend\w+ d[aeo]s?"
    r"|nao (?:é|e|somos|sou)"
    r"|perto d\w+|lado d\w+|parceria com) (?:\w+ ){0,3}$"
)
_DESCRIPTION_ENDS = re.compile(
    r"[,.;:(]| (?:e|que|com|ha|chamad[oa]|mas|em|n[oa]|desde|aqui) | [-–—] |$"
)


@dataclass(frozen=True)
class Trade:
    sector: str
    # "distribuidora de bebidas", and the sentence that says so.
    words: Span
    sentence: Span


def company(front: Sequence[Span], told: Sequence[Span]) -> str:
    for spans, finders in (
        ([*front, *told], (_called,)),
        (front[:3], (_titled,)),
        ([*front, *told], (_introduced, _by_its_kind)),
    ):
        for name in (name for finder in finders for span in spans[:40] for name in finder(span)):
            if trades.ANY.fullmatch(name.plain):
                continue
            text = name.text[:NAME_LENGTH]
            return people.unshouted(text) if " " in text else text
    return _met(front, told)


def trade(spans: Sequence[Span], adapters: Sequence[Adapter]) -> Trade | None:
    """What the firm is said outright to be."""
    for position, span in enumerate(spans):
        for match in _OWN.finditer(span.plain):
            rest, before = span.cut(match.end()), span.plain[: match.start()]
            is_apposed = not match["name"] or (
                not position and _A_NAME.fullmatch(span.cased[: match.end("name")])
            )
            if _is_anothers(before) or before.endswith("nao ") or not is_apposed:
                continue
            end = _DESCRIPTION_ENDS.search(rest.plain)
            described = rest.cut(0, end.start() if end else None)
            verb = verbs.finite(f"a {described.plain}")
            if not match[0] and (
                position > 2
                or verb
                or described.size > 6
                or rest.plain[len(described) :].startswith(":")
                or re.search(r"\d", described.plain)
                or cues.TROUBLE.search(described.plain)
            ):
                continue
            if sector := _sector_of(rest.after(_SIZE).plain, match, adapters):
                described = described.cut(0, verb[0].start() - 2) if verb else described
                kind = trades.ANY.match(described.plain)
                is_a_name = kind and _A_NAME.fullmatch(described.cased.partition(" ")[2])
                return Trade(
                    sector, described.cut(0, kind.end()) if kind and is_a_name else described, span
                )
    return None


def guess(
    stated: Trade | None,
    name: str,
    front: Sequence[Span],
    told: Sequence[Span],
    adapters: Sequence[Adapter],
) -> Guess | None:
    if stated:
        found = Guess(stated.sector, STATED, is_stated=True)
    elif kind := next(
        filter(None, map(trades.ANY.search, [whole(name).plain, *(t.plain for t in front[:1])])),
        None,
    ):
        found = Guess(trades.named(kind.string[kind.start() :]), NAMED)
    elif spoken_of := _beside(name, [*front, *told]) or _spoken_of(told):
        found = Guess(spoken_of, MENTIONED)
    else:
        # Long minutes mention a lorry or a patient in passing.
        return _hinted(told, adapters, 2 if len(told) < 8 else 4)
    is_a_vet = found.sector == "saude" and any(
        re.search(r"\b(?:veterinari\w+|vet|tutor(?:es)?|pets?|castrac\w+|tosa)\b", each.plain)
        for each in (*front, *told)
    )
    is_known = any(adapter.sector == found.sector for adapter in adapters)
    return found if is_known and not is_a_vet else Guess(GENERIC, found.score, found.is_stated)


def sector(text: str, adapters: Sequence[Adapter]) -> str:
    """The sector that a few words name, or nothing."""
    told = [whole(text)]
    found = guess(trade(told, adapters), text, [], told, adapters) or _hinted(told, adapters, 1)
    return found.sector if found else ""


def _sector_of(phrase: str, match: re.Match[str], adapters: Sequence[Adapter]) -> str:
    general = _GENERAL.match(phrase)
    is_a_field = bool(general or match["field"] or match["label"])
    phrase = phrase[general.end() :] if general else phrase
    known = trades.named(phrase) or (trades.named(general.string) if general else "")
    # An adapter that the firm added knows its own trade best.
    tagged = [
        (len(tag), adapter.sector)
        for adapter in adapters
        for tag in map(" ".join, map(words, (adapter.name, *adapter.tags)))
        if tag and f"{' '.join(words(phrase[:80]))} ".startswith((f"{tag} ", f"{tag}s "))
        if is_a_field or not trades.is_built_in(adapter.sector)
    ]
    if tagged and (not known or not trades.is_built_in(max(tagged)[1])):
        return max(tagged)[1]
    if known:
        is_a_room = _A_ROOM.match(phrase)
        is_theirs = match[0].startswith(("noss", "meu", "com ")) and is_a_room
        return "" if is_theirs and " de " not in phrase[:16] else known
    is_said = re.match(
        r"somos um|(?:don[oa]|proprietari[oa])s? de um|(?:cliente|empresa|negocio) \w+ um", match[0]
    )
    is_a_firm = _A_FIRM.match(phrase) and " um" in match[0] and not _NOT_A_FIRM.match(phrase)
    is_vague = re.match(
        r"empresa|negocio|equipe|time|familia|grupo|pouco|bagunca|caos|pessoa", phrase
    )
    return GENERIC if (general or match["label"] or is_said or is_a_firm) and not is_vague else ""


def _beside(name: str, spans: Sequence[Span]) -> str:
    """The kind of firm in "o buffet infantil Festa Viva"."""
    called = whole(name).plain
    for span in spans[:10] if name else ():
        before, found, _ = span.plain.partition(called)
        if found and (kind := trades.ANY.search(" ".join(before.split()[-6:]))):
            return trades.named(kind.string[kind.start() :])
    return ""


def _spoken_of(told: Sequence[Span]) -> str:
    """The kind of firm that is said to earn, or to have: "a padaria fatura 90 mil"."""
    for span in told:
        for match in trades.ANY.finditer(span.plain):
            before, after = span.plain[: match.start()], span.plain[match.end() :]
            earns = re.match(
                r"(?: \w+){0,3} (?:fatur\w+|tem \S+ \w+s|emprega|existe|funciona|atende|opera"
                r"|possui|conta com)\b",
                after,
            )
            is_its = re.search(
                r"(?:faturamento|receita|vendas|diagnostico|equipe|sede) d[oa] $|aqui n[oa] $",
                before,
            )
            if is_its or (earns and re.search(r"(?:^|, |que )(?:hoje )?[oa] $", before)):
                return trades.named(span.plain[match.start() :])
    for span in told[:4]:
        for match in trades.ANY.finditer(span.plain):
            before = span.plain[: match.start()]
            is_where = re.search(
                r"\b(?:sair?|voltei|fui|estive|visitei|passei|esta|vai|reuniao|don[oa]"
                r"|conversei|aqui é)\b.{0,25} [nd]?[oa] $",
                before,
            )
            if is_where and not _A_ROOM.match(match[0]):
                return trades.named(span.plain[match.start() :])
    return ""


def _hinted(told: Sequence[Span], adapters: Sequence[Adapter], least: int) -> Guess | None:
    lines = [" ".join(words(part)) for span in told[:200] for part in span.plain.split(",")]
    text = f" {' , '.join(lines)} "
    hints: Counter[str] = Counter()
    for adapter in adapters:
        for tag in {" ".join(words(tag)).removesuffix("s") for tag in adapter.tags} - {""}:
            stem = re.sub(r"amo$", "(?:o|a|am|amos)", tag)
            befores = (
                [
                    text[max(m.start() - 60, 0) : m.start() + 1]
                    for m in re.finditer(rf" {stem}(?:e?s)? ", text)
                ]
                if tag[:4] in text
                else []
            )
            own = [before for before in befores if not _is_anothers(before)]
            is_held = stem != tag or any(
                re.search(r"\b(?:tenho|temos|tem|com) \d+ $", each) for each in own
            )
            is_strong = is_held or tag.startswith("vend") or len(own) > 1 or trades.named(tag)
            hints[adapter.sector] += (2 if is_strong else 1) if own else 0
    (best, most), (_, second) = [*hints.most_common(2), ("", 0), ("", 0)][:2]
    if most < least or most == second:
        return None
    return Guess(best, round(min(HINTED * (most - second + 1), MOST_HINTED), 2))


def _is_anothers(before: str) -> bool:
    is_owned = re.search(r"\b(?:don[oa]|soci[oa]|gerente|pessoal|equipe)s? d[oa] $", before[-20:])
    return bool(_OTHERS.search(before[-60:])) and not is_owned


def _proper(span: Span, start: int) -> Iterator[Span]:
    match = _A_NAME.match(span.cased, start)
    if match and not cues.TROUBLE.search(span.plain[start : match.end()]):
        yield span.cut(*match.span())


def _called(span: Span) -> Iterator[Span]:
    for match in _CALLED.finditer(span.plain):
        if match["of"] and not _is_a_firms(span.plain[: match.start()]):
            continue
        is_a_field = match[0].rstrip(' "“').endswith((":", "|"))
        typed = re.match(
            r"[\w&' -]{2,50}?(?=[\"”,.;!(|]| [-–—] |$)"
            if is_a_field
            else r"[\w&' -]{2,40}?(?=[\"”,.;!]| e | que |$)",
            span.cased[match.end() :],
        )
        if not is_a_field:
            yield from _proper(span, match.end())
        if (
            typed
            and not re.match(r"uma? |de ", typed[0])
            and (typed[0][0].isupper() or not verbs.finite(whole(typed[0]).plain))
        ):
            yield span.cut(match.end(), match.end() + typed.end())


def _is_a_firms(before: str) -> bool:
    """Whether what is about to be named is the firm, and not its manager or its product."""
    named = re.split(r"\b(?:uma?|[oa]|meu|minha|noss[oa]) ", before)[-1]
    kinds = (trades.ANY, _A_FIRM, re.compile(r"(?:empresa|firma|negocio|comercio|cliente)\b"))
    is_a_firm = any(kind.match(_SIZE.sub("", named, count=1)) for kind in kinds)
    return not before or (is_a_firm and not (_NOT_A_FIRM.match(named) or _is_anothers(before)))


def _titled(title: Span) -> Iterator[Span]:
    if ":" in title.plain and not re.match(r"assunto|ata|reuniao|visita|ref", title.plain):
        return
    parts = title.split(re.compile(r" ?[–—|,(:)] ?| - | (?:em |de |dia )?\d\d?/\d\S*"))
    is_of_a_meeting = re.search(
        r"\b(?:ata|reuniao|visita|notas|diagnostico|conversa|call|transcricao|anotacoes)\b|\d/\d",
        title.plain,
    )
    for part in parts if is_of_a_meeting or trades.ANY.match(title.plain) else ():
        opening = _TITLE_WORDS.match(part.plain)
        name = part.cut(opening.end() if opening else 0)
        is_proper = (
            _A_NAME.fullmatch(name.cased) or trades.ANY.match(name.plain) or title.cased.islower()
        )
        is_a_day = re.match(
            r"segunda|terca|quarta|quinta|sexta|sabado|manha|tarde|pauta|dona? |seu ", name.plain
        )
        if (
            name
            and is_proper
            and not is_a_day
            and not trades.ANY.fullmatch(name.plain)
            and 1 < name.size + name.cased[0].isupper() < 8
        ):
            yield name


def _introduced(span: Span) -> Iterator[Span]:
    for match in _INTRODUCED.finditer(span.plain):
        is_a_person = re.match(
            r"(?:sou|aqui (?:é|e)|\w+ (?:aqui )?com|reuniao.*|tenho|temos) [ao] $", match[0]
        )
        for name in _proper(span, match.end()):
            is_a_firm = trades.ANY.match(name.plain) or _SUFFIX.search(name.cased)
            if (is_a_firm or not is_a_person) and not _is_anothers(span.plain[: match.start()]):
                yield name


def _by_its_kind(span: Span) -> Iterator[Span]:
    plain = span.plain
    for match in trades.ANY.finditer(plain):
        if _is_anothers(plain[: match.start()]):
            continue
        if span.cased[match.start()].isupper():
            yield from (
                name for name in _proper(span, match.start()) if name.end > span.start + match.end()
            )
        if link := re.match(
            r"(?: de \w+)?, [ao] |(?: [a-z]+(?:il|al|ic[oa]|ari[oa])\b)? ", plain[match.end() :]
        ):
            yield from _proper(span, match.end() + link.end())
    for suffixed in _SUFFIX.finditer(span.cased):
        if not _is_anothers(plain[: suffixed.start()]):
            yield span.cut(*suffixed.span())
    apposed = re.match(rf"({_PROPER}), (?:uma? )?", span.cased)
    if apposed and " " in apposed[1] and trades.ANY.match(plain, apposed.end()):
        yield span.cut(*apposed.span(1))
    if subject := re.match(rf"[AaOo] ({_PROPER}),? (?:é uma?|uma?|fatura|fabrica)\b", span.cased):
        yield span.cut(*subject.span(1))


def _met(front: Sequence[Span], told: Sequence[Span]) -> str:
    """Whom the meeting was with, where that is none of the people listed as present."""
    present = " ".join(it.plain for it in front if re.match(r"presen|particip", it.plain))
    for span in told[:3] if present else ():
        for match in re.finditer(r"(?:reuniao|conversa|encontro|call) com [ao] ", span.plain):
            for name in _proper(span, match.end()):
                if name.size > 1 and not set(words(name.plain)) & set(words(present)) - {"de"}:
                    return name.text
    return ""
