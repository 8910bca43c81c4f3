import pytest

from consultor.rules import bpmn
from consultor.rules.bpmn import interchange
from tests.consultor.bpmn.processes import every_process


@pytest.fixture(scope="session")
def files():
    return {name: bpmn.to_xml(process) for name, process in every_process().items()}


@pytest.fixture(scope="session")
def diagrams(files):
    return {name: interchange.read(xml) for name, xml in files.items()}
