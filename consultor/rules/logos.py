"""Whether an uploaded picture can be the firm's logo, and the copy of it that is shown."""

from io import BytesIO

from PIL import Image, ImageOps

LARGEST_MB = 2
LONGEST_SIDE_PIXELS = 4000
SHOWN_PIXELS = (720, 240)


def is_usable(content: bytes) -> bool:
    """Every export decodes the logo, so a broken one would break them all."""
    try:
        with Image.open(BytesIO(content), formats=["PNG", "JPEG"]) as image:
            if max(image.size) > LONGEST_SIDE_PIXELS:
                return False
            image.load()
    except Exception:
        # Pillow's decoders raise many kinds of error for a damaged file.
        return False
    return True


def as_png(content: bytes) -> bytes:
    """Small and upright. Office's libraries refuse some JPEGs, such as a phone's."""
    small = BytesIO()
    with Image.open(BytesIO(content), formats=["PNG", "JPEG"]) as image:
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail(SHOWN_PIXELS)
    upright.save(small, "PNG")
    return small.getvalue()
