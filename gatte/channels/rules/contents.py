"""What is not plain text, in the form that both providers share."""

import base64
import hashlib
import re
from collections.abc import Iterable

from gatte.channels.rules.values import Content, File, Kind, Located, Media
from gatte.conversations.rules.ads import Ad

UNKNOWN_TYPE = "application/octet-stream"

_MEDIA_TYPE = re.compile(r"[a-z0-9.+-]{1,20}/[a-z0-9.+-]{1,79}")
_COORDINATE = re.compile(r"-?[0-9]{1,3}(?:\.[0-9]+)?")
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\x7f"\ud800-\udfff]')
_LONGEST_NAME = 150
_LONGEST_AD = 1000
_WEB_ADDRESS = re.compile(r"https?://\S+")
_WEB_PAGE = re.compile(rb"\s*<(?:!doctype html|html)", re.IGNORECASE)
_STEMS = {Kind.IMAGE: "imagem", Kind.AUDIO: "audio", Kind.VIDEO: "video", Kind.STICKER: "figurinha"}
# The types that WhatsApp shows or plays in the chat. Any other travels as a document.
_INLINE = {
    "image/jpeg": ".jpg",
    "image/png": ".png",
    "audio/aac": ".aac",
    "audio/amr": ".amr",
    "audio/mp4": ".m4a",
    "audio/mpeg": ".mp3",
    "audio/ogg": ".ogg",
    "video/3gpp": ".3gp",
    "video/mp4": ".mp4",
}
_EXTENSIONS = {**_INLINE, "image/webp": ".webp", "application/pdf": ".pdf"}
_INLINE_BYTES = {Kind.IMAGE: 5_000_000, Kind.AUDIO: 16_000_000, Kind.VIDEO: 16_000_000}


def media_type(given: str) -> str:
    """Without parameters, such as a voice note's "; codecs=opus"."""
    bare = given.partition(";")[0].strip().lower()
    return bare if _MEDIA_TYPE.fullmatch(bare) else UNKNOWN_TYPE


def file_name(given: str) -> str:
    """Without folders, and fit for a header. A long one keeps its end, for the extension."""
    name = _UNFIT_FOR_A_NAME.sub("", given).replace("\\", "/").rpartition("/")[2]
    return name[-_LONGEST_NAME:].strip(". ")


def sent_as(content_type: str, size: int) -> Kind:
    bare = media_type(content_type)
    if bare not in _INLINE:
        return Kind.DOCUMENT
    kind = Kind(bare.partition("/")[0])
    return kind if size <= _INLINE_BYTES[kind] else Kind.DOCUMENT


def file(kind: Kind, media_id: str, content_type: str, name: str, caption: str) -> Content:
    bare = media_type(content_type)
    named = file_name(name) or _STEMS.get(kind, "documento") + _EXTENSIONS.get(bare, "")
    return Content(kind, caption, Media(media_id, bare, named))


def is_intact(file: File, located: Located) -> bool:
    """Meta answers some refusals with a 200 and a web page."""
    digest = hashlib.sha256(file.data).digest()
    if located.size not in (None, len(file.data)):
        return False
    if located.sha256:
        return located.sha256.lower() == digest.hex() or (
            located.sha256 == base64.b64encode(digest).decode()
        )
    return file.content_type.startswith("text/") or not _WEB_PAGE.match(file.data)


def ad(id_: str, title: str, text: str, url: str, click_id: str) -> Ad | None:
    url = url if _WEB_ADDRESS.fullmatch(url) else ""
    given = {"id": id_, "title": title, "text": text, "url": url, "click_id": click_id}
    kept = {name: value[:_LONGEST_AD] for name, value in given.items() if value}
    return Ad(**kept) if kept else None


def place(latitude: str, longitude: str, *names: str) -> Content:
    known = [name for name in names if name]
    if _COORDINATE.fullmatch(latitude) and _COORDINATE.fullmatch(longitude):
        known.append(f"https://maps.google.com/?q={latitude},{longitude}")
    return Content(Kind.LOCATION, "Localização: " + " - ".join(known) if known else "")


def cards(people: Iterable[Iterable[str]]) -> Content:
    """Shared contacts, each given as a name and then its phones and e-mail addresses."""
    lines = (", ".join(filter(None, person)) for person in people)
    return Content(Kind.CONTACTS, "\n".join(f"Contato: {line}" for line in lines if line))
