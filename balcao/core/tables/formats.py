"""Which reader a file's content calls for. A reader's library loads only when it is needed."""

import re
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from balcao.core.tables import decoding, delimited, workbooks, zipped
from balcao.core.tables.grid import Grid
from balcao.core.tables.values import Limits, Options, Unreadable

OPENING_BYTES = 4096
REFUSED = {
    rb"(?is)\s*(<\?xml|<workbook).*(office:spreadsheet|office:document)": "uma planilha em XML",
    rb"(?is)\s*(<.*)?<(!doctype html|html|table)[\s>]": "uma página HTML",
    rb"(?i)mime-version:": "uma página HTML",
    rb"\s*<\?xml": "um XML",
    rb'\s*(\[\s*)?\{\s*"': "um JSON",
}

_OFX = re.compile(rb"(?is)\s*OFXHEADER\s*:|(\s*<[?!][^>]*>|\s*[A-Z]+:[^\n<]*+)*+\s*<OFX[\s>]")
_NFE = re.compile(rb"(?s)\s*<.*?(portalfiscal\.inf\.br/nfe[\"']|<(\w+:)?infNFe\s)")


def load(data: bytes, options: Options, limits: Limits) -> Grid:
    if data.startswith(workbooks.ZIP):
        with workbooks.damage_explained():
            archive = ZipFile(BytesIO(data))
            if not zipped.is_document(archive):
                zipped.check_bundle(archive, limits)
                from balcao.core.tables import invoices

                return invoices.load_archive(archive, limits)
    if workbooks.is_workbook(data):
        return workbooks.load(data, options, limits)
    data, notes = decoding.to_utf8(data)
    grid = _from_text(data, options, limits)
    return replace(grid, notes=notes + grid.notes)


def _from_text(data: bytes, options: Options, limits: Limits) -> Grid:
    opening = data[:OPENING_BYTES]
    if _OFX.match(opening):
        from balcao.core.tables import statements

        return statements.load(data.decode(), limits)
    if _NFE.match(opening):
        from balcao.core.tables import invoices

        return invoices.load(data.decode(), limits)
    for pattern, what in REFUSED.items():
        if re.match(pattern, opening):
            raise Unreadable(f"O arquivo é {what}, seja qual for a extensão. {decoding.SAVE_AS}")
    return delimited.load(data, limits, has_header=options.has_header)
