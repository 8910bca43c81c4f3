"""How far a campaign's message got with each person. Ticks are read, never copied."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Any

from django.db import models
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from balcao.core import failures
from gatte.campaigns.models import Recipient
from gatte.channels.models import Receipt


class Outcome(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("of a campaign's message", "Waiting")
    SENT = "sent", pgettext_lazy("of a campaign's message", "Sent")
    DELIVERED = "delivered", pgettext_lazy("of a campaign's message", "Delivered")
    READ = "read", pgettext_lazy("of a campaign's message", "Read")
    ANSWERED = "answered", pgettext_lazy("of a campaign's message", "Answered")
    OPTED_OUT = "opted_out", _("Opted out")
    UNCONFIRMED = "unconfirmed", _("Unconfirmed")
    FAILED = "failed", pgettext_lazy("of a campaign's message", "Failed")
    SKIPPED = "skipped", pgettext_lazy("of a campaign's message", "Skipped")
    LEFT_OUT = "left_out", _("Left out")


TOTAL = "total"
# A message that was read also counts as delivered, and as sent.
_REACHED = {
    Outcome.SENT: (Outcome.SENT, Outcome.DELIVERED, Outcome.READ),
    Outcome.DELIVERED: (Outcome.DELIVERED, Outcome.READ),
}
_BESIDES = {
    Outcome.ANSWERED: Q(answered_at__isnull=False),
    Outcome.OPTED_OUT: Q(has_opted_out=True),
}


def marked(rows: QuerySet[Recipient]) -> Any:
    """With each one's `outcome`, and the `refusal` in a status that came later."""
    receipts = Receipt.objects.filter(entry__message=OuterRef("message")).order_by("-pk")
    tick = Subquery(receipts.values("tick")[:1])
    outcome = Case(
        When(status__in=Recipient.UNFINISHED, then=Value(Outcome.WAITING.value)),
        When(status__in=Recipient.MAY_HAVE_IT, then=Coalesce(tick, "message__reached", "status")),
        default=F("status"),
        output_field=models.CharField(),
    )
    return rows.annotate(outcome=outcome, refusal=Subquery(receipts.values("error")[:1]))


def counted_as(rows: QuerySet[Recipient], name: str) -> QuerySet[Recipient]:
    """The people behind a count. `rows` are marked."""
    outcome = Outcome(name)
    return rows.filter(_BESIDES.get(outcome) or Q(outcome__in=_REACHED.get(outcome, [name])))


def counts(campaign_ids: Collection[int]) -> dict[int, dict[str, int]]:
    """By campaign, in one query."""
    rows = marked(Recipient.objects.filter(campaign__in=campaign_ids, is_test=False))
    besides = {name.value: Count("pk", filter=test) for name, test in _BESIDES.items()}
    found: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for row in rows.values("campaign", "outcome").annotate(people=Count("pk"), **besides):
        outcome, counter = row["outcome"], found[row["campaign"]]
        names = {outcome, *(name for name, within in _REACHED.items() if outcome in within)}
        names |= set() if outcome == Outcome.LEFT_OUT else {TOTAL}
        counter.update(dict.fromkeys(names, row["people"]))
        counter.update({name: row[name] for name in besides})
    return {pk: {name: found[pk][name] for name in (TOTAL, *Outcome.values)} for pk in campaign_ids}


def cause(recipient: Recipient) -> str:
    """In the reader's language. The recipient is marked."""
    marks = vars(recipient)
    if marks["outcome"] in _REACHED[Outcome.SENT]:
        return ""
    return failures.told(marks["refusal"] or recipient.cause)
