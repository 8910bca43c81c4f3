import re

from django.contrib.staticfiles import finders
from django.core.management import call_command


def test_the_schema_is_valid_and_generates_with_no_warning(db, tmp_path):
    file = tmp_path / "schema.yaml"
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", file)
    assert "/api/v1/gatte/escalations/{id}/transitions/" in file.read_text("utf-8")


def test_the_schema_is_open_and_describes_keys_and_problems(db, client):
    schema = client.get("/api/v1/schema/").json()
    assert schema["components"]["securitySchemes"]["key"]["scheme"] == "bearer"
    answers = schema["paths"]["/api/v1/gatte/messages/"]["post"]["responses"]
    assert answers.keys() == {"200", "202", "4XX"}
    assert client.get("/api/v1/schema/?format=yaml").content.startswith(b"openapi:")


def test_the_docs_page_loads_only_files_that_we_serve(client):
    page = client.get("/api/v1/docs/").content.decode()
    *files, script = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert files
    assert all(finders.find(file.removeprefix("/static/")) for file in files)
    assert script.startswith("/api/v1/docs/?")
    assert "SwaggerUIBundle" in client.get(script).text
