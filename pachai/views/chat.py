"""Talking with Pachai, and recording the verdict."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from balcao.core.console import pages
from balcao.core.console.pages import StaffRequest
from balcao.core.errors import Invalid
from balcao.core.models import Message
from balcao.core.records import referrals
from balcao.core.turns.services import intake, turns
from balcao.core.turns.views import composer, live
from pachai.services import products, verdicts
from pachai.views import access, findings, reasons
from pachai.views.forms import VerdictForm

# Long enough for the local engine. A slower answer comes with a poll.
WAIT_SECONDS = 0.5
REGIONS = {name: f"pachai/chat/{name}.html" for name in ("heading", "notice", "why", "path")}


@pages.page(access.VIEW)
def show(request: StaffRequest, pk: UUID) -> HttpResponse:
    conversation = access.conversation(request.user, pk)
    product = conversation.product
    said = Message.objects.filter(thread_id=conversation.thread_id)
    may_write = products.may_write(request.user, product)
    context = {
        "title": product.name,
        "product": product,
        "conversation": conversation,
        "may_write": may_write,
        "is_answering": turns.pending(conversation.thread_id).exists(),
        "why": reasons.why(conversation),
        "path": reasons.path(conversation),
        "standing": verdicts.standing(product).reverse(),
    }
    if conversation.finding and not request.htmx:
        decided = conversation.verdicts.filter(superseded_by=None).order_by("number")
        context["finding"] = referrals.casebook().finding(request.user, conversation.finding)
        context["sequels"] = findings.sequels(decided, request.user, may_write=may_write)
    return live.show(request, "pachai/chat/page.html", context, regions=REGIONS, transcript=said)


@pages.action(access.TALK)
def say(request: StaffRequest, pk: UUID) -> HttpResponse:
    conversation = access.conversation(request.user, pk)
    products.check_writer(request.user, conversation.product)
    draft = composer.read(request)
    if draft.files:
        raise Invalid(_("Pachai reads only text."), field="file")
    intake.post(conversation.thread_id, draft, wait=WAIT_SECONDS)
    return pages.done()


@pages.action(access.DECIDE)
def record_verdict(request: StaffRequest, pk: UUID) -> HttpResponse:
    conversation = access.conversation(request.user, pk)
    products.check_writer(request.user, conversation.product)
    posted = pages.cleaned(VerdictForm(request.POST, conversation.product))
    del posted["confirmed"]
    verdicts.record(conversation, request.user, **posted)
    # The form's list of verdicts to supersede has changed.
    return HttpResponseClientRefresh()
