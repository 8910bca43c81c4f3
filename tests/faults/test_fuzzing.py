"""Schemathesis makes valid and invalid requests from our OpenAPI description."""

import json
import os
import re
import socket
import subprocess
import sys

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.running import ROOT, Product

pytestmark = pytest.mark.slow

# For a longer search: FUZZING_OPTIONS="--seed 2 -n 100 --phases coverage,fuzzing"
OPTIONS = os.environ.get("FUZZING_OPTIONS", "--seed 1 -n 15 --phases fuzzing").split()
FIXED_OPTIONS = (
    "--checks not_a_server_error --mode all --no-shrink --continue-on-failure --max-redirects 0"
    " --generation-database none --suppress-health-check all --warnings off --no-color"
)


@pytest.fixture
def nowhere():
    """An address of our own that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def real_ids(product, nowhere):
    channel = {"instance": "a", "api_key": "b", "webhook_secret": "c" * 32, "base_url": nowhere}
    connected = product.post("gatte/channels/", {"kind": "evolution", **channel}).json["id"]
    campaign = {"name": "Natal", "text": "Oi", "audience": {"contacts": ["41987990000"]}}
    assert product.post("gatte/campaigns/", {**campaign, "channel": connected}).status == 201
    assert product.post("gatte/calendars/", {"name": "Sala"}).status == 201
    assert product.post("gatte/connections/", {"name": "erp", "base_url": nowhere}).status == 201
    field = {"record": "ticket", "name": "Caixas", "kind": "number"}
    assert product.post("gatte/custom-fields/", field).status == 201
    faq = SimpleUploadedFile("faq.md", b"# Tem garantia?\n\nTodo produto tem um ano de garantia.")
    form, headers = encode_multipart(BOUNDARY, {"file": faq}), {"Content-Type": MULTIPART_CONTENT}
    assert product.request("POST", "gatte/sources/", form, headers=headers).status < 300
    session = product.get("consultor/sessions/").json["results"][0]["id"]
    checkins = f"consultor/sessions/{session}/checkins/"
    assert product.post(checkins, {"at": "2099-01-05T09:00"}).status == 201
    paths = product.get("schema/", format="json").json["paths"]
    lists = [path for path in paths if f"{path}{{id}}/" in paths and "get" in paths[path]]
    rows = {path.removeprefix("/api/v1/")[:-1]: product.get(path).json["results"] for path in lists}
    ids = {name: [row["id"] for row in found] for name, found in rows.items()}
    ids["contacts"] = [row["contact"] for row in rows["gatte/conversations"]]
    ids["turns"] = [product.say("someone", "oi")["id"]]
    return ids


def test_no_request_to_the_demo_gets_a_server_error(nowhere):
    own = {"BALCAO_META_URL": nowhere, "BALCAO_WEBHOOK_ALLOWED_HOSTS": "127.0.0.1"}
    with Product("--demo", **own) as product:
        ids = real_ids(product, nowhere)
        assert [name for name, found in ids.items() if not found] == []
        run = subprocess.run(
            [
                *(sys.executable, "-m", "schemathesis.cli", "run", f"{product.url}/api/v1/schema/"),
                *(
                    "--header",
                    f"Authorization: Bearer {product.key}",
                    *FIXED_OPTIONS.split(),
                    *OPTIONS,
                ),
            ],
            cwd=product.folder,
            env={
                "PYTHONPATH": str(ROOT),
                "SCHEMATHESIS_HOOKS": "tests.faults.fuzzing_hooks",
                "FUZZING_IDS": json.dumps(ids),
                "FUZZING_NOWHERE": nowhere,
            },
            capture_output=True,
            text=True,
        )
        print(run.stdout, run.stderr, product.output)  # noqa: T201

        assert run.returncode == 0
        assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 1000
        # A worker's failure reaches no caller as a 500.
        assert "Traceback" not in product.output
