"""A product's verdicts: searched for its page, and exported."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.rules.text import fold
from balcao.core.templatetags.console import person
from pachai.models import Product, Verdict
from pachai.rules import decision_records
from pachai.rules.decision_records import Record
from pachai.views import access

SEARCHED = ("pain", "value", "decision", "notes")


def search(product: Product, query: str) -> QuerySet[Verdict]:
    """Newest first, those that have every word of the query. "#3" asks for that number."""
    found = _all(product).order_by("-number")
    if not (terms := fold(query).split()):
        return found
    # SQLite cannot compare without accents, and one product's verdicts are few.
    rows = product.verdicts.values_list("number", *SEARCHED)
    texts = {number: fold(" ".join(fields)) for number, *fields in rows}
    numbers = [
        number
        for number, text in texts.items()
        if all(term in text or term == f"#{number}" for term in terms)
    ]
    return found.filter(number__in=numbers)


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
    return product.verdicts.select_related("author", "supersedes", "superseded_by")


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
