"""What an agent's message may hold in the API, and `contacts/messages/`, which writes first."""

import json
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from balcao.core.api.fields import Body, MessageText, Reference
from balcao.core.api.keys import caller
from balcao.core.errors import Invalid
from balcao.core.turns.api.turns import TextOrFileBody
from balcao.core.turns.services.messages import Draft
from gatte.channels.api.messages import MessageSerializer
from gatte.channels.models import Channel
from gatte.channels.services import outgoing
from gatte.contacts.api.addresses import AS_ID, Address, AddressType
from gatte.contacts.models import Contact
from gatte.contacts.services import contacts
from gatte.desk.models import WORK
from gatte.desk.services import actions, outreach


class TemplateChoiceSerializer(Body):
    name = serializers.CharField(max_length=512)
    language = serializers.CharField(max_length=20, required=False, allow_blank=True)
    variables = serializers.DictField(
        child=serializers.CharField(allow_blank=True, max_length=2000),
        required=False,
        help_text="By the keys that the channel's `templates/` gives.",
    )

    def get_value(self, dictionary: Any) -> Any:
        """A form, which a file needs, has it as JSON."""
        given = dictionary.get(self.field_name, empty)
        try:
            return json.loads(given) if isinstance(given, str) else given
        except (ValueError, RecursionError):
            return given


class AgentMessageSerializer(TextOrFileBody):
    text = MessageText(
        required=False, allow_blank=True, help_text="Required without a file or a template."
    )
    private = serializers.BooleanField(default=False, help_text="A note, which only staff read.")
    quoted = serializers.IntegerField(
        required=False, min_value=1, max_value=10**18, help_text="The message that it answers."
    )
    channel = Reference(
        queryset=Channel.objects.all(), required=False, help_text="Write by it from now on."
    )
    template = TemplateChoiceSerializer(required=False, help_text="In place of the text.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["private"] and attrs.keys() & {"channel", "template"}:
            raise Invalid(_("A note takes no channel or template."), field="private")
        if "template" not in attrs:
            return super().validate(attrs)
        if attrs.get("text", "").strip() or "quoted" in attrs:
            raise Invalid(_("A template takes no text or quote of its own."), field="template")
        return attrs

    def filled(self, agent: User, contact: Contact | None) -> Draft:
        """No transaction may be open."""
        draft, given = self.draft(agent), self.validated_data
        if (asked := given.get("template")) is None:
            return draft
        channel = given.get("channel") or outreach.channel_of(contact)
        language, values = asked.get("language", ""), asked.get("variables", {})
        return outreach.as_template(channel, asked["name"], language, values, draft)

    def addressed(self, agent: User, contact: Contact, draft: Draft) -> Draft:
        """Call inside the transaction that writes it, so that a refusal undoes the choice."""
        if channel := self.validated_data.get("channel"):
            outreach.choose(contact, agent, channel.pk)
        return outgoing.quoting(contact, draft, self.validated_data.get("quoted"))


class FirstMessageSerializer(AgentMessageSerializer):
    contact = Address()
    contact_type = AddressType()
    name = serializers.CharField(required=False, allow_blank=True, help_text="For a new contact.")


class Write(APIView):
    permission = WORK

    @extend_schema(request=FirstMessageSerializer, responses={201: MessageSerializer})
    def post(self, request: Request) -> Response:
        """Write to a contact, who may be new. Like any reply, it claims them."""
        agent, body = caller(request), FirstMessageSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        given = body.validated_data
        address = given["contact"]
        known = contacts.find(address, as_id=given.get("contact_type") == AS_ID)
        if known is None and given.get("contact_type") == AS_ID:
            raise Invalid(_("No contact has this id."), field="contact")
        draft = body.filled(agent, known)
        with transaction.atomic():
            contact = known or outreach.new_contact(address, given.get("name", ""))
            draft = body.addressed(agent, contact, draft)
            message = actions.write(contact, agent, draft, private=given["private"])
        return Response(MessageSerializer(message, context={"request": request}).data, status=201)
