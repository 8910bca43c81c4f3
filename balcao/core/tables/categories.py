"""Spellings of one category, made one."""

import polars as pl


def folded(text: pl.Expr) -> pl.Expr:
    """Without case, accents or spaces. Spaces between digits stay: "1 23" is not "12 3"."""
    bare = text.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"[\p{Mn}\p{Cf}]", "")
    return bare.str.replace_all(r"(\d)\s+(\d)", "${1}\x00${2}").str.replace_all(r"\s", "")


def unified(cells: pl.Series) -> pl.Series:
    """Each cell in its category's most frequent spelling, the earliest on a tie."""
    text = pl.col("text")
    spellings = cells.to_frame("text").group_by("text", maintain_order=True).len()
    tidy = text.str.normalize("NFC").str.replace_all(r"\s+", " ")
    spellings = spellings.sort("len", descending=True, maintain_order=True).with_columns(
        tidy=tidy, key=folded(text)
    )
    chosen = pl.when(pl.col("key") != "").then(pl.col("tidy").first().over("key"))
    spellings = spellings.with_columns(chosen=chosen)
    if spellings["text"].equals(spellings["chosen"]):
        return cells
    return cells.replace_strict(spellings["text"], spellings["chosen"], return_dtype=pl.String)
