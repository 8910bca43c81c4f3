"""Handing a campaign's messages to the outbox: one at a time, at its pace, to whoever is free."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from balcao.core import failures
from balcao.core.console.columns import short_time
from balcao.core.delivery.services import outbox
from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import broker, pacing
from balcao.core.models import Author, OutboxEntry
from balcao.core.records.services.transitions import Move
from balcao.core.turns.services import messages, turns
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.rules.reasons import Reason
from gatte.campaigns.services import audiences, campaigns, previews
from gatte.campaigns.services.composing import Composer, Copy
from gatte.channels.models import Channel
from gatte.channels.rules.causes import Cause
from gatte.channels.services import connections, dispatch, routes, sending
from gatte.company import services as company
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.conversations.rules.memory import Memory
from gatte.conversations.rules.states import State
from gatte.desk.services import escalations, outreach

Status = Recipient.Status

# The most that a crash can leave unconfirmed, and that a slow provider can hold of the threads.
IN_FLIGHT = 4
# A worker that is this late makes up for it. After a longer delay the pace starts afresh.
FORGIVEN = timedelta(milliseconds=100)
SOON = timedelta(seconds=1)
LOOK_EVERY = timedelta(minutes=1)
BUSY_FOR = timedelta(seconds=15)
GIVE_UP_AFTER = timedelta(days=7)
# Meta reports these in a status, after it has taken the send.
OF_THE_ACCOUNT = (Cause.RESTRICTED, Cause.PAYMENT, Cause.MISCLASSIFIED)
_AT_REST = (State.IDLE, State.MENU, State.AI_FREE)


def sweep() -> None:
    for pk in Campaign.objects.filter(state=Campaign.State.RUNNING).values_list("pk", flat=True):
        broker.wake(campaigns.TASK, pk, broker.Queue.DELIVERIES)
    # Their deliveries ended behind the sender's back, as when staff cancel one.
    pending = OutboxEntry.objects.filter(message=OuterRef("message"), status="pending")
    stranded = Recipient.objects.filter(~Exists(pending), status__in=Recipient.ON_ITS_WAY)
    if stranded.exists():
        stranded.filter(status=Status.SENDING).update(
            status=Status.UNCONFIRMED, cause=Cause.UNCONFIRMED
        )
        stranded.update(status=Status.FAILED)


def advance(campaign_id: int) -> None:
    """Deal with the next person, if it is time. A turn that is waiting goes first."""
    campaign = Campaign.objects.filter(pk=campaign_id, state=Campaign.State.RUNNING).first()
    if campaign is None or campaign.is_scheduled:
        return
    if timedelta() < campaign.due_at - timezone.now() <= SOON:
        return  # An alarm is set for then.
    with pacing.working():
        if campaign.audience == Campaign.Audience.RULE and campaign.look_at <= timezone.now():
            _look(campaign_id)
        people, channel = campaign.recipients.filter(is_test=False), channel_for(campaign)
        line = people.filter(status=Status.WAITING, due_at__lte=timezone.now())
        if (recipient := line.order_by("due_at", "pk").first()) is None:
            _finish_if_done(campaign)
        elif channel and _is_refused(campaign, channel):
            halt(campaign_id, channel.last_error)
        elif channel and not obstacle(campaign) and _has_room(campaign):
            _serve(campaign, channel, recipient)


def channel_for(campaign: Campaign) -> Channel | None:
    return connections.active(f"{Channel.PREFIX}{campaign.channel_id}")


def obstacle(campaign: Campaign) -> str:
    """Why a running campaign sends nothing now."""
    now, channel, hours = timezone.now(), channel_for(campaign), company.hours()
    start = max(campaign.starts_at or now, now)
    if campaign.opening_hours_only and hours.periods:
        if (opening := hours.next_opening(start)) is None:
            return _("It waits for opening hours, and none are coming up.")
        if opening > start:
            return _("It waits for opening hours: %(when)s.") % {"when": short_time(opening)}
    if start > now:
        return _("It is scheduled for %(when)s.") % {"when": short_time(start)}
    if channel is None:
        return _(sending.SWITCHED_OFF)
    return failures.told(channel.trouble) if channel.is_held else ""


def hindrance(campaign: Campaign) -> str:
    """For staff: why it is not sending, or only slowly."""
    is_running = campaign.state == Campaign.State.RUNNING
    trouble = "" if campaign.has_ended else failures.told(campaign.trouble)
    return (obstacle(campaign) if is_running else "") or trouble


def is_engaged(contact: Contact) -> bool:
    """In a form, with an agent or queued for one, or waiting for the bot's answer."""
    conversation = conversations.current(contact)
    if conversation and conversation.expires_at > timezone.now():
        inquiry = Memory.model_validate(conversation.memory).inquiry
        if conversation.state not in _AT_REST or (inquiry and inquiry.awaits):
            return True
    return turns.has_pending(contact.thread_id) or escalations.open_for(contact) is not None


@transaction.atomic
def halt(campaign_id: int, error: str) -> None:
    """Pause it for something that every other message would meet too."""
    campaign = campaigns.lock(campaign_id)
    if campaign.state == Campaign.State.RUNNING:
        campaign.trouble = error
        campaigns.make(campaign, Move("pause", reason=failures.told(error)))


