"""Discussing a consulting finding, and sending the verdict back as a card."""

from datetime import date

from django.contrib.auth.models import User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict
from balcao.core.records import referrals
from balcao.core.records.referrals import Finding, Forum, Link, Task
from balcao.core.text.normalising import shorten
from balcao.core.turns.services import intake
from balcao.core.turns.services.messages import Draft
from pachai.models import Conversation, Product, Verdict
from pachai.services import conversations, products, verdicts

CARD_TITLE_LENGTH = 200
OWNER_LENGTH = 120
DUE_LIMITS = (MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2100, 12, 31)))
OPENING_LENGTH = 2000


@transaction.atomic
def discuss(finding: Finding, product: Product, user: User, title: str = "") -> Conversation:
    """The finding is the first message. A conversation about it with no verdict yet is reused."""
    products.check_writer(user, product)
    products.lock(product)
    if started := product.conversations.filter(finding=finding.id, verdicts=None).first():
        return started
    title = title or shorten(finding.text, conversations.TITLE_LENGTH)
    conversation = conversations.create(product, user, title)
    conversation.finding, conversation.case = finding.id, finding.case
    conversation.save(update_fields=["finding", "case"])
    intake.post(conversation.thread_id, Draft(shorten(finding.opening, OPENING_LENGTH), user))
    return conversation


def card_title(verdict: Verdict) -> str:
    return shorten(verdict.decision or verdict.value, CARD_TITLE_LENGTH)


@transaction.atomic
def make_card(
    verdict: Verdict, user: User, *, title: str = "", owner: str = "", due: date | None = None
) -> Verdict:
    products.check_writer(user, verdict.product)
    products.lock(verdict.product)
    verdict = Verdict.objects.select_related("conversation").get(pk=verdict.pk)
    case, finding = verdict.conversation.case, verdict.conversation.finding
    if case is None:
        raise Conflict(_("This verdict's conversation did not start from a consulting finding."))
    if verdict.card:
        raise Conflict(_("This verdict has already become a card."))
    if hasattr(verdict, "superseded_by"):
        raise Conflict(_("A superseded verdict cannot become a card."))
    parts = {"Dor": verdict.pain, "Valor": verdict.value, "Decisão": verdict.decision}
    description = "\n".join(f"{name}: {text}" for name, text in parts.items() if text)
    task = Task(case, finding, title or card_title(verdict), description, owner, due)
    verdict.card = referrals.casebook().add_card(user, task)
    verdict.save(update_fields=["card"])
    return verdict


class Discussions(Forum):
    def entrance(self, user: User, finding: int) -> Link | None:
        if not user.has_perm(products.USE):
            return None
        return Link(_("Discuss with Pachai"), reverse("pachai:finding", args=[finding]))

    def verdict(self, user: User, card: int) -> Link | None:
        found = verdicts.visible_to(user).select_related("product").filter(card=card).first()
        if found is None:
            return None
        text = _("Verdict #%(number)s") % {"number": found.number}
        if later := getattr(found, "superseded_by", None):
            text += f" ({_('Superseded by #%(number)s') % {'number': later.number}})"
        query = {"q": f"#{found.number}"}
        url = reverse("pachai:product", args=[found.product_id], query=query, fragment="log")
        return Link(f"{found.product} · {text}", url)
