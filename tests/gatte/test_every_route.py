"""What holds for all of gatte's routes: roles, query counts, and no input that ends in a 500."""

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from balcao.core.accounts.services.roles import Role
from gatte.models import (
    Agent,
    Article,
    Calendar,
    Campaign,
    Channel,
    Connection,
    Contact,
    Conversation,
    Customer,
    CustomField,
    Demo,
    Escalation,
    FlowRun,
    Lead,
    Source,
    Team,
    Ticket,
)
from tests.core.api.calling import PHONE, Caller

GATEWAY, AGENT, SUPERVISOR = {Role.GATEWAY}, {Role.AGENT}, set()
RECORDS = {
    "conversations": Conversation,
    "tickets": Ticket,
    "leads": Lead,
    "demos": Demo,
    "escalations": Escalation,
    "customers": Customer,
}
CONTENT = {"channels": Channel, "articles": Article, "sources": Source}
CONTENT |= {"teams": Team, "agents": Agent, "contacts": Contact, "custom-fields": CustomField}
CONTENT |= {"calendars": Calendar, "connections": Connection, "completed-flows": FlowRun}
CONTENT |= {"campaigns": Campaign}
MACHINES = [name for name in RECORDS if name != "customers"]
# Who may call each, besides a supervisor.
ALLOWED = {
    "POST messages/": GATEWAY,
    "POST parse/": GATEWAY,
    **{f"{method} bot/": SUPERVISOR for method in ("GET", "PUT")},
    "GET messages/": GATEWAY | AGENT,
    **{f"GET {name}/{one}": AGENT for name in RECORDS for one in ("", "{id}/")},
    "GET conversations/": GATEWAY | AGENT,
    "GET conversations/{id}/": GATEWAY | AGENT,
    **{f"POST {name}/": AGENT for name in ("tickets", "leads", "demos", "customers")},
    **{
        f"{method} {name}/{{id}}/": AGENT
        for name in RECORDS.keys() - {"conversations"}
        for method in ("PUT", "PATCH")
    },
    **{f"POST {name}/{{id}}/transitions/": AGENT for name in MACHINES},
    "GET tickets/{id}/comments/": AGENT,
    "POST tickets/{id}/comments/": AGENT,
    "POST escalations/{id}/messages/": AGENT,
    "GET search/": GATEWAY | AGENT,
    **{
        f"GET {name}/{one}": AGENT
        for name in ("contacts", "custom-fields")
        for one in ("", "{id}/")
    },
    **{f"{method} contacts/{{id}}/": AGENT for method in ("PUT", "PATCH")},
    "POST custom-fields/": SUPERVISOR,
    **{f"{method} custom-fields/{{id}}/": SUPERVISOR for method in ("PUT", "PATCH", "DELETE")},
    "POST contacts/messages/": AGENT,
    "GET channels/{id}/templates/": AGENT,
    "POST contacts/export/": SUPERVISOR,
    "POST contacts/erase/": SUPERVISOR,
    "POST contacts/merge/": SUPERVISOR,
    "DELETE customers/{id}/": SUPERVISOR,
    **{f"{method} channels/": SUPERVISOR for method in ("GET", "POST")},
    **{f"{method} channels/{{id}}/": SUPERVISOR for method in ("GET", "PUT", "PATCH")},
    **{f"GET articles/{one}": AGENT for one in ("", "{id}/")},
    **{f"GET {name}/{one}": AGENT for name in ("teams", "agents") for one in ("", "{id}/")},
    **{f"GET calendars/{one}": AGENT for one in ("", "{id}/")},
    "POST calendars/": SUPERVISOR,
    **{f"{method} calendars/{{id}}/": SUPERVISOR for method in ("PUT", "PATCH", "DELETE")},
    **{f"{method} connections/": SUPERVISOR for method in ("GET", "POST")},
    **{f"{verb} connections/{{id}}/": SUPERVISOR for verb in ("GET", "PUT", "PATCH", "DELETE")},
    **{f"GET completed-flows/{one}": AGENT for one in ("", "{id}/")},
    "POST teams/": SUPERVISOR,
    **{f"{method} agents/{{id}}/": SUPERVISOR for method in ("PUT", "PATCH")},
    **{f"{method} teams/{{id}}/": SUPERVISOR for method in ("PUT", "PATCH", "DELETE")},
    **{f"{method} campaigns/": SUPERVISOR for method in ("GET", "POST")},
    **{f"GET campaigns/{{id}}/{route}/": SUPERVISOR for route in ("preview", "recipients")},
    **{f"POST campaigns/{{id}}/{route}/": SUPERVISOR for route in ("transitions", "test")},
    **{f"{verb} campaigns/{{id}}/": SUPERVISOR for verb in ("GET", "PUT", "PATCH", "DELETE")},
    "POST articles/": SUPERVISOR,
    **{f"{method} articles/{{id}}/": SUPERVISOR for method in ("PUT", "PATCH", "DELETE")},
    **{f"{method} sources/": SUPERVISOR for method in ("GET", "POST")},
    "POST sources/{id}/reimport/": SUPERVISOR,
    **{f"{method} sources/{{id}}/": SUPERVISOR for method in ("GET", "DELETE")},
}
DOCUMENTS = ["11222333000181", "52998224725", "11444777000161"]
ODD_VALUES = [None, "", "\x00", "\ud800x", "²", 10**30, -1.5, True, [None], [{}], {"a": []}]
ODD_QUERIES = ["%00", "%ED%A0%80", "9" * 30, "9999-12-31", "+"]


