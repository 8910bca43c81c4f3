"""Why a model cannot be used. One process finds out, and another may show it in its language."""

from django.utils.translation import gettext, gettext_noop

NOT_FETCHED = gettext_noop("The models have not been fetched. Run: balcao models")
UNREACHABLE = gettext_noop("%(model)s could not be downloaded from Hugging Face: %(detail)s")
NOT_FOUND = gettext_noop("%(model)s is neither a folder nor a public model on Hugging Face.")
MISSING_FILE = gettext_noop("%(model)s has no %(detail)s.")
UNSUPPORTED = gettext_noop("%(model)s is not a supported kind of model: %(detail)s")
DAMAGED = gettext_noop("%(model)s could not be read: %(detail)s")
UNWRITABLE = gettext_noop("The folder for the models cannot be written: %(detail)s")
STOPPED = gettext_noop(
    "Preparing the models stopped with code %(detail)s, perhaps for lack of memory. "
    "To see why, run: balcao models"
)


class Unusable(Exception):
    def __init__(self, cause: str, detail: str = "", model: str = "") -> None:
        super().__init__(cause, detail, model)
        self.cause, self.detail, self.model = cause, detail, model

    def __str__(self) -> str:
        return gettext(self.cause) % {"model": self.model, "detail": self.detail}
