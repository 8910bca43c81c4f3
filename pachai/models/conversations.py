import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_fsm import FSMField

from balcao.core.models import Thread
from balcao.core.records.models import Entries
from pachai.models.products import Product
from pachai.rules.states import SOURCES, State

LABELS = {
    State.EXPLORATION: _("Exploration"),
    State.CLARIFICATION: _("Clarification"),
    State.CONVERGENCE: _("Convergence"),
    State.VEREDICT_CHECK: _("Verdict check"),
    State.PAUSED: _("Paused"),
}
# The state follows from what was said, so no transition is a user's to make.
TRANSITION_INTO = Entries(SOURCES)
_into = TRANSITION_INTO.declare


class Conversation(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    thread = models.OneToOneField(Thread, models.PROTECT, related_name="discussion")
    product = models.ForeignKey(
        Product, models.CASCADE, related_name="conversations", verbose_name=_("product")
    )
    title = models.CharField(_("title"), max_length=200, blank=True)
    state = FSMField(
        _("state"),
        default=State.EXPLORATION.value,
        choices=[(state.value, label) for state, label in LABELS.items()],
    )
    # The last message that was sent before the latest verdict. Inference starts after it.
    topic_after = models.BigIntegerField(default=0)
    # The consulting finding that it started from, and that finding's session. Both are another
    # app's, known through `core.records.referrals`.
    finding = models.BigIntegerField(null=True, blank=True, db_index=True)
    case = models.UUIDField(null=True, blank=True)
    created_at = models.DateTimeField(_("started"), default=timezone.now)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("product conversation")
        verbose_name_plural = _("product conversations")

    def __str__(self) -> str:
        return self.title or str(_("New conversation"))

    @_into(state, State.EXPLORATION)
    def explore(self) -> None: ...

    @_into(state, State.CLARIFICATION)
    def clarify(self) -> None: ...

    @_into(state, State.CONVERGENCE)
    def converge(self) -> None: ...

    @_into(state, State.VEREDICT_CHECK)
    def check_verdict(self) -> None: ...

    @_into(state, State.PAUSED)
    def pause(self) -> None: ...
