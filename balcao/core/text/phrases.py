"""The notation for phrases to find in folded text."""

import re


def phrases(lines: str, **parts: str) -> re.Pattern[str]:
    """Whole-word expressions, one a line. " ~ " skips up to three words; <name> is a part."""
    source = "|".join(line.strip() for line in lines.strip().splitlines())
    for name, part in parts.items():
        source = source.replace(f"<{name}>", f"(?:{part})")
    source = source.replace(" ~ ", r" (?:\w+ ){0,3}")
    return re.compile(rf"\b(?:{source})(?!\w)")


def either(lines: str) -> str:
    """Alternatives written over several lines, as one group."""
    return "(?:" + "|".join(line.strip() for line in lines.strip().splitlines()) + ")"
