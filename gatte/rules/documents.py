"""Brazilian taxpayer numbers: CNPJ, with or without letters, and CPF."""

import re

from validate_docbr import CNPJ, CPF


def read(text: str) -> str | None:
    """The number without its punctuation, if its check digits are right."""
    bare = re.sub(r"[\s./-]", "", text).upper()
    if re.fullmatch(r"[0-9]{11}", bare):
        return bare if CPF().validate(bare) else None
    if re.fullmatch(r"[0-9A-Z]{12}[0-9]{2}", bare) and len(set(bare)) > 1:
        return bare if CNPJ().validate(bare) else None
    return None


def display(document: str) -> str:
    return str(CPF().mask(document) if len(document) == 11 else CNPJ().mask(document))
