"""The files that Meta takes, and what can become one of them."""

from pathlib import PurePosixPath

from gatte.channels.rules import contents
from gatte.channels.rules.causes import Cause
from gatte.channels.rules.values import File, Fitting, Kind

_OFFICE = "application/vnd.openxmlformats-officedocument"
_DOCUMENTS = {
    *("application/pdf", "application/msword"),
    *("application/vnd.ms-excel", "application/vnd.ms-powerpoint"),
    f"{_OFFICE}.wordprocessingml.document",
    f"{_OFFICE}.spreadsheetml.sheet",
    f"{_OFFICE}.presentationml.presentation",
}
_DOCUMENT_BYTES = 100_000_000
_ALIASES = {"image/jpg": "image/jpeg", "audio/mp3": "audio/mpeg", "audio/x-m4a": "audio/mp4"}
_PICTURES = {f"image/{each}" for each in ("jpeg", "png", "gif", "webp", "bmp", "tiff")}
# Browsers give these many types: on Windows, a CSV comes as Excel's.
_TEXTS = {".csv", ".json", ".log", ".ofx", ".rem", ".ret", ".txt", ".xml"}
# The blocks that make a GIF or a WebP loop.
_LOOPS = {"image/gif": b"NETSCAPE2.0", "image/webp": b"ANIM"}
_HEAD_BYTES = 1024


def fitting(file: File) -> Fitting | Cause:
    given = contents.media_type(file.content_type)
    bare, size = _ALIASES.get(given, given), len(file.data)
    if contents.sent_as(bare, size) is not Kind.DOCUMENT:
        return Fitting(bare)
    if bare in _PICTURES:
        moves = bare in _LOOPS and _LOOPS[bare] in file.data[:_HEAD_BYTES]
        return Cause.ANIMATION if moves else Fitting("image/jpeg", is_redrawn=True)
    if size > _DOCUMENT_BYTES or contents.sent_as(bare, 0) is not Kind.DOCUMENT:
        return Cause.FILE_TOO_LARGE
    is_text = bare.startswith("text/") or bare.endswith(("/xml", "/json"))
    if is_text or PurePosixPath(file.name.lower()).suffix in _TEXTS:
        return Fitting("text/plain")
    return Fitting(bare) if bare in _DOCUMENTS else Cause.FILE_TYPE
