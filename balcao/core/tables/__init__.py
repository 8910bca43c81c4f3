"""Spreadsheets as people save them, read into one table. Only `values` is free of Polars."""
