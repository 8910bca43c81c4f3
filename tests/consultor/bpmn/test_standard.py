"""The files, as the OMG's schema and the bpmn.io tools judge them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import etree

HERE = Path(__file__).parent
SCHEMA = HERE / "node_modules/bpmn-moddle/resources/bpmn/xsd/BPMN20.xsd"

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and SCHEMA.exists()),
    reason="needs Node.js, and the npm packages that `make test` installs",
)


def test_every_file_follows_the_schema(files):
    schema = etree.XMLSchema(etree.parse(SCHEMA))
    for name, xml in files.items():
        assert schema.validate(etree.fromstring(xml.encode())), (name, schema.error_log)


def test_moddle_and_bpmnlint_complain_only_about_files_broken_on_purpose(files):
    broken = {
        "dangling": files["long"].replace('targetRef="Task_2"', 'targetRef="Nowhere"'),
        "only a warning": files["long"].replace("exclusiveGateway", "inclusiveGateway"),
    }
    result = subprocess.run(
        ["node", "check.mjs"],
        cwd=HERE,
        input=json.dumps(files | broken),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    complaints = json.loads(result.stdout)
    assert complaints.pop("dangling")[0].startswith("moddle:")
    assert complaints.pop("only a warning")[0].startswith("no-inclusive-gateway:")
    assert complaints == {}
