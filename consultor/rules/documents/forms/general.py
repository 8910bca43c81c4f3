"""Any other document: a playbook applied to the client, or the evidence on its subject."""

from consultor.rules.documents.case import Case
from consultor.rules.documents.structure import Document, Part
from consultor.rules.kinds import TITLES, Kind


class General(Document):
    @classmethod
    def usual(cls, case: Case) -> tuple[Part | str, ...]:
        if case.playbook:
            return ("números apurados", "método", "aplicação", "próximos passos")
        title = case.order.title
        topic = "achados" if title in ("", TITLES[Kind.GENERAL]) else title
        return ("resumo", topic, "próximos passos")
