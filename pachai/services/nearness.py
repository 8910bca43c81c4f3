"""Comparing a text with a product's verdicts by meaning.

The index is a cache of them, brought up to date by the search. That embeds texts, so hold no lock.
"""

from balcao.core.inference import encoders
from balcao.core.retrieval import index
from balcao.core.retrieval.values import Document
from pachai.models import Product


def to_verdicts(product: Product, text: str) -> dict[int, float]:
    """Cosines for the nearest verdicts, by number. Empty while the models are off."""
    if not encoders.tag():
        return {}
    collection = f"pachai.verdicts.{product.pk}"
    # A verdict is never edited or deleted.
    new = product.verdicts.exclude(number__in=index.keys(collection))
    index.put(
        collection,
        (Document(v.number, v.pain, (v.decision,), f"{v.decision}\n{v.value}") for v in new),
    )
    return {each.key: each.meaning or 0 for each in index.candidates(collection, text)}
