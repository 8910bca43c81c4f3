"""Claude's reading of a message, less whatever is not in the message.

Claude only points at words. Amounts and dates are read from those words by the local reader.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, time

from balcao.core.text import dates, prose
from balcao.core.text.normalising import shorten, words
from consultor.rules import grounding, listening, replies, strategy
from consultor.rules.brief import Brief, Learned, Source
from consultor.rules.items import Correction, Nature, Noted, Quantity
from consultor.rules.listening.heard import Act, Heard, Part

LONGEST_QUOTE = 1000


def heard(reply: replies.Reply, text: str, brief: Brief, local: Heard) -> Heard:
    """What Claude left unread, or could not quote, stays as the local reader had it."""
    sources = {"": text} | {file.name: file.text for file in local.learned.files}
    parts = tuple(
        Part(said, Act[part.act.upper()]) for part in reply.parts if (said := find(part.text, text))
    )
    read = [_noted(item, sources, brief.today, local) for item in reply.items]
    items = [each for each in read if each]
    if None in read or not parts + tuple(items):
        items += [each for each in local.learned.items if not _overlaps(each, items)]
    # Only the consultant's own words change the case, and never a file's.
    is_correcting = any(part.act is Act.CORRECTION for part in parts)
    changes = (_correction(change, text, brief, local) for change in reply.changes)
    corrections = tuple(filter(None, changes)) if is_correcting else ()
    company = next(filter(None, (find(reply.company, each) for each in sources.values())), "")
    learned = Learned(
        shorten(company, 200) or local.learned.company,
        tuple(items),
        corrections,
        local.learned.files,
    )
    is_unclear = is_correcting and not corrections and not local.guess
    unclear = tuple(part.text for part in parts if is_unclear and part.act is Act.CORRECTION)
    return Heard(parts or local.parts, learned, local.guess, unclear)


def find(quotation: str, source: str) -> str:
    """The source's own spelling of these words, whatever their case and spacing, or nothing."""
    said = quotation.strip(" \n\"“”'").split()
    if not said or len(quotation) > LONGEST_QUOTE:
        return ""
    # "4 mil" is not in "14 mil", "1,4 mil" or "4 milhões".
    body = r"\s+".join(map(re.escape, said))
    found = re.search(rf"(?<!\w)(?<!\d[.,]){body}(?!\w)(?![.,]\d)", source, re.IGNORECASE)
    return found[0] if found else ""


def _noted(
    item: replies.Item, sources: Mapping[str, str], today: date, local: Heard
) -> Noted | None:
    places = ((name, find(item.quote, source)) for name, source in sources.items())
    file, quote = next((place for place in places if place[1]), ("", ""))
    if not quote:
        return None
    source, amount = sources[file], find(item.amount, quote)
    own = listening.reread(quote, item.kind, today)
    noted = replace(
        own,
        quote=quote,
        key="",
        subject=item.subject if grounding.is_stated(item.subject, quote) else "",
        quantity=_quantity(amount, own, today),
        domain=own.domain or strategy.domain_of(quote),
        about=next(filter(None, (find(item.about, each) for each in sources.values())), item.about),
        file=file,
    )
    name = item.name.strip() if grounding.is_stated(item.name, quote) else ""
    if item.kind in (Nature.DECISION, Nature.STEP):
        now = datetime.combine(today, time.min)
        when = dates.read(find(item.due, source), now) if item.kind is Nature.DECISION else None
        owner, due = find(item.owner, source) or own.owner, (when and when.date) or own.due
        return replace(noted, label=name or own.label, owner=owner, due=due)
    if item.kind is not Nature.FACT:
        return noted
    # The local reader's keys are the ones that the methods and the API know.
    for fact in local.learned.items:
        is_same = fact.quantity and noted.quantity and fact.quantity.amount == noted.quantity.amount
        if fact.key and is_same and _overlaps(fact, [noted]) and fact.subject == noted.subject:
            return replace(noted, key=fact.key, label=fact.label, value=fact.value)
    if not (name and amount):
        return noted
    label = prose.capital(f"{name} ({noted.subject})" if noted.subject else name)
    return replace(noted, key="_".join(words(label))[:60], label=label, value=amount)


def _quantity(amount: str, own: Noted, today: date) -> Quantity | None:
    """The whole quotation tells more of the same amount, such as its period."""
    meant = listening.reread(amount, Nature.FACT, today).quantity
    is_same = meant and own.quantity and meant.amount == own.quantity.amount
    return own.quantity if is_same else meant or own.quantity


def _correction(change: replies.Change, text: str, brief: Brief, local: Heard) -> Correction | None:
    said = (Source.FACT, Source.STATEMENT)
    old = next((e for e in brief.evidence if e.id == change.id and e.source in said), None)
    if old is None:
        return None
    if not change.becomes:
        return Correction(old.id, None)
    noted = _noted(change.becomes[0], {"": text}, brief.today, local)
    wording = change.text.strip()
    if noted is None or not grounding.is_stated(wording, f"{old.text}\n{text}"):
        return None
    wording = wording or noted.text
    quantity = noted.quantity or listening.reread(wording, noted.nature, brief.today).quantity
    noted = replace(
        noted,
        quantity=quantity,
        subject=noted.subject or old.subject,
        owner=noted.owner or old.owner,
        due=noted.due or old.due,
    )
    return Correction(old.id, noted, "" if wording == noted.text else wording)


def _overlaps(item: Noted, others: list[Noted]) -> bool:
    return any(item.quote in other.quote or other.quote in item.quote for other in others)
