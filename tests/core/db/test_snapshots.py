import pytest
from django.db import connection, transaction

from balcao.core.db import snapshots
from balcao.core.models import Edit, Thread, WebhookEndpoint

pytestmark = pytest.mark.django_db


@pytest.fixture
def names():
    @snapshots.kept(WebhookEndpoint)
    def read():
        return list(WebhookEndpoint.objects.values_list("name", flat=True))

    WebhookEndpoint.objects.create(name="CRM")
    return read


def test_it_is_read_once_until_any_kind_of_write(names):
    assert names() is names()
    WebhookEndpoint.objects.update(name="ERP")
    assert names() == ["ERP"]
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM core_webhookendpoint")
    assert names() == []


def test_a_write_that_was_rolled_back_is_forgotten(names):
    with transaction.atomic():
        WebhookEndpoint.objects.update(name="ERP")
        assert names() == ["ERP"]
        transaction.set_rollback(True)
    WebhookEndpoint.objects.update(name="BI")
    assert names() == ["BI"]


def test_the_sweep_leaves_one_mark_a_table_and_the_same_version(names):
    WebhookEndpoint.objects.update(name="ERP")
    before = names()
    snapshots.sweep()
    assert names() is before
    assert Edit.objects.filter(table_name="core_webhookendpoint").count() == 1


def test_a_table_that_no_app_watches_is_refused():
    with pytest.raises(LookupError, match="core_thread"):
        snapshots.kept(Thread)(list)()


def test_a_steady_block_checks_once_and_the_next_sees_an_edit(names, django_assert_num_queries):
    names()
    with django_assert_num_queries(1), snapshots.steady():
        assert names() == names() == ["CRM"]
    WebhookEndpoint.objects.update(name="ERP")
    with snapshots.steady():
        assert names() == ["ERP"]
