import cProfile
import pstats
from datetime import date

import pytest
from openpyxl import Workbook

from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options
from consultor.rules import tabulating


@pytest.mark.parametrize("cell", ["3.000", "03/04/2026", '="007"'])
def test_the_calls_that_a_preview_makes_grow_no_faster_than_the_columns(tmp_path, cell):
    def calls(width):
        file = Stored(tmp_path / "wide.csv", "wide.csv", Limits(), Options())
        file.path.write_text("\n".join(";".join([each] * width) for each in ("valor", cell, cell)))
        with cProfile.Profile() as profile:
            assert len(tabulating.preview(file, []).columns) == width
        return pstats.Stats(profile).total_calls

    calls(2)  # The first also compiles patterns.
    assert calls(80) < 4.2 * calls(20)


def test_a_workbooks_rows_are_shown_as_in_brazil(tmp_path):
    file, book = Stored(tmp_path / "a.xlsx", "a.xlsx", Limits(), Options()), Workbook()
    book.active.append(["Valor", "Dia", "Conta"])
    book.active.append([1250.5, date(2027, 3, 5), "3.1"])
    book.save(file.path)
    assert tabulating.preview(file, []).first_rows[0].cells == ["1250,5", "05/03/2027", "3.1"]
