"""What the rest of gatte asks of the knowledge base."""

from gatte.bot.knowledge.services.articles import (
    add_samples,
    entries,
    entry,
    frequent,
    index_all,
    load_samples,
    on_menu,
    search,
)

__all__ = [
    "add_samples",
    "entries",
    "entry",
    "frequent",
    "index_all",
    "load_samples",
    "on_menu",
    "search",
]
