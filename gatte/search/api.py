"""`search/`."""

from itertools import islice
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from balcao.core.api.keys import caller
from balcao.core.api.pagination import Pages
from balcao.core.db.searches import LONGEST_TERM
from balcao.core.text.normalising import storable
from gatte.contacts.api import addresses
from gatte.search.rules import Query
from gatte.search.services import finding
from gatte.search.services.sources import Kind

KINDS = [kind.value for kind in Kind]


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        max_length=LONGEST_TERM, allow_blank=True, help_text="Words, in any order."
    )
    kind = serializers.ChoiceField(KINDS, required=False)
    contact = serializers.CharField(max_length=255, required=False, trim_whitespace=False)
    contact_type = addresses.AddressType()
    limit = serializers.IntegerField(
        min_value=1, max_value=Pages.max_page_size, default=Pages.page_size
    )
    offset = serializers.IntegerField(min_value=0, max_value=finding.MOST_HITS, default=0)


class HitSerializer(serializers.Serializer[finding.Result]):
    kind = serializers.ChoiceField(KINDS, source="hit.kind")
    id = serializers.IntegerField(source="hit.id")
    contact = addresses.Address(allow_null=True, help_text="The contact's address.")
    snippet = serializers.SerializerMethodField(help_text="Plain text, around the first match.")
    ticket = serializers.IntegerField(
        source="hit.ticket_id", allow_null=True, help_text="For a ticket or its comment."
    )
    created_at = serializers.DateTimeField(source="hit.at")

    def get_snippet(self, result: finding.Result) -> str:
        return "".join(piece.text for piece in result.snippet)


class HitsSerializer(serializers.Serializer[Any]):
    results = HitSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class Search(APIView):
    permission = "gatte.view_conversation"

    @extend_schema(parameters=[SearchSerializer], responses=HitsSerializer)
    def get(self, request: Request) -> Response:
        """Search messages, notes, transcripts, comments and records, as far as your role sees."""
        typed = {name: storable(value) for name, value in request.query_params.dict().items()}
        asked = SearchSerializer(data={n: v for n, v in typed.items() if v or n == "q"})
        asked.is_valid(raise_exception=True)
        given = asked.validated_data
        query, kinds = (
            Query.of(given["q"]),
            [Kind(given["kind"])] if "kind" in given else list(Kind),
        )
        contact = None
        if "contact" in given:
            contact = addresses.look_up(given["contact"], given.get("contact_type"))
            kinds = kinds if contact else []
        start, end = given["offset"], given["offset"] + given["limit"]
        found = list(islice(finding.hits(query, caller(request), kinds, contact), start, end + 1))
        page, following = found[: given["limit"]], None
        if len(found) > len(page):
            following = replace_query_param(request.build_absolute_uri(), "offset", end)
        answer = {"results": finding.results(page, query), "next": following}
        return Response(HitsSerializer(answer).data)
