"""The sheets that the questions are about: four invented from a seed, and six public ones."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

BRAZILIAN = str.maketrans(",.", ".,")


@dataclass(frozen=True)
class Invented:
    """`row` gives one line, by the short names that the answers use."""

    file: str
    rows: int
    row: Callable[[random.Random, int], dict[str, Any]]
    headers: Mapping[str, str]
    currency: str = ""
    encoding: str = "utf-8-sig"

    def load(self, scratch: Path, public: Path | None) -> tuple[pd.DataFrame, list[Path]]:
        chance = random.Random(self.file)
        frame = pd.DataFrame(self.row(chance, at) for at in range(self.rows))
        frame = frame.round(dict.fromkeys(frame.select_dtypes(float), 2))
        if "day" in frame:
            frame = frame.sort_values("day", kind="stable")
        path, saved = scratch / self.file, frame.rename(columns=self.headers)
        if path.suffix == ".xlsx":
            with pd.ExcelWriter(path, engine="xlsxwriter", datetime_format="dd/mm/yyyy") as book:
                saved.to_excel(book, index=False)
        else:
            saved.to_csv(
                path,
                sep=";",
                index=False,
                date_format="%d/%m/%Y",
                float_format=lambda value: self.currency + f"{value:,.2f}".translate(BRAZILIAN),
                encoding=self.encoding,
                lineterminator="\r\n",
            )
        return with_periods(frame), [path]


@dataclass(frozen=True)
class Public:
    files: tuple[str, ...]
    read: Callable[..., pd.DataFrame]

    def load(self, scratch: Path, public: Path | None) -> tuple[pd.DataFrame, list[Path]] | None:
        if public is None or not public.is_dir():
            return None
        paths = [public / file for file in self.files]
        return with_periods(self.read(*paths)), paths


def with_periods(frame: pd.DataFrame) -> pd.DataFrame:
    if "day" not in frame:
        return frame
    grains = {"month": "M", "quarter": "Q", "year": "Y"}
    return frame.assign(**{name: frame.day.dt.to_period(code) for name, code in grains.items()})


def day_in(chance: random.Random, first_year: int) -> pd.Timestamp:
    start = pd.Timestamp(first_year, 1, 1)
    return start + days(chance.randrange((pd.Timestamp(2026, 1, 1) - start).days))


def days(count: int) -> pd.Timedelta:
    return pd.Timedelta(days=count)


def skewed(chance: random.Random, options: str) -> str:
    """One of `options`, split at bars. The earlier are the commoner."""
    choices = options.split("|")
    return chance.choices(choices, [1 / (at + 2) for at in range(len(choices))])[0]


PRODUCTS = {
    "Cimento 50kg": ("Básico", 38),
    "Argamassa AC2": ("Básico", 27),
    "Tinta Acrílica 18L": ("Tintas", 289),
    "Verniz 3,6L": ("Tintas", 112),
    "Furadeira": ("Ferramentas", 340),
    "Serra Mármore": ("Ferramentas", 455),
    "Cabo Flexível 100m": ("Elétrica", 198),
    "Disjuntor": ("Elétrica", 19),
    "Tubo PVC": ("Hidráulica", 44),
    "Torneira": ("Hidráulica", 86),
}
CUSTOMERS = {
    "Construtora Horizonte": "SP",
    "Depósito São José": "PR",
    "Casa Forte Materiais": "SC",
    "Engenharia Prado": "MG",
    "Reformas Aliança": "PR",
    "Lojão do Pedreiro": "SP",
    "Empreiteira Araucária": "PR",
    "Comercial Pampa": "RS",
    "Obras Litoral": "SC",
    "Ferragens União": "PR",
    "Edifica Incorporadora": "SP",
    "Mercadão da Obra": "PR",
    "Irmãos Bertoldi": "RS",
    "Acabamentos Iguaçu": "PR",
    "Pilar Construções": "MG",
    "Telha Nova": "PR",
}


def _sale(chance: random.Random, at: int) -> dict[str, Any]:
    product, customer = chance.choice(list(PRODUCTS)), skewed(chance, "|".join(CUSTOMERS))
    category, price = PRODUCTS[product]
    units = chance.randint(1, 40)
    return {
        "order": 10_001 + at,
        "day": day_in(chance, 2024),
        "customer": customer,
        "state": CUSTOMERS[customer],
        "seller": skewed(chance, "Ana Paula|Bruno|Cláudia|Diego|Fernanda|João Pedro"),
        "channel": skewed(chance, "Loja|WhatsApp|Site|Representante"),
        "product": product,
        "category": category,
        "units": units,
        "amount": units * price * chance.uniform(0.9, 1.1),
        "cost": units * price * (0.5 + price % 7 / 30),
    }


SUPPLIERS = {
    "Aços Paraná": "Matéria-prima",
    "Química Sul": "Matéria-prima",
    "Embalagens Real": "Embalagem",
    "Rodofrete": "Frete",
    "Copel": "Energia",
    "Imobiliária Central": "Aluguel",
    "Agência Farol": "Marketing",
    "Mecânica Silva": "Manutenção",
    "Receita Federal": "Impostos",
    "Polímeros Brasil": "Matéria-prima",
}


def _bill(chance: random.Random, at: int) -> dict[str, Any]:
    supplier, due = skewed(chance, "|".join(SUPPLIERS)), day_in(chance, 2025)
    is_paid = chance.random() < (0.5 if due.month > 10 else 0.93)
    return {
        "document": f"NF-{2_000 + at}",
        "supplier": supplier,
        "category": SUPPLIERS[supplier],
        "centre": skewed(chance, "Produção|Administrativo|Comercial|Logística"),
        "day": due,
        "paid": due + days(chance.choice((0, 0, 0, 1, 3, 7, 12))) if is_paid else pd.NaT,
        "amount": chance.lognormvariate(7.4, 0.9),
        "means": skewed(chance, "Boleto|Pix|Transferência|Cartão"),
        "status": "Pago" if is_paid else "Em aberto",
    }


DOCTORS = {
    "Dra. Helena Matos": "Dermatologia",
    "Dr. Ricardo Nunes": "Cardiologia",
    "Dra. Patrícia Lemos": "Pediatria",
    "Dr. Otávio Reis": "Ortopedia",
    "Dra. Simone Vaz": "Cardiologia",
    "Dr. Caio Furtado": "Pediatria",
}


def _appointment(chance: random.Random, at: int) -> dict[str, Any]:
    doctor = skewed(chance, "|".join(DOCTORS))
    status = chance.choices(("Realizada", "Faltou", "Cancelada"), (80, 13, 7))[0]
    first = skewed(chance, "Maria|José|Luiza|Carlos|Beatriz|Rafael|Tereza|Marcos|Lívia|Paulo|Íris")
    last = skewed(chance, "Souza|Lima|Costa|Rocha|Alves|Pires|Moura|Dias|Teles|Braga|Melo|Prado")
    return {
        "day": day_in(chance, 2025),
        "patient": f"{first} {last}",
        "age": chance.randint(1, 14) if DOCTORS[doctor] == "Pediatria" else chance.randint(18, 88),
        "doctor": doctor,
        "field": DOCTORS[doctor],
        "plan": skewed(chance, "Unimed|Particular|Bradesco Saúde|Amil|SulAmérica"),
        "site": skewed(chance, "Centro|Zona Sul|Barra"),
        "status": status,
        "wait": chance.randint(0, 70) if status == "Realizada" else None,
        # Only a visit that took place is charged, so a total has one reading.
        "amount": float(chance.randrange(120, 480, 5)) if status == "Realizada" else 0.0,
    }


CITIES = {
    "São Paulo": "SP",
    "Campinas": "SP",
    "Belo Horizonte": "MG",
    "Curitiba": "PR",
    "Salvador": "BA",
    "Niterói": "RJ",
    "Goiânia": "GO",
    "Uberlândia": "MG",
    "Recife": "PE",
}


def _delivery(chance: random.Random, at: int) -> dict[str, Any]:
    city, sent = skewed(chance, "|".join(CITIES)), day_in(chance, 2024)
    taken, weight = chance.randint(1, 11), chance.uniform(2, 600)
    return {
        "note": 50_000 + at,
        "day": sent,
        "arrived": sent + days(taken),
        "carrier": skewed(chance, "Rodonaves|Jamef|Braspress|Correios|Frota própria"),
        "city": city,
        "state": CITIES[city],
        "boxes": chance.randint(1, 25),
        "weight": weight,
        "freight": 25 + weight * chance.uniform(0.6, 1.9),
        "goods": chance.uniform(400, 18_000),
        "late": "Sim" if taken > 8 else "Não",
        "incident": chance.choices(("", "Avaria", "Extravio", "Recusa"), (86, 8, 2, 4))[0],
    }


def _receivables(path: Path) -> pd.DataFrame:
    frame = pd.read_csv(path, parse_dates=["InvoiceDate", "DueDate", "SettledDate"])
    return frame.assign(day=frame.InvoiceDate)


def _order_lines(details: Path, products: Path) -> pd.DataFrame:
    return pd.read_csv(details).merge(pd.read_csv(products), on="productID", suffixes=("", "List"))


def _orders(path: Path) -> pd.DataFrame:
    """Some rows are broken as published. The questions are about countries that have none."""
    frame = pd.read_csv(path, on_bad_lines="skip", parse_dates=["orderDate", "shippedDate"])
    return frame.assign(day=frame.orderDate)


def _absences(path: Path) -> pd.DataFrame:
    short = {"Absenteeism time in hours": "hours", "Reason for absence": "reason"}
    return pd.read_csv(path).rename(columns=short)


SHEETS = {
    "sales": Invented(
        "vendas.csv",
        2_400,
        _sale,
        {
            "order": "Pedido",
            "day": "Data",
            "customer": "Cliente",
            "state": "UF",
            "seller": "Vendedor",
            "channel": "Canal",
            "product": "Produto",
            "category": "Categoria",
            "units": "Qtd",
            "amount": "Valor",
            "cost": "Custo",
        },
        currency="R$ ",
    ),
    "payables": Invented(
        "contas a pagar.csv",
        700,
        _bill,
        {
            "document": "Documento",
            "supplier": "Fornecedor",
            "category": "Categoria",
            "centre": "Centro de Custo",
            "day": "Vencimento",
            "paid": "Data Pagamento",
            "amount": "Valor (R$)",
            "means": "Forma de Pagamento",
            "status": "Situação",
        },
        encoding="cp1252",
    ),
    "clinic": Invented(
        "agenda.xlsx",
        1_500,
        _appointment,
        {
            "day": "Data da consulta",
            "patient": "Paciente",
            "age": "Idade",
            "doctor": "Profissional",
            "field": "Especialidade",
            "plan": "Convênio",
            "site": "Unidade",
            "status": "Status",
            "wait": "Espera (min)",
            "amount": "Valor cobrado",
        },
    ),
    "deliveries": Invented(
        "entregas.csv",
        1_800,
        _delivery,
        {
            "note": "Nº NF",
            "day": "Data Envio",
            "arrived": "Data Entrega",
            "carrier": "Transportadora",
            "city": "Cidade Destino",
            "state": "Estado",
            "boxes": "Volumes",
            "weight": "Peso (kg)",
            "freight": "Vlr Frete",
            "goods": "Vlr Mercadoria",
            "late": "Atrasou?",
            "incident": "Ocorrência",
        },
    ),
    "receivables": Public(("ibm_accounts_receivable.csv",), _receivables),
    "order lines": Public(("northwind_order_details.csv", "northwind_products.csv"), _order_lines),
    "products": Public(("northwind_products.csv",), pd.read_csv),
    "orders": Public(("northwind_orders.csv",), _orders),
    "absences": Public(("uci_absenteeism.csv",), _absences),
    "filings": Public(
        ("cvm_dre_2023.csv",), lambda path: pd.read_csv(path, sep=";", encoding="latin-1")
    ),
}
