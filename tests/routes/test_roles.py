"""Every route, walked as every role."""

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver, reverse
from knox.models import AuthToken

from balcao.core.accounts.services.roles import Role
from balcao.core.jobs.services import starters
from balcao.core.models import Attachment, ClaudeCall, WebhookEndpoint
from consultor.models import Analysis, Deliverable, Evidence, Session
from gatte.models import (
    Agent,
    Calendar,
    Campaign,
    Channel,
    Connection,
    Customer,
    CustomerImport,
    CustomField,
    Example,
    FlowFile,
    Label,
    Source,
    Team,
)
from pachai.services import conversations, products
from tests.consultor.samples import furnish
from tests.core.accounts.phones import Phone
from tests.gatte.chatting import LEAD, NOW, TICKET, Chat
from tests.pachai.samples import decide
from tests.routes.table import ADMIN, GENERIC, ROUTES

READING = ("changelist", "change", "history")


def walk(patterns, namespace=""):
    """Each named route, with the names of its arguments."""
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from walk(pattern.url_patterns, namespace + inner)
        elif pattern.name:
            yield namespace + pattern.name, list(pattern.pattern.regex.groupindex)


def admin_model(name):
    return next((model for model in ADMIN if name.startswith(f"admin:{model}_")), None)


def make_samples(user):
    """One of each record. The user is a member wherever membership counts."""
    starters.load_starters()
    WebhookEndpoint.objects.create(name="CRM", url="https://crm.invalid/", events=["lead.saved"])
    chat = Chat()
    chat.say(*TICKET, *LEAD[:1], *LEAD[2:4], "sim", "amanhã 14h", "sim")
    chat.say("9", files=[SimpleUploadedFile("a.png", b"png", "image/png")])
    Customer.objects.create(name="Loja", document="11222333000181")
    CustomField.objects.create(record="contact", name="Plano")
    Example.objects.create(text="cadê o borderô", intent="INTENT_FAQ")
    ClaudeCall.objects.create(purpose="gatte.classify", model="m", outcome="ok", milliseconds=1)
    channel = Channel.objects.create(kind="meta", settings={"app_secret": "secret"})
    Calendar.objects.create(name="Sala 1")
    Connection.objects.create(name="erp", base_url="http://127.0.0.1")
    FlowFile.objects.create(name="a.pdf", file=SimpleUploadedFile("a.pdf", b"pdf"))
    campaign = Campaign.objects.create(name="Natal", channel=channel, audience="sheet", text="Oi")
    campaign.recipients.create(address="+5541987990000")
    Team.objects.create(name="Vendas")
    Label.objects.create(name="VIP")
    Agent.objects.create(user=user)
    furnish(user)
    decide(user)
    product = products.create(user, "Caixa")
    samples = {
        "campaign": campaign.pk,
        "import": CustomerImport.objects.create(user=user, name="clientes.csv").pk,
        "source": Source.objects.create(name="manual.pdf", file="sources/manual").pk,
        "finding": Evidence.objects.create(session=Session.objects.first(), source="hypothesis").pk,
        "pachai_product": product.pk,
        "pachai_conversation": conversations.create(product, user).pk,
    }
    for model in ADMIN:
        record = apps.get_model(*model.split("_"))._default_manager.first()
        samples[model] = record.pk
        samples.setdefault(model.split("_")[1], record.pk)
    samples["query"] = Analysis.objects.create(session_id=samples["session"], method="query").pk
    for record in ("dataset", "analysis", "query", "checkin"):
        samples[f"session_{record}"] = (samples["session"], samples[record])
    samples |= share(samples["deliverable"])
    samples["hook"] = channel.path
    samples["chat"] = Channel.objects.create(kind="web").path
    samples["chat_file"] = (samples["chat"], Attachment.objects.get().public_id)
    return samples | {"turn": chat.turn.public_id, "attachment": Attachment.objects.get().public_id}


def share(deliverable_id):
    """A client's link, and the address of an approved deliverable behind it."""
    Deliverable.objects.filter(pk=deliverable_id).update(state=Deliverable.State.APPROVED)
    token = Deliverable.objects.get(pk=deliverable_id).session.links.create().token
    return {"link": token, "shared": (token, deliverable_id)}


def address(name, arguments, samples):
    sample = ROUTES[name][1] if name in ROUTES else admin_model(name)
    values = [samples[sample], *["close"] * (len(arguments) - 1)] if arguments else []
    return reverse(name, args=values[0] if values and isinstance(values[0], tuple) else values)


def is_refused(response):
    to_login = response.status_code == 302 and "login" in response["Location"]
    return to_login or response.status_code in (401, 403, 404)


def test_the_table_lists_exactly_the_routes_that_exist():
    names = {name for name, _ in walk(get_resolver().url_patterns)}
    assert {name for name in names if not admin_model(name)} == {
        name for name in {*ROUTES, *GENERIC} if not admin_model(name)
    }
    assert {admin_model(name) for name in names} - {None} == set(ADMIN)


@pytest.mark.parametrize("role", [None, *Role])
def test_a_role_reaches_its_own_routes_and_no_others(role, make_user, time_machine):
    time_machine.move_to(NOW)
    user = make_user("someone", *filter(None, [role]))
    key = AuthToken.objects.create(user)[1]
    samples, client = make_samples(user), Client()
    if role:
        client = Client(headers={"Authorization": f"Bearer {key}"})
        client.force_login(user)

    wrong = []
    for name, arguments in walk(get_resolver().url_patterns):
        if name in GENERIC:
            continue
        allowed = ROUTES[name][0] if name in ROUTES else ADMIN[admin_model(name)]
        url = address(name, arguments, samples)
        got = client.get(url)
        if got.status_code == 405 or is_refused(got):
            # An empty body changes nothing, and is refused only after the permission check.
            posted = client.post(url, {}, content_type="application/json")
            got = got if posted.status_code == 405 else posted
        is_optional = name not in ROUTES and not name.endswith(READING) and role in allowed
        if not is_optional and is_refused(got) == (role in allowed):
            wrong.append((name, got.status_code))
    assert wrong == []


@pytest.mark.parametrize("owing", ["a code", "an app"])
def test_a_password_alone_opens_nothing_to_an_administrator_who_owes(
    owing, admin_user, settings, time_machine
):
    time_machine.move_to(NOW)
    AuthToken.objects.create(admin_user)
    samples, client = make_samples(admin_user), Client()
    client.force_login(admin_user)
    if owing == "a code":
        Phone.paired_with(admin_user)
    else:
        settings.SECOND_FACTOR_IS_REQUIRED = True

    opened = set()
    for name, arguments in walk(get_resolver().url_patterns):
        if name not in GENERIC:
            url = address(name, arguments, samples)
            answers = client.get(url), client.post(url, {}, content_type="application/json")
            if not all(is_refused(got) or got.status_code == 405 for got in answers):
                opened.add(name)
    public = {name for name, (allowed, _) in ROUTES.items() if None in allowed}
    assert opened == {*public, "console:second-step"}
