"""Revising a deliverable by instruction. The result waits until a consultant adopts it."""

from django.db import transaction
from django.utils.translation import gettext as _

from balcao.core.errors import Conflict, Invalid
from balcao.core.jobs.services import jobs
from balcao.core.models import Turn
from balcao.core.text.normalising import storable
from consultor.models import Deliverable
from consultor.rules import documents
from consultor.rules.brief import Brief
from consultor.rules.documents import Document
from consultor.services import deliverables

LONGEST_INSTRUCTION = 2000


def is_possible(deliverable: Deliverable) -> bool:
    return bool(deliverable.current) and deliverables.is_for_claude(deliverable.as_order)


@transaction.atomic
def ask(deliverable: Deliverable, instruction: str) -> Deliverable:
    deliverable, instruction = deliverables.lock(deliverable), storable(instruction).strip()
    if not 0 < len(instruction) <= LONGEST_INSTRUCTION:
        message = _("Say what to change, in up to %(limit)s characters.")
        raise Invalid(message % {"limit": LONGEST_INSTRUCTION}, field="instruction")
    if not is_possible(deliverable):
        raise Conflict(_("Revising needs Claude, and a written document that is not a memo."))
    deliverables.fix(deliverable)
    deliverable.instruction = "\n".join(filter(None, (deliverable.instruction, instruction)))
    jobs.queue(deliverable)
    return deliverable


def instructions(deliverable: Deliverable) -> list[str]:
    """Those of the adopted revisions hold for every later writing. The one in hand is last."""
    adopted = deliverable.versions.exclude(instruction="").exclude(author=None)
    return [
        *adopted.values_list("instruction", flat=True),
        *filter(None, [deliverable.instruction]),
    ]


def propose(deliverable: Deliverable, content: Document, brief: Brief) -> int | None:
    """The new version's number, or None when nothing changed. The caller holds the lock."""
    rendered = documents.render(deliverable.as_order, content, brief)
    if deliverable.current and rendered.markdown == deliverable.current.markdown:
        return None
    version = deliverables.version_of(deliverable.as_order, content, rendered, Turn.Engine.CLAUDE)
    version.instruction = deliverable.instruction
    deliverables.fix(deliverable)
    deliverables.add_version(deliverable, version)
    deliverable.evidence.add(*rendered.cited)
    return version.number
