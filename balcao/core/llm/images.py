"""Turning an uploaded file into a picture that the API takes."""

import io

from PIL import Image, ImageOps

from balcao.core import confined
from balcao.core.tables.values import Unreadable

MEDIA_TYPE = "image/jpeg"
# A larger picture costs tokens and time, and some models shrink it to this anyway.
LONGEST_SIDE = 1568
# A small file can unpack into gigabytes.
MOST_PIXELS = 40_000_000
# Pillow hands some other formats to outside programs.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")


def prepare(uploaded: bytes) -> bytes | None:
    """An upright JPEG with no metadata, or None for what is not a readable picture."""
    try:
        return confined.PICTURES.run(converted, uploaded)
    except Unreadable:
        return None


def converted(uploaded: bytes) -> bytes | None:
    """A child process does this."""
    try:
        with Image.open(io.BytesIO(uploaded), formats=FORMATS) as opened:
            opened.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            if opened.width * opened.height > MOST_PIXELS:
                return None
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        # Dark text on a transparent ground would vanish on JPEG's black.
        flat = Image.new("RGB", picture.size, "white")
        flat.paste(picture, mask=picture)
    except Exception:
        # Pillow's decoders raise many kinds of error for a damaged file.
        return None
    saved = io.BytesIO()
    flat.save(saved, "JPEG", quality=90)
    return saved.getvalue()
