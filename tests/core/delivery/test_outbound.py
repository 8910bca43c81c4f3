import socket
import ssl
import subprocess
import time
from http.server import BaseHTTPRequestHandler
from ipaddress import IPv4Network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from balcao.core.delivery.services import outbound
from tests.loopback import HOST, LoopbackServer

PUBLIC = "93.184.216.34"
INTERNAL = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "127.0.0.0/8", "169.254.0.0/16")


class FakeNetwork:
    """Stands in for the resolver and for sockets, so nothing is looked up or opened."""

    def __init__(self):
        self.answers, self.dialled = [], []

    def resolve(self, host, port):
        return [(socket.AF_INET, (address, port)) for address in self.answers.pop(0)]

    def connect(self, address):
        self.dialled.append(address)
        raise ConnectionRefusedError

    def settimeout(self, seconds):
        assert seconds > 0

    def __enter__(self):
        return self

    def __exit__(self, *error):
        return False


@pytest.fixture
def network(monkeypatch):
    fake = FakeNetwork()
    monkeypatch.setattr(outbound, "resolve", fake.resolve)
    monkeypatch.setattr(socket, "socket", lambda *arguments: fake)
    return fake


@given(st.one_of(st.ip_addresses(network=IPv4Network(each)) for each in INTERNAL))
def test_an_internal_address_is_not_public_however_it_is_wrapped(address):
    six_to_four = f"2002:{address.packed[:2].hex()}:{address.packed[2:].hex()}::1"
    spellings = (str(address), f"::ffff:{address}", f"::{address}", f"64:ff9b::{address}")
    assert not any(map(outbound.is_public, (*spellings, six_to_four)))


@pytest.mark.parametrize("address", [PUBLIC, f"::ffff:{PUBLIC}", "2606:2800:220:1::1"])
def test_a_public_address_is_public(address):
    assert outbound.is_public(address)


@pytest.mark.parametrize(
    "address",
    "10.1.2.3 0.0.0.0 100.64.0.1 224.0.0.1 :: ::1 fe80::1%2 fd00::1 fec0::1 ::ffff:7f00:1".split(),  # noqa: SIM905
)
def test_a_name_that_resolves_inwards_is_refused_before_connecting(network, address):
    network.answers = [[address]]
    with pytest.raises(outbound.ForbiddenAddress):
        outbound.post_guarded("https://crm.invalid/", b"", {}, allowed_hosts=["other.invalid"])
    assert network.dialled == []


def test_only_the_checked_address_is_dialled_when_the_name_changes(network):
    network.answers = [["10.1.2.3", PUBLIC], ["10.1.2.3"]]
    with pytest.raises(ConnectionRefusedError):
        outbound.post_guarded("https://crm.invalid/", b"", {})
    assert network.dialled == [(PUBLIC, 443)]


def test_a_listed_host_may_be_private(network):
    network.answers = [["10.1.2.3"]]
    with pytest.raises(ConnectionRefusedError):
        outbound.post_guarded("http://CRM.invalid:81/", b"", {}, allowed_hosts=[" crm.Invalid"])
    assert network.dialled == [("10.1.2.3", 81)]


def test_a_proxy_in_the_environment_is_ignored(network, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://proxy.invalid:3128")
    network.answers = [[PUBLIC]]
    with pytest.raises(outbound.NotConnected):
        outbound.request("POST", "http://crm.invalid/", b"", {})
    assert network.dialled == [(PUBLIC, 80)]


def test_a_redirect_is_not_followed(webhook_receiver):
    webhook_receiver.status = 307
    assert outbound.request("POST", f"{webhook_receiver.url}/ação?a=%20", b"{}", {}).status == 307
    assert [each.path for each in webhook_receiver.requests] == ["/hook/a%C3%A7%C3%A3o?a=%20"]


def test_a_long_answer_is_cut(webhook_receiver):
    webhook_receiver.body = b"x" * outbound.MAX_ANSWER_BYTES * 4
    assert (
        len(outbound.request("POST", webhook_receiver.url, b"{}", {}).body)
        == outbound.MAX_ANSWER_BYTES
    )


def test_an_answer_that_trickles_times_out(webhook_receiver):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
        while True:
            handler.wfile.write(b"z")
            time.sleep(0.02)

    webhook_receiver.answer = trickle
    with pytest.raises(TimeoutError):
        outbound.request("POST", webhook_receiver.url, b"{}", {}, seconds=0.2)


class Accepting(BaseHTTPRequestHandler):
    def do_POST(self):
        self.send_response_only(204)
        self.end_headers()


def test_https_reaches_a_server_only_once_its_certificate_is_trusted(
    tmp_path, monkeypatch, request
):
    pem = tmp_path / "server.pem"
    make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    named = ["-addext", f"subjectAltName=IP:{HOST}", "-keyout", pem, "-out", pem]
    subprocess.run([*make.split(), *named], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    server = LoopbackServer(Accepting)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    url = server.url.replace("http:", "https:")
    request.addfinalizer(outbound.tls.cache_clear)
    with server:
        with pytest.raises(outbound.NotConnected, match="CERTIFICATE_VERIFY_FAILED"):
            outbound.request("POST", url, b"", {})
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        outbound.tls.cache_clear()
        assert outbound.request("POST", url, b"", {}).status == 204
