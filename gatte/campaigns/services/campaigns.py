"""Writing a campaign, and changing its state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import PureWindowsPath
from typing import Any

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import broker
from balcao.core.records.services import transitions, uploads
from balcao.core.records.services.transitions import Move
from balcao.core.text.normalising import storable
from balcao.core.turns.services import messages
from balcao.core.turns.services.messages import Draft
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.rules import placeholders
from gatte.campaigns.rules.reasons import Reason
from gatte.campaigns.services import audiences, composing, previews
from gatte.channels.models import Channel
from gatte.channels.rules import splitting
from gatte.channels.rules.causes import Cause
from gatte.channels.services import files, templates
from gatte.flows.services import versions

TASK = "gatte.advance_campaign"
# A change to any of these makes a different message.
_SAID = {"channel", "text", "template", "variables", "file"}


@dataclass
class Changes:
    """What is None stays as it is."""

    # Any of the name, channel, text, flow, starts_at, opening_hours_only and pace.
    fields: dict[str, Any] = field(default_factory=dict)
    audience: audiences.Chosen | None = None
    # Its name, language and variables. An empty one takes the template away.
    template: Mapping[str, Any] | None = None
    attachment: "UploadedFile[bytes] | None" = None
    drops_attachment: bool = False


def save(campaign: Campaign, changes: Changes) -> Campaign:
    """It may call the provider, so no transaction may be open."""
    values = {**changes.fields, **(changes.audience.fields if changes.audience else {})}
    changed = {name for name, value in values.items() if getattr(campaign, name) != value}
    for name in changed:
        setattr(campaign, name, values[name])
    changed |= _take_template(campaign, changes.template, is_moved="channel" in changed)
    replaced = campaign.file.name if changes.attachment or changes.drops_attachment else None
    changed |= _take_file(campaign, changes)
    if campaign.pk is None or changed - {"name", "pace", "starts_at", "opening_hours_only"}:
        _check(campaign, changes.attachment)
    with transaction.atomic():
        if campaign.pk:
            _require_editable(lock(campaign.pk), changes)
            campaign.save(update_fields=changed)
        else:
            campaign.save()
        if changes.audience:
            audiences.replace(campaign, changes.audience.rows)
        if changed & _SAID:
            campaign.recipients.filter(status=Recipient.Status.WAITING).update(message=None)
        if replaced:
            transaction.on_commit(partial(campaign.file.storage.delete, replaced))
    campaign.refresh_from_db()
    return campaign


def perform(campaign: Campaign, move: Move) -> Campaign:
    transitions.check(campaign, move)
    if move.name in ("start", "resume"):
        _check(campaign)
        _require_people(campaign)
    with transaction.atomic():
        campaign = lock(campaign.pk)
        transitions.check(campaign, move)
        if move.name == "start":
            campaign.starts_at = move.starts_at or campaign.starts_at
            audiences.refresh(campaign)
        make(campaign, move)
    return campaign


def make(campaign: Campaign, move: Move) -> None:
    """The caller holds the lock."""
    transitions.make(campaign, move)
    if campaign.has_ended:
        waiting = campaign.recipients.filter(status=Recipient.Status.WAITING)
        waiting.update(status=Recipient.Status.SKIPPED, cause=Reason.CANCELLED)
        campaign.recipients.update(cells={})
    elif campaign.state == Campaign.State.RUNNING:
        wake(campaign)


@transaction.atomic
def delete(campaign: Campaign) -> None:
    """Its messages stay in each person's transcript."""
    campaign = lock(campaign.pk)
    if campaign.state in Campaign.UNDER_WAY:
        raise Conflict(_("Cancel the campaign before deleting it."))
    if campaign.file:
        transaction.on_commit(partial(campaign.file.storage.delete, str(campaign.file)))
    campaign.delete()


def forget_strangers(cutoff: datetime) -> None:
    """For the retention period: old rows of people who never became contacts."""
    idle = ~Q(campaign__state__in=Campaign.UNDER_WAY)
    Recipient.objects.filter(idle, contact=None, created_at__lte=cutoff).delete()


def lock(campaign_id: int) -> Campaign:
    """Take it after a contact's lock, and before touching a recipient."""
    found = Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).first()
    if found is None:
        raise Conflict(_("The campaign has just been deleted."))
    return found


def wake(campaign: Campaign) -> None:
    broker.wake_at(campaign.due_at, TASK, campaign.pk, broker.Queue.DELIVERIES)


