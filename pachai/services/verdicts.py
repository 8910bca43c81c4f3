"""Recording what a user decided."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.models import Author, Message
from balcao.core.text.normalising import storable
from balcao.core.turns.services import intake, threads
from balcao.core.turns.services.messages import Draft
from pachai.models import Conversation, Product, Verdict
from pachai.rules.states import State
from pachai.services import conversations, events, products

REASON = "verdict"


def visible_to(user: User) -> QuerySet[Verdict]:
    return Verdict.objects.filter(product__in=products.visible_to(user))


def standing(product: Product) -> QuerySet[Verdict]:
    return (
        product.verdicts.filter(superseded_by=None)
        .select_related("superseded_by")
        .order_by("number")
    )


@transaction.atomic
def record(
    conversation: Conversation,
    user: User,
    *,
    pain: str,
    value: str,
    decision: str = "",
    notes: str = "",
    supersedes: Verdict | None = None,
) -> Verdict:
    """Save a verdict and end the topic. Pachai confirms it in a turn of its own."""
    product = conversation.product
    products.check_writer(user, product)
    given = {"pain": pain, "value": value, "decision": decision, "notes": notes}
    words = {field: storable(text).strip() for field, text in given.items()}
    for field in ("pain", "value"):
        if not words[field]:
            raise Invalid(_("This field is required."), field=field)

    threads.outdate(conversation.thread_id)
    products.lock(product)
    conversation.refresh_from_db()
    last = product.verdicts.order_by("number").last()
    repeated = conversation.verdicts.filter(author=user, supersedes=supersedes, **words)
    if last and repeated.filter(pk=last.pk).exists() and not conversations.topic(conversation):
        return last  # The form was sent twice.
    if supersedes:
        _check_superseded(supersedes, product)
    verdict = product.verdicts.create(
        conversation=conversation,
        number=last.number + 1 if last else 1,
        supersedes=supersedes,
        author=user,
        **words,
    )
    events.verdict_recorded(verdict)
    typed = Message.objects.filter(thread_id=conversation.thread_id, author=Author.CONTACT)
    conversation.topic_after = typed.aggregate(last=Max("pk"))["last"] or 0
    conversations.follow(
        conversation, State.EXPLORATION, via=State.EXPLORATION, user=user, reason=REASON
    )
    announcement = Draft(
        f"Registrei o veredito nº {verdict.number}.", user, payload={REASON: verdict.pk}
    )
    intake.post(conversation.thread_id, announcement)
    return verdict


def _check_superseded(earlier: Verdict, product: Product) -> None:
    if earlier.product_id != product.pk:
        raise Invalid(_("That verdict belongs to another product."), field="supersedes")
    if later := product.verdicts.filter(supersedes=earlier).first():
        message = _("That verdict was already superseded by number %(number)s.")
        raise Conflict(message % {"number": later.number}, field="supersedes")
