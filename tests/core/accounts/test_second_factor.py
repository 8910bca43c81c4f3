import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.urls import reverse
from django_otp.plugins.otp_static.models import StaticToken

from balcao.core.accounts.services import accounts, second_factor
from balcao.core.errors import Invalid
from tests.core.accounts.phones import Phone
from tests.core.ops.backups.test_commands import shell
from tests.running import Product

INBOX = "/console/gatte/inbox/"
OWN_PAGE = "/console/second-factor/"
STEP = "/console/second-factor/step/"
WRONG = "This code is wrong"


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(datetime(2027, 3, 4, 15, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def phone(agent, clock):
    paired = Phone.paired_with(agent)
    clock.shift(30)
    return paired


class Tab(Client):
    """Has sent the login form, and shows the page that it led to."""

    def __init__(self, name="ana", password="ana"):
        super().__init__(headers={"Accept-Language": "en"})
        self.open(INBOX)
        self.send(username=name, password=password)

    def open(self, url):
        return self._show(url, self.get(url, follow=True))

    def send(self, **fields):
        return self._show(self.url, self.post(self.url, fields, follow=True))

    @property
    def is_in(self):
        return self.get(INBOX).status_code == 200

    def _show(self, url, response):
        self.url = response.redirect_chain[-1][0] if response.redirect_chain else url
        self.text = response.text
        return self.text


def codes_on(page):
    return re.search(r'id="codes"[^>]*>([^<]+)', page)[1].split()


def logged_in(code):
    tab = Tab()
    tab.send(code=code)
    assert tab.is_in
    return tab


def test_a_password_is_enough_until_the_second_factor_is_turned_on(agent, clock):
    tab, elsewhere = Tab(), Tab()
    assert tab.url == INBOX

    phone = Phone.reading(tab.open(OWN_PAGE))
    assert Tab().is_in
    codes = codes_on(tab.send(code=phone.code(), password="ana"))

    assert len(set(codes)) == 10
    assert tab.is_in
    assert not elsewhere.is_in
    assert not Tab().is_in
    clock.shift(30)
    assert logged_in(phone.code()).url == INBOX


def test_turning_it_on_takes_the_right_code_and_password_and_keeps_the_key_meanwhile(agent):
    tab = Tab()
    phone = Phone.reading(tab.open(OWN_PAGE))

    assert WRONG in tab.send(code=phone.wrong_code(), password="ana")
    assert "password is wrong" in tab.send(code=phone.code(), password="guess")
    assert second_factor.authenticator(agent) is None
    assert codes_on(tab.send(code=phone.code(), password="ana"))


def test_guessing_the_password_there_locks_the_login_out(agent, settings):
    tab = Tab()
    phone = Phone.reading(tab.open(OWN_PAGE))
    for _ in range(settings.AXES_FAILURE_LIMIT):
        tab.send(code=phone.code(), password="guess")

    tab.send(code=phone.code(), password="ana")
    assert second_factor.authenticator(agent) is None
    assert not Tab().is_in


def test_two_sessions_are_offered_different_keys_and_only_the_first_can_finish(agent, settings):
    settings.SECOND_FACTOR_IS_REQUIRED = True
    first, second = Tab(), Tab()
    ours, theirs = Phone.reading(first.text), Phone.reading(second.text)
    assert ours.key != theirs.key

    first.send(code=ours.code(), password="ana")
    assert WRONG in second.send(code=theirs.code(), password="ana")
    assert (first.is_in, second.is_in) == (True, False)


def test_a_poll_is_told_to_log_in_and_a_key_works_as_before(agent, phone):
    assert Tab().get(INBOX, headers={"HX-Request": "true"}).status_code == 401
    key = {"Authorization": f"Bearer {accounts.issue_key(agent)}"}
    assert Client().get("/api/v1/gatte/tickets/", headers=key).status_code == 200


def test_the_cookie_from_before_the_code_stays_worthless(phone):
    tab, thief = Tab(), Client()
    thief.cookies["sessionid"] = tab.cookies["sessionid"].value
    tab.send(code=phone.code())

    assert tab.is_in
    assert thief.get(INBOX).status_code == 302


def test_a_code_of_either_kind_works_once_however_it_is_spaced(phone):
    digits, recovery = phone.code(), phone.recovery_codes[0]
    logged_in(f" {digits[:3]} {digits[3:]}")
    logged_in(recovery.upper().replace("-", " "))

    assert WRONG in Tab().send(code=digits)
    assert WRONG in Tab().send(code=recovery)


@pytest.mark.parametrize("code", ["", "-", "12345", "٠١٢٣٤٥", "a\0b", "9" * 5000, "🔑"])
def test_what_is_no_code_is_refused(phone, code):
    tab = Tab()
    assert 'name="code"' in tab.send(code=code)
    assert not tab.is_in


def test_the_database_holds_nothing_that_works_as_a_recovery_code(phone):
    stored = list(StaticToken.objects.values_list("token", flat=True))
    assert not {code.replace("-", "") for code in phone.recovery_codes} & set(stored)
    assert WRONG in Tab().send(code=stored[0])


def test_a_colleagues_codes_do_not_work(phone, other_agent):
    theirs = Phone.paired_with(other_agent)
    assert WRONG in Tab().send(code=theirs.code(30))
    assert WRONG in Tab().send(code=theirs.recovery_codes[0])


@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_each_wrong_code_doubles_the_wait_even_across_logins(phone, clock, kind):
    wrong = phone.wrong_code if kind == "app" else lambda: "aaaa-aaaa-aaaa-aaaa"
    right = phone.code if kind == "app" else lambda: phone.recovery_codes[0]
    for seconds in (1, 2, 4, 8):
        assert WRONG in Tab().send(code=wrong())
        assert f"Try again in {seconds} second" in Tab().send(code=right())
        clock.shift(seconds)
    assert logged_in(right()).url == INBOX


@pytest.mark.django_db(transaction=True)
def test_only_one_of_the_requests_that_race_gets_to_use_a_code(agent, phone):
    start = threading.Barrier(4)

    def use(code):
        start.wait()
        try:
            return bool(second_factor.check(agent, code))
        except Invalid:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(use, [phone.code()] * 4)) == 1


@pytest.mark.parametrize("onward", ["https://other.invalid/", "//other.invalid/", "admin:logout"])
def test_the_step_leads_only_to_our_own_pages(phone, onward):
    answer = Tab().post(f"{STEP}?next={onward}", {"code": phone.code()})
    assert answer.url == "/admin/"


def test_someone_at_the_step_can_leave_it(phone):
    tab = Tab()
    assert 'name="username"' in tab.send(leave="")
    assert 'name="username"' in tab.open(STEP)


def test_a_login_warns_when_few_recovery_codes_are_left(phone):
    pages = [logged_in(code).text for code in phone.recovery_codes[:8]]
    assert ["running out" in page for page in pages] == [False] * 7 + [True]


def test_new_recovery_codes_take_a_code_and_replace_the_old(phone, clock):
    tab = logged_in(phone.recovery_codes[0])
    assert "9 recovery codes left" in tab.open(OWN_PAGE)
    assert WRONG in tab.send(renew="", code=phone.wrong_code())
    clock.shift(1)
    new = codes_on(tab.send(renew="", code=phone.code()))

    assert tab.is_in
    logged_in(new[0])
    assert WRONG in Tab().send(code=phone.recovery_codes[1])


def test_turning_it_off_takes_a_code(phone):
    tab = logged_in(phone.code())
    tab.open(OWN_PAGE)
    assert WRONG in tab.send(turn_off="", code=phone.code())
    assert not Tab().is_in

    tab.send(turn_off="", code=phone.recovery_codes[0])
    assert Tab().is_in
    assert not StaticToken.objects.exists()


def test_once_required_it_is_set_up_before_any_page_and_can_only_be_replaced(agent, settings):
    tab = Tab()
    settings.SECOND_FACTOR_IS_REQUIRED = True
    old = Phone.reading(tab.open(INBOX))
    assert not tab.is_in
    codes = codes_on(tab.send(code=old.code(), password="ana"))
    assert f'href="{INBOX}"' in tab.text
    assert tab.is_in

    tab.open(OWN_PAGE)
    new = Phone.reading(tab.send(turn_off="", code=codes[0]))
    assert new.key != old.key
    assert not tab.is_in
    tab.send(code=new.code(), password="ana")
    assert tab.is_in


def test_a_new_password_leaves_it_on(agent, phone):
    tab = Tab(password=accounts.reset_password(agent))
    assert tab.url.startswith(STEP)


@pytest.mark.django_db(transaction=True)
def test_the_command_resets_it_and_ends_only_that_users_sessions(phone, other_agent):
    lost, waiting, colleague = logged_in(phone.code()), Tab(), Tab("bruno", "bruno")
    printed = StringIO()
    for name in ("ana", "bruno"):
        call_command("reset_second_factor", name, stdout=printed)

    assert [tab.is_in for tab in (lost, waiting, colleague, Tab())] == [False, False, True, True]
    assert "bruno has no second factor. Nothing changed." in printed.getvalue()
    with pytest.raises(CommandError, match="no user named anna"):
        call_command("reset_second_factor", "anna")


def test_an_administrator_resets_anyones_but_their_own(agent, phone, admin_user):
    own = Phone.paired_with(admin_user)
    tab = Tab("admin", "password")
    tab.send(code=own.recovery_codes[0])
    theirs, ours = (
        reverse("admin:auth_user_second_factor", args=[user.pk]) for user in (agent, admin_user)
    )
    assert theirs in tab.open(reverse("admin:auth_user_change", args=[agent.pk]))
    tab.open(theirs)
    assert second_factor.authenticator(agent)

    assert "was reset" in tab.send()
    assert theirs not in tab.text
    assert Tab().is_in
    assert LogEntry.objects.get().object_id == str(agent.pk)
    assert tab.post(ours).url == OWN_PAGE
    assert second_factor.authenticator(admin_user)


PAIRING = """
from tests.core.accounts.phones import *
phone = Phone.paired_with(User.objects.get())
print(base64.b32encode(phone.key).decode(), phone.recovery_codes[0])
"""
USING = """
from tests.core.accounts.phones import *
ana = User.objects.get()
second_factor.check(ana, Phone("{}").code(30))
second_factor.check(ana, "{}")
print(second_factor.recovery_codes_left(ana))
"""


@pytest.mark.slow
def test_a_backup_carries_the_app_and_the_recovery_codes(tmp_path):
    with Product(running=False) as old, Product(running=False) as new:
        old.new_login("ana", "agent")
        secrets = shell(old, PAIRING).split()
        old.manage("backup", tmp_path / "balcao.zip")
        new.manage("restore", tmp_path / "balcao.zip")

        assert shell(new, USING.format(*secrets)).strip() == "9"
