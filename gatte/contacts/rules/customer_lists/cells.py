"""One cell of a customer list, as spreadsheets and people leave it."""

import re

from balcao.core.text.normalising import fold, shorten
from gatte.contacts.rules import taxpayer_ids

NAME_LENGTH = 200
EMAIL_LENGTH = 254
CPF_DIGITS, CNPJ_DIGITS = 11, 14
HEAD_OFFICE = "0001"

_NOTHING = re.compile(
    r"[-–—]*|null|n/[ad]|nao( (tem|possui|informado))?|nenhum|sem (e-?mail|cert.*)"
)
_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+|[0-9][.,][0-9]+E[0-9]+", re.IGNORECASE)
# A number, perhaps formatted with thousands or with empty decimals.
_NUMBER = re.compile(r"([0-9]+|[0-9]{1,3}(?:[.,][0-9]{3})+)(?:[.,]00?)?")
_EMAIL = re.compile(r"[\w%+'-]+(\.[\w%+'-]+)*@([a-z0-9]+(-+[a-z0-9]+)*\.)+[a-z]{2,}", re.ASCII)
# Not the comma of "1,5 GB", nor one inside brackets.
_COMMA = re.compile(r"(?:(?<![0-9]),|,(?![0-9]))(?![^(]{0,200}\))")


class Wrong(Exception):
    """The message says what is wrong and how to fix it, for whoever owns the file."""


def text(cell: str) -> str:
    """Empty if the cell only says that there is nothing."""
    cell = cell.replace("\x00", "").strip().removeprefix("'")
    return "" if _NOTHING.fullmatch(fold(cell)) else cell


def name(cell: str) -> str:
    line = " ".join(cell.split())
    if len(line) > NAME_LENGTH:
        raise Wrong(f"{quoted(line)} passa de {NAME_LENGTH} caracteres.")
    if re.fullmatch(r"#[A-ZÚ/0]+[!?]|#N/[AD]", line):
        raise Wrong(f"{quoted(line)} é um erro de fórmula. Corrija a célula.")
    return line


def services(cell: str) -> list[str]:
    parts = re.split(r"[;|\r\n]| / ", cell)
    return [name(part) for part in (parts if len(parts) > 1 else _COMMA.split(cell)) if text(part)]


def emails(cell: str) -> list[str]:
    found = [part for part in re.split(r"\s*[;,/\n]\s*", cell.lower()) if part]
    if not all(len(part) <= EMAIL_LENGTH and _EMAIL.fullmatch(part) for part in found):
        raise Wrong(f"{quoted(cell)} não é um e-mail válido.")
    return found


def document(cell: str, header: str = "") -> str:
    """Leading zeros are put back only if the check digits then agree, and in only one way."""
    typed = re.sub("[‐-―−]", "-", fold(cell))
    if _SCIENTIFIC.fullmatch(typed):
        raise Wrong(
            f"{quoted(cell)} está em notação científica, e o Excel descartou os últimos dígitos. "
            "Na planilha original, salve como .xlsx, ou formate a coluna como Número sem casas "
            "decimais antes de salvar o CSV."
        )
    number = _NUMBER.fullmatch(typed)
    if number is None:
        readings = [taxpayer_ids.read(re.sub(r"^(cnpj|cpf)[: ]+", "", typed))]
    else:
        digits = re.sub("[.,]", "", number[1])
        readings = [taxpayer_ids.read(digits.zfill(size)) for size in (CPF_DIGITS, CNPJ_DIGITS)]
    valid = list(dict.fromkeys(filter(None, readings)))
    if not valid:
        raise Wrong(f"{quoted(cell)} não é um CNPJ ou CPF válido. Confira os dígitos.")
    return valid[0] if len(valid) == 1 else _either(cell, valid[0], valid[1], fold(header))


def quoted(cell: str) -> str:
    return f"“{shorten(cell, 60)}”"


def _either(cell: str, cpf: str, cnpj: str, header: str) -> str:
    is_head_office = cnpj[8:12] == HEAD_OFFICE
    # One CPF in a hundred is also a CNPJ once padded, but of an improbable branch.
    if ("cpf" in header and "cnpj" not in header) or (cell == cpf and not is_head_office):
        return cpf
    if "cnpj" in header and "cpf" not in header and is_head_office:
        return cnpj
    raise Wrong(
        f"{quoted(cell)} pode ser o CPF {taxpayer_ids.display(cpf)} ou o CNPJ "
        f"{taxpayer_ids.display(cnpj)}. Escreva-o com a pontuação."
    )
