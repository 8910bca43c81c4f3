import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.db import encryption, keys
from gatte.flows.rules.requests import Request
from gatte.flows.services import lookups, versions
from gatte.models import Calendar, Connection, FlowFile, Team
from tests.core.api.calling import Caller, problem
from tests.core.console.browsing import url
from tests.fake_erp import TOKEN, status
from tests.gatte.channels.test_secrets import every_row, rotate

HEADERS = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def api(supervisor):
    return Caller(supervisor, "gatte")


def test_headers_are_written_and_never_read(api, erp):
    made = api.post("connections/", name="loja", base_url=erp.url, headers={"X-Key": TOKEN})
    path = f"connections/{made.json()['id']}/"
    answers = [made, api.patch(path, base_url=f"{erp.url}/v2"), api.get("connections/")]
    assert [each.status_code for each in answers] == [201, 200, 200]
    assert answers[1].json()["header_names"] == ["X-Key"]
    assert TOKEN not in "".join(each.text for each in answers) + every_row()
    assert Connection.called("loja").headers == {"X-Key": TOKEN}
    assert api.send("DELETE", path, {}).status_code == 204


def test_saved_secrets_do_not_follow_a_new_address(api, sonia, erp):
    connection, elsewhere = Connection.objects.get(), erp.url.replace("http:", "https:")
    path = f"connections/{connection.pk}/"
    assert problem(api.patch(path, base_url=elsewhere)) == (400, "headers")
    assert "Enter their values again" in sonia.open(connection).submit(base_url=elsewhere).text
    assert Connection.objects.get().base_url == erp.url
    assert api.patch(path, base_url=elsewhere, headers={}).json()["header_names"] == []


def test_a_bad_address_or_header_is_refused_without_repeating_it(api, erp, settings):
    def refusal(**body):
        answer = api.post("connections/", **{"name": "x", "base_url": erp.url, **body})
        assert TOKEN not in answer.text
        return problem(answer)

    logged_in = erp.url.replace("//", f"//me:{TOKEN}@")
    for address in ("erp", "ftp://127.0.0.1", "http://[", f"{erp.url}?key={TOKEN}", logged_in):
        assert refusal(base_url=address) == (400, "base_url")
    for headers in (
        *({"Host": TOKEN}, {f"Key: {TOKEN}": "a"}, {"Key": f"{TOKEN}\r\nOther: 1"}),
        *({"Key": ""}, {"Key": [TOKEN]}, {"a": TOKEN, "A": TOKEN}, [TOKEN]),
    ):
        assert refusal(headers=headers) == (400, "headers")
    assert refusal(name="ERP") == (400, "name")
    settings.WEBHOOK_ALLOWED_HOSTS = []
    for host in ("127.0.0.1", "localhost", "[::1]", "2130706433"):
        assert refusal(base_url=f"http://{host}:{erp.server_port}") == (400, "base_url")


def test_a_supervisor_adds_edits_and_tests_one_and_sees_no_secret(sonia, erp):
    typed = {"base_url": erp.url, "header_0": "X-Key", "secret_0": TOKEN}
    pages = [
        sonia.add(Connection, name="erp", **typed),
        sonia.add(Connection, name="loja", **typed),
    ]
    assert "Enter it again" in pages[0].text
    made = Connection.called("loja")
    pages += [sonia.open(made), sonia.open(made).submit(header_1="X-Loja", secret_1="7")]
    assert Connection.called("loja").headers == {"X-Key": TOKEN, "X-Loja": "7"}
    sonia.open(made).submit(header_1="")
    assert Connection.called("loja").headers == {"X-Key": TOKEN}

    erp.answers |= {"/a": {"boletos": [{"linha": "<b>", "eco": TOKEN}]}, "/b": status(401)}
    test = sonia.get(url(Connection, "test", made.pk))
    pages += [test.submit(path="/a"), test.submit(path="/b"), sonia.get(reverse("console:home"))]
    assert "boletos.0.linha" in pages[-3].text
    assert "&lt;b&gt;" in pages[-3].text
    assert all("denied access" in page.text for page in (*pages[-2:], sonia.open(made)))
    history = repr(list(LogEntry.objects.values()))
    assert TOKEN not in history + "".join(page.text for page in pages)


def test_secrets_are_rotated_and_a_lost_key_is_named(erp, settings, tmp_path):
    file = settings.ENCRYPTION_KEY_FILE = tmp_path / "key"
    Connection.objects.update(headers=HEADERS)
    rotate()
    new, old = keys.known()
    file.write_text(new)
    assert Connection.objects.get().headers == HEADERS
    file.write_text(old)
    with pytest.raises(lookups.Failed, match="encryption key"):
        lookups.ask("erp", Request("GET", "/"), "k")
    assert (encryption.unreadable(), erp.requests) == ([Connection.objects.get()], [])


def test_a_file_is_added_replaced_and_deleted(sonia, django_capture_on_commit_callbacks):
    def upload(content):
        return SimpleUploadedFile("tabela.pdf", content)

    [file] = sonia.add(FlowFile, name="Preços", upload=upload(b"one")).rows
    assert file.name == "Preços.pdf"
    assert "already in use" in sonia.add(FlowFile, name="precos", upload=upload(b"x")).text
    with django_capture_on_commit_callbacks(execute=True):
        [new] = sonia.open(file).submit(upload=upload(b"two")).rows
        assert sonia.client.get(url(FlowFile, "download", file.pk)).getvalue() == b"two"
        assert sonia.get(url(FlowFile, "delete", file.pk)).submit().rows == []
    assert not any(each.file.storage.exists(each.file.name) for each in (file, new))


def test_what_the_published_bot_uses_is_neither_deleted_nor_renamed(api, sonia, erp):
    routes = {
        "connections": Connection.objects.get(),
        "calendars": Calendar.objects.create(name="Sala"),
        "teams": Team.objects.create(name="Recepção"),
    }
    file = FlowFile.objects.create(name="a.pdf", file="a")
    branch = [{"do": "book", "calendar": "sala"}, {"do": "hand_over", "team": "recepcao"}]
    steps = [{"call": "erp", "path": "/"}, {"say": "Veja", "file": "a.pdf"}]
    steps += [{"if": {"value": "contact.name", "present": True}, "then": branch}]
    versions.publish({"menu": [], "flows": {"visita": {"steps": steps}}}, None)
    for route, record in routes.items():
        path = f"{route}/{record.pk}/"
        assert problem(api.send("DELETE", path, {})) == (409,)
        assert problem(api.patch(path, name="outro")) == (400, "name")
        assert api.patch(path, name=record.name.upper()).status_code == 200
    for record in (*routes.values(), file):
        refusals = (
            sonia.open(record).submit(name="outro"),
            sonia.get(url(record, "delete", record.pk)),
            sonia.list(type(record)).act("delete_selected", record),
        )
        assert all("uses it, in: Visita" in page.text for page in refusals)
    versions.publish({"menu": [], "flows": {}}, None)
    for route, record in routes.items():
        assert api.send("DELETE", f"{route}/{record.pk}/", {}).status_code == 204
