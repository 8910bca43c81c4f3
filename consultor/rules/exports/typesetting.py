"""Text as ReportLab sets it, for the PDF of a document and for measuring a slide."""

from xml.sax.saxutils import escape

from reportlab import platypus
from reportlab.lib.styles import ParagraphStyle

from consultor.rules import typefaces
from consultor.rules.exports.blocks import Line, Table, plain

# In characters.
LONGEST_WORD, LONGEST_MEASURED = 20, 120


def paragraph(line: Line, style: ParagraphStyle, marker: str = "") -> platypus.Paragraph:
    """A bold or oblique style makes every span so."""
    bold, italic = "Bold" in style.fontName, "Oblique" in style.fontName
    parts = []
    for span in line:
        runs = typefaces.runs(span.text, bold=bold or span.bold, italic=italic or span.italic)
        text = "".join(f'<font name="{font}">{escape(part)}</font>' for font, part in runs)
        parts.append(f"<strike>{text}</strike>" if span.struck else text)
    return platypus.Paragraph("".join(parts).replace("\n", "<br/>"), style, marker or None)


def column_widths(table: Table, size: float, width: float, padding: float) -> list[float]:
    """Room for each column's longest word, if there is that much; the rest goes by its text."""
    least, most = word_widths(table, size, padding), []
    for column in zip(*table.rows, strict=True):
        longest = max(map(plain, column[1:] or column), key=len)[:LONGEST_MEASURED]
        most.append(typefaces.width(longest, size, bold=True) + 2 * padding + 2)
    spare = width - sum(least)
    if spare < 0:
        return [each * width / sum(least) for each in least]
    wishes = [max(whole - word, 0) for word, whole in zip(least, most, strict=True)]
    # Short texts are served first, so that a date or an amount stays on one line.
    for number in sorted(range(len(wishes)), key=wishes.__getitem__):
        if wishes[number] <= min(spare / 4, 5 * size):
            least[number] += wishes[number]
            spare, wishes[number] = spare - wishes[number], 0
    shares = wishes if sum(wishes) > spare else most
    return [each + spare * share / sum(shares) for each, share in zip(least, shares, strict=True)]


def word_widths(table: Table, size: float, padding: float) -> list[float]:
    """What each column needs so that no word of a usual length is broken."""
    widths = []
    for column in zip(*table.rows, strict=True):
        words = {word[:LONGEST_WORD] for cell in column for word in plain(cell).split(" ")}
        widest = max(typefaces.width(word, size, bold=True) for word in words)
        widths.append(widest * 1.03 + 2 * padding + 2)
    return widths
