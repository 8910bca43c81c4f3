from django.contrib.auth.models import Permission, User

from tests.core.api.calling import Caller, problem


def test_losing_a_role_takes_effect_on_the_next_request(gateway):
    assert gateway.say("oi").status_code == 200
    gateway.user.groups.clear()
    assert problem(gateway.say("oi")) == (403,)


def test_a_permission_counts_without_a_role(make_user):
    user = make_user("direct")
    user.user_permissions.add(Permission.objects.get(codename="post_message"))
    assert Caller(user).say("oi").status_code == 200
    assert Caller(User.objects.create_superuser("admin")).say("oi").status_code == 200
