"""One engagement with one client, and its phases."""

import secrets
import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_fsm import FSMField

from balcao.core.models import Thread
from balcao.core.records.models import Entries
from consultor.rules import phases
from consultor.rules.phases import Phase

LABELS = {
    Phase.ANAMNESE: _("Anamnesis"),
    Phase.AS_IS: _("Current process"),
    Phase.DIAGNOSTICO: _("Diagnosis"),
    Phase.TO_BE: _("Proposed process"),
    Phase.PLANO: _("Plan"),
    Phase.CONCLUIDO: _("Concluded"),
}
# Skipping ahead and going back are both legal.
TRANSITION_INTO = Entries.from_any(Phase, "consultor.change_session")
_into = TRANSITION_INTO.declare


class Session(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    thread = models.OneToOneField(Thread, models.PROTECT, related_name="consulting_session")
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", verbose_name=_("owner")
    )
    members = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="consulting_sessions", verbose_name=_("members")
    )
    # The API caller's own name for the session.
    conversation_id = models.CharField(_("caller's id"), max_length=255, blank=True)
    company = models.CharField(_("company"), max_length=200, blank=True)
    sector = models.SlugField(_("sector"), blank=True)
    # From 0 to 1 while the sector is a guess. Empty once a person has chosen it.
    sector_score = models.FloatField(null=True, blank=True)
    # Facts by key. Each is also an evidence row, so that a deliverable can cite it.
    context = models.JSONField(_("business context"), default=dict, blank=True)
    asked = models.JSONField(_("questions asked"), default=list, blank=True)
    open_question = models.TextField(blank=True)
    state = FSMField(
        _("phase"),
        default=Phase.ANAMNESE.value,
        choices=[(phase.value, label) for phase, label in LABELS.items()],
    )
    # The newest evidence when a person chose the phase. It holds until there is newer.
    chosen_at_evidence = models.BigIntegerField(null=True, blank=True)
    is_active = models.BooleanField(pgettext_lazy("of a session", "active"), default=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("consulting session")
        verbose_name_plural = _("consulting sessions")
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "conversation_id"],
                condition=~models.Q(conversation_id=""),
                name="one_session_a_caller_id",
            )
        ]

    def __str__(self) -> str:
        return self.company or f"{_('Session of')} {timezone.localtime(self.created_at):%d/%m/%Y}"

    @property
    def progress(self) -> int:
        return phases.progress(Phase(self.state))

    # A transition has its phase's name.

    @_into(state, Phase.ANAMNESE, LABELS[Phase.ANAMNESE])
    def anamnese(self) -> None: ...

    @_into(state, Phase.AS_IS, LABELS[Phase.AS_IS])
    def as_is(self) -> None: ...

    @_into(state, Phase.DIAGNOSTICO, LABELS[Phase.DIAGNOSTICO])
    def diagnostico(self) -> None: ...

    @_into(state, Phase.TO_BE, LABELS[Phase.TO_BE])
    def to_be(self) -> None: ...

    @_into(state, Phase.PLANO, LABELS[Phase.PLANO])
    def plano(self) -> None: ...

    @_into(state, Phase.CONCLUIDO, LABELS[Phase.CONCLUIDO])
    def concluido(self) -> None: ...


def _new_token() -> str:
    return secrets.token_urlsafe(24)


class ClientLink(models.Model):
    """Shows a client the approved deliverables and the board, until it is revoked."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="links")
    token = models.CharField(max_length=40, unique=True, default=_new_token)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True)

    class Meta:
        verbose_name = _("client's link")
        verbose_name_plural = _("clients' links")

    def __str__(self) -> str:
        return str(self.session)
