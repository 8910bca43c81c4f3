"""What was read of a question. It is light to import, as it crosses from the child process."""

from dataclasses import dataclass

from consultor.rules.queries.spec import Query


@dataclass(frozen=True)
class Understood:
    dataset: int | None = None
    query: Query | None = None
    # With no query: what to ask back, or what was not understood.
    question: str = ""
    # Guesses that were made, and harmless words that were not used.
    remarks: tuple[str, ...] = ()
