"""Spreadsheets as people save them, read into one table. `values` and `stored` load no Polars."""
