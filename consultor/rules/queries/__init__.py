"""Questions on a spreadsheet: read into a typed query, which Polars runs."""
