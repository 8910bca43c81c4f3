"""`leads/`, `calendars/` and `demos/`."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import viewsets

from balcao.core.api import filters
from balcao.core.api.fields import MessageText, Moment, Reference, Username
from balcao.core.api.keys import caller
from balcao.core.records.services.transitions import Move
from gatte.contacts.api.addresses import ContactFilters
from gatte.contacts.api.custom_fields import CustomValues
from gatte.contacts.api.records import RecordSerializer, RecordViewSet
from gatte.sales.models import CHANGE_DEMO, CHANGE_LEAD, Calendar, Demo, Lead
from gatte.sales.services import calendars, demos, leads
from gatte.teams.api import Name, WithHoursSerializer


class LeadSerializer(RecordSerializer):
    interest = MessageText(required=False, allow_blank=True)
    owner = Username(CHANGE_LEAD)
    custom_fields = CustomValues()

    class Meta:
        model = Lead
        read_only_fields = ["conversation", "outcome_reason", "ad", "created_at"]
        fields = [
            *("id", "contact", "contact_type", "name", "company", "interest", "email", "owner"),
            *("custom_fields", "state", "transitions", *read_only_fields),
        ]
        # The service checks "one open lead a contact" under the contact's lock.
        validators: list[object] = []

    def add(self, record: Lead) -> Lead:
        return leads.save(record)

    def edit(self, record: Lead, fields: list[str]) -> None:
        leads.edit(record, fields)


class LeadFilters(ContactFilters):
    owner = filters.CharFilter("owner__username")
    email = filters.CharFilter(lookup_expr="iexact", max_length=254)

    class Meta:
        model = Lead
        fields = ["state"]


class Leads(RecordViewSet):
    """Sales leads. Creating one for a contact who has an open lead updates that lead."""

    queryset = Lead.objects.select_related("contact", "owner")
    serializer_class = LeadSerializer
    filterset_class = LeadFilters

    def perform(self, record: Lead, move: Move) -> Lead:
        return leads.perform(record, move)


class CalendarSerializer(WithHoursSerializer):
    class Meta:
        model = Calendar
        fields = ["id", "name", "minutes", "hours"]


class Calendars(viewsets.ModelViewSet[Calendar]):
    """The people, rooms and services that take bookings. One that has any cannot be deleted."""

    queryset = Calendar.objects.prefetch_related("hours")
    serializer_class = CalendarSerializer

    def perform_destroy(self, instance: Calendar) -> None:
        calendars.delete(instance)


@extend_schema_field(
    {"type": "string", "description": "A calendar's name, or its id. Null is a demonstration."}
)
class CalendarName(Name):
    model = Calendar
    default_error_messages = {"unknown": _("There is no calendar with this name.")}


class DemoSerializer(RecordSerializer):
    calendar = CalendarName()
    starts_at = Moment()
    host = Username(CHANGE_DEMO)
    lead = Reference(queryset=Lead.objects.all(), required=False, allow_null=True)

    class Meta:
        model = Demo
        read_only_fields = ["ends_at", "created_at"]
        fields = [
            *("id", "contact", "contact_type", "lead", "host", "calendar", "starts_at"),
            *("state", "transitions", *read_only_fields),
        ]
        # The service checks the slot under the agenda's lock.
        validators: list[object] = []

    def add(self, record: Demo) -> Demo:
        return demos.book(record)

    def edit(self, record: Demo, fields: list[str]) -> None:
        demos.edit(record, fields, caller(self.context["request"]))


class DemoFilters(ContactFilters):
    host = filters.CharFilter("host__username")
    day = filters.DateFilter("starts_at", "date")
    calendar = filters.CharFilter(method="by_calendar")

    class Meta:
        model = Demo
        fields = ["state"]

    def by_calendar(self, rows: QuerySet[Demo], name: str, wanted: str) -> QuerySet[Demo]:
        calendar = Calendar.called(wanted) or Calendar.numbered(wanted)
        return rows.filter(calendar=calendar) if calendar else rows.none()


class Demos(RecordViewSet):
    """Bookings: inside opening hours, and never two at once on a calendar."""

    queryset = Demo.objects.select_related("contact", "host", "calendar")
    serializer_class = DemoSerializer
    filterset_class = DemoFilters

    def perform(self, record: Demo, move: Move) -> Demo:
        return demos.perform(record, move)
