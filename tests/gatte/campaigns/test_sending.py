from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from balcao.core.delivery.services import outbox
from balcao.core.models import OutboxEntry
from gatte.contacts.services import contacts
from gatte.merging.services import merges
from gatte.models import Campaign, Customer, Recipient
from tests.core.api.calling import problem
from tests.fake_meta import template
from tests.fake_whatsapp import CUSTOMER, PHOTO
from tests.gatte.campaigns.mailing import TEXT, Mailing, phones
from tests.gatte.chatting import NOW, Chat


class Killed(BaseException):
    pass


def test_it_keeps_its_pace_and_counts_what_became_of_each(official):
    fake = official.fake
    fake.strangers.add(phones(4)[3])
    official.line.clock.move_to(NOW, tick=False)
    official.start(4, pace=2)
    official.work(3, seconds=10)
    assert len(fake.sent) == 1
    official.work(1, seconds=3600)
    official.work(3, seconds=10)
    assert len(fake.sent) == 3, "An hour of standing still earns no burst"
    official.work(2)
    official.line.receive(
        fake.status(fake.sent[0].id, "read"), fake.status(fake.sent[1].id, "delivered")
    )
    official.line.say("obrigado")
    assert official.shown["state"] == "done"
    assert official.counts == {
        **{"total": 4, "sent": 3, "delivered": 2, "read": 1, "answered": 1, "failed": 1}
    }
    assert [each["contact"] for each in official.people("answered")] == [f"+{CUSTOMER}"]
    assert "not on WhatsApp" in official.people("failed")[0]["cause"]


def test_it_waits_for_its_time_and_for_opening_hours(mailing):
    mailing.start(starts_at="2027-03-08T19:00:00")
    mailing.work(2, seconds=10 * 3600)
    assert (mailing.reached, mailing.shown["waiting_for"]) == (
        [],
        "It waits for opening hours: 09/03/2027 08:00.",
    )
    mailing.work(2, seconds=3 * 3600)
    assert mailing.fake.texts == [TEXT]


def test_pausing_and_cancelling_also_hold_back_what_is_queued(mailing):
    mailing.start(3)
    mailing.queue()
    mailing.move("pause")
    mailing.work(2)
    assert mailing.reached == []
    mailing.move("resume")
    mailing.work(2)
    mailing.queue()
    mailing.move("cancel")
    mailing.work(2)
    assert len(set(mailing.reached)) == len(mailing.reached) == 2
    assert mailing.counts == {"total": 3, "sent": 2, "skipped": 1}
    assert problem(mailing.boss.move(mailing.route, "resume")) == (409, "name")


def test_a_send_cut_short_is_unconfirmed_until_whatsapp_tells(line, boss, sonia, monkeypatch):
    said = {"template": "retomar"} if line.fake.kind == "meta" else {}
    mailing = Mailing(line, boss, **said)
    mailing.start(2)

    def die(write):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(outbox, "record", die)
        mailing.work()
    outbox.clear_leases()
    mailing.work(4)
    assert mailing.reached == phones(2)
    assert mailing.counts == {"total": 2, "sent": 1, "unconfirmed": 1}
    chat = reverse("gatte:contact", args=[contacts.find(CUSTOMER).pk])
    assert "Unconfirmed" in sonia.get(chat).text

    first = line.fake.sent[0]
    if not said:
        line.receive(line.fake.echo(TEXT, id=first.id))
    line.receive(line.fake.status(first.id, "delivered"))
    assert mailing.counts == {"total": 2, "sent": 2, "delivered": 1}
    assert "Unconfirmed" not in sonia.get(chat).text


@pytest.mark.parametrize("answer", [(None, b""), (504, b""), (200, b"{}")])
def test_an_unclear_answer_is_never_repeated_and_a_run_of_them_pauses(mailing, answer):
    mailing.fake.responds(*answer)
    mailing.start(7)
    mailing.work(7, seconds=60)
    assert (mailing.shown["state"], mailing.counts["unconfirmed"]) == ("paused", 5)
    mailing.fake.recovers()
    mailing.move("resume")
    mailing.work(3, seconds=60)
    assert mailing.reached == phones(7)[5:]


@pytest.mark.parametrize("fault", ["rate_limits", "is_down"])
def test_a_plain_refusal_is_tried_again_as_the_same_message(mailing, fault):
    getattr(mailing.fake, fault)(times=3)
    mailing.start(2)
    mailing.work(6, seconds=40)
    assert sorted(mailing.reached) == sorted(phones(2))
    assert len(mailing.line.replies) == 2
    assert mailing.counts == {"total": 2, "sent": 2}


def test_a_template_that_meta_withdrew_pauses_it_until_another_is_chosen(official):
    official.start(2)
    official.fake.refuses(132015, times=1)
    official.work(3)
    assert official.shown["state"] == "paused"
    assert "template is missing, paused" in official.shown["waiting_for"]
    assert official.boss.patch(official.route, template={"name": "retomar"}).status_code == 200
    official.move("resume")
    official.work(3)
    assert official.fake.texts == ["Temos uma resposta para você. Podemos continuar?"] * 2


def test_a_payment_problem_that_comes_in_a_status_pauses_it(official):
    official.start(3)
    official.work()
    official.line.receive(official.fake.status(official.fake.sent[0].id, "failed", code=131042))
    official.line.configure(
        last_error=official.line.error or "The company's WhatsApp account has a payment problem.",
        last_error_at=NOW + timedelta(minutes=5),
    )
    official.work(2)
    assert (official.shown["state"], official.counts["failed"]) == ("paused", 1)


