"""Every response has a Content Security Policy, and every page is written to fit it."""

from html.parser import HTMLParser

import pytest
from django.test import Client
from knox.models import AuthToken

from balcao.core.console import home
from tests.gatte.chatting import NOW
from tests.routes.test_languages import addresses
from tests.routes.test_roles import make_samples

OWN = {"'self'", "'none'"}
BEYOND_OWN = {
    "img-src": {"data:", "blob:"},
    "media-src": {"blob:"},
    "style-src": {"'unsafe-inline'"},
    "script-src": {"'unsafe-eval'"},
}


def policy_of(response):
    parts = (part.split() for part in response["Content-Security-Policy"].split(";"))
    return {name: set(sources) for name, *sources in parts}


class InlineScripts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "script" and "src" not in attrs and attrs.get("type") != "application/json":
            self.found.append(tag)
        self.found += [
            name
            for name, value in attrs.items()
            if name.startswith(("on", "hx-on")) or (value or "").startswith(("javascript:", "js:"))
        ]


def test_no_page_allows_another_origin_or_has_an_inline_script(admin_user, client, time_machine):
    time_machine.move_to(NOW)
    AuthToken.objects.create(admin_user)
    client.force_login(admin_user)
    pages = 0
    for url in [*addresses(make_samples(admin_user)), "/api/v1/docs/"]:
        got = client.get(url)
        policy = policy_of(got)
        assert "default-src" in policy, url
        for name, sources in policy.items():
            assert sources <= OWN | BEYOND_OWN.get(name, set()), url
        if got.status_code == 200 and "html" in got["Content-Type"]:
            pages += 1
            assert InlineScripts(got.text).found == [], url
        if url.startswith("/client/"):
            assert policy.get("script-src", policy["default-src"]) == {"'none'"}, url
    assert pages > 100


@pytest.mark.parametrize(
    ("url", "host", "status"),
    [
        ("/api/v1/docs/", "localhost", 200),
        ("/nowhere/", "localhost", 404),
        ("/", "other.invalid", 400),
    ],
)
def test_outside_the_console_nothing_is_evaluated(client, url, host, status):
    got = client.get(url, headers={"Host": host})
    assert (got.status_code, policy_of(got)["script-src"]) == (status, {"'self'"})


def test_a_crash_and_a_refused_form_have_the_policy_too(agent, register):
    def broken(request):
        raise RuntimeError

    register(home.Tile(broken, 1))
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    client.force_login(agent)
    for got, status in ((client.get("/admin/"), 500), (client.post("/admin/login/"), 403)):
        assert (got.status_code, policy_of(got)["default-src"]) == (status, {"'self'"})