def send_test(campaign: Campaign, address: str) -> Recipient:
    """Send someone the first person's message, now. It is in none of the counts."""
    channel = campaigns.channel_of(campaign)
    if not (samples := previews.of(campaign, channel, until_first=True).samples):
        raise Conflict(_("The audience has nobody whose message could be shown."))
    with transaction.atomic():
        contact = contacts.find(address) or outreach.new_contact(address, "")
        contacts.hold(contact)
        recipient = Recipient(campaign=campaigns.lock(campaign.pk), contact=contact, is_test=True)
        recipient.address = contacts.phone(contact) or contact.address
        [copy] = Composer(campaign, channel).copies([recipient])
        if cause := copy.cause or (Reason.BUSY if _is_busy(contact, channel) else ""):
            raise Invalid(failures.told(cause), field="contact")
        copy.draft = samples[0].draft
        recipient.save()
        _queue(copy, contact, channel)
    return recipient


@transaction.atomic
def _look(campaign_id: int) -> None:
    campaign = campaigns.lock(campaign_id)
    if campaign.state == Campaign.State.RUNNING and campaign.look_at <= timezone.now():
        audiences.enrol(campaign)
        campaign.look_at = timezone.now() + LOOK_EVERY
        campaign.save(update_fields=["look_at"])


def _finish_if_done(campaign: Campaign) -> None:
    unfinished = campaign.recipients.filter(status__in=Recipient.UNFINISHED, is_test=False)
    if campaign.audience != Campaign.Audience.RULE and not unfinished.exists():
        with transaction.atomic():
            campaign = campaigns.lock(campaign.pk)
            if campaign.state == Campaign.State.RUNNING and not unfinished.exists():
                campaigns.make(campaign, Move("finish"))


def _is_refused(campaign: Campaign, channel: Channel) -> bool:
    at, since = channel.last_error_at, campaign.running_since
    is_new = at is not None and since is not None and at > since
    return is_new and failures.cause_alone(channel.last_error) in OF_THE_ACCOUNT


def _has_room(campaign: Campaign) -> bool:
    """None is queued behind another, so that a delay never ends in a burst."""
    if campaign.due_at > timezone.now():
        return False
    out = campaign.recipients.filter(status__in=Recipient.ON_ITS_WAY, is_test=False)
    statuses = list(out.values_list("status", flat=True))
    return Status.QUEUED not in statuses and len(statuses) < (1 if campaign.setbacks else IN_FLIGHT)


@transaction.atomic
def _serve(campaign: Campaign, channel: Channel, recipient: Recipient) -> None:
    known = recipient.contact or contacts.find(recipient.address)
    contacts.hold(known)
    fresh = campaigns.lock(campaign.pk)
    waiting = Recipient.objects.filter(
        pk=recipient.pk, status=Status.WAITING, contact=recipient.contact_id
    )
    is_on = fresh.state == Campaign.State.RUNNING and fresh.channel_id == channel.pk
    if not (is_on and _has_room(fresh) and (current := waiting.first())):
        return
    [copy] = Composer(fresh, channel).copies([current])
    current.contact, now = copy.contact, timezone.now()
    if cause := copy.cause or (Reason.ALREADY_SENT if _has_it(current) else ""):
        current.status, current.cause = Status.SKIPPED, cause
        current.save()
    elif copy.contact and _is_busy(copy.contact, channel):
        current.busy_since = current.busy_since or now
        current.cause, current.due_at = Reason.BUSY, now + BUSY_FOR
        if now - current.busy_since > GIVE_UP_AFTER:
            current.status = Status.SKIPPED
        current.save()
    else:
        contact = copy.contact or outreach.new_contact(current.address, current.name)
        if contact != known:
            contacts.hold(contact)
        _queue(copy, contact, channel)
        fresh.due_at = (fresh.due_at if now - fresh.due_at < FORGIVEN else now) + fresh.interval
        fresh.save(update_fields=["due_at"])
    campaigns.wake(fresh)


def _has_it(recipient: Recipient) -> bool:
    """Two people of the audience may have been merged since it was listed."""
    if recipient.contact is None:
        return False
    theirs = Recipient.objects.filter(contact=recipient.contact, is_test=False)
    return any(
        (campaign, key) == (recipient.campaign_id, recipient.key)
        and status in (Status.QUEUED, *Recipient.MAY_HAVE_IT)
        for campaign, key, status in theirs.values_list("campaign", "key", "status")
    )


def _is_busy(contact: Contact, channel: Channel) -> bool:
    """Also while a reply is on its way to them, behind which the campaign would wait."""
    unsent = OutboxEntry.objects.filter(thread=contact.thread_id, status="pending")
    return is_engaged(contact) or channel.label in unsent.values_list("destination", flat=True)


def _queue(copy: Copy, contact: Contact, channel: Channel) -> None:
    """The caller holds the contact's lock and the campaign's."""
    recipient = copy.recipient
    # One that was refused, or put back, goes as the same message.
    earlier = OutboxEntry.objects.filter(message=recipient.message_id, destination=channel.label)
    if recipient.message_id and (entry := earlier.first()):
        outbox.revive(entry)
    else:
        assert copy.draft
        # An open conversation, so that a "sim" is not taken for an afterword to a closed one.
        conversation = conversations.current(contact)
        if conversation is None or conversations.expire_if_due(conversation):
            conversation = conversations.start(contact)
        routes.remember(contact, channel, copy.to, None)
        message = messages.write(contact.thread_id, conversation.pk, Author.BOT, copy.draft)
        dispatch.queue_once(message, channel, copy.to, recipient.pk)
        recipient.message = message
    recipient.contact, recipient.status, recipient.cause = contact, Status.QUEUED, ""
    recipient.save()
