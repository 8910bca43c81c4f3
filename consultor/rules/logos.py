"""Whether an uploaded picture can be the firm's logo."""

from io import BytesIO

from PIL import Image

LARGEST_MB = 2
LONGEST_SIDE_PIXELS = 4000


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
