"""`leads/` and `demos/`."""

from django.utils.translation import gettext as _

from balcao.core.api import filters
from balcao.core.api.fields import MessageText, Moment, Reference, Username
from balcao.core.api.keys import caller
from balcao.core.errors import Conflict
from balcao.core.records.services.transitions import Move
from gatte.contacts.api.addresses import ContactFilters
from gatte.contacts.api.records import RecordSerializer, RecordViewSet
from gatte.contacts.services import contacts
from gatte.sales.models import CHANGE_DEMO, CHANGE_LEAD, Demo, Lead
from gatte.sales.services import demos, leads


class LeadSerializer(RecordSerializer):
    interest = MessageText(required=False, allow_blank=True)
    owner = Username(CHANGE_LEAD)

    class Meta:
        model = Lead
        read_only_fields = ["conversation", "outcome_reason", "ad", "created_at"]
        fields = [
            *("id", "contact", "contact_type", "name", "company", "interest", "email", "owner"),
            *("state", "transitions", *read_only_fields),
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


class DemoSerializer(RecordSerializer):
    starts_at = Moment()
    host = Username(CHANGE_DEMO)
    lead = Reference(queryset=Lead.objects.all(), required=False, allow_null=True)

    class Meta:
        model = Demo
        read_only_fields = ["ends_at", "created_at"]
        fields = [
            *("id", "contact", "contact_type", "lead", "host", "starts_at"),
            *("state", "transitions", *read_only_fields),
        ]
        # The service checks the slot under the agenda's lock.
        validators: list[object] = []

    def add(self, record: Demo) -> Demo:
        return demos.book(record)

    def edit(self, record: Demo, fields: list[str]) -> None:
        contacts.hold(record.contact)
        state = Demo.objects.select_for_update().get(pk=record.pk).state
        record.save(update_fields=[name for name in fields if name != "starts_at"])
        if "starts_at" not in fields:
            return
        # Rescheduling any other demo would also change its state, which an edit never does.
        if state != Demo.State.SCHEDULED:
            cause = _("This demo is not scheduled. Use the transition “reschedule”.")
            raise Conflict(cause, field="starts_at")
        user = caller(self.context["request"])
        demos.perform(record, Move(Demo.reschedule.__name__, user, starts_at=record.starts_at))


class DemoFilters(ContactFilters):
    host = filters.CharFilter("host__username")
    day = filters.DateFilter("starts_at", "date")

    class Meta:
        model = Demo
        fields = ["state"]


class Demos(RecordViewSet):
    """Demonstrations: inside business hours, and never two at once."""

    queryset = Demo.objects.select_related("contact", "host")
    serializer_class = DemoSerializer
    filterset_class = DemoFilters

    def perform(self, record: Demo, move: Move) -> Demo:
        return demos.perform(record, move)
