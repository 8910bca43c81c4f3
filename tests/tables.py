from balcao.core.tables.grid import Grid, frame_of, text_of
from balcao.core.tables.headers import named
from balcao.core.tables.table import Table
from balcao.core.tables.values import ROW


def from_records(headers, rows):
    """Every row is data, numbered from 2 as under a header. Typed values keep their value."""
    records = ((n, [text_of(value).strip() for value in row]) for n, row in enumerate(rows, 2))
    frame = frame_of(records, len(headers))
    names = named(headers)
    frame.columns = [*names, ROW]
    return Table(Grid(names, frame, has_natives=True), {})
