"""A file's bytes as text, in the encodings that Brazilian programs save."""

import chardet

# Excel saves "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)" in the last three.
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp850", "mac-roman"),
)


def decode(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding, or None for a binary file. Raises UnicodeError if damaged."""
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    return (data.decode(name), name) if (name := found["encoding"]) else None
