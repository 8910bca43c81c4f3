from consultor.models.board import Card, CardEdit, CheckIn
from consultor.models.content import Firm, Playbook, SectorAdapter
from consultor.models.data import Analysis, Dataset
from consultor.models.deliverables import Deliverable, Version
from consultor.models.evidence import Evidence, Minutes
from consultor.models.sessions import ClientLink, Session

__all__ = [
    "Analysis",
    "Card",
    "CardEdit",
    "CheckIn",
    "ClientLink",
    "Dataset",
    "Deliverable",
    "Evidence",
    "Firm",
    "Minutes",
    "Playbook",
    "SectorAdapter",
    "Session",
    "Version",
]
