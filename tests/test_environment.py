from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured

from balcao import environment
from tests.running import Product

COUNT = partial(environment.count, default=5)
SECONDS = partial(environment.seconds, default=5)
LEVEL = partial(environment.choice, default="INFO", among=("DEBUG", "INFO"))
ZONE = partial(environment.zone, default="UTC")


@pytest.mark.parametrize(
    ("read", "given", "expected"),
    [
        (COUNT, " 30000 ", 30000),
        (COUNT, "", 5),
        (SECONDS, "0.5", 0.5),
        (LEVEL, "debug", "DEBUG"),
        (ZONE, "America/Manaus", "America/Manaus"),
        (environment.text, "$abc12345", "$abc12345"),
        (environment.hosts, "a.example, b.example,", ["a.example", "b.example"]),
    ],
)
def test_a_setting_is_read_as_people_write_it(monkeypatch, read, given, expected):
    monkeypatch.setenv("SETTING", given)
    assert read("SETTING") == expected


@pytest.mark.filterwarnings("ignore:Engine not recognized")
@pytest.mark.parametrize(
    ("read", "given"),
    [
        *((COUNT, each) for each in ("30,000", "30.000", "0")),
        *((SECONDS, each) for each in ("0,5", "nan", "inf", "-1")),
        (LEVEL, "verbose"),
        *((ZONE, each) for each in ("Brasilia", "America", "../x")),
        (environment.mail_server, "ana:abacaxi@mail.example"),
        *((environment.database, each) for each in ("db/abacaxi", "pg://ana:abacaxi@db/x")),
    ],
)
def test_a_wrong_setting_is_refused_by_name_and_not_quoted(monkeypatch, read, given):
    monkeypatch.setenv("SETTING", given)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must be") as refusal:
        read("SETTING")
    assert "abacaxi" not in str(refusal.value)


def test_a_command_stops_at_a_wrong_setting_with_one_line():
    with Product(running=False, BALCAO_MAX_UPLOAD_MB="50MB") as product:
        done = product.manage("doctor", check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("BALCAO_MAX_UPLOAD_MB must be")
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtp://mail.example", 25, None),
        ("smtp+tls://mail.example", 587, "TLS"),
        ("smtp+tls://mail.example:25", 25, "TLS"),
        ("smtp+ssl://mail.example", 465, "SSL"),
        ("smtps://mail.example", 465, "SSL"),
        ("smtps://mail.example:2465", 2465, "SSL"),
        ("smtps://mail.example:587", 587, "TLS"),
    ],
)
def test_a_mail_servers_scheme_gives_its_port_and_encryption(monkeypatch, url, port, security):
    monkeypatch.setenv("SETTING", url)
    found = environment.mail_server("SETTING")
    used = [kind for kind in ("TLS", "SSL") if found.get(f"EMAIL_USE_{kind}")]
    assert (found["EMAIL_PORT"], used) == (port, [security] if security else [])
