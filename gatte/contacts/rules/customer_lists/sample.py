"""The sheet to download and fill in. Its customers are invented."""

from datetime import date, timedelta

from balcao.core.tables.sheets import Row

HEADER = ("Razão social", "CNPJ/CPF", "E-mail", "Serviços", "Certificado", "Validade")


def rows(today: date) -> list[Row]:
    soon, later = today + timedelta(days=90), today + timedelta(days=365)
    bakery = ("Padaria Exemplo Ltda", "11.222.333/0001-81", "padaria@example.com")
    return [
        (*bakery, "Emissor de notas; Folha de pagamento", "e-CNPJ A1", soon),
        (*bakery, "Frente de caixa", "e-CPF A3", later),
        ("Maria Exemplo", "012.345.678-90", "maria@example.com", "Emissor de notas", None, None),
    ]
