"""What a campaign would do if it went now."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Window
from django.db.models.functions import RowNumber

from balcao.core import failures
from balcao.core.turns.services.messages import Draft
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.services import audiences, certificates
from gatte.campaigns.services.composing import Composer
from gatte.channels.models import Channel
from gatte.contacts.rules import phones

SAMPLES = 3
LISTED = 100


@dataclass(frozen=True)
class Sample:
    contact: str
    draft: Draft

    @property
    def phone(self) -> str:
        return phones.display(phones.read(self.contact))


@dataclass(frozen=True)
class Preview:
    # How many would be written to, and how long that takes at the campaign's pace.
    count: int
    duration: timedelta
    samples: list[Sample]
    # By stored cause.
    skipped: Counter[str]
    # The first of them, each with its cause.
    some_skipped: list[Recipient]

    @property
    def causes(self) -> list[tuple[str, int]]:
        return [(failures.told(cause), count) for cause, count in self.skipped.most_common()]


def of(campaign: Campaign, channel: Channel, *, until_first: bool = False) -> Preview:
    """With `until_first`, it stops at the first person who would get it."""
    composer, count = Composer(campaign, channel), 0
    samples: list[Sample] = []
    skipped: list[Recipient] = []
    for copy in composer.copies(audiences.members(campaign)):
        count += not copy.cause
        if copy.cause:
            copy.recipient.cause, copy.recipient.contact = copy.cause, copy.contact
            skipped.append(copy.recipient)
        # Whoever cannot be reached today still shows how the message reads.
        if copy.draft and len(samples) < SAMPLES:
            samples.append(Sample(copy.recipient.address, copy.draft))
        if until_first and count:
            break
    if not samples and campaign.audience == Campaign.Audience.RULE:
        samples.append(Sample("", composer.example()))
    causes = Counter(each.cause for each in skipped)
    return Preview(count, campaign.interval * count, samples, causes, skipped[:LISTED])


def left_out(campaign_ids: Collection[int]) -> dict[int, list[tuple[int | None, str]]]:
    """By campaign, the first rows that name nobody, or somebody again, each with its cause."""
    rows = Recipient.objects.filter(campaign__in=campaign_ids, status=Recipient.Status.LEFT_OUT)
    first = rows.annotate(place=Window(RowNumber(), partition_by="campaign", order_by="pk"))
    found: dict[int, list[tuple[int | None, str]]] = {pk: [] for pk in campaign_ids}
    for each in first.filter(place__lte=LISTED).order_by("pk"):
        found[each.campaign_id].append((each.row, failures.told(each.cause)))
    return found


def without_contact(campaign: Campaign) -> list[str]:
    """The customers whom its rule finds, but for whom no contact is verified."""
    if campaign.audience != Campaign.Audience.RULE:
        return []
    due = certificates.expiring(campaign.days).filter(customer__contacts=None)
    return list(dict.fromkeys(due.values_list("customer__name", flat=True)))
