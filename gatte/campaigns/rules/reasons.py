"""Why someone in a campaign's audience is not written to."""

from enum import StrEnum

from gatte.channels.rules.causes import gettext_noop


class Reason(StrEnum):
    # Of a row, which then is nobody.
    NO_PHONE = gettext_noop("The row has no phone number.")
    BAD_PHONE = gettext_noop("This is not a phone number with its area code.")
    SCIENTIFIC = gettext_noop(
        "The spreadsheet shortened this number and lost its last digits. Format the column as text."
    )
    REPEATED = gettext_noop("The same person is on an earlier row.")
    NOT_DATA = gettext_noop("The row is not part of the list.")
    # Of a person.
    OPTED_OUT = gettext_noop("They asked for no more campaigns.")
    UNREACHABLE = gettext_noop("The contact has no WhatsApp number.")
    WINDOW = gettext_noop(
        "They have not written in the last 24 hours, so only a template can reach them."
    )
    NO_VALUE = gettext_noop("A placeholder has no value for them.")
    TOO_LONG = gettext_noop("Filled in, the message is longer than WhatsApp takes.")
    ALREADY_SENT = gettext_noop("They got it under another number.")
    BUSY = gettext_noop("They are in a form or with an agent.")
    RENEWED = gettext_noop("The certificate was renewed, has expired or is no longer theirs.")
    CANCELLED = gettext_noop("The campaign was cancelled.")
