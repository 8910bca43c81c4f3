import json
import zipfile

from django.urls import reverse

from gatte.contacts.services import contacts
from gatte.merging.services import merges
from gatte.models import Contact, Label
from gatte.privacy.services import privacy
from gatte.teams.services import labelling


def names(contact):
    return [label.name for label in contact.labels.all()]


def test_a_program_replaces_a_contacts_labels_and_lists_by_one(contact, desk):
    contacts.find_or_create("5541987990000")
    labelling.label_contact(contact, "antigo")
    path = f"gatte/contacts/{contact.pk}/"
    assert desk.patch(path, labels=["VIP", "Convênio"]).json()["labels"] == ["Convênio", "VIP"]
    assert desk.patch(path, name="Rui").json()["labels"] == ["Convênio", "VIP"]
    assert [each["id"] for each in desk.results("gatte/contacts/?label=convenio")] == [contact.pk]


def test_staff_label_on_the_contacts_page_in_the_list_and_in_the_inbox(contact, ana):
    other = contacts.find_or_create("5541987990000")
    ana.list(Contact).act("add_label", contact, other).submit(label="vip")
    vip, late = Label.objects.get(), Label.objects.create(name="atraso")
    assert set(ana.list(Contact, labels__id__exact=vip.pk).rows) == {contact, other}

    ana.open(other).submit(label=[late.pk])
    assert names(other) == ["atraso"]

    sheet = ana.get(reverse("gatte:contact-labels", args=[contact.pk]))
    ana.client.post(
        reverse("gatte:contact-relabel", args=[contact.pk]), sheet.values | {"new": "Pet grande"}
    )
    assert names(contact) == ["Pet grande", "vip"]
    assert "Pet grande" in ana.get(reverse("gatte:contact", args=[contact.pk])).text


def test_labels_follow_a_merge_and_are_in_the_persons_export(contact, supervisor):
    other = contacts.find_or_create("5541987990000")
    for each, name in ((contact, "vip"), (other, "VIP"), (other, "atraso")):
        labelling.label_contact(each, name)
    kept = merges.merge(other, contact, supervisor)
    assert names(kept) == ["atraso", "vip"]
    with privacy.export(kept, supervisor) as file, zipfile.ZipFile(file) as archive:
        exported = json.loads(archive.read("data.json"))["records"]["gatte.label"]
    assert {each["name"] for each in exported} == {"atraso", "vip"}
