"""`tickets/`, and what escalations also show of an SLA."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from balcao.core.api import filters
from balcao.core.api.fields import Body, MessageText, Reference, Username
from balcao.core.api.keys import caller
from balcao.core.records.services.transitions import Move
from balcao.core.turns.api.attachments import AttachmentSerializer
from gatte.contacts.api.custom_fields import CustomValues
from gatte.contacts.api.records import RecordSerializer, RecordViewSet
from gatte.contacts.models import Customer
from gatte.teams.api import QUEUED_FIELDS, LabelNames, QueuedFilters, TeamName
from gatte.teams.services import labelling
from gatte.tickets.models import CHANGE, Comment, Ticket
from gatte.tickets.rules import protocols
from gatte.tickets.services import slas, tickets

SLA_FIELDS = ("first_response_at", "sla_due_at", "sla_breached_at")


class SlaFilters(QueuedFilters):
    sla = filters.ChoiceFilter(method="by_sla", choices=slas.Standing.choices)

    def by_sla(self, rows: QuerySet[Any], name: str, wanted: str) -> QuerySet[Any]:
        return slas.standing(rows, wanted)


class TicketSerializer(RecordSerializer):
    description = MessageText()
    assignee = Username(CHANGE)
    customer = Reference(queryset=Customer.objects.all(), required=False, allow_null=True)
    attachments = AttachmentSerializer(many=True, read_only=True)
    custom_fields = CustomValues()
    team = TeamName()
    labels = LabelNames()

    class Meta:
        model = Ticket
        read_only_fields = ["conversation", "created_at", "resolved_at", *SLA_FIELDS]
        fields = [
            *("id", "protocol", "kind", "contact", "contact_type", "customer", "name", "email"),
            *("description", "priority", "assignee", "attachments", "state", "transitions"),
            *read_only_fields,
            *QUEUED_FIELDS,
            "custom_fields",
        ]

    @transaction.atomic
    def save(self, **kwargs: Any) -> Any:
        names = self.validated_data.pop("labels", None)
        self._labels = labelling.called(names or ())
        if self.instance and names is not None:
            tickets.relabel(self.instance, self._labels, self.instance.labels.all())
        return super().save(**kwargs)

    def add(self, record: Ticket) -> Ticket:
        return tickets.create(record, labels=self._labels, by=caller(self.context["request"]))

    def edit(self, record: Ticket, fields: list[str]) -> None:
        # An assignee who is sent with a new team stays, even if they held the ticket already.
        kept = ["assignee"] if "team" in fields and "assignee" in self.validated_data else []
        tickets.edit(record, {*fields, *kept}, by=caller(self.context["request"]))


class CommentSerializer(Body, serializers.ModelSerializer[Any]):
    text = MessageText()
    user = Username(read_only=True)
    public = serializers.BooleanField(
        source="is_public", default=False, help_text="Whether it is sent to the customer."
    )

    class Meta:
        model = Comment
        read_only_fields = ["from_customer", "message", "created_at"]
        fields = ["id", "text", "public", "user", *read_only_fields]


class TicketFilters(SlaFilters):
    protocol = filters.CharFilter(method="by_protocol", max_length=40)
    assignee = filters.CharFilter("assignee__username")

    class Meta:
        model = Ticket
        fields = ["state", "priority", "kind"]

    def by_protocol(self, rows: QuerySet[Ticket], name: str, typed: str) -> QuerySet[Ticket]:
        return rows.filter(protocol=protocols.find(typed) or protocols.find_bare(typed) or typed)


class Tickets(RecordViewSet):
    """Support tickets and formal complaints."""

    queryset = Ticket.objects.select_related("contact", "assignee", "team").prefetch_related(
        "attachments", "labels"
    )
    serializer_class = TicketSerializer
    filterset_class = TicketFilters
    ordering = ("-pk",)

    def perform(self, record: Ticket, move: Move) -> Ticket:
        return tickets.perform(record, move)

    @extend_schema(responses=CommentSerializer(many=True), filters=False)
    @action(detail=True, serializer_class=CommentSerializer, ordering=("pk",))
    def comments(self, request: Request, pk: str) -> Response:
        """The ticket's comments, oldest first."""
        page = self.paginate_queryset(self.get_object().comments.select_related("user"))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses={201: CommentSerializer})
    @comments.mapping.post
    def add_comment(self, request: Request, pk: str) -> Response:
        """Comment on the ticket."""
        ticket, body = self.get_object(), self.get_serializer(data=request.data)
        body.is_valid(raise_exception=True)
        text, public = body.validated_data["text"], body.validated_data["is_public"]
        comment = tickets.comment(ticket, caller(request), text, public=public)
        return Response(self.get_serializer(comment).data, status=201)