@pytest.fixture
def boss(supervisor, clock):
    caller = Caller(supervisor)
    add_one_of_each(caller, 0)
    return caller


def add_one_of_each(boss, number):
    who = {"contact": f"customer-{number}"}
    boss.say("quero falar com um atendente", **who)
    member = User.objects.create_superuser(f"member-{number}")
    boss.post("gatte/teams/", name=f"team-{number}", members=[member.username])
    sorted_as = {"team": f"team-{number}", "labels": ["x"]}
    boss.post("gatte/tickets/", description="x", assignee="sonia", **who, **sorted_as)
    boss.post("gatte/leads/", name="x", owner="sonia", **who)
    boss.post("gatte/connections/", name=f"erp {number}", base_url="https://erp.invalid")
    FlowRun.objects.create(contact=Contact.objects.latest("pk"), flow="x", ending="completed")
    boss.post("gatte/calendars/", name=f"room {number}")
    boss.post(
        "gatte/demos/",
        calendar=f"room {number}",
        starts_at=f"2027-03-09T1{number}:00",
        host="sonia",
        **who,
    )
    boss.post(
        "gatte/customers/",
        name="x",
        document=DOCUMENTS[number],
        services=["PDV"],
        contacts=[who["contact"]],
    )
    secrets = {"access_token": "a", "app_secret": "b", "verify_token": "c"}
    boss.post("gatte/channels/", kind="meta", phone_number_id=str(number), **secrets)
    campaign = {"channel": Channel.objects.latest("pk").pk, "audience": {"contacts": ["x", PHONE]}}
    boss.post("gatte/campaigns/", name="x", text="x", **campaign)
    boss.post("gatte/custom-fields/", record="contact", name=f"field {number}")
    boss.post("gatte/articles/", title="x", body="x")
    boss.upload("gatte/sources/", file=SimpleUploadedFile(f"{number}.txt", b"x"))
    boss.move(f"gatte/escalations/{Escalation.objects.latest('pk').pk}/", "claim")


def address(route):
    model = {**RECORDS, **CONTENT}.get(route.split("/")[0])
    return "gatte/" + route.format(id=model and model.objects.earliest("pk").pk)


def operations(schema):
    for path, methods in schema["paths"].items():
        if path.startswith("/api/v1/gatte/"):
            for method, operation in methods.items():
                yield method.upper(), path.removeprefix("/api/v1/gatte/"), operation


def test_the_table_of_roles_lists_every_route(boss):
    routes = operations(boss.get("schema/").json())
    assert {f"{method} {route}" for method, route, _ in routes} == ALLOWED.keys()


@pytest.mark.parametrize("role", Role)
def test_a_role_reaches_only_its_routes(boss, make_user, role):
    caller = Caller(make_user("someone", role))
    for line, roles in ALLOWED.items():
        method, route = line.split()
        status = caller.send(method, address(route), {}).status_code
        expected = {200, 204, 400, 409} if role in roles or role == Role.SUPERVISOR else {403}
        assert status in expected, line


@pytest.mark.parametrize("name", ["messages", *CONTENT, *RECORDS])
def test_a_list_takes_no_more_queries_for_more_rows(boss, name):
    def read():
        with CaptureQueriesContext(connection) as queries:
            rows = boss.results(f"gatte/{name}/")
        return len(rows), len(queries)

    rows, queries = read()
    for number in (1, 2):
        add_one_of_each(boss, number)
    assert rows
    assert read() == (3 * rows, queries)


@pytest.mark.slow
def test_no_value_in_any_field_or_filter_is_a_500(boss):
    schema = boss.get("schema/").json()
    valid = {"contact": "a", "text": "oi", "name": "x", "description": "x"}
    valid |= {"title": "x", "body": "x"}
    valid |= {"document": DOCUMENTS[1], "starts_at": "2027-03-10T10:00"}
    for method, route, operation in operations(schema):
        url = address(route)
        for parameter in operation.get("parameters", []):
            for value in ODD_QUERIES if parameter["in"] == "query" else []:
                query = f"{url}?{parameter['name']}={value}"
                assert boss.get(query).status_code in {200, 400}, query
        if method not in {"POST", "PATCH"} or "requestBody" not in operation:
            continue
        shape = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        fields = schema["components"]["schemas"][shape.split("/")[-1]]["properties"]
        for field in fields:
            for value in ODD_VALUES:
                status = boss.send(method, url, {**valid, field: value}).status_code
                assert status < 500, (method, route, field, value)
