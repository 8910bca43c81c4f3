"""Running a method on a sheet written inline, with semicolons between its cells."""

from datetime import date
from decimal import Decimal

from consultor.rules.analyses import running
from consultor.rules.analyses.spec import Request
from tests.tables import from_records

TODAY = date(2026, 3, 31)


def sheet(text):
    """Rows are separated by `|` or line ends. The first row under the header is row 2."""
    lines = [line.strip() for line in text.replace("|", "\n").strip().splitlines() if line.strip()]
    headers, *rows = (line.split(";") for line in lines)
    return from_records(headers, rows)


class Analysis:
    """Unless `columns` is given, each header is the name of the role that it fills."""

    def __init__(self, method, text=None, *, columns=None, where=(), **params):
        self.sheet = sheet(text) if text else None
        if columns is None:
            columns = {header: header for header in self.sheet.headers} if text else {}
        self.request = Request(method, columns, params, where)
        self.result = running.run(self.request, self.sheet, TODAY)

    def figures(self, names):
        return [self.result.figures[name] for name in names.split()]

    def __getitem__(self, name):
        return Decimal(self.result.figures[name])

    def column(self, name):
        return [row[name] for row in self.result.table]

    def behind(self, key):
        return running.rows_behind(self.request, self.sheet, TODAY, key)

    @property
    def excluded(self):
        return {item.row: item.reason for item in self.result.rows_excluded}

    def assumes(self, words):
        return any(words in assumption for assumption in self.result.assumptions)
