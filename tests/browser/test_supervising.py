"""A supervisor teaches the bot and reads the reports, with a second process answering too."""

import pytest

from tests.browser.logins import log_in
from tests.running import ROOT, eventually

pytestmark = pytest.mark.slow

MISSED = "zureta emborcada"
READER = """
import sys
from gatte.bot.services import rehearsal
for line in sys.stdin:
    print(rehearsal.read(line).intent, flush=True)
"""


def test_one_click_teaches_every_process_and_the_reports_draw(page, product):
    from playwright.sync_api import expect

    log = product.folder / "reader.log"
    reader = product.spawn(ROOT / "manage.py", "shell", "-c", READER, log=log, typing=True)

    def other_process_reads(text, intent):
        reader.stdin.write(f"{text}\n".encode())
        reader.stdin.flush()
        eventually(lambda: intent in log.read_text())

    password = product.new_login("sonia", "supervisor")
    product.say("5541987990071", MISSED)
    other_process_reads(MISSED, "INTENT_UNKNOWN")

    page.context.clear_cookies()
    page.goto("/")
    log_in(page, "sonia", password)
    page.locator("a[href$='/teach/']").first.click()
    row = page.get_by_role("group", name=MISSED)
    row.get_by_role("button", name="Open a ticket").click()
    expect(page.get_by_text("The bot now reads")).to_be_visible()
    other_process_reads(MISSED, "INTENT_OPEN_TICKET")
    reader.stdin.close()
    product.say("5541987990072", MISSED)

    page.locator("a[href$='/reports/']").first.click()
    page.locator("#intents summary").click()
    expect(page.locator("#intents").get_by_role("rowheader", name="Open a ticket")).to_be_visible()
    page.wait_for_function(
        "[...document.querySelectorAll('.plot canvas')].every((each) => Chart.getChart(each))"
    )
