"""A limit admits its own value, and its refusal names the number."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from balcao.core.jobs.services import jobs
from consultor.models import Dataset
from consultor.services import sessions
from tests.core.api.calling import problem

MEGABYTE = 1024 * 1024


@pytest.fixture
def upload(clara):
    route = f"/api/v1/consultor/sessions/{sessions.create(clara.user).pk}/datasets/"
    return lambda data: clara.client.post(route, {"file": SimpleUploadedFile("vendas.csv", data)})


def test_a_message_has_at_most_16_000_characters(clara):
    assert clara.post("messages/", conversation_id="c", text="ã" * 16_000).status_code == 202
    refused = clara.post("messages/", conversation_id="c", text="ã" * 16_001)
    assert problem(refused) == (400, "text")
    assert "16000" in refused.json()["detail"]


def test_a_spreadsheet_over_the_size_limit_is_refused_and_not_stored(upload, settings):
    settings.MAX_UPLOAD_BYTES = MEGABYTE
    refused = upload(b"a" * (MEGABYTE + 1))
    assert problem(refused) == (413, "file")
    assert "1 MB" in refused.json()["detail"]
    assert not Dataset.objects.exists()


@pytest.mark.parametrize(("rows", "state"), [(50, "done"), (51, "failed")])
def test_a_spreadsheet_over_the_row_limit_fails_at_its_first_reading(
    clara, upload, settings, rows, state
):
    settings.MAX_UPLOAD_ROWS = 50
    lines = ["cliente,valor", *(f"Loja {number},{number}" for number in range(rows))]
    posted = upload("\n".join(lines).encode()).json()

    jobs.run(Dataset.objects.get(pk=posted["id"]))

    read = clara.get(f"datasets/{posted['id']}/").json()
    assert read["state"] == state
    assert ("limite de 50 linhas" in read["error"]) == (state == "failed")
