from balcao.core.api import filters
from balcao.core.api.fields import MessageText, Username
from balcao.core.records.services.transitions import Move
from gatte.contacts.api.addresses import ContactFilters
from gatte.contacts.api.records import RecordSerializer, RecordViewSet
from gatte.sales.models import CHANGE_LEAD, Lead
from gatte.sales.services import leads


class LeadSerializer(RecordSerializer):
    interest = MessageText(required=False, allow_blank=True)
    owner = Username(CHANGE_LEAD)

    class Meta:
        model = Lead
        read_only_fields = ["conversation", "outcome_reason", "created_at"]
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
