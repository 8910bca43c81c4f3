"""How many people came to each step of a flow, and how many went no further."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models.fields.json import KT
from django.utils import timezone

from gatte.contacts.services.contacts import PLAYGROUND
from gatte.conversations.models import Conversation
from gatte.flows.models import FlowRun

DAYS = 30
# A busy flow is counted over fewer days, so that a page reads no more rows than these.
MOST_RUNS = 2_000
MOST_CONVERSATIONS = 20_000


@dataclass
class Counts:
    since: datetime
    # Contacts' ids, by the steps' keys.
    reached: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    left: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))

    def at(self, keys: Iterable[str]) -> tuple[int, int]:
        """Of a card, which may be several steps."""
        pairs = [(self.reached[key], self.left[key]) for key in keys]
        reached, left = ({one for pair in pairs for one in pair[side]} for side in (0, 1))
        return len(reached), len(left)


def of(flow: str) -> Counts:
    runs = FlowRun.objects.filter(flow=flow)
    since = timezone.now() - timedelta(days=DAYS)
    for rows, most in ((runs, MOST_RUNS), (Conversation.objects.all(), MOST_CONVERSATIONS)):
        latest = rows.filter(created_at__gt=since).order_by("-created_at")
        since = max([since, *latest.values_list("created_at", flat=True)[most : most + 1]])
    playing = {"contact__address__startswith": PLAYGROUND}
    ended = runs.filter(created_at__gt=since).exclude(**playing)
    # As text, or a flow named "1" or "true" would be looked for as JSON's number or truth.
    abandoned = (
        Conversation.objects.alias(flow=KT("memory__draft__flow"))
        .filter(created_at__gt=since, closed_at__isnull=False, flow__iexact=flow)
        .exclude(**playing)
    )
    found = list(ended.values_list("contact", "conversation", "reached", "step", "ending"))
    # A run that ends in a hand-over has a row, and leaves its draft in the conversation too.
    recorded = {(conversation, step) for _, conversation, _, step, _ in found}
    for contact, pk, draft in abandoned.values_list("contact", "pk", "memory__draft"):
        if draft["flow"] == flow and (pk, step := draft.get("step", "")) not in recorded:
            found.append((contact, pk, draft.get("reached", ()), step, FlowRun.Ending.LEFT))
    counts = Counts(since)
    for contact, _, reached, last, ending in found:
        for key in (*reached, last):
            counts.reached[key].add(contact)
        if ending != FlowRun.Ending.COMPLETED:
            counts.left[last].add(contact)
    return counts
