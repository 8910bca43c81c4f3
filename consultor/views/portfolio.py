"""A consultant's sessions, and the cards that are late in them."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.models import Message
from balcao.core.text.normalising import storable
from consultor.models import Card, Session
from consultor.services import content, sessions
from consultor.views import access, forms

PAGE_SIZE = 20


@pages.page(access.VIEW)
def listing(request: StaffRequest) -> HttpResponse:
    is_archive, query = "archived" in request.GET, storable(request.GET.get("q", "")).strip()
    found = by_activity(request.user).filter(is_active=not is_archive, company__mentions=query)
    on_board = Q(cards__removed_at=None)
    done = Q(cards__state=Card.State.DONE)
    counted = found.annotate(
        card_count=Count("cards", filter=on_board),
        done_count=Count("cards", filter=on_board & done),
        late_count=Count("cards", filter=on_board & ~done & Q(cards__due__lt=timezone.localdate())),
    )
    page = Paginator(counted, PAGE_SIZE).get_page(request.GET.get("page"))
    names = {adapter.sector: adapter.name for adapter in content.adapters()}
    context = {
        "title": _("Portfolio"),
        "page": page,
        "rows": [(session, names.get(session.sector, "")) for session in page],
        "late": Paginator(late_cards(request.user), PAGE_SIZE).get_page(request.GET.get("late")),
        "sectors": sorted(names.items(), key=lambda pair: pair[1]),
        "is_archive": is_archive,
        "query": query,
    }
    return pages.show(request, "consultor/portfolio.html", context)


@pages.action("consultor.add_session")
def start(request: StaffRequest) -> HttpResponse:
    given = forms.SessionForm(request.POST)
    session = sessions.create(request.user, **pages.cleaned(given))
    return HttpResponseClientRedirect(reverse("consultor:workspace", args=[session.pk]))


def by_activity(user: User) -> QuerySet[Session]:
    said = Message.objects.filter(thread=OuterRef("thread")).order_by("-pk").values("created_at")
    rows = sessions.visible_to(user).annotate(active_at=Coalesce(Subquery(said[:1]), "created_at"))
    return rows.order_by("-active_at", "pk")


def late_cards(user: User) -> QuerySet[Card]:
    overdue = Card.objects.filter(
        session__in=sessions.visible_to(user).filter(is_active=True),
        removed_at=None,
        due__lt=timezone.localdate(),
    )
    return overdue.exclude(state=Card.State.DONE).select_related("session").order_by("due", "pk")
