"""What happens to files on their way: bytes changed, lost and repeated, also inside an archive."""

import io
import re
import zipfile

from hypothesis import strategies as st

_TOKEN = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+|<[^<>]+/>|-?[0-9.]+')
ODD_TOKENS = [b"", b"0", b"-1", b"1e999", b"nan", b"4294967296", b"9" * 40, b"ZZZ9", b"&#0;", b"x"]


def zipped(members):
    target = io.BytesIO()
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return target.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@st.composite
def _spliced(draw, content):
    # Hypothesis favours small integers, which would only ever damage the start.
    chance = draw(st.randoms(use_true_random=True))
    for _ in range(chance.randint(1, 3)):
        at, size = chance.randrange(len(content) + 1), chance.choice([1, 1, 2, 4, 30])
        head, tail = content[:at], content[at + size :]
        options = [head + chance.randbytes(size) + tail, head + b"\xff" * size + tail] * 2
        options += [head, head + tail, head + content[max(0, at - size) :]]
        if tokens := list(_TOKEN.finditer(content)):
            start, end = chance.choice(tokens).span()
            options += [content[:start] + chance.choice(ODD_TOKENS) + content[end:]] * 7
        content = chance.choice(options)
    return content


@st.composite
def damaged(draw, content):
    """Noise in an archive only fails its checksum, so its members are mostly damaged instead."""
    if not content.startswith(b"PK") or draw(st.integers(0, 4)) == 4:
        return draw(_spliced(content))
    members = unzipped(content)
    main = [
        name for name in members if re.search(r"sheet1|document\.xml$|content\.xml|notas", name)
    ]
    name = draw(st.sampled_from(main) | st.sampled_from(list(members)))
    return zipped(members | {name: draw(_spliced(members[name]))})
