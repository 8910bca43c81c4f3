"""Posting a contact's message, and reading the log."""

from functools import cache
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.keys import caller
from balcao.core.jobs.services import pacing
from balcao.core.models import Author, Message
from balcao.core.turns.api import turns
from balcao.core.turns.api.attachments import AttachmentSerializer
from balcao.core.turns.services import bursts, intake, messages
from gatte.channels.services import receipts
from gatte.contacts.api.addresses import AS_ID, Address, AddressType, ContactFilters
from gatte.contacts.services import contacts
from gatte.conversations.rules import ads
from gatte.conversations.rules.intents import Intent
from gatte.conversations.services import READ_NOTES

POST = "gatte.post_message"
READ = "gatte.view_conversation"


class ContactMessageSerializer(turns.TextOrFileBody):
    contact = Address()
    contact_type = AddressType()
    name = serializers.CharField(required=False, allow_blank=True, help_text="For display only.")


@cache
def _body(longest_text: int) -> ContactMessageSerializer:
    """Building its fields takes longer than using them, and `run_validation` keeps no state."""
    return ContactMessageSerializer()


class ArticleTitleSerializer(serializers.Serializer[dict[str, Any]]):
    id = serializers.IntegerField()
    title = serializers.CharField()


class GatteTurnSerializer(turns.TurnSerializer):
    intent = serializers.ChoiceField([intent.value for intent in Intent], allow_null=True)
    articles = ArticleTitleSerializer(many=True, help_text="What the answer came from.")
    suggestions = ArticleTitleSerializer(
        many=True, help_text="The titles on offer, in the order of their numbers."
    )
    flow = serializers.CharField(allow_null=True, help_text="The form under way.")
    step = serializers.CharField(allow_null=True, help_text="What that form asks for now.")
    ticket = serializers.DictField(required=False, help_text="`id` and `protocol`, if it made one.")
    lead = serializers.DictField(required=False)
    demo = serializers.DictField(required=False)


class DeliverySerializer(serializers.Serializer[receipts.Delivery]):
    state = serializers.CharField(help_text=", ".join(receipts.State))
    cause = serializers.CharField(help_text="Why it failed, or why it is still pending.")


@extend_schema_field({"type": "string", "nullable": True})
class FromPayload(serializers.ReadOnlyField):
    """What a message's payload has under this field's name, or one part of that."""

    def __init__(self, part: str = "", **kwargs: Any) -> None:
        self.part = part
        super().__init__(source="payload", allow_null=True, **kwargs)

    def to_representation(self, value: Any) -> Any:
        found = value.get(self.field_name)
        return found[self.part] if found and self.part else found


class MessageSerializer(serializers.ModelSerializer[Message]):
    contact = Address(source="thread.contact")
    attachments = AttachmentSerializer(many=True)
    delivery = serializers.SerializerMethodField(help_text="Null unless it went by a channel.")
    quoted = serializers.IntegerField(
        source="quoted_id", allow_null=True, help_text="The message that it answers."
    )
    signature = FromPayload(help_text="The agent's name, if the company shows it on replies.")
    template = FromPayload("name", help_text="The template that its text was made from.")
    ad = serializers.SerializerMethodField(help_text="The ad that the contact came from.")

    class Meta:
        model = Message
        fields = [
            *("id", "conversation", "contact", "author", "text", "transcript"),
            *("attachments", "delivery", "quoted", "signature", "template", "ad", "created_at"),
        ]
        extra_kwargs = {"transcript": {"help_text": "What a voice note says, once it is heard."}}

    def get_ad(self, message: Message) -> dict[str, str] | None:
        return (message.payload or {}).get(ads.KEY)

    @extend_schema_field(DeliverySerializer(allow_null=True))
    def get_delivery(self, message: Message) -> dict[str, Any] | None:
        if message.reached:
            return {"state": message.reached, "cause": ""}
        # A list reads them for its whole page.
        known = self.context.get("deliveries")
        found = receipts.delivery(message) if known is None else known.get(message.pk)
        return DeliverySerializer(found).data if found else None


class MessageFilters(ContactFilters):
    contact_path = "thread__contact"

    after = filters.IdFilter("id", "gt", help_text="The id of the last message that you have.")
    conversation = filters.UUIDFilter()
    author = filters.ChoiceFilter(choices=Author.choices)


class Messages(generics.ListAPIView[Message]):
    """Messages across conversations, oldest first."""

    queryset = Message.objects.filter(thread__assistant=contacts.ASSISTANT)
    serializer_class = MessageSerializer
    filterset_class = MessageFilters
    ordering = ("pk",)

    @property
    def permission(self) -> str:
        return POST if self.request.method == "POST" else READ

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        settled = queryset.filter(pk__lte=messages.settled_id())
        if not caller(self.request).has_perm(READ_NOTES):
            settled = settled.exclude(author=Author.NOTE)
        rows = settled.select_related("thread__contact").prefetch_related("attachments")
        return super().filter_queryset(rows)

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset)
        asked = self.request.query_params
        # Whoever polls takes the last id for the next `after`, so only a transcript is reordered.
        is_transcript = "after" not in asked and ("contact" in asked or "conversation" in asked)
        return bursts.as_sent(page) if page and is_transcript else page

    def get_serializer(self, page: Any = (), **kwargs: Any) -> Any:
        deliveries = receipts.deliveries(message.pk for message in page)
        context = {**self.get_serializer_context(), "deliveries": deliveries}
        return MessageSerializer(page, **{**kwargs, "context": context})

    @extend_schema(
        request=ContactMessageSerializer,
        parameters=[turns.PREFER],
        responses={200: GatteTurnSerializer, 202: GatteTurnSerializer},
    )
    def post(self, request: Request) -> Response:
        """Hand a contact's message to the bot."""
        given = _body(settings.MAX_MESSAGE_CHARACTERS).run_validation(request.data)
        draft, limit = turns.draft_of(given, caller(request)), settings.CONTACT_MESSAGES_PER_MINUTE
        with pacing.working(urgent=True):
            contact = contacts.find_or_create(
                given["contact"],
                as_id=given.get("contact_type") == AS_ID,
                display_name=given.get("name", ""),
            )
            try:
                return turns.post(request, contact.thread_id, draft, per_minute=limit)
            except intake.Gone:
                if (merged := contacts.successor(contact.pk)) is None:
                    raise
                return turns.post(request, merged.thread_id, draft, per_minute=limit)
