"""Why a call to a provider failed, in words that an agent can act on."""

from enum import StrEnum

from balcao.core.text.normalising import shorten
from gatte.channels.rules.values import Failure, Verdict

_LONGEST_DETAIL = 300


def gettext_noop(message: str) -> str:
    """Marks a string for `makemessages`, as Django's does. Whoever shows it translates it."""
    return message


class Cause(StrEnum):
    NO_ANSWER = gettext_noop("The WhatsApp provider did not answer.")
    PROVIDER_DOWN = gettext_noop("The WhatsApp provider is having problems.")
    TOO_FAST = gettext_noop("Too many messages were sent in a short time.")
    WINDOW_CLOSED = gettext_noop(
        "The customer last wrote over 24 hours ago, so only a template can be sent."
    )
    NEVER_WROTE = gettext_noop(
        "The customer has never written to this number, so only a template can be sent."
    )
    UNDELIVERABLE = gettext_noop("This number is not on WhatsApp, or cannot receive the message.")
    NOT_A_TEST_NUMBER = gettext_noop("A test number can only write to its listed recipients.")
    WITHHELD = gettext_noop("WhatsApp chose not to deliver this message to this customer.")
    OPTED_OUT = gettext_noop("The customer turned off this company's offers in WhatsApp.")
    UNCONFIRMED = gettext_noop("It may have gone, so it is not sent again.")
    INVALID = gettext_noop("WhatsApp found the message or its recipient invalid.")
    BAD_TOKEN = gettext_noop("The channel's token is wrong or expired.")
    FORBIDDEN = gettext_noop("The channel's token lacks permission.")
    NOT_FOUND = gettext_noop("The provider does not know this number, instance or file.")
    RESTRICTED = gettext_noop("WhatsApp has restricted the company's account.")
    PAYMENT = gettext_noop("The company's WhatsApp account has a payment problem.")
    DISCONNECTED = gettext_noop("The company's number is not connected to WhatsApp.")
    NOT_REGISTERED = gettext_noop("The company's number is not properly registered with Meta.")
    NAME_NOT_APPROVED = gettext_noop("Meta has not yet approved the number's display name.")
    NEEDS_PHONE = gettext_noop(
        "This kind of message needs the customer's phone number, which they have hidden."
    )
    MISCLASSIFIED = gettext_noop(
        "Meta has limited the account's messages, because templates were in the wrong category."
    )
    UNLICENSED = gettext_noop("The Evolution server needs its licence activated, in its manager.")
    WRONG_SECRET = gettext_noop(
        "A webhook was refused for its secret, so customers' messages may not be arriving."
    )
    WRONG_VERIFY_TOKEN = gettext_noop("The provider's check of the webhook had a wrong token.")
    NO_CHANNEL = gettext_noop("No active channel can reach this contact.")
    NOT_CHOSEN = gettext_noop("No channel has been chosen for this contact.")
    NO_TEMPLATES = gettext_noop("This kind of channel has no templates.")
    NO_ACCOUNT = gettext_noop("The channel's settings lack its WhatsApp Business Account ID.")
    BAD_TEMPLATE = gettext_noop("The template is missing, paused or has different parameters.")
    BAD_FILE = gettext_noop("WhatsApp does not accept this file's type or size.")
    FILE_TYPE = gettext_noop(
        "This channel takes only PDF, Office, text, XML and CSV files, JPEG and PNG pictures, MP4 "
        "video, and MP3, M4A or Ogg audio. Convert the file, or send a link to it."
    )
    ANIMATION = gettext_noop("This channel takes no animations. Send an MP4 video or a picture.")
    FILE_TOO_LARGE = gettext_noop(
        "This channel takes audio and video of up to 16 MB, and documents of up to 100 MB."
    )
    DAMAGED_FILE = gettext_noop("What the provider handed over is not the file that was sent.")
    NO_FILE = gettext_noop("The provider did not hand over the file.")
    FOREIGN_HOST = gettext_noop("The file is at an address that is not the provider's.")
    UNEXPECTED = gettext_noop("The answer does not look like the provider's. Check its address.")
    REFUSED = gettext_noop("The WhatsApp provider refused the message.")


_VERDICTS = {
    Cause.NO_ANSWER: Verdict.RETRY,
    Cause.PROVIDER_DOWN: Verdict.RETRY,
    Cause.DISCONNECTED: Verdict.RETRY,
    Cause.DAMAGED_FILE: Verdict.RETRY,
    Cause.BAD_TOKEN: Verdict.HOLD,
    Cause.UNLICENSED: Verdict.HOLD,
    Cause.TOO_FAST: Verdict.RATE_LIMIT,
}
_BY_STATUS = {
    401: Cause.BAD_TOKEN,
    403: Cause.FORBIDDEN,
    404: Cause.NOT_FOUND,
    408: Cause.NO_ANSWER,
    413: Cause.BAD_FILE,
    429: Cause.TOO_FAST,
}


def failure(cause: Cause, code: int | None = None, detail: str = "", *, token: str = "") -> Failure:
    # Meta quotes a malformed token back in its error.
    said = detail.replace(token, "…") if token else detail
    return Failure(
        _VERDICTS.get(cause, Verdict.FINAL),
        cause.value,
        code,
        shorten(said, _LONGEST_DETAIL),
        window_closed=cause is Cause.WINDOW_CLOSED,
    )


def of_status(status: int | None) -> Cause:
    if status is None:
        return Cause.NO_ANSWER
    if status >= 500:
        return Cause.PROVIDER_DOWN
    return _BY_STATUS.get(status, Cause.REFUSED if status >= 400 else Cause.UNEXPECTED)
