"""`backup` and `restore`, run as an operator runs them."""

import hashlib
import json
import os
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.running import Product, eventually

pytestmark = pytest.mark.slow

# Through the ORM, which shares no code with the backup.
EVERY_ROW = """
import json
from django.apps import apps
print(json.dumps({
    model._meta.db_table: list(model._base_manager.order_by("pk").values())
    for model in apps.get_models(include_auto_created=True)
    # It holds no data, and every `migrate` adds to it.
    if model._meta.db_table != "core_edit"
}, default=lambda value: bytes(value).hex() if isinstance(value, memoryview) else repr(value)))
"""
# "Server" is PostgreSQL when the tests have one.
DATABASES = {"sqlite": {"DATABASE_URL": ""}, "server": {}}


def shell(product, code):
    return product.manage("shell", "--verbosity", "0", "--command", code).stdout


def contents(product):
    files = product.data / "files"
    return {
        **json.loads(shell(product, EVERY_ROW)),
        "files": {
            str(path.relative_to(files)): path.read_bytes()
            for path in files.rglob("*")
            if path.is_file()
        },
        "secret key": (product.data / "secret_key").read_text(),
    }


def upload(product, contact):
    """The file holds its own name, so that a restored one can be checked by itself."""
    file = SimpleUploadedFile(f"{contact}.bin", contact.encode() + bytes(range(256)))
    body = encode_multipart(BOUNDARY, {"contact": contact, "text": "oi", "file": file})
    headers = {"Content-Type": MULTIPART_CONTENT, "Prefer": "wait=30"}
    assert product.request("POST", "gatte/messages/", body, headers=headers).status == 200


