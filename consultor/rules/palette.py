"""The colours of a document, all from the firm's one, and legible whichever that is."""

from dataclasses import dataclass

WHITE, BLACK = "#ffffff", "#000000"
INK, MUTED, RULE = "#1f2937", "#5b6472", "#d1d5db"
RED, GREEN, AMBER = "#b4403a", "#2f7d57", "#a16207"
# WCAG's least contrast for text, with a margin for a tinted ground, and for a chart's marks.
TEXT_CONTRAST, MARK_CONTRAST = 5.2, 3.0


@dataclass(frozen=True)
class Palette:
    # The firm's own colour, as a ground.
    brand: str = "#1f4e79"

    @property
    def on_brand(self) -> str:
        return max(WHITE, BLACK, key=lambda colour: contrast(colour, self.brand))

    @property
    def accent(self) -> str:
        """For text on white or on `tint`."""
        return _darkened(self.brand, TEXT_CONTRAST)

    @property
    def mark(self) -> str:
        return _darkened(self.brand, MARK_CONTRAST)

    @property
    def tint(self) -> str:
        return _mixed(self.mark, WHITE, 0.93)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _darkened(colour: str, least: float) -> str:
    shades = (_mixed(colour, BLACK, step / 50) for step in range(51))
    return next(shade for shade in shades if contrast(shade, WHITE) >= least)


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    parts = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
