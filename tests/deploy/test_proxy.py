import pytest
from axes.models import AccessAttempt
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from balcao import proxy
from tests.running import Product

URL = "https://desk.example.com"
FROM_THE_PROXY = {"Host": "desk.example.com", "X-Forwarded-Proto": "https"}


@pytest.fixture
def proxied(settings, db):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = URL, [proxy.host_of(URL), "testserver"]
    for name, value in proxy.settings_for(URL).items():
        setattr(settings, name, value)
    return Client(headers=FROM_THE_PROXY)


def locked_address(client, forwarded):
    login = {"username": "ana", "password": "wrong"}
    client.post("/admin/login/", login, headers={"X-Forwarded-For": forwarded})
    return AccessAttempt.objects.get().ip_address


@pytest.mark.parametrize(
    "url", ["http://a.example", "a.example", "https://", f"{URL}/desk", f"{URL}:x", "https://u@a.b"]
)
def test_the_public_url_is_an_https_origin(url):
    with pytest.raises(ImproperlyConfigured, match="BALCAO_PUBLIC_URL"):
        proxy.host_of(url)


def test_plain_http_is_sent_to_the_public_url_except_for_probes(proxied, client):
    assert client.get("/admin/login/")["Location"] == f"{URL}/admin/login/"
    assert client.get("/healthz").status_code == 200
    page = proxied.get("/admin/login/")
    assert page.cookies["csrftoken"]["secure"]
    assert "max-age" in page["Strict-Transport-Security"]


@pytest.mark.parametrize(
    ("forwarded", "address"), [("192.0.2.1, 192.0.2.9", "192.0.2.9"), ("nonsense", "127.0.0.1")]
)
def test_a_failed_login_counts_against_the_address_that_the_proxy_saw(proxied, forwarded, address):
    assert locked_address(proxied, forwarded) == address


def test_without_a_proxy_a_caller_cannot_choose_their_address(db, client):
    assert locked_address(client, "192.0.2.9") == "127.0.0.1"


@pytest.mark.slow
def test_up_behind_a_proxy_passes_the_deployment_checks():
    with Product(BALCAO_PUBLIC_URL=f"{URL}/") as product:
        assert product.manage("check", "--deploy", "--fail-level", "WARNING").returncode == 0
        assert product.request("GET", "/admin/login/", headers=FROM_THE_PROXY).status == 200
        assert product.get("/admin/login/").status == 301
        assert URL in product.curl
