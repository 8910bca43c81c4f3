"""Which column of a customer list holds what, and the sheet to download and fill in."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from enum import StrEnum

from balcao.core.tables.sheets import Row
from balcao.core.text.normalising import fold


class Role(StrEnum):
    DOCUMENT = "document"
    CPF = "cpf"
    NAME = "name"
    EMAIL = "email"
    SERVICES = "services"
    CERTIFICATE = "certificate"
    EXPIRY = "expiry"


_EXPIRES = r"(validade|valido|venc|expir)"
# Best first. A role takes its column before the roles under it may.
HEADERS = {
    Role.DOCUMENT: (
        r"^(cnpj|cnpj (ou )?cpf|cpf (ou )?cnpj)$",
        r"(?<!\be )\bcnpj",
        r"(?<!\be )\bcpf",
        r"^(n\w* (do )?)?(doc|documento?|inscricao federal)$",
    ),
    # Read only where the CNPJ is empty: on a company's row it is a partner's.
    Role.CPF: (r"^cpf$",),
    Role.EMAIL: (r"^e ?mails?$", r"\be ?mails?\b"),
    Role.EXPIRY: (
        rf"{_EXPIRES}.*\b(cert|e cnpj|e cpf)|\bcert.*{_EXPIRES}",
        rf"^((data|dt) (d[aeo] )?)?{_EXPIRES}\w*( (em|ate|on))?$",
    ),
    Role.CERTIFICATE: (r"^((tipo|nome|modelo) (d[eo] )?)?certifica(dos?|tes?)\b",),
    Role.SERVICES: (r"^(servicos?|services?)\b", r"^(nome d. servico|(produto|plano|modulo)s?\b)"),
    Role.NAME: (
        r"\brazao\b",
        r"^(nome|name)( (d[aoe] )?(cliente|empresa|completo))?$",
        r"^(clientes?|empresas?|customer|company)( name)?$",
        r"\bfantasia\b",
    ),
}


def find(headers: Sequence[str]) -> dict[Role, str]:
    free = {header: _plain(header) for header in headers}
    found = {}
    for role, patterns in HEADERS.items():
        matches = (h for pattern in patterns for h in free if re.search(pattern, free[h]))
        if header := next(matches, ""):
            found[role] = header
            del free[header]
    return found


def _plain(header: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", header)
    return " ".join(re.findall(r"[a-z0-9]+", fold(spaced)))


SAMPLE_HEADER = ("Razão social", "CNPJ/CPF", "E-mail", "Serviços", "Certificado", "Validade")


def sample_rows(today: date) -> list[Row]:
    soon, later = today + timedelta(days=90), today + timedelta(days=365)
    bakery = ("Padaria Exemplo Ltda", "11.222.333/0001-81", "padaria@example.com")
    return [
        (*bakery, "Emissor de notas; Folha de pagamento", "e-CNPJ A1", soon),
        (*bakery, "Frente de caixa", "e-CPF A3", later),
        ("Maria Exemplo", "012.345.678-90", "maria@example.com", "Emissor de notas", None, None),
    ]
