"""A product's verdicts: searched for its page, and exported."""

import re

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.db.searches import containing
from balcao.core.templatetags.console import person
from balcao.core.text.normalising import storable
from pachai.models import Product, Verdict
from pachai.rules import decision_records
from pachai.rules.decision_records import Record
from pachai.views import access

SEARCHED = ("pain", "value", "decision", "notes")
MOST_WORDS = 20


def search(product: Product, query: str) -> QuerySet[Verdict]:
    """Newest first, those that have every word of the query. "#3" asks for that number."""
    found = _all(product).order_by("-number")
    for term in storable(query).split()[:MOST_WORDS]:
        numbered = Q(number=term[1:]) if re.fullmatch("#[0-9]{1,9}", term) else Q()
        found = found.filter(containing(term, *SEARCHED) | numbered)
    return found


@pages.page(access.VIEW)
def export(request: StaffRequest, pk: int) -> HttpResponse:
    product = access.product(request.user, pk)
    records = [_record(verdict) for verdict in _all(product).order_by("number")]
    name = f"{slugify(f'decisoes {product.name}')}.md"
    return HttpResponse(
        decision_records.document(product.name, records),
        content_type="text/markdown; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _all(product: Product) -> QuerySet[Verdict]:
    return product.verdicts.select_related("author", "conversation", "supersedes", "superseded_by")


def _record(verdict: Verdict) -> Record:
    later = getattr(verdict, "superseded_by", None)
    return Record(
        verdict.number,
        timezone.localdate(verdict.created_at),
        person(verdict.author),
        verdict.pain,
        verdict.value,
        verdict.decision,
        verdict.notes,
        supersedes=verdict.supersedes.number if verdict.supersedes else None,
        superseded_by=later.number if later else None,
    )
