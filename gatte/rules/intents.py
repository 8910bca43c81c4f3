"""What a customer can want, and which wish wins when a message holds several."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum


class Intent(StrEnum):
    INFO_COMPANY = "INTENT_INFO_COMPANY"
    INFO_PRODUCT = "INTENT_INFO_PRODUCT"
    INFO_PLAN = "INTENT_INFO_PLAN"
    INFO_CERTIFICATE = "INTENT_INFO_CERTIFICATE"
    INFO_INTEGRATION = "INTENT_INFO_INTEGRATION"
    OPEN_TICKET = "INTENT_OPEN_TICKET"
    CHECK_TICKET = "INTENT_CHECK_TICKET"
    CAPTURE_LEAD = "INTENT_CAPTURE_LEAD"
    SCHEDULE_DEMO = "INTENT_SCHEDULE_DEMO"
    QUERY_SERVICES = "INTENT_QUERY_SERVICES"
    QUERY_CERTIFICATE = "INTENT_QUERY_CERTIFICATE"
    QUERY_TICKET_LIST = "INTENT_QUERY_TICKET_LIST"
    MENU_OPEN = "INTENT_MENU_OPEN"
    MENU_OPTION = "INTENT_MENU_OPTION"
    HUMAN_REQUEST = "INTENT_HUMAN_REQUEST"
    COMPLAINT_FORMAL = "INTENT_COMPLAINT_FORMAL"
    SMALLTALK = "INTENT_SMALLTALK"
    FAQ = "INTENT_FAQ"
    OUT_OF_SCOPE = "INTENT_OUT_OF_SCOPE"
    UNKNOWN = "INTENT_UNKNOWN"


ESCALATING = (Intent.COMPLAINT_FORMAL, Intent.HUMAN_REQUEST)
ACCOUNT_QUERIES = (Intent.QUERY_TICKET_LIST, Intent.QUERY_CERTIFICATE, Intent.QUERY_SERVICES)
INFORMATIVE = (
    Intent.INFO_PLAN,
    Intent.INFO_CERTIFICATE,
    Intent.INFO_INTEGRATION,
    Intent.INFO_PRODUCT,
    Intent.INFO_COMPANY,
    Intent.FAQ,
)
MISSES = (Intent.OUT_OF_SCOPE, Intent.UNKNOWN)

PRIORITY = (
    *ESCALATING,
    Intent.CHECK_TICKET,
    *ACCOUNT_QUERIES,
    Intent.OPEN_TICKET,
    Intent.MENU_OPTION,
    Intent.SCHEDULE_DEMO,
    Intent.CAPTURE_LEAD,
    *INFORMATIVE,
    Intent.MENU_OPEN,
    Intent.SMALLTALK,
    *MISSES,
)


def resolve(found: Collection[Intent]) -> Intent:
    return min(found, key=PRIORITY.index, default=Intent.UNKNOWN)


@dataclass(frozen=True)
class Finding:
    """One intent found in a message, with the words that carry it."""

    intent: Intent
    confidence: float
    clause: str


@dataclass(frozen=True)
class Understanding:
    """Every intent found in one message."""

    findings: tuple[Finding, ...] = ()

    @property
    def intents(self) -> tuple[Intent, ...]:
        """Each intent once, the winner first."""
        found = {finding.intent for finding in self.findings} or {Intent.UNKNOWN}
        return tuple(sorted(found, key=PRIORITY.index))

    @property
    def intent(self) -> Intent:
        return resolve(self.intents)

    @property
    def confidence(self) -> float:
        """How sure the engine is of the winner, from 0 to 1."""
        winner = self.intent
        return max((f.confidence for f in self.findings if f.intent is winner), default=0.0)

    def clause(self, intent: Intent) -> str:
        """The words that carry one of the intents."""
        return " ".join(f.clause for f in self.findings if f.intent is intent)
