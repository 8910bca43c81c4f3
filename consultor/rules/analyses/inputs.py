"""What a method computes from: the chosen rows, with one typed column for each role."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

import polars as pl

from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW
from balcao.core.text.normalising import fold, shorten
from consultor.rules.analyses import (
    cells,
    directions,
    expressions,
    filters,
    matching,
    statuses,
    vocabulary,
)
from consultor.rules.analyses.expressions import Header, Node, Operation
from consultor.rules.analyses.params import Params
from consultor.rules.analyses.report import Report, Where
from consultor.rules.analyses.spec import Holds, LeftOut, Method, Needs, Request, Role, Unit
from consultor.rules.queries.spec import Filter

UNNAMED = "(sem informação)"
STAGE_PREFIX = "stage:"


class Inputs:
    """`rows` holds ROW and the roles. A method may add columns to it, and leave rows out.

    `selected` also has the rows that could not be read, and `whole` those that were filtered out.
    """

    def __init__(
        self,
        method: Method,
        request: Request,
        table: Table | None,
        today: date,
        report: Report,
        every: int = 1,
    ) -> None:
        self.method = method
        self.table = table
        self.today = today
        self.params = Params(method, request.params, report.assume)
        self.excluded: list[LeftOut] = []
        self.filters: list[Filter] = []
        self.rows = self.selected = self.whole = pl.DataFrame(schema={ROW: pl.Int64})
        self.statuses = statuses.find(table) if table is not None else []
        self._report = report
        self._roles: dict[str, Role] = {}
        self._nodes: dict[str, Node] = {}
        if table is not None:
            self._load(request, table, every)
        elif method.needs_table or request.columns or request.filters:
            required = [role for role in method.roles if role.is_required] or method.roles[:1]
            wanted = "; ".join(role.label for role in required)
            raise Needs(
                f"{method.title}: envie uma planilha com as colunas {wanted}.",
                roles=[role.name for role in required],
            )

    def has(self, role: str) -> bool:
        return role in self._nodes

    def headers(self, role: str) -> list[str]:
        return expressions.headers_in(self._nodes[role])

    def is_formula(self, role: str) -> bool:
        return not isinstance(self._nodes[role], Header)

    def uses(self, header: str) -> bool:
        return any(header in self.headers(role) for role in self._nodes)

    def picks(self, header: str) -> bool:
        """Whether a filter names the values of this column that are wanted."""
        return any(c.column == header and c.operator != "!=" for c in self.filters)

    def among(self, marks: pl.Series) -> pl.Expr:
        """A condition on the rows, from marks that are aligned with the whole sheet."""
        assert self.table is not None
        return pl.col(ROW).is_in(self.table.cells[ROW].filter(marks).implode())

    def stage_roles(self) -> list[str]:
        return [name for name in self._nodes if name.startswith(STAGE_PREFIX)]

    def require(self, *names: str) -> None:
        missing = [r for r in self.method.roles if r.name in names and not self.has(r.name)]
        if missing:
            wanted = "; ".join(f"{role.label} ({role.name})" for role in missing)
            found = ", ".join(self.table.headers) if self.table else ""
            raise Needs(
                f"{self.method.title}: indique a coluna de {wanted}. A planilha tem: {found}."
                + vocabulary.how_to_name(missing[0].name),
                roles=[role.name for role in missing],
            )

    def attach(self, name: str, values: pl.Series) -> None:
        """Adds to the rows a column that is aligned with the whole sheet."""
        assert self.table is not None
        whole = pl.DataFrame({ROW: self.table.cells[ROW], name: values})
        self.rows = self.rows.join(whole, on=ROW, how="left", maintain_order="left")

    def total(self, column: str, where: pl.Expr | None = None) -> Decimal:
        rows = self.rows if where is None else self.rows.filter(where)
        return Decimal(rows[column].sum() or 0)

    def count(self, where: pl.Expr) -> int:
        return self.rows.filter(where).height

    def unit(self, role: str, default: Unit) -> Unit:
        """Money where the cells or the headers say so."""
        assert self.table is not None
        headers = self.headers(role)
        if any(
            self.table.cells[h].head(200).str.contains("R$", literal=True).any() for h in headers
        ):
            return Unit.MONEY
        names = [fold(header) for header in headers]
        if any(cells.MONEY.search(name) and not cells.QUANTITY.search(name) for name in names):
            return Unit.MONEY
        return Unit.NUMBER if all(cells.QUANTITY.search(name) for name in names) else default

    def leave_out(self, where: pl.Expr, reason: str) -> None:
        """Lists the rows with the reason, and computes without them."""
        where = where.fill_null(False)
        numbers = self.rows.filter(where)[ROW].to_list()
        if numbers:
            self.excluded += [LeftOut(row=number, reason=reason) for number in numbers]
            self.rows = self.rows.filter(~where)
            self._need_rows()

    def set_aside(self, where: pl.Expr, reason: str) -> None:
        """Leaves rows out, and has them count for nothing: not for a balance, nor for an order."""
        kept = ~where.fill_null(False)
        self.whole, self.selected = self.whole.filter(kept), self.selected.filter(kept)
        self.leave_out(where, reason)

    def row_numbers(self, where: Where) -> list[int]:
        if isinstance(where, Sequence):
            return sorted(where)
        if where is None:
            rows = self.rows
        elif isinstance(where, pl.Expr):
            rows = self.rows.filter(where)
        else:
            rows = self.rows.filter(pl.col(name) == pl.lit(value) for name, value in where.items())
        return sorted(rows[ROW].to_list())

    def _load(self, request: Request, table: Table, every: int) -> None:
        headers = table.headers
        self.excluded += [LeftOut(row=item.row, reason=item.reason) for item in table.excluded]
        for name, text in request.columns.items():
            if text.strip():
                self._bind(self._role(name), text, headers)
        for role in self.method.roles:
            if role.is_implied and role.name not in request.columns:
                self._imply(role, table)
        self.require(*(role.name for role in self.method.roles if role.is_required))
        chosen = self.filters = [filters.parse(text, headers) for text in request.filters]
        keep = filters.select(chosen, table)
        if chosen and not keep.any():
            raise Needs(_nothing_passes(chosen, table))
        compared = ", ".join(f"“{c.column}”" for c in chosen if c.operator not in {"=", "!="})
        reason = f"Valor vazio ou ilegível em {compared}, que o filtro compara."
        self.excluded += [
            LeftOut(row=n, reason=reason) for n in table.cells[ROW].filter(keep.is_null())
        ]
        keep = keep.fill_null(False)
        if every > 1:
            keep = keep & (pl.int_range(len(keep), eager=True) % every == 0)
        columns = {name: self._values(role, table) for name, role in self._roles.items()}
        frame = pl.DataFrame({ROW: table.cells[ROW], **columns})
        self.whole = frame.gather_every(every)
        self.selected = frame.filter(keep) if chosen else self.whole
        for name, role in self._roles.items():
            if columns[name].has_nulls() and not role.is_advisory:
                keep = keep & ~self._faulty(role, table, columns[name].is_null() & keep)
        self.rows = frame if keep.all() else frame.filter(keep)
        self._need_rows()
        self._note(table, chosen)
        if chosen:
            self._report.assume(f"Somente as linhas em que: {'; '.join(request.filters)}.")

    def _role(self, name: str) -> Role:
        for role in self.method.roles:
            if role.name == fold(name):
                return role
        if self.method.takes_stage_dates:
            return Role(STAGE_PREFIX + name.strip(), name, Holds.DATE, may_be_blank=True)
        known = ", ".join(role.name for role in self.method.roles)
        raise Needs(f"{self.method.name} não usa o papel “{name}”. Os papéis são: {known}.")

    def _bind(self, role: Role, text: str, headers: Sequence[str]) -> None:
        try:
            if role.holds in {Holds.NUMBER, Holds.RATE}:
                node = expressions.parse(text, headers)
            elif header := expressions.find(text, headers):
                node = Header(header)
            else:
                raise expressions.absent(text, headers)
        except Needs as needs:
            raise Needs(f"{needs} Indique a de {role.label}.", roles=[role.name]) from None
        self._roles[role.name], self._nodes[role.name] = role, node

    def _imply(self, role: Role, table: Table) -> None:
        taken = {header for name in self._nodes for header in self.headers(name)}
        if header := matching.best_header(role, table, taken):
            self._bind(role, header, table.headers)
            if not role.is_advisory:
                self._report.assume(f"“{header}” foi usada como {role.label}.")

    def _note(self, table: Table, chosen: Sequence[Filter]) -> None:
        """Takes on the reader's notes, except those that are only about unused columns."""
        used = {c.column for c in chosen} | {h for name in self._nodes for h in self.headers(name)}
        ours = tuple(f"Coluna “{header}”" for header in used)
        for note in table.notes:
            if note.startswith(ours) or not note.startswith("Coluna “"):
                self._report.assume(note)

    def _values(self, role: Role, table: Table) -> pl.Series:
        node, header = self._nodes[role.name], self.headers(role.name)[0]
        if role.holds is Holds.DATE:
            return table.dates(header)
        if role.holds is Holds.CATEGORY:
            names = table.categories(header)
            return names.fill_null(UNNAMED) if role.may_be_blank else names
        if role.holds is Holds.TEXT:
            texts = table.cells[header].fill_null("").str.strip_chars()
            return texts if role.may_be_blank else texts.replace("", None)
        sides = directions.pair(table) if isinstance(node, Operation) else None
        if sides and node == Operation("-", *map(Header, sides)):
            # A row fills only one of the two.
            came, went = (
                pl.select(
                    pl.when(table.blanks(h)).then(0).otherwise(cells.calculate(Header(h), table))
                ).to_series()
                for h in sides
            )
            return came + went if went.sum() < 0 else came - went
        values = cells.calculate(node, table, self._report.assume)
        if role.holds is Holds.RATE and isinstance(node, Header):
            is_bare = ~table.cells[header].str.contains("%", literal=True).fill_null(True)
            if (values.filter(is_bare).abs() >= 1).any():
                self._report.assume(f"Os números de “{header}” foram lidos como percentuais.")
                return (values / 100).cast(cells.WIDE).zip_with(is_bare, values)
        return values

    def _faulty(self, role: Role, table: Table, lacking: pl.Series) -> pl.Series:
        """Lists the rows whose lack of a value is a fault, and says which they are."""
        node = self._nodes[role.name]
        faulty = lacking
        if role.may_be_blank and isinstance(node, Header):
            faulty = lacking & ~cells.is_blank(table, node.name)
        unexplained = faulty
        expected = "uma data" if role.holds is Holds.DATE else "um número"
        for header in self.headers(role.name):
            here = unexplained
            if not isinstance(node, Header):
                here = unexplained & table.numbers(header).is_null()
            for number, text in table.cells.select(ROW, header).filter(here).iter_rows():
                reason = f"“{header}” está em branco."
                if text and text.strip():
                    reason = f"“{shorten(text, 40)}”, em “{header}”, não é {expected}."
                self.excluded.append(LeftOut(row=number, reason=reason))
            unexplained = unexplained & ~here
        reason = f"O cálculo de {role.label} não é definido: divisão por zero."
        self.excluded += [
            LeftOut(row=n, reason=reason) for n in table.cells[ROW].filter(unexplained)
        ]
        return faulty

    def _need_rows(self) -> None:
        if self.rows.is_empty():
            last = self.excluded[-1] if self.excluded else None
            table = self.table
            example = f" Linha {table.file_row(last.row)}: {last.reason}" if last and table else ""
            raise Needs(f"Nenhuma linha pôde ser usada.{example}")


def _nothing_passes(chosen: Sequence[Filter], table: Table) -> str:
    culprit = next((c for c in chosen if not filters.select([c], table).any()), None)
    if culprit is None:
        return "Nenhuma linha atende a todos os filtros ao mesmo tempo."
    found = table.cells[culprit.column].drop_nulls().unique(maintain_order=True).head(15)
    return (
        f"Nenhuma linha atende ao filtro {culprit.column}{culprit.operator}{culprit.value}. "
        f"A coluna tem valores como: {'; '.join(found)}."
    )
