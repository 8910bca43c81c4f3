"""A message that changes, retypes or deletes something that was said before."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from balcao.core.text.phrases import phrases
from consultor.rules.brief import Brief, Item, Source
from consultor.rules.items import REAIS, Correction, Nature, Noted
from consultor.rules.listening import (
    amounts,
    building,
    causes,
    deadlines,
    facts,
    natures,
    people,
    referents,
    verbs,
)
from consultor.rules.listening.amounts import Amount
from consultor.rules.listening.spans import Span, whole

_KIND = rf"(?:{'|'.join(referents.KINDS)})"
_AN = r"(?:(?:so|apenas|uma?|[oa]|sim|mais) )*"
_WRONG = phrases(
    r"""errei|^(?:\w+,? ){0,2}corri(?:ge|ja|gir|gindo)|correcao(?=:|,|$)|quis dizer|me enganei
    me confundi|retific\w+|ops|foi engano|(?:falei|digitei|disse|passei|escrevi|anotou
    entendeu) errado|(?:o|valor|numero|faturamento) (?:certo|correto) (?:é|e|sao|era)
    (?:^|isso |valor |numero |faturamento )(?:es)?ta(?:va)? errad[oa](?! em)"""
)
_SECOND_THOUGHT = phrases(
    r"na verdade|na real|alias|ou melhor|quer dizer|digo|pensando bem|desculpa|perdao"
)
_CHANGE = re.compile(
    r"(?:(?:favor|pode|agora|entao|ah|e|ok),? )?(?:mud[ae]r?|tro(?:ca|que|car)|alter[ae]r?"
    r"|atualiz[ae]r?|ajust[ae]r?|pass[ae]r?"
    r"|adi[ae]r?|antecip[ae]r?|arrum[ae])\b"
)
_DISOWNED = re.compile(
    r"(?:\bnao(?: (?:é|e|sao|era|eram|foi|foram|\w+mos|fatura|tem))?(?: de)?|em vez d[eo]s?"
    r"|ao inves d[eo]s?|(?:falei|disse|dito|escrevi)) $"
)
_DELETE = re.compile(
    r"(?:(?:por favor|pode|agora|entao|ah|e|ok|na verdade|alias),? )*(?:(?P<sure>apag(?:a|ue|ar)"
    r"|exclu(?:i|a|ir)|delet[ae]r?"
    r"|remov[ae]r?|desconsider[ae]r?)|esquec[ae]r?|ignor[ae]r?|tir[ae]r?|retir[aeo]r?"
    r"|ris(?:ca|que)|cancel[ae]r?)\b"
)
_SAID = phrases(
    rf"disse|falei|escrevi|contei|anot\w+|isso|aquilo|item|parte|ultim[oa]|evidencia|{_KIND}"
)
_NOT_AN_ITEM = phrases(
    r"cart(?:ao|oes)|cards?|check.?ins?|reuniao|acompanhamento|planilha|arquivo|documento"
    r"|diagnostico|hipoteses?|slides?|apresentacao|grafico|sessao|fase|secao"
)
_RETYPE = re.compile(
    rf"\bnao (?:é|e|era) {_AN}(?P<old>{_KIND})\W+(?:mas |e )?(?:é |e "
    rf"|era )?{_AN}(?P<new>{_KIND})\b(?! d[aeo] \w+ é)"
    rf"|\b(?:é|e|era) {_AN}(?P<is>{_KIND})\W+(?:e )?nao (?:é |e )?{_AN}(?P<was>{_KIND})\b"
    r"|^(?:\w+ )?(?:mar[cq]|classifi|reclassifi|trat|mud|consider|colo[cq]|pass|anot"
    rf"|registr)\w+ .*\b(?:como|para) {_AN}(?P<as>{_KIND})$"
    r"|(?:^(?:na verdade,? )?(?:isso|aquilo)\b.*|\bna verdade) (?:é|e) (?:uma? "
    rf"|so uma? )?(?P<it>{_KIND})$"
)
_VERDICT = re.compile(
    r"(?:(?:sim|nao), )?(?P<what>.*?)\b(?P<no>nao )?(?:(?:é|e|sao|foi|esta) (?:sim |uma? )*"
    r"(?P<kind>problema|causa)s?|(?:(?:é|e|foi|esta) )?descartad[oa]s?)(?:,? (?:sim|mesmo|nao))?"
)
_EXPLAINS = re.compile(r"\b(?P<cause>causa) (?:d[aeo]s?|dess[ea]s?) (?!\w+ é)")
_MAY_EXPLAIN = (Nature.PROBLEM, Nature.FACT, Nature.CAUSE)
_POINTS = re.compile(r"\b(?:isso|isto|aquilo|ultim[oa]|acabei de)\b")
_PICKS = {
    0: r"primeir[oa]|antig[oa]|anterior|de antes|original|que (?:ja )?estava",
    -1: r"segund[oa]|ultim[oa]|nov[oa]|de agora|mais recente",
}


@dataclass(frozen=True)
class Amended:
    """With no corrections, the message fits no item, or several."""

    corrections: tuple[Correction, ...] = ()


def read(span: Span, brief: Brief) -> Amended | None:
    """None when the text corrects nothing."""
    items = [item for item in brief.of(Source.FACT, Source.STATEMENT) if item.nature]
    readers: Sequence[Callable[[Span, Sequence[Item], Brief], Amended | None]] = (
        _settling,
        _confirming,
        _retyping,
        _deleting,
        _reassigning,
        _refiguring,
    )
    return next(filter(None, (reader(span, items, brief) for reader in readers)), None)


def of_trade(described: Span, sentence: Span, brief: Brief) -> Correction | None:
    """ "Na verdade é uma distribuidora" replaces what the firm was said to be."""
    known = next((item for item in brief.of(Source.FACT) if item.key == facts.TRADE), None)
    plain = sentence.plain
    is_marked = (
        _WRONG.search(plain)
        or _SECOND_THOUGHT.search(plain)
        or re.search(r"\bnao (?:é|e|somos|sou|uma?)\b", plain)
    )
    if known is None or not is_marked:
        return None
    return Correction(known.id, replace(_as_noted(known, sentence), value=described.text))


def is_an_apology(span: Span) -> bool:
    """ "Errei." says that the next sentence corrects something."""
    return span.size <= 6 and bool(_WRONG.search(span.plain)) and not amounts.find(span)


def _settling(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    rivals = [item for item in brief.evidence if item.rival]
    plain, said = (
        span.plain,
        [each for each in amounts.find(span) if not _DISOWNED.search(each.before)],
    )
    picked = []
    for fact in (item for item in items if any(each.rival == item.id for each in rivals)):
        values = [fact, *(each for each in rivals if each.rival == fact.id)]
        rest = (
            causes.topics(span.text)
            - referents.FRAME
            - referents.topics_of(*values)
            - causes.topics(
                "primeiro segundo antigo anterior antes original recente usa considera pode"
                " manter mesmo está"
            )
        )
        if len(rest) > 1:
            continue
        chosen = [value for value in values if any(referents.holds(value, each) for each in said)]
        chosen = chosen or [
            values[at]
            for at, name in _PICKS.items()
            if not said and re.search(rf"\b(?:{name})\b", plain)
        ]
        if len(chosen) == 1:
            is_refused = _DELETE.match(plain) or re.search(r"errad[oa]$", plain)
            kept = (
                next(value for value in values if value is not chosen[0])
                if is_refused
                else chosen[0]
            )
            picked.append((len(referents.topics_of(fact) & causes.topics(span.text)), fact, kept))
    if not picked:
        return None
    best = [each for each in picked if each[0] == max(score for score, _, _ in picked)]
    if len(best) > 1:
        return Amended()
    _, fact, kept = best[0]
    return Amended(
        (Correction(fact.id, replace(_as_noted(kept, span), key=fact.key, label=fact.label)),)
    )


def _confirming(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    """ "É problema" and "o do frete não é problema" settle an item that was left to confirm."""
    match = _VERDICT.fullmatch(span.plain)
    if match is None or ("nao" in match["what"] and _RETYPE.search(span.plain)):
        return None
    what, open_ = span.cut(*match.span("what")), [i for i in items if i.nature is Nature.DOUBT]
    named = causes.topics(what.text) - referents.FRAME - causes.topics("todos ambos dois duas")
    found = [item for item in open_ if named <= referents.topics_of(item)]
    if not named:
        recent = referents.latest(items, brief)
        # "Isso" is what was just said, and a bare verdict answers whatever is still open.
        found = [item for item in found if item in recent] or ([] if what else found)
    if not found:
        return None
    if len(found) > 1 and not re.search(r"\b(?:tod[oa]s|amb[oa]s|dois|duas)\b", what.plain):
        return Amended()
    nature = referents.KINDS[match["kind"]] if match["kind"] and not match["no"] else Nature.DENIAL
    if match["no"] and not match["kind"]:
        nature = Nature.PROBLEM
    return Amended(tuple(_retyped(item, nature, span, brief) for item in found))


def _retyped(item: Item, nature: Nature, span: Span, brief: Brief, about: str = "") -> Correction:
    text = item.quote if item.key else item.text
    read = building.reread(text, nature, brief.today)
    return Correction(
        item.id, replace(read, quote=span.quote, subject=item.subject, about=about), text
    )


def _retyping(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    effect = _EXPLAINS.search(span.plain)
    said = span.cut(0, effect.end("cause")) if effect else span
    match = _RETYPE.search(said.plain)
    if match:
        nature = referents.KINDS[match["new"] or match["is"] or match["as"] or match["it"]]
        old = referents.KINDS.get(match["old"] or match["was"])
    elif effect and causes.blamed(span):
        nature, old = Nature.CAUSE, None
    else:
        return None
    if old is nature:
        return None
    about = ""
    if effect and nature is Nature.CAUSE:
        problems = [item for item in items if item.nature is Nature.PROBLEM]
        named = causes.matter(span.cut(effect.end()).text)
        wording = causes.closest(named, [causes.matter(item.text) for item in problems])
        about = next((item.quote for item in problems if item.text == wording), "")
    fitting = [
        item
        for item in items
        if (about or item.nature is not nature)
        and old in (None, item.nature)
        and not (about and item.quote == about)
    ]
    found = referents.meant(said, fitting, brief)
    points = _POINTS.search(said.plain)
    if not match:
        # With no word of change, whatever else it names makes it a new cause.
        own = causes.topics(said.text) - referents.FRAME - causes.topics("principal maior grande")
        found = [it for it in found if it.nature in _MAY_EXPLAIN and own <= referents.topics_of(it)]
        if not points and not (found and about):
            return None
    if len(found) != 1:
        is_new = not found and not points and match and match["it"]
        return None if is_new else Amended()
    if effect and nature is Nature.CAUSE and not about:
        return Amended()
    return Amended((_retyped(found[0], nature, span, brief, about),))


def _deleting(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    match = _DELETE.match(span.plain)
    is_said = _SAID.search(span.plain)
    if match is None or (
        _NOT_AN_ITEM.search(span.plain) and not re.search(r"disse|falei", span.plain)
    ):
        return None
    named = {
        nature
        for word, nature in referents.KINDS.items()
        if re.search(rf"\b[oa] {word}\b", span.plain)
    }
    found = referents.meant(span, [item for item in items if item.nature in named] or items, brief)
    if (
        not match["sure"]
        and not is_said
        and not (found and re.match(r" [oa]s? ", span.plain[match.end() :]))
    ):
        return None
    if re.fullmatch(r" tudo", span.plain[match.end() :]):
        return Amended()
    is_all = re.search(r"\b(?:tudo|o que)\b", span.plain) and len(found) <= 8
    if len({item.quote for item in found}) != 1 and not is_all:
        return Amended()
    return Amended(tuple(Correction(item.id, None) for item in found))


def _reassigning(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    plain, decided = (
        span.plain,
        [item for item in items if item.nature in (Nature.DECISION, Nature.STEP)],
    )
    is_marked = _WRONG.search(plain) or _SECOND_THOUGHT.search(plain) or _CHANGE.match(plain)
    is_marked = is_marked or re.search(
        r"\b(?:mudou|passou|passa|adiad[oa]|ficou) para\b"
        r"|\bnao (?:é |e )?(?:mais )?(?:[oa]|ate|dia) |\bno lugar d|\bem vez d|\bnovo prazo",
        plain,
    )
    names_it = re.search(r"\b(?:prazo|responsavel|fica com)\b|(?:^|, )quem ", plain)
    if (
        not decided
        or not (is_marked or names_it)
        or re.search(r"check.?in|reuniao|acompanhamento|\bfase\b", plain)
    ):
        return None
    kept = [
        part
        for part in span.split(re.compile(r",|;| e (?=nao)| (?=no lugar d|em vez d)"))
        if not re.search(r"^(?:nao|no lugar|em vez)|\bnao (?:é|e|vai)\b", part.plain)
    ]
    moved = [
        part.cut(part.plain.rfind(" para ")) if re.search(r" de .* para ", part.plain) else part
        for part in kept
    ]
    deadline = next(
        filter(None, (deadlines.find(part, brief.today) for part in reversed(moved))), None
    )
    owners = [owner for part in kept if (owner := _new_owner(part))]
    if not owners and not (deadline and deadline.day):
        return None
    told = " ".join([*owners, deadline.span.text if deadline else ""])
    decided = [item for item in decided if item.nature is Nature.DECISION or not deadline]
    found = referents.meant(span, decided, brief, without=told)
    if not found:
        return Amended() if is_marked and names_it else None
    # With no word of change, whatever else it names makes it a new decision.
    own = {root[:5] for root in referents.topics_of(*found)}
    named = causes.topics(span.text) - referents.FRAME - causes.topics(told)
    if not is_marked and any(root[:5] not in own and root[:3] not in own for root in named):
        return None
    if len(found) > 1:
        return Amended()
    item = found[0]
    owner, due = (
        owners[-1] if owners else item.owner,
        deadline.day if deadline and deadline.day else item.due,
    )
    noted = replace(_as_noted(item, span), owner=owner, due=due)
    parts = [item.label or item.text, owner, f"até {due:%d/%m/%Y}" if due else ""]
    return Amended((Correction(item.id, noted, " – ".join(filter(None, parts))),))


def _new_owner(part: Span) -> str:
    found = re.finditer(
        r"(?:\b(?:é|e|sera|ser|para|com|responsavel:?)(?: [oa])?|\bpro"
        rf"|^[oa]) ({people.TITLE}?[a-z]+)(?=$| (?:que|quem|vai|ate|e|agora|mesmo)\b)",
        part.plain,
    )
    names = [part.cut(*match.span(1)) for match in found]
    for name in reversed(names):
        is_a_day = deadlines.find(whole(f"ate {name.plain}"), natures.ANY_DAY) or (
            verbs.is_infinitive(name.plain) and not name.cased[0].isupper()
        )
        has_article = re.search(r"\b(?:[oa]|pro) $", part.plain[: name.start - part.start])
        if (
            not is_a_day
            and name.plain not in ("prazo", "responsavel", "dia")
            and (people.is_a_person(name) or (has_article and part.cased.islower()))
        ):
            return people.called(name)
    return ""


def _refiguring(span: Span, items: Sequence[Item], brief: Brief) -> Amended | None:
    plain, found = span.plain, amounts.find(span)
    is_an_order = _CHANGE.match(plain) and " para " in plain and not _NOT_AN_ITEM.search(plain)
    old = [
        each
        for each in found
        if _DISOWNED.search(each.before)
        or re.match(r"(?: \w+)? (?:esta|ta|estava) errad", each.after)
    ]
    if (
        len(found) > 1
        and (is_an_order or _WRONG.search(plain))
        and not old
        and found[-1].before.endswith("para ")
    ):
        old = [found[0]]
    new = [each for each in found if each not in old]
    is_sure = bool(_WRONG.search(plain) or is_an_order)
    if not new or not (is_sure or old or _SECOND_THOUGHT.search(plain)):
        return None
    measured = [item for item in items if amounts.find(whole(item.text))]
    if not old and not re.search(r"\b(?:decisao|tarefa|vai)\b", plain):
        measured = [item for item in measured if item.nature not in (Nature.DECISION, Nature.STEP)]
    firm = facts.Firm(revenue=next((i.quantity for i in items if i.key == facts.REVENUE), None))
    keys = {fact.key for fact in facts.stated(span, firm)}
    topics = (
        causes.topics(span.text)
        - referents.FRAME
        - causes.topics(" ".join(each.figure.text for each in found))
    )
    holding = [item for item in measured if any(referents.holds(item, each) for each in old)]
    if not old and new[-1].quantity.period:
        holding = [item for item in measured if referents.holds(item, new[-1])]
    fitting = holding or [item for item in measured if _replaced(item, new[-1], ()) is not None]
    keyed = [item for item in fitting if item.key in keys]
    if keyed and all(
        topics & causes.topics(item.subject) <= referents.topics_of(keyed[0]) for item in fitting
    ):
        chosen = keyed
    else:
        recent = [item for item in referents.latest(items, brief) if item in fitting]
        chosen = referents.most_alike(topics, fitting) or (
            holding if holding or topics else recent or fitting
        )
    if len(chosen) > 1 and topics and not holding:
        chosen = [
            item for item in chosen if not item.subject or topics & causes.topics(item.subject)
        ] or chosen
    is_another = (
        keys and not keyed and not holding and all(it.key and not it.subject for it in chosen)
    )
    if is_another:
        return None
    if not chosen or (
        not is_sure and not holding and len(topics - referents.topics_of(*chosen)) > 2
    ):
        return Amended() if is_sure or not topics else None
    if len({item.quote for item in chosen}) > 1:
        return Amended()
    made = (_with_figure(item, new[-1], old, span, brief) for item in chosen)
    return Amended(tuple(filter(None, made)))


def _with_figure(
    item: Item, new: Amount, old: Sequence[Amount], span: Span, brief: Brief
) -> Correction | None:
    wrong = _replaced(item, new, old)
    if wrong is None:
        return None
    source = wrong.figure.source.typed
    said, was = new.figure.text, wrong.figure.text
    # "Não é 210, é 230" keeps the "R$" and the "mil".
    if (
        re.fullmatch(r"[\d.,]+", said)
        and new.quantity.amount < 1000
        and (digits := re.search(r"\d[\d.,]*", was))
    ):
        said = was.replace(digits[0], said, 1)
    elif was.startswith("R$") and said[0].isdigit() and "rea" not in said:
        said = f"R$ {said}"
    has_period = new.quantity.period and new.quantity.period != wrong.quantity.period
    cut = wrong.figure.through(wrong.span) if has_period else wrong.figure
    said += new.span.text.partition(new.figure.text)[2] if has_period else ""
    start = cut.source.starts[cut.start]
    text = source[:start] + said + source[start + len(cut.quote) :]
    quantity = building.reread(text, item.nature or Nature.FACT, brief.today).quantity
    if quantity and item.quantity and item.key:
        quantity = replace(
            quantity,
            unit=quantity.unit or item.quantity.unit,
            period=quantity.period or item.quantity.period,
        )
    noted = replace(_as_noted(item, span), quantity=quantity)
    if item.key:
        return Correction(item.id, replace(noted, value=text))
    return Correction(item.id, replace(noted, label=item.label.replace(was, said)), text)


def _replaced(item: Item, new: Amount, old: Sequence[Amount]) -> Amount | None:
    """The figure of an item that a new one can stand in for."""
    own = amounts.find(whole(item.text))
    named = [each for each in own if any(referents.is_same(each, other) for other in old)]
    unit = new.quantity.unit
    # A named fact's value may be a bare "390".
    known = item.quantity.unit if item.key and item.quantity else ""
    alike = [
        each
        for each in own
        if (each.quantity.unit or known) == unit
        or (not unit and each.quantity.unit != "%")
        or (not each.quantity.unit and item.key and unit != REAIS)
    ]
    main = [
        each for each in alike if item.quantity and each.quantity.amount == item.quantity.amount
    ]
    return next(iter(named or main or alike), None)


def _as_noted(item: Item, span: Span) -> Noted:
    return Noted(
        item.nature or Nature.FACT,
        span.quote,
        item.subject,
        item.quantity,
        item.owner,
        item.due,
        item.label,
        item.key,
        item.text if item.key or item.rival else "",
        item.domain,
    )
