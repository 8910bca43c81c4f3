"""Which reader a file's content calls for. A reader's library loads only when it is needed."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from balcao.core.tables import decoding, delimited, signatures, workbooks, zipped
from balcao.core.tables.grid import Grid
from balcao.core.tables.signatures import Form
from balcao.core.tables.values import ACCEPTED, Limits, Options, Unreadable


def load(data: bytes, options: Options, limits: Limits) -> Grid:
    if data.startswith(workbooks.ZIP):
        with workbooks.damage_explained():
            archive = ZipFile(BytesIO(data))
            if not zipped.is_document(archive):
                zipped.check_bundle(archive, limits)
                from balcao.core.tables import invoices

                return invoices.load_archive(archive, options, limits)
    if workbooks.is_workbook(data):
        return workbooks.load(data, options, limits)
    data, notes = decoding.to_utf8(data)
    grid = _from_text(data, options, limits)
    return replace(grid, notes=notes + grid.notes)


def _from_text(data: bytes, options: Options, limits: Limits) -> Grid:
    match signatures.form_of(data):
        case None:
            return delimited.load(data, options, limits)
        case Form.OFX:
            from balcao.core.tables import statements

            return statements.load(data.decode(), limits)
        case Form.NFE:
            from balcao.core.tables import invoices

            return invoices.load(data.decode(), options, limits)
        case Form.HTML:
            from balcao.core.tables import pages

            return pages.load(data, options, limits)
        case Form.SPREADSHEET_ML:
            from balcao.core.tables import spreadsheetml

            return spreadsheetml.load(data.decode(), options, limits)
        case other:
            raise Unreadable(f"O arquivo é {other.value}, seja qual for a extensão. {ACCEPTED}")
