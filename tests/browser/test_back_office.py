"""What supervisors and the administrator do outside the inbox."""

import re
from datetime import date, timedelta

import pytest

from tests.browser.logins import log_in
from tests.gatte.chatting import LEAD
from tests.loopback import HOST
from tests.receivers import WebhookReceiver
from tests.running import Product, eventually

pytestmark = pytest.mark.slow
expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@pytest.fixture(scope="module")
def office(chromium):
    """Its own, since these tests count keys, webhooks and contacts."""
    with Product(BALCAO_WEBHOOK_ALLOWED_HOSTS=HOST) as product:
        yield product


@pytest.fixture
def tab(browser, office):
    with browser.new_context(base_url=office.url, locale="en") as context:
        page = context.new_page()
        page.goto("/")
        log_in(page, "admin", office.password)
        page.wait_for_selector(".panels")
        yield page


def test_a_crm_is_added_once_fails_on_home_and_is_tried_again(tab, office):
    with WebhookReceiver() as crm:
        crm.status = 500
        tab.goto("/admin/core/webhookendpoint/add/")
        tab.fill("#id_name", "Pipedrive")
        tab.fill("#id_url", crm.url)
        tab.check("[name=events][value='lead.saved']")
        tab.locator("[name=_save]").click()
        expect(tab.locator("#key")).to_contain_text("whsec_")
        tab.reload()
        expect(tab.get_by_text("shown only once")).to_be_visible()
        expect(tab.locator("#result_list").get_by_text("Pipedrive")).to_have_count(1)

        tab.goto("/console/gatte/playground/")
        for count, text in enumerate(LEAD, 1):
            tab.get_by_role("textbox", name="Message").fill(text)
            tab.keyboard.press("Enter")
            expect(tab.locator(".from-bot")).to_have_count(count)
        tab.get_by_role("button", name="Start again").click()
        expect(tab.locator(".from-bot")).to_have_count(0)
        assert office.get("gatte/leads/").json["results"] == []

        lead = office.post("gatte/leads/", {"name": "Rita", "contact": "41 98799-1234"}).json
        panel = tab.locator(".panel", has_text="Pipedrive (1)")
        eventually(lambda: tab.goto("/admin/") and panel.count())
        expect(panel).to_contain_text("HTTP 500")
        crm.status = 200
        panel.get_by_role("button", name="Try now").click()
        expect(panel).to_have_count(0)
        assert {request.json["data"]["phone"] for request in crm.requests} == {"+5541987991234"}
        tab.goto("/admin/core/outboxentry/")
        expect(tab.locator("#result_list")).to_contain_text(re.compile(r"Lead saved\s*Pipedrive"))

    tab.goto(f"/admin/gatte/lead/{lead['id']}/change/")
    tab.get_by_text("Mark as won").first.click()
    tab.locator("#ask [type=submit]").click()
    tab.get_by_text("Undo the win").first.click()
    eventually(lambda: office.get(f"gatte/leads/{lead['id']}/").json["state"] == "new")


def test_reloading_a_new_key_makes_no_other(tab):
    tab.goto("/admin/knox/authtoken/add/")
    tab.select_option("#id_user", label="admin")
    tab.get_by_role("button", name="Create the key").click()
    expect(tab.locator("#key")).to_be_visible()
    tab.reload()
    expect(tab.get_by_text("already created")).to_be_visible()
    # The first run made the other.
    expect(tab.get_by_role("link", name="Revoke")).to_have_count(2)


def test_the_agenda_follows_its_only_demo_and_keeps_its_file(tab, office):
    def book(days):
        day = date.fromisoformat(today) + timedelta(days=days)
        return office.post("gatte/demos/", {"starts_at": f"{day}T10:00:00-03:00"})

    today = tab.evaluate("new Date().toISOString().slice(0, 10)")
    demo = next(answer.json for answer in map(book, range(15, 25)) if answer.status == 201)
    tab.goto(f"/console/gatte/agenda/?week={demo['starts_at'][:10]}")
    expect(tab.locator(".agenda article")).to_have_count(1)
    office.post(f"gatte/demos/{demo['id']}/transitions/", {"name": "cancel"})
    expect(tab.locator(".agenda article")).to_have_count(0)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="The week as .ics").click()
    assert "STATUS:CANCELLED" in download.value.path().read_text()


def test_a_figure_opens_its_records_and_one_of_them_its_chat(tab, office):
    for number in range(2):
        office.say(f"554198799100{number}", "quero falar com um atendente")
    tab.goto("/console/gatte/reports/")
    tab.locator("#volume .figures div", has_text="Escalations").get_by_role("link").click()
    expect(tab.locator(".counted li")).to_have_count(2)
    tab.locator(".counted li a").first.click()
    expect(tab.get_by_role("button", name="Claim")).to_be_visible()
