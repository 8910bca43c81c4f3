"""Files on their way out, in a form that their channel takes."""

from dataclasses import replace
from pathlib import PurePosixPath

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext

from balcao.core.errors import Invalid
from balcao.core.llm import images
from balcao.core.turns.services import messages
from gatte.channels.contract import Provider
from gatte.channels.models import Channel
from gatte.channels.rules import causes
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import File
from gatte.channels.services.connections import Failed


def sent_type(channel: Channel, upload: "UploadedFile[bytes]") -> str:
    """The type that a file will go as. Raises Invalid if it cannot go."""
    file = File(upload.name or "", messages.type_of(upload), upload.read())
    upload.seek(0)
    fitting = channel.provider.fitting(file)
    if isinstance(fitting, Cause):
        raise Invalid(f"{file.name}: {gettext(fitting.value)}", field="file")
    return fitting.content_type


def fitted(wire: Provider, file: File) -> File:
    """Raises Failed. No transaction may be open."""
    fitting = wire.fitting(file)
    if isinstance(fitting, Cause):
        raise Failed(causes.failure(fitting))
    if not fitting.is_redrawn:
        return replace(file, content_type=fitting.content_type)
    if (picture := images.prepare(file.data)) is None:
        raise Failed(causes.failure(Cause.BAD_FILE))
    return File(f"{PurePosixPath(file.name).stem}.jpg", images.MEDIA_TYPE, picture)
