"""The anamnesis: what the client told, what it suggests, and what is still to be asked."""

from consultor.rules.documents.structure import Document


class Anamnesis(Document):
    outline = ("números apurados", "contexto", "relatos", "hipóteses", "metas", "perguntas")
