"""What a message can do. Acts are finer than the intents that the API shows."""

from enum import StrEnum, auto

from gatte.conversations.rules.intents import Intent


class Act(StrEnum):
    """Each has a file of examples, named after its value."""

    COMPLAINT = auto()
    PERSON = auto()
    LEAVING = auto()  # the contract, not the conversation

    CHANGE_TICKET = auto()  # cancel, close or reopen one
    CHECK_TICKET = auto()
    LIST_TICKETS = auto()
    MY_CERTIFICATE = auto()
    MY_SERVICES = auto()

    TICKET = auto()  # asks for one, or for technical support
    NOT_SOLVED = auto()
    PROBLEM = auto()

    MOVE_BOOKING = auto()
    CANCEL_BOOKING = auto()
    BOOK = auto()
    ASK_BOOKING = auto()
    BUY = auto()

    INFO_PLAN = auto()
    INFO_CERTIFICATE = auto()
    INFO_INTEGRATION = auto()
    INFO_PRODUCT = auto()
    INFO_COMPANY = auto()
    FAQ = auto()
    HAS_QUESTION = auto()  # announces one without asking it

    MENU = auto()
    GREETING = auto()

    SOLVED = auto()
    FEEDBACK = auto()  # on the service just received
    THANKS = auto()
    GOODBYE = auto()
    WAIT = auto()
    ACKNOWLEDGE = auto()
    YES = auto()
    NO = auto()  # also a refusal: "não precisa de atendente"
    CHAT = auto()

    OUT_OF_SCOPE = auto()
    GIVE_UP = auto()
    BACK = auto()
    SKIP = auto()
    DETAIL = auto()  # answers somebody's question, or adds a fact
    UNKNOWN = auto()

    @property
    def intent(self) -> Intent:
        return _INTENTS[self]


_ACTS = {
    Intent.COMPLAINT_FORMAL: (Act.COMPLAINT,),
    Intent.HUMAN_REQUEST: (Act.PERSON, Act.LEAVING),
    Intent.CHECK_TICKET: (Act.CHANGE_TICKET, Act.CHECK_TICKET),
    Intent.QUERY_TICKET_LIST: (Act.LIST_TICKETS,),
    Intent.QUERY_CERTIFICATE: (Act.MY_CERTIFICATE,),
    Intent.QUERY_SERVICES: (Act.MY_SERVICES,),
    Intent.OPEN_TICKET: (Act.TICKET, Act.NOT_SOLVED, Act.PROBLEM),
    Intent.SCHEDULE_DEMO: (Act.MOVE_BOOKING, Act.CANCEL_BOOKING, Act.BOOK, Act.ASK_BOOKING),
    Intent.CAPTURE_LEAD: (Act.BUY,),
    Intent.INFO_PLAN: (Act.INFO_PLAN,),
    Intent.INFO_CERTIFICATE: (Act.INFO_CERTIFICATE,),
    Intent.INFO_INTEGRATION: (Act.INFO_INTEGRATION,),
    Intent.INFO_PRODUCT: (Act.INFO_PRODUCT,),
    Intent.INFO_COMPANY: (Act.INFO_COMPANY,),
    Intent.FAQ: (Act.FAQ, Act.HAS_QUESTION),
    Intent.MENU_OPEN: (Act.MENU, Act.GREETING),
    Intent.SMALLTALK: (
        *(Act.SOLVED, Act.FEEDBACK, Act.THANKS, Act.GOODBYE, Act.WAIT),
        *(Act.ACKNOWLEDGE, Act.YES, Act.NO, Act.CHAT),
    ),
    Intent.OUT_OF_SCOPE: (Act.OUT_OF_SCOPE,),
    Intent.UNKNOWN: (Act.GIVE_UP, Act.BACK, Act.SKIP, Act.DETAIL, Act.UNKNOWN),
}
_INTENTS = {act: intent for intent, acts in _ACTS.items() for act in acts}
