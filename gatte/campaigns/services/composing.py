"""What a campaign says to each person, or why it says nothing. The preview and the send agree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from balcao.core import failures
from balcao.core.errors import Invalid
from balcao.core.turns.services.messages import Draft
from gatte.campaigns.models import Campaign, Recipient
from gatte.campaigns.rules import placeholders
from gatte.campaigns.rules.reasons import Reason
from gatte.campaigns.services import audiences, certificates
from gatte.channels.models import Channel, Route
from gatte.channels.rules import splitting
from gatte.channels.rules.templates import Template
from gatte.channels.rules.values import CAMPAIGN
from gatte.channels.services import routes, templates
from gatte.company import services as company
from gatte.contacts.models import Certificate, Contact, CustomField
from gatte.contacts.rules import phones
from gatte.contacts.services import contacts, custom_fields, opt_outs

TEMPLATE = TypeAdapter(Template)
# Each placeholder's names. The first is the one on offer.
NAME = ("nome", "name", "contact.name")
FIRST_NAME = ("primeiro_nome", "first_name")
OTHERS: tuple[tuple[str, ...], ...] = (
    ("company",),
    ("contact.company",),
    ("contact.email", "email"),
    ("contact.phone",),
)


@dataclass
class Copy:
    """One person's."""

    recipient: Recipient
    # None for someone new.
    contact: Contact | None
    # Where it goes. Empty when the channel cannot reach them.
    to: str
    draft: Draft | None = None
    # A stored error: why they cannot be written to.
    cause: str = ""


def template_of(campaign: Campaign) -> Template | None:
    return TEMPLATE.validate_python(campaign.template) if campaign.template else None


def on_offer(campaign: Campaign) -> list[tuple[str, ...]]:
    """The placeholders that its audience can fill, each under all its names."""
    own = [(each.name, each.key) for each in custom_fields.of(Contact)]
    of_rule = certificates.NAMES if campaign.audience == Campaign.Audience.RULE else ()
    return [*((each,) for each in campaign.columns), *of_rule, NAME, FIRST_NAME, *OTHERS, *own]


def check(campaign: Campaign) -> None:
    """Raises Invalid for words that would show someone a raw placeholder."""
    offered = on_offer(campaign)
    known = {placeholders.key(name) for names in offered for name in names}
    field = "template" if campaign.template else "text"
    for text in (campaign.text, *campaign.variables.values()):
        if stray := placeholders.stray(text):
            told = _("A brace in “%(words)s” is not part of a placeholder.")
            raise Invalid(told % {"words": stray}, field=field)
        for name in placeholders.names(text):
            if placeholders.key(name) not in known:
                listed = ", ".join(dict.fromkeys(f"{{{names[0]}}}" for names in offered))
                told = _("Nothing fills {%(name)s}. This audience has: %(known)s.")
                raise Invalid(told % {"name": name, "known": listed}, field=field)


class Composer:
    def __init__(self, campaign: Campaign, channel: Channel) -> None:
        self._campaign, self._channel = campaign, channel
        self._template = template_of(campaign)
        self._company = company.current().name

    def copies(self, recipients: Sequence[Recipient]) -> Iterator[Copy]:
        """A few queries for each batch of people."""
        for some in audiences.batches(recipients):
            owners = audiences.owners(each.address for each in some if not each.contact_id)
            ids = [each.contact_id or owners.get(each.address) for each in some]
            known = Contact.objects.prefetch_related("identities", "routes").in_bulk(ids)
            people = [known.get(pk) for pk in ids]
            pairs = list(zip(some, people, strict=True))
            refusing = opt_outs.among([contact or each.address for each, contact in pairs])
            has_rule = self._campaign.audience == Campaign.Audience.RULE
            due = certificates.of([*known.values()], self._campaign.days) if has_rule else {}
            for each, contact in pairs:
                has_opted_out = (contact or each.address) in refusing
                certificate = due.get(contact.pk, {}).get(each.key) if contact else None
                yield self._copy(each, contact, certificate, has_opted_out=has_opted_out)

    def example(self) -> Draft:
        """For a rule that finds nobody today."""
        values = certificates.values("e-CNPJ A1", timezone.localdate(), "Empresa Exemplo")
        offered = (placeholders.key(name) for names in on_offer(self._campaign) for name in names)
        return self._draft(dict.fromkeys(offered, "Maria") | values | {"company": self._company})

    def _copy(
        self,
        recipient: Recipient,
        contact: Contact | None,
        certificate: Certificate | None,
        *,
        has_opted_out: bool,
    ) -> Copy:
        route = self._route(recipient, contact)
        copy = Copy(recipient, contact, route.address)
        try:
            if not recipient.is_test:
                copy.draft = self._draft(self._values(recipient, contact, certificate))
        except placeholders.Missing as missing:
            copy.cause = failures.stored(Reason.NO_VALUE, missing)
        except Invalid:
            copy.cause = Reason.TOO_LONG
        window = None if self._template else routes.window_of(route)
        if has_opted_out:
            copy.cause = Reason.OPTED_OUT
        elif not route.address:
            copy.cause = Reason.UNREACHABLE
        elif recipient.key and certificate is None:
            copy.cause = Reason.RENEWED
        elif window and not window.is_open:
            copy.cause = Reason.WINDOW
        return copy

    def _route(self, recipient: Recipient, contact: Contact | None) -> Route:
        used = contact.routes.all() if contact else ()
        route = next((each for each in used if each.channel_id == self._channel.pk), None)
        route = route or Route(
            address=(contacts.phone(contact) or "") if contact else recipient.address
        )
        route.channel = self._channel
        return route

    @cached_property
    def _own_fields(self) -> list[CustomField]:
        return custom_fields.of(Contact)

    def _values(
        self, recipient: Recipient, contact: Contact | None, certificate: Certificate | None
    ) -> dict[str, str]:
        person = contact or Contact()
        name = recipient.name or person.name or person.display_name
        phone = phones.display(phones.read(recipient.address))
        others = (self._company, person.company, person.email, phone)
        named: dict[tuple[str, ...], str] = {
            **{(it.name, it.key): custom_fields.shown(it, person) for it in self._own_fields},
            **dict(zip(OTHERS, others, strict=True)),
            # A column hides any other placeholder of its name, even where its cell is empty.
            **{(each,): "" for each in self._campaign.columns},
            NAME: name,
            FIRST_NAME: placeholders.first_name(name),
        }
        values = {placeholders.key(each): value for names, value in named.items() for each in names}
        if certificate:
            customer = certificate.customer.name
            values |= certificates.values(certificate.name, certificate.expires_on, customer)
        return {**values, **recipient.cells}

    def _draft(self, values: Mapping[str, str]) -> Draft:
        campaign = self._campaign
        about = {"id": campaign.pk, "name": campaign.name, "file": campaign.file_name}
        draft = Draft(placeholders.fill(campaign.text, values), payload={CAMPAIGN: about})
        if splitting.length(draft.text) > splitting.TEXT_LIMIT:
            raise Invalid(Reason.TOO_LONG)
        if self._template is None:
            if not (draft.text.strip() or campaign.file):
                raise placeholders.Missing(placeholders.names(campaign.text)[0])
            return draft
        given = {key: placeholders.fill(text, values) for key, text in campaign.variables.items()}
        if empty := [key for key, value in given.items() if not value.strip()]:
            raise placeholders.Missing(empty[0])
        return templates.worded(self._channel, self._template, given, draft)
