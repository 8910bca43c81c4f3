import json
import re
import shlex
import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from balcao.core.ops.embedded import web
from tests.running import ROOT, Product, eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def product():
    with Product("--demo", running=False, BALCAO_MAX_UPLOAD_MB=1) as fresh:
        fresh.early_key = fresh.new_key("early", "gateway")
        fresh.start()
        yield fresh
        assert fresh.stop(signal.SIGINT) == 0
        assert "Traceback" not in fresh.output


def test_the_printed_curl_line_gets_the_menu_even_if_apikey_ran_first(product):
    words = shlex.split(product.curl)
    headers = dict(words[at + 1].split(": ") for at, word in enumerate(words) if word == "-H")
    address = urlsplit(words[2])

    answer = product.request("POST", address.path, json.loads(words[-1]), headers=headers)

    assert product.url.endswith(address.netloc)
    assert (answer.status, answer.json["state"]) == (200, "STATE_MENU")
    assert product.get("gatte/conversations/", key=product.early_key).status == 200


def test_the_demo_prints_a_way_in_for_each_role(product):
    ways = dict(line.split()[:2] for line in product.output.splitlines() if " demo-" in line)

    assert ways == {
        "demo-gateway": "key",
        **{f"demo-{role}": "password" for role in ("agent", "supervisor", "consultant", "product")},
    }


def test_a_second_up_on_the_same_folder_is_refused(product):
    refused = product.manage("up", "--port", 0, check=False)

    assert refused.returncode == 1
    assert "already running" in refused.stderr


def test_a_busy_port_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as busy, Product(running=False) as other:
        port = busy.getsockname()[1]
        refused = other.manage("up", "--port", port, check=False)

    assert refused.returncode == 1
    assert f"Port {port} is in use" in refused.stderr


def test_a_body_that_is_too_large_gets_the_apis_own_error(product):
    file = SimpleUploadedFile("large.pdf", bytes(3_000_000))
    body = encode_multipart(BOUNDARY, {"contact": "verbose", "file": file})

    answer = product.request(
        "POST", "gatte/messages/", body, headers={"Content-Type": MULTIPART_CONTENT}
    )

    assert answer.status == 413
    assert answer.headers["Content-Type"].startswith("application/problem+json")


def test_chat_shows_what_an_agent_writes_while_it_is_open(product):
    log = product.folder / "chat.log"
    chat = product.spawn(ROOT / "manage.py", "chat", "gatte", "--as", "lia", log=log, typing=True)
    chat.stdin.write(b"quero falar com um atendente\n")
    chat.stdin.flush()
    [waiting] = eventually(lambda: product.get("gatte/escalations/", contact="lia").json["results"])

    product.post(f"gatte/escalations/{waiting['id']}/messages/", {"text": "psiu", "private": True})
    product.post(f"gatte/escalations/{waiting['id']}/messages/", {"text": "Pois não?"})

    eventually(lambda: "admin: Pois não?" in log.read_text())
    chat.stdin.close()
    assert chat.wait() == 0
    assert "psiu" not in log.read_text()


def test_chat_needs_no_server_and_reads_piped_lines():
    with Product(running=False) as alone:
        typed = "oi\n\n4\nMarina Souza\nmarina@example.com\no PDV trava ao emitir a nota\n2"
        printed = alone.manage("chat", "gatte", typed=typed).stdout

    assert printed.count("gatte: ") == 6
    assert "protocolo" in printed.rsplit("gatte: ", 1)[1].lower()


@pytest.mark.parametrize(
    ("host", "url", "names"),
    [
        ("0.0.0.0", "http://127.0.0.1:80", ["*"]),
        ("::", "http://[::1]:80", ["*"]),
        ("192.0.2.7", "http://192.0.2.7:80", ["192.0.2.7"]),
        ("2001:db8::7", "http://[2001:db8::7]:80", ["[2001:db8::7]"]),
    ],
)
def test_callers_may_use_the_address_that_up_listens_on(host, url, names):
    assert (web.url(host, 80), web.names_for(host)) == (url, names)


def test_the_example_file_and_the_docs_list_every_setting():
    read = set(re.findall(r'env\.\w+\("(\w+)"', (ROOT / "balcao" / "settings.py").read_text()))

    for page in (Path(".env.example"), Path("docs/configuration.md")):
        assert read - set(re.findall(r"\w+", (ROOT / page).read_text())) == set()
