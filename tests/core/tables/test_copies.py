import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from openpyxl import Workbook

from balcao.core.tables import copies, formats, keeping, numbers
from balcao.core.tables.columns import BLOCK_CELLS
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Limits, Options, Unreadable


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Dia;Loja;Valor\n13/01/2025;Sé;1.000\n14/01/2025;Luz;2.000\nTotal;;3.000\n")
    return Stored(path, path.name, Limits(), Options(), tmp_path / "parsed", "digest")


@pytest.fixture
def parses(monkeypatch):
    calls, load = [], formats.load
    monkeypatch.setattr(formats, "load", lambda *given: calls.append(1) or load(*given))
    return calls


def seen(table):
    values = table.numbers("Valor").to_list()
    return table.cells.rows(), values, table.columns, table.excluded, table.notes, table.sheets


def parts(file):
    return [path for path in file.copies.rglob("*") if path.is_file() and path.name != "source"]


def test_the_original_is_parsed_once_and_the_copy_gives_the_same_table(file, parses):
    assert seen(file.read()) == seen(file.read()) == seen(file.read())
    assert len(parses) == 1
    assert seen(file.read()) == seen(replace(file, copies=None).read())


def test_a_workbooks_numbers_stay_numbers_in_the_copy(file):
    book = Workbook()
    for row in (["Loja", "Valor"], ["Sé", 1.234], ["Luz", "2,5"]):
        book.active.append(row)
    book.save(file.path)
    assert seen(file.read()) == seen(file.read()) == seen(replace(file, copies=None).read())


def test_a_long_column_is_interpreted_once(file, monkeypatch):
    file.path.write_text("Dia;Valor\n" + "13/01/2025;1.000\n" * BLOCK_CELLS)
    first = seen(file.read())
    monkeypatch.delattr(numbers, "scan")
    assert seen(file.read()) == first


def test_other_conventions_content_limits_or_code_make_another_copy(file, parses, monkeypatch):
    file.read()
    american = replace(file, options=Options(conventions={"Valor": "en-US"}))
    assert american.read().numbers("Valor").to_list() == [1, 2]
    with pytest.raises(Unreadable, match="limite"):
        replace(file, limits=Limits(max_rows=1)).read()
    monkeypatch.setattr(keeping, "_reader_version", lambda: "next")
    file.read()
    file.path.write_text("Loja;Valor\nSé;7\n")
    assert file.read().numbers("Valor").to_list() == [7]
    assert len(parses) == 5


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"Luz", b"Paz")]
)
def test_a_damaged_copy_is_made_again(file, parses, damage):
    first = seen(file.read())
    for part in parts(file):
        part.write_bytes(damage(part.read_bytes()))
    assert seen(file.read()) == seen(file.read()) == first
    assert len(parses) == 2


def test_a_folder_that_cannot_be_written_costs_only_time(file):
    file.copies.write_text("in the way")
    assert file.read().numbers("Valor").to_list() == [1000, 2000]


def test_readers_and_a_deleter_at_once_all_get_the_table(file):
    def read(turn):
        if turn % 3 == 0:
            copies.forget(file.copies, file.path)
        return file.read().cells.rows()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(12))) == [file.read().cells.rows()] * 12


def test_a_file_deleted_while_it_is_read_leaves_no_copy(file, monkeypatch):
    load = formats.load
    monkeypatch.setattr(formats, "load", lambda *given: file.path.unlink() or load(*given))
    file.read()
    assert not list(file.copies.iterdir())


def test_past_the_limit_the_longest_unused_copy_goes(file, parses, monkeypatch):
    old, new = replace(file, digest="old"), replace(file, digest="new")
    old.read()
    (part,) = parts(file)
    os.utime(part.parent, (0, 0))
    monkeypatch.setattr(copies, "MAX_BYTES", part.stat().st_size)
    new.read()
    new.read()
    assert (len(parses), len(parts(file)), part.exists()) == (2, 1, False)
