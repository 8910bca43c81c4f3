"""Deliverables: a typed structure that rules or a model fill, and its Markdown."""

from consultor.rules.documents.assembly import Rendered, build, render
from consultor.rules.documents.structure import Document
from consultor.rules.documents.vetting import check

__all__ = ["Document", "Rendered", "build", "check", "render"]
