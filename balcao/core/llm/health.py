"""What keeps Claude from answering, and what to do about it."""

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from balcao.core.llm import claude
from balcao.core.llm.models import ClaudeCall

Outcome = ClaudeCall.Outcome

LATEST_CALLS = 200
# These stop every model, until a person acts.
OF_THE_ACCOUNT = (Outcome.NO_CREDIT, Outcome.UNAUTHORISED)
# One of these is enough, since the next call would end the same way.
OF_A_MODEL = (Outcome.UNKNOWN_MODEL, Outcome.REJECTED)

_WAIT = _("Try again shortly.")
_NETWORK = _("Check the network and ANTHROPIC_BASE_URL.")
ADVICE: dict[str, StrOrPromise] = {
    Outcome.UNAUTHORISED: _("Check ANTHROPIC_API_KEY."),
    Outcome.NO_CREDIT: _("Add credit, or raise the spend limit, under Billing at Anthropic."),
    Outcome.UNKNOWN_MODEL: _("Check the model's name in the settings."),
    Outcome.REJECTED: _("Check that the settings name a model that Balcão supports."),
    Outcome.RATE_LIMITED: _WAIT,
    Outcome.OVERLOADED: _WAIT,
    Outcome.TIMED_OUT: _NETWORK,
    Outcome.UNREACHABLE: _NETWORK,
    Outcome.ERROR: _("If it goes on, check Anthropic's status page and ANTHROPIC_BASE_URL."),
    Outcome.TRUNCATED: _("If it goes on, raise the limit on tokens in the settings."),
}


def models() -> list[str]:
    return list(dict.fromkeys([settings.CLAUDE_SMALL_MODEL, settings.CLAUDE_MIDDLE_MODEL]))


def failing() -> dict[str, ClaudeCall]:
    """Each model that is not answering, with the call that shows why.

    Read from the call log, because the breaker that matters may be another process's.
    """
    latest = list(ClaudeCall.objects.order_by("-pk")[:LATEST_CALLS])
    for call in latest:
        if call.was_served:
            break
        if call.outcome in OF_THE_ACCOUNT:
            return dict.fromkeys(models(), call)
    found = {}
    for model in models():
        # A call that was served since then shows that the account is in order again.
        own = (call for call in latest if call.model == model)
        calls = [call for call in own if call.outcome not in OF_THE_ACCOUNT]
        recent = calls[: claude.FAILURES_BEFORE_PAUSE]
        failures = sum(call.outcome != Outcome.OK for call in recent)
        if failures == claude.FAILURES_BEFORE_PAUSE or (recent and recent[0].outcome in OF_A_MODEL):
            found[model] = recent[0]
    return found
