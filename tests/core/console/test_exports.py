import csv
import io
from decimal import Decimal

import openpyxl
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st
from knox.models import AuthToken

from balcao.core.accounts.services.roles import Role
from balcao.core.console.admin_base import RecordAdmin
from balcao.core.models import OutboxEntry, WebhookEndpoint
from balcao.core.tables import sheets
from consultor.models import Session
from gatte.contacts.services import contacts
from gatte.conversations import services as conversations
from gatte.models import Lead, Ticket
from pachai.models import Product
from pachai.services import products
from tests.consultor.samples import furnish
from tests.core.console.browsing import Visitor, url
from tests.gatte.chatting import NOW
from tests.routes.test_roles import make_samples

SINGLE = ("gatte.Company", "consultor.Firm")
ONLY_TEXT = (
    "gatte.CannedReply",
    "gatte.FlowFile",
)
WALL_CLOCK = NOW.replace(tzinfo=None)


def read_csv(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def download(visitor, model, extension="csv", **query):
    return b"".join(visitor.client.get(url(model, extension), query).streaming_content)


@given(st.text(" \t\r\n\x00=+-@;\"'aé1"))
def test_any_text_is_one_cell_and_never_a_formula(text):
    [_header, [cell]] = read_csv(b"".join(sheets.csv_lines(["a"], [[text]])))
    assert not cell.lstrip().startswith(("=", "+", "-", "@"))
    assert cell.endswith(text.replace("\x00", ""))


def test_a_csv_is_written_as_a_brazilian_excel_reads_it():
    row = [Decimal("-1.5"), WALL_CLOCK, "5541987991234"]
    assert b"".join(sheets.csv_lines(["ação"], [row])).decode() == (
        '\ufeff"ação"\r\n"-1,5";"08/03/2027 10:00:00";"\'5541987991234"\r\n'
    )


def test_a_workbook_has_the_filtered_rows_with_text_as_text(agent):
    Lead.objects.create(name="=cmd()", interest="a\x07b", created_at=NOW)
    Lead.objects.create(name="=cmd() perdido", state="lost")
    Lead.objects.create(name="Outro")
    content = download(Visitor(agent), Lead, "xlsx", q="cmd", state__exact="new")
    header, row = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
    assert (cells["Name"].value, cells["Name"].data_type) == ("=cmd()", "s")
    assert (cells["State"].value, cells["Created"].value) == ("New", WALL_CLOCK)


def test_the_selected_rows_are_exported(agent):
    chosen, _other = (Lead.objects.create(name=name) for name in ("Ana", "Bia"))
    body = {"action": "export_csv", "index": 0, "_selected_action": [chosen.pk]}
    response = Visitor(agent).client.post(url(Lead, "changelist"), body)
    [_header, row] = read_csv(b"".join(response.streaming_content))
    assert "Ana" in row


def test_an_export_takes_no_more_queries_for_more_rows(agent):
    visitor, counts = Visitor(agent), []
    for address in "abc":
        contact = contacts.find_or_create(address)
        Ticket.objects.create(contact=contact, conversation=conversations.start(contact))
        with CaptureQueriesContext(connection) as queries:
            download(visitor, Ticket)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_only_members_export_a_session_or_a_product(make_user):
    member, outsider = (make_user(name, Role.CONSULTANT, Role.PRODUCT) for name in "ab")
    furnish(member)
    products.create(member, "Caixa")
    for model in (Session, Product):
        assert len(read_csv(download(Visitor(member), model))) == 2
        assert len(read_csv(download(Visitor(outsider), model))) == 1


def test_every_list_searches_filters_and_exports_with_no_secret(db, time_machine):
    time_machine.move_to(NOW)
    root = User.objects.create_superuser("root", password="x")
    key = AuthToken.objects.create(root)[0]
    make_samples(root)
    hook = WebhookEndpoint.objects.create(name="CRM", url="https://crm.example/private-path")
    OutboxEntry.objects.create(destination="email", event="x", payload={"body": "code-123"})
    secrets = (root.password, key.digest, hook.secret, "private-path", "code-123")
    visitor = Visitor(root)
    for model, page in admin.site._registry.items():
        assert isinstance(page, RecordAdmin)
        assert page.search_fields or model._meta.label in SINGLE, model
        assert page.list_filter or model._meta.label in (*SINGLE, *ONLY_TEXT), model
        content = download(visitor, model)
        assert len(read_csv(content)) > 1, model
        assert [secret for secret in secrets if secret.encode() in content] == []
