import pytest

from gatte.flows.rules import stock
from gatte.flows.services import versions
from gatte.models import Calendar, Team
from tests.gatte.flows.documents import BILLED, CLINIC, CPF, SETTLED, WHO


@pytest.fixture
def publish(db):
    """Publishes these flows before the stock ones, with the first as option 1."""

    def publish(**flows):
        document = stock.document()
        for name, flow in flows.items():
            document["flows"][name] = flow if isinstance(flow, dict) else {"steps": flow}
        document["menu"][0] = {"label": "Primeira", "flow": next(iter(flows))}
        return versions.publish(document, None)

    return publish


@pytest.fixture
def clinic(erp):
    Team.objects.create(name="Financeiro")
    for name in ("Dra. Ana", "Dr. Bruno"):
        Calendar.objects.create(name=name, minutes=30)
    erp.answers[f"/pacientes/{CPF}"] = {"nome": "Marta", "ativo": True, "diagnostico": "sigiloso"}
    erp.answers[f"/boletos/{CPF}"] = BILLED
    erp.answers[f"/boletos/{WHO}"] = SETTLED
    versions.publish(CLINIC, None)
    return erp
