"""Sending a campaign's message at most once, where the outbox alone would send at least once."""

from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.utils import timezone

from balcao.core import failures
from balcao.core.delivery.services import outbox
from balcao.core.jobs.services import retries
from balcao.core.models import Attachment, OutboxEntry
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.rules.reasons import Reason
from gatte.campaigns.services import campaigns, running
from gatte.channels.rules.causes import Cause, gettext_noop
from gatte.channels.rules.values import CAMPAIGN
from gatte.channels.services import sending
from gatte.channels.services.connections import Failed
from gatte.contacts.models import OptOut
from gatte.contacts.services import opt_outs

Status = Recipient.Status

PUT_OFF = gettext_noop("The campaign is not sending now.")
# The next person's message would meet these too, so the campaign pauses.
OF_THE_CAMPAIGN = (
    *running.OF_THE_ACCOUNT,
    *(Cause.BAD_TEMPLATE, Cause.BAD_FILE, Cause.FILE_TYPE, Cause.FORBIDDEN, Cause.NOT_FOUND),
    *(Cause.NOT_REGISTERED, Cause.NAME_NOT_APPROVED, Cause.UNEXPECTED, sending.FILE_GONE),
)
# One that is refused this often for such a cause is at fault itself.
MOST_REFUSALS = 2
# Each send that goes unanswered uses up a person, so after this many setbacks it pauses.
MOST_IN_DOUBT = 5
# The campaign waits as long as a delivery would after this many failures, and no longer.
LONGEST_REST = 6


def send(entry: OutboxEntry) -> Callable[[], None] | None:
    """The outbox's sender for channels. Any other message costs it one look at the payload."""
    if CAMPAIGN not in entry.payload:
        return sending.send(entry)
    campaign, cause = _claim(entry)
    if campaign is None:
        raise outbox.Undeliverable(cause)
    try:
        note_receipt = sending.send_once(entry, _attached(campaign))
    except (Failed, outbox.Undeliverable, outbox.Postponed) as error:
        outbox.record(partial(_note_setback, entry, error))
        raise outbox.Undeliverable(str(error)) from None
    return partial(_note_sent, entry, note_receipt)


@transaction.atomic
def _claim(entry: OutboxEntry) -> tuple[Campaign | None, str]:
    """The campaign, once it is stored that this message may have gone; or why it must not go."""
    if (recipient := _lock(entry)) is None:
        outbox.cancel(entry, Reason.CANCELLED)
        return None, Reason.CANCELLED
    if held := _held(recipient):
        _end(recipient, entry, *held)
        campaigns.wake(recipient.campaign)
        return None, held[1]
    campaign, now = recipient.campaign, timezone.now()
    recipient.status, recipient.sent_at = Status.SENDING, now
    recipient.save(update_fields=["status", "sent_at"])
    # It waited in the outbox, as it does through a restart, and the next must not follow at once.
    earliest = now + campaign.interval - running.FORGIVEN
    if campaign.due_at < earliest and not recipient.is_test:
        campaign.due_at = earliest
        campaign.save(update_fields=["due_at"])
    return campaign, ""


def _held(recipient: Recipient) -> tuple[str, str] | None:
    """The status and the cause, for a message that must not go now."""
    campaign = recipient.campaign
    if recipient.status in (Status.SENDING, Status.UNCONFIRMED):
        return Status.UNCONFIRMED, Cause.UNCONFIRMED
    if recipient.contact and opt_outs.of(recipient.contact):
        return Status.SKIPPED, Reason.OPTED_OUT
    # Staff are retrying one that failed.
    if recipient.status in (Status.SENT, Status.FAILED) or recipient.is_test:
        return None
    if campaign.has_ended:
        return Status.SKIPPED, Reason.CANCELLED
    if campaign.state != Campaign.State.RUNNING or running.obstacle(campaign):
        return Status.WAITING, PUT_OFF
    if recipient.contact and running.is_engaged(recipient.contact):
        return Status.WAITING, Reason.BUSY
    return None


