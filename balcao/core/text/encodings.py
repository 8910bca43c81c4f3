"""A file's bytes as text, in the encodings that Brazilian programs save."""

import re

import chardet

# Excel's "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)". Nothing in a file tells one from another.
CODE_PAGES = ("cp1252", "cp850", "mac-roman")
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *CODE_PAGES)

_GUESSED = "O texto foi lido como {}; confira os acentos."
# What "ã", "ç" or "é" becomes when files in two encodings are pasted together.
_GARBLED = re.compile("Ã[¡£§©ª³µº]")


def decode(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding, or None for a binary file. Raises UnicodeError if damaged."""
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    return (data.decode(name), name) if (name := found["encoding"]) else None


def doubts(text: str, encoding: str) -> list[str]:
    """The note for a text whose accents may be wrong, or none."""
    is_guess = encoding in CODE_PAGES and not text.isascii()
    is_garbled = "Ã" in text and _GARBLED.search(text)
    return [_GUESSED.format(encoding)] if is_guess or is_garbled else []


def is_doubt(note: str) -> bool:
    return note in map(_GUESSED.format, ENCODINGS)
