import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from knox.auth import TokenAuthentication
from knox.models import AuthToken

from tests.core.console.browsing import Visitor, url


def role(name):
    return Group.objects.get(name=name).pk


def test_a_new_user_can_sign_in_and_holds_the_ticked_roles(root):
    password = "uma senha bem comprida"
    root.add(User, username="lia", password1=password, password2=password, groups=[role("agent")])
    lia = User.objects.get(username="lia")
    assert lia.is_staff
    assert lia.check_password(password)
    assert lia.has_perm("gatte.change_ticket")
    assert not lia.has_perm("gatte.change_article")


def test_changing_roles_keeps_the_password(root, agent):
    root.open(agent).submit(groups=[role("supervisor")])
    agent.refresh_from_db()
    assert [group.name for group in agent.groups.all()] == ["supervisor"]
    assert agent.check_password("ana")


def test_the_administrator_sets_a_new_password(root, agent):
    link = re.search(r'href="([^"]+/password/)"', root.open(agent).text)[1]
    root.get(link).submit(password1="outra senha longa", password2="outra senha longa")
    agent.refresh_from_db()
    assert agent.check_password("outra senha longa")


def test_the_administrator_cannot_lock_themselves_out(root, admin_user):
    root.open(admin_user).submit(first_name="Rute", is_active=[], is_superuser=[], is_staff=[])
    admin_user.refresh_from_db()
    assert admin_user.first_name == "Rute"
    assert (admin_user.is_active, admin_user.is_staff, admin_user.is_superuser) == (True,) * 3


def test_a_key_is_shown_once_and_acts_as_its_user(root, agent):
    page = root.add(AuthToken, user=agent.pk)
    key = page.response.context["key"]
    assert key in page.text
    assert TokenAuthentication().authenticate_credentials(key.encode())[0] == agent
    assert key not in root.list(AuthToken).text


def test_revoking_a_key_asks_first(root, agent):
    stored, _ = AuthToken.objects.create(agent)
    question = root.get(url(AuthToken, "revoke", stored.pk))
    assert AuthToken.objects.exists()
    question.submit()
    assert not AuthToken.objects.exists()


def test_no_permission_opens_users_or_keys(supervisor):
    supervisor.user_permissions.set(Permission.objects.all())
    stored, _ = AuthToken.objects.create(supervisor)
    client = Visitor(supervisor).client
    pages = [url(model, page) for model in (User, AuthToken) for page in ("changelist", "add")]
    pages += [url(User, "change", supervisor.pk), url(AuthToken, "revoke", stored.pk)]
    pages += [f"{url(User, 'changelist')}{supervisor.pk}/password/"]
    assert {client.post(page).status_code for page in pages} == {403}


def test_groups_and_login_attempts_have_no_pages():
    foreign = {"auth", "axes", "knox"}
    shown = {model for model in admin.site._registry if model._meta.app_label in foreign}
    assert shown == {User, AuthToken}


@pytest.mark.parametrize("model", [User, AuthToken])
def test_more_rows_take_no_more_queries(root, agent, make_user, model):
    AuthToken.objects.create(agent)
    before = root.queries_to_list(model)
    for name in "abc":
        AuthToken.objects.create(make_user(name, "agent"))
    assert root.queries_to_list(model) == before


def test_reloading_a_new_keys_page_makes_no_other(root, agent):
    form = root.get(url(AuthToken, "add"))
    form.submit(user=agent.pk)
    assert "already created" in form.submit(user=agent.pk).text
    assert AuthToken.objects.count() == 1
    root.add(AuthToken, user=agent.pk)
    assert AuthToken.objects.count() == 2


def test_a_gateway_is_told_why_it_cannot_sign_in_and_can_once_it_is_an_agent(root, client):
    password = "uma senha bem comprida"
    root.add(User, username="lia", password1=password, password2=password, groups=[role("gateway")])
    lia = User.objects.get(username="lia")

    def sign_in(typed):
        form = {"username": "lia", "password": typed}
        return client.post("/admin/login/", form, headers={"accept-language": "en"})

    assert "may not use the console" in sign_in(password).text
    assert "may not use the console" not in sign_in("outra").text
    root.open(lia).submit(groups=[role("agent")])
    assert sign_in(password).status_code == 302
    root.open(lia).submit(is_staff=[])
    root.open(lia).submit(first_name="Lia")
    assert not User.objects.get(pk=lia.pk).is_staff
