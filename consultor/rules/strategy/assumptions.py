"""What stands in for an answer that did not come. It is stored as a hypothesis."""

import re

_WORDING = "Premissa: sem o dado “{label}”, a análise segue com o que é típico do setor."
_PATTERN = re.compile(re.escape(_WORDING).replace(re.escape("{label}"), "(.+)"))


def about(label: str) -> str:
    return _WORDING.format(label=label)


def label_of(hypothesis: str) -> str:
    """The fact that a hypothesis stands in for. Empty for any other hypothesis."""
    match = _PATTERN.fullmatch(hypothesis)
    return match[1] if match else ""