def channel_of(campaign: Campaign) -> Channel:
    channel = campaign.channel
    if channel and not channel.is_remote:
        told = _("A web chat cannot write first, so it cannot carry a campaign.")
        raise Invalid(told, field="channel")
    if channel is None or not channel.is_active:
        raise Invalid(_("Choose an active WhatsApp channel."), field="channel")
    return channel


def _require_editable(stored: Campaign, changes: Changes) -> None:
    if stored.has_ended:
        raise Conflict(_("A campaign that has ended cannot be changed."))
    if changes.audience and stored.state != Campaign.State.DRAFT:
        raise Conflict(_("The audience is fixed once the campaign starts."), field="audience")


def _take_template(
    campaign: Campaign, asked: Mapping[str, Any] | None, *, is_moved: bool
) -> set[str]:
    before = campaign.template, campaign.variables
    if asked is None and is_moved and campaign.template:
        asked = {**campaign.template, "variables": campaign.variables}
    if asked:
        if not (channel := channel_of(campaign)).provider.has_window:
            raise Invalid(_(Cause.NO_TEMPLATES), field="template")
        found = templates.find(channel, asked["name"], asked.get("language", ""))
        known = {placeholders.key(it) for names in composing.on_offer(campaign) for it in names}
        # A variable that is named as a placeholder is needs no words of its own.
        named = [each for each in found.variables if placeholders.key(each.name) in known]
        given = {key: text for key, text in asked.get("variables", {}).items() if text.strip()}
        campaign.template = composing.TEMPLATE.dump_python(found, mode="json")
        campaign.variables = {each.key: f"{{{each.name}}}" for each in named} | given
    elif asked is not None:
        campaign.template, campaign.variables = None, {}
    return set() if before == (campaign.template, campaign.variables) else {"template", "variables"}


def _take_file(campaign: Campaign, changes: Changes) -> set[str]:
    if upload := changes.attachment:
        uploads.check_size(upload)
        campaign.file, campaign.file_type = upload, messages.type_of(upload)
        campaign.file_name = PureWindowsPath(storable(upload.name or "")).name[-255:] or "arquivo"
    elif changes.drops_attachment:
        campaign.file = campaign.file_name = campaign.file_type = ""
    else:
        return set()
    return {"file", "file_name", "file_type"}


def _check(campaign: Campaign, upload: "UploadedFile[bytes] | None" = None) -> None:
    channel, template = channel_of(campaign), composing.template_of(campaign)
    if bool(template) == bool(campaign.text.strip()):
        raise Invalid(_("Give either a text or a template."), field="text")
    if splitting.length(campaign.text) > splitting.TEXT_LIMIT:
        told = _("The text can have at most %(limit)d characters.")
        raise Invalid(told % {"limit": splitting.TEXT_LIMIT}, field="text")
    composing.check(campaign)
    if campaign.flow and campaign.flow not in (flows := versions.current().flows):
        told = _("The bot has no flow “%(name)s”. It has: %(known)s.")
        raise Invalid(told % {"name": campaign.flow, "known": ", ".join(flows)}, field="flow")
    try:
        attached = [upload or _stored_file(campaign)] if campaign.file else []
        if template:
            templates.fill(channel, template, campaign.variables, Draft("", files=attached))
        elif attached:
            files.sent_type(channel, attached[0])
    except Invalid as refusal:
        field = "attachment" if refusal.field == "file" else refusal.field
        raise Invalid(refusal.reason, field=field) from None


def _stored_file(campaign: Campaign) -> "UploadedFile[bytes]":
    try:
        with campaign.file.open("rb") as stored:
            return SimpleUploadedFile(campaign.file_name, stored.read(), campaign.file_type)
    except FileNotFoundError:
        raise Invalid(_("The file is no longer stored."), field="file") from None


def _require_people(campaign: Campaign) -> None:
    """A draft that could only end at once stays a draft, to be put right."""
    if campaign.state != Campaign.State.DRAFT or campaign.audience == Campaign.Audience.RULE:
        return
    preview = previews.of(campaign, channel_of(campaign), until_first=True)
    if not (preview.count or preview.skipped):
        raise Conflict(_("The audience has nobody in it."), field="audience")
    if not preview.count and Reason.OPTED_OUT not in preview.skipped:
        told = _("Nobody would get this campaign. %(cause)s")
        raise Conflict(told % {"cause": preview.causes[0][0]}, field="audience")
