"""What Meta's error codes mean, in an answer or in a later status."""

from gatte.channels.rules import causes
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.payloads import Node
from gatte.channels.rules.values import Failure

_CODES = {
    Cause.TOO_FAST: (4, 17, 32, 613, 80007, 130429, 131056),
    Cause.PROVIDER_DOWN: (1, 2, 131000, 131016, 131057, 133004),
    Cause.WINDOW_CLOSED: (131047,),
    Cause.UNDELIVERABLE: (131021, 131026),
    Cause.NOT_A_TEST_NUMBER: (131030,),
    Cause.WITHHELD: (130472, 131049),
    Cause.OPTED_OUT: (131050,),
    Cause.INVALID: (100, 131008, 131009, 131051),
    Cause.BAD_TOKEN: (0, 190),
    Cause.FORBIDDEN: (3, 10, 131005, *range(200, 300)),
    Cause.RESTRICTED: (368, 130497, 131031, 131048),
    Cause.PAYMENT: (131042,),
    Cause.DISCONNECTED: (133010,),
    Cause.NAME_NOT_APPROVED: (131037,),
    Cause.NOT_REGISTERED: (131045,),
    Cause.NEEDS_PHONE: (131062,),
    Cause.MISCLASSIFIED: (131064,),
    Cause.BAD_TEMPLATE: (132000, 132001, 132005, 132007, 132012, 132015, 132016, 132018),
    Cause.BAD_FILE: (131052, 131053),
}
_CAUSES: dict[int | None, Cause] = {c: cause for cause, codes in _CODES.items() for c in codes}
_UNKNOWN_OBJECT_SUBCODE = 33


def read(error: Node, status: int | None, token: str = "") -> Failure:
    """The code decides, since Meta answers 400 to rate limits too; then the HTTP status."""
    code = error["code"].integer
    cause = _CAUSES.get(code) or causes.of_status(status)
    if error["error_subcode"].integer == _UNKNOWN_OBJECT_SUBCODE:
        cause = Cause.NOT_FOUND
    elif cause is Cause.REFUSED and error["is_transient"].value is True:
        cause = Cause.PROVIDER_DOWN
    detail = error["error_data"]["details"].text or error["message"].text or error["title"].text
    return causes.failure(cause, status if code is None else code, detail, token=token)