def refusal(product, *arguments):
    done = product.manage(*arguments, check=False)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def rewritten(path, change):
    """A copy with other members, whose checksums are right."""
    with zipfile.ZipFile(path) as original:
        members = {name: original.read(name) for name in original.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    manifest["checksums"] = {k: hashlib.sha256(v).hexdigest() for k, v in members.items()}
    with zipfile.ZipFile(path.with_name("rewritten.zip"), "w") as copy:
        for name, content in (members | {"manifest.json": json.dumps(manifest)}).items():
            copy.writestr(name, content)
    return copy.filename


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A backup of every app's sample work on SQLite, what it holds, and a key."""
    path = tmp_path_factory.mktemp("sample") / "backup.zip"
    with Product("--demo", DATABASE_URL="") as product:
        upload(product, "someone")
        assert product.stop() == 0
        product.manage("backup", path)
        return path, contents(product), product.key


@pytest.mark.parametrize("database", DATABASES)
def test_a_backup_taken_under_load_is_one_moment_of_the_product(database, tmp_path):
    path, answered, enough = tmp_path / "backup.zip", [], threading.Event()

    def customer(number):
        for contact in (f"c{number}-{each}" for each in count()):
            if enough.is_set():
                return
            upload(source, contact)
            answered.append(contact)

    with Product(**DATABASES[database]) as source, ThreadPoolExecutor() as pool:
        customers = [pool.submit(customer, number) for number in range(3)]
        try:
            eventually(lambda: len(answered) > 20)
            promised = set(answered)
            source.manage("backup", path)
        finally:
            enough.set()
        for each in customers:
            each.result()
        final = contents(source)

    with Product(running=False, **DATABASES[database]) as target:
        target.manage("restore", path)
        restored = contents(target)

    files = {row["name"].removesuffix(".bin"): row["file"] for row in restored["core_attachment"]}
    assert promised < files.keys() < set(answered)
    assert all(restored["files"][files[name]].startswith(name.encode()) for name in files)
    assert restored["files"].items() <= final["files"].items()
    for table in ("core_message", "core_attachment", "core_transitionlog", "knox_authtoken"):
        assert [row for row in restored[table] if row not in final[table]] == []
    done = [turn for turn in restored["core_turn"] if turn["status"] == "done"]
    assert [turn for turn in done if turn not in final["core_turn"]] == []
    # Tables read at different moments would disagree here.
    assert len(restored["core_turn"]) == len(files)
    replied = {row["turn_id"] for row in restored["core_message"] if row["author"] == "bot"}
    assert replied == {turn["id"] for turn in done}


def test_sqlite_moves_to_postgresql_and_back_with_equal_rows_and_files(sample, tmp_path):
    if not os.environ.get("TEST_DATABASE_URL"):
        pytest.skip("needs TEST_DATABASE_URL")
    path, expected, key = sample
    with Product(running=False) as server:
        # Content types and permissions are there already, and with other ids.
        shell(server, "from django.core.management import call_command as c; c('migrate', 'auth')")
        server.manage("prepare")
        server.manage("restore", path)
        assert contents(server) == expected
        server.manage("backup", tmp_path / "back.zip")

        server.start()
        server.key = key
        form = ("oi", "4", "Marina Souza", "marina@padaria.com.br", "o PDV trava ao emitir", "2")
        tickets = [row["id"] for row in expected["gatte_ticket"]]
        assert server.say("newcomer", *form)["ticket"]["id"] > max(tickets)
        assert "First run" not in server.output

    with Product(running=False, DATABASE_URL="") as embedded:
        embedded.manage("restore", tmp_path / "back.zip")
        assert contents(embedded) == expected


def test_vectors_move_to_a_server_and_back_and_are_searched_on_each(tmp_path):
    store = """
from balcao.core.models import Collection
Collection.objects.create(name="a").passage_set.create(key=1, position=0, model="m", vector="[3,4]")
"""
    search = """
from balcao.core.retrieval import vectors
found = vectors.load("a", "m")
print(type(found).__name__, *(round(cosine, 3) for cosine in found.near("[1,0]", []).values()))
"""
    with Product(running=False, DATABASE_URL="") as embedded, Product(running=False) as server:
        embedded.manage("migrate")
        shell(embedded, store)
        embedded.manage("backup", tmp_path / "there.zip")
        server.manage("restore", tmp_path / "there.zip")
        searcher, cosine = shell(server, search).split()
        assert cosine == "0.6"
        assert searcher == "InDatabase" or not os.environ.get("TEST_EXPECTS_PGVECTOR")
        server.manage("backup", tmp_path / "back.zip")
        embedded.manage("restore", tmp_path / "back.zip", "--replace")
        assert shell(embedded, search).split() == ["InMemory", "0.6"]


def test_a_backup_from_an_older_schema_is_loaded_there_and_then_migrated(sample, tmp_path):
    path, expected, _key = sample
    with Product(running=False, DATABASE_URL="") as old:
        old.manage("restore", path)
        shell(old, "import axes.models; axes.models.AccessLog.objects.create(username='ana')")
        # A library's history, which has a column and a table still to come.
        old.manage("migrate", "axes", "0008")
        old.manage("backup", tmp_path / "old.zip")
    with zipfile.ZipFile(tmp_path / "old.zip") as backup:
        assert b'"session_hash"' not in backup.read("manifest.json")

    with Product(running=False) as new:
        new.manage("restore", tmp_path / "old.zip")
        restored = contents(new)
        (login,) = restored["axes_accesslog"]
        assert (login["username"], login["session_hash"]) == ("ana", "")
        assert restored | {"axes_accesslog": []} == expected
        assert new.manage("migrate", "--check").returncode == 0


def test_a_refused_restore_changes_nothing(sample, tmp_path):
    path, expected, _key = sample
    (tmp_path / "cut.zip").write_bytes(path.read_bytes()[:-200])

    def from_the_future(manifest, members):
        manifest["migrations"].append(["core", "9999_later"])

    def with_orphans(manifest, members):
        members["tables/core_thread.jsonl"] = b""
        next(each for each in manifest["tables"] if each["name"] == "core_thread")["rows"] = 0

    with Product() as product:
        upload(product, "mine")
        assert "already running" in refusal(product, "restore", path, "--replace")
        product.stop()
        before = contents(product)

        assert "--replace" in refusal(product, "restore", path)
        assert "No such file" in refusal(product, "restore", tmp_path / "absent.zip")
        assert "damaged" in refusal(product, "restore", tmp_path / "cut.zip", "--replace")
        assert "newer" in refusal(product, "restore", rewritten(path, from_the_future), "--replace")
        assert "foreign key" in refusal(
            product, "restore", rewritten(path, with_orphans), "--replace"
        )
        assert "outside the data" in refusal(product, "backup", product.data / "secret_key")
        assert contents(product) == before

        product.manage("restore", path, "--replace")
        assert contents(product) == expected


def test_neither_command_destroys_what_is_not_balcaos(sample, tmp_path):
    sql = "from django.db import connection as c; print(c.cursor().execute({!r}).description)"
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    with Product(running=False) as product:
        shell(product, sql.format("CREATE TABLE core_invoice (total integer)"))
        assert "core_invoice" in refusal(product, "restore", sample[0], "--replace")
        assert "total" in shell(product, sql.format("SELECT * FROM core_invoice"))
        assert "is not a backup" in refusal(product, "backup", notes)
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("database", DATABASES)
def test_secrets_restore_with_the_backups_key_or_with_one_kept_apart(database, tmp_path):
    whole, keyless = tmp_path / "whole.zip", tmp_path / "keyless.zip"
    read = "print(WebhookEndpoint.objects.get().secret, Channel.objects.get().provider.app_secret,"
    read += "Connection.objects.get().headers['Key'])"
    with Product(running=False, DATABASE_URL="") as source:
        source.manage("user", "admin")
        shell(
            source,
            "WebhookEndpoint.objects.create(name='CRM', secret='whsec_hush');"
            "Channel.objects.create(kind='meta', settings={'app_secret': 'app_hush'});"
            "Connection.objects.create(name='ERP', headers={'Key': 'erp_hush'})",
        )
        source.manage("backup", whole)
        source.manage("backup", keyless, "--without-key")
        key = (source.data / "encryption_key").read_text().strip()
    with zipfile.ZipFile(keyless) as archive:
        held = b"".join(map(archive.read, archive.namelist()))
    assert key.encode() not in held
    assert b"_hush" not in held

    with Product(running=False, **DATABASES[database]) as target:
        assert "key is missing or wrong" in target.manage("restore", keyless).stderr
        target.environment["BALCAO_ENCRYPTION_KEY"] = key
        assert shell(target, read) == "whsec_hush app_hush erp_hush\n"
        del target.environment["BALCAO_ENCRYPTION_KEY"]
        target.manage("restore", whole, "--replace")
        target.environment["BALCAO_SECRET_KEY"] = "another"
        assert shell(target, read) == "whsec_hush app_hush erp_hush\n"