def test_free_text_on_meta_reaches_only_an_open_window(meta, boss):
    mailing = Mailing(meta, boss)
    mailing.draft(2)
    assert "only a template" in boss.move(mailing.route, "start").json()["detail"]
    meta.say("oi")
    mailing.move("start")
    mailing.work(3)
    assert mailing.counts == {"total": 2, "sent": 1, "skipped": 1}


def test_it_waits_for_someone_in_a_form_and_gives_up_on_a_week_with_an_agent(mailing):
    mailing.line.say("4")
    Chat(phones(2)[1]).say("quero falar com um atendente")
    mailing.send(3)
    assert mailing.counts == {"total": 3, "sent": 1, "waiting": 2}
    mailing.line.say("cancelar")
    mailing.work(3, seconds=20)
    assert mailing.counts["sent"] == 2
    mailing.work(3, seconds=7 * 24 * 3600)
    assert [each["cause"] for each in mailing.people("skipped")] == [
        "They are in a form or with an agent."
    ]


def test_two_who_were_merged_get_one_copy(mailing, supervisor):
    one, other = map(contacts.find_or_create, phones(2))
    mailing.start(2)
    mailing.work()
    merges.merge(one, other, supervisor)
    mailing.work(2)
    assert mailing.counts == {"total": 2, "sent": 1, "skipped": 1}


def test_a_rule_tells_each_person_once_of_each_certificate(mailing):
    def expiring(name, days):
        return shop.certificates.create(name=name, expires_on=NOW.date() + timedelta(days=days))

    shop = Customer.objects.create(name="Padaria", document="11222333000181")
    shop.contacts.add(*map(contacts.find_or_create, phones(2)))
    first = expiring("e-CNPJ", 30)
    for name, days in (("e-CPF", 32), ("NF-e", -1), ("CT-e", 5), ("ct-e", 370)):
        expiring(name, days)
    rule = {"rule": "certificate_expires", "days": 30}
    mailing.start(audience=rule, text="{certificado} da {cliente}: {vencimento}, em {dias} dias")
    mailing.work(3)
    assert mailing.fake.texts == ["e-CNPJ da Padaria: 07/04/2027, em 30 dias"] * 2

    first.delete()
    expiring("e-CNPJ", 30)
    mailing.work(3, seconds=24 * 3600)
    mailing.work(3)
    assert [text[:5] for text in mailing.fake.texts[2:]] == ["e-CPF"] * 2
    assert (mailing.shown["state"], mailing.shown["audience"]) == ("running", rule)


@pytest.mark.parametrize(("days", "told"), [(30, ["5"]), (365, ["5", "45"])])
def test_a_renewal_is_told_from_another_certificate_of_the_same_name(mailing, days, told):
    shop = Customer.objects.create(name="Padaria", document="11222333000181")
    shop.contacts.add(contacts.find_or_create(CUSTOMER))
    for name, left in (("e-CPF", 5), ("e-CPF", 45), ("A1", 1), ("A1", 366)):
        shop.certificates.create(name=name, expires_on=NOW.date() + timedelta(days=left))
    mailing.draft(audience={"rule": "certificate_expires", "days": days}, text="{dias}")
    samples = mailing.boss.get(f"{mailing.route}preview/").json()["samples"]
    assert [each["text"] for each in samples] == told


def test_a_certificate_that_is_renewed_while_its_message_waits_is_not_mentioned(mailing):
    shop = Customer.objects.create(name="Padaria", document="11222333000181")
    shop.contacts.add(*map(contacts.find_or_create, phones(2)))
    shop.certificates.create(name="A1", expires_on=NOW.date())
    mailing.start(audience={"rule": "certificate_expires"})
    mailing.work()
    shop.certificates.update(expires_on=NOW.date() + timedelta(days=365))
    mailing.work()
    assert mailing.counts == {"total": 2, "sent": 1, "skipped": 1}


def test_one_stored_picture_heads_every_message(official):
    official.fake.templates.append(
        template("oferta", "Hoje!", {"type": "HEADER", "format": "IMAGE"})
    )
    assert problem(official.ask(template="oferta")) == (400, "attachment")
    picture = SimpleUploadedFile("oferta.png", PHOTO, "image/png")
    form = {"name": "Oferta", "channel": official.line.channel.pk, "template": "oferta"}
    audience = f'{{"contacts": ["{CUSTOMER}", "41988880000"]}}'
    official.keep(official.boss.upload("campaigns/", **form, audience=audience, attachment=picture))
    official.move("start")
    official.work(2)
    assert [each.file for each in official.fake.sent] == [PHOTO] * 2


def test_a_test_goes_at_any_hour_and_counts_for_nothing(mailing):
    mailing.line.clock.shift(12 * 3600)
    mailing.draft(text="Oi, {nome|cliente}")
    assert mailing.boss.post(f"{mailing.route}test/", contact="(11) 97777-0000").status_code == 201
    assert problem(mailing.boss.post(f"{mailing.route}test/", contact="123")) == (400, "contact")
    mailing.line.deliver()
    assert (mailing.reached, mailing.fake.texts) == (["5511977770000"], ["Oi, cliente"])
    assert mailing.counts == {"total": 1, "waiting": 1}


def test_a_delivery_that_staff_cancel_does_not_stall_it(mailing):
    mailing.start(2)
    mailing.queue()
    OutboxEntry.objects.update(status="cancelled")
    mailing.work(3)
    assert (Campaign.objects.get().state, mailing.reached) == ("done", phones(2)[1:])
    assert Recipient.objects.filter(status="failed").count() == 1