def _note_sent(entry: OutboxEntry, note_receipt: Callable[[], None] | None) -> None:
    """In the commit that marks the entry as sent."""
    recipient = _lock(entry)
    if note_receipt:
        note_receipt()
    if recipient is None:
        return
    recipient.status, recipient.cause = Status.SENT, ""
    recipient.save(update_fields=["status", "cause"])
    campaign = recipient.campaign
    if campaign.setbacks and campaign.state == Campaign.State.RUNNING:
        campaign.setbacks, campaign.trouble = 0, ""
        campaign.save(update_fields=["setbacks", "trouble"])
    campaigns.wake(campaign)


@transaction.atomic
def _note_setback(entry: OutboxEntry, error: Exception) -> None:
    if (recipient := _lock(entry)) is None:
        return
    campaign, stored = recipient.campaign, str(error)
    cause, is_doubt = failures.cause_alone(stored), isinstance(error, sending.InDoubt)
    is_passing = isinstance(error, outbox.Postponed) or (
        isinstance(error, Failed) and not error.is_final
    )
    is_paced = campaign.state in Campaign.UNDER_WAY and not recipient.is_test
    recipient.refusals += 1
    is_shared = cause in OF_THE_CAMPAIGN and recipient.refusals <= MOST_REFUSALS
    again_at = retries.URGENT_DELIVERY.next_at(recipient.refusals)
    if is_doubt:
        _end(recipient, entry, Status.UNCONFIRMED, Cause.UNCONFIRMED)
    elif cause == Cause.OPTED_OUT and recipient.contact:
        opt_outs.record(recipient.contact, OptOut.Source.WHATSAPP)
        _end(recipient, entry, Status.SKIPPED, stored)
    elif is_paced and again_at and (is_passing or is_shared):
        recipient.due_at = again_at
        _end(recipient, entry, Status.WAITING, stored)
    else:
        _end(recipient, entry, Status.FAILED, stored)
    if is_paced and (is_doubt or is_passing):
        _rest(campaign, stored)
    if is_paced and (campaign.setbacks >= MOST_IN_DOUBT if is_doubt else is_shared):
        running.halt(campaign.pk, stored)
    campaigns.wake(campaign)


def _rest(campaign: Campaign, error: str) -> None:
    campaign.setbacks, campaign.trouble = campaign.setbacks + 1, error
    until = retries.URGENT_DELIVERY.next_at(min(campaign.setbacks, LONGEST_REST))
    campaign.due_at = max(campaign.due_at, until or campaign.due_at)
    campaign.save(update_fields=["setbacks", "trouble", "due_at"])


def _end(recipient: Recipient, entry: OutboxEntry, status: str, cause: str) -> None:
    """Only a failure can be retried by hand, so any other entry is cancelled."""
    recipient.status, recipient.cause = status, cause
    if status != Status.UNCONFIRMED:
        recipient.sent_at = None
    recipient.save(update_fields=["status", "cause", "sent_at", "due_at", "refusals"])
    (outbox.fail if status == Status.FAILED else outbox.cancel)(entry, cause)


def _lock(entry: OutboxEntry) -> Recipient | None:
    """With its campaign, locked. None when either was deleted."""
    found = Recipient.objects.filter(pk=entry.payload[CAMPAIGN])
    locked = Campaign.objects.select_for_update(no_key=True).filter(pk__in=found.values("campaign"))
    campaign, recipient = locked.first(), found.select_related("contact").first()
    if campaign is None or recipient is None:
        return None
    recipient.campaign = campaign
    return recipient


def _attached(campaign: Campaign) -> list[Attachment]:
    name, kind = campaign.file_name, campaign.file_type
    return [Attachment(id=0, file=str(campaign.file), name=name, content_type=kind)] if name else []
