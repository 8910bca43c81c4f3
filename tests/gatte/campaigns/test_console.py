import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from gatte.models import Campaign, Recipient
from tests.core.console.browsing import url

SHEET = "Paciente;WhatsApp;Retorno\n<b>Rui</b>;41987991234;10/04\nAna;123;11/04\n"


def test_a_supervisor_writes_previews_tests_starts_and_follows_one(official, sonia):
    def post(name, /, *args, **data):
        return sonia.client.post(reverse(f"gatte:campaign-{name}", args=args), data)

    form = sonia.get(reverse("gatte:campaign-new")).values | {
        **{"name": "Retorno", "audience": "sheet", "template": "lembrete pt_BR"},
        "variable-1": "{Retorno}, {nome}",
    }
    assert post("create", **form).content == b"Choose the sheet's file."
    form["file"] = SimpleUploadedFile("a.csv", SHEET.encode())
    page = post("create", **form)["HX-Redirect"]
    pk, shown = Campaign.objects.get().pk, sonia.get(page).text
    assert "1 person will get it" in shown
    assert "Sua demonstração é em 10/04, &lt;b&gt;Rui" in shown
    assert "This is not a phone number with its area code. [123]" in shown

    edited = sonia.get(reverse("gatte:campaign-edit", args=[pk])).values
    edited |= {"pace": 10, "audience": "sheet"}
    assert post("update", pk, **edited)["HX-Redirect"] == page
    post("test", pk, contact="11 97777-0000")
    assert post("move", pk, name="start").status_code == 200
    official.work(2, seconds=10)
    assert official.reached == ["5511977770000", "5541987991234"]

    link = re.search(r'id="count-sent" href="(.*?)"', sonia.get(page).text)[1]
    assert [each.row for each in sonia.get(unescape(link)).rows] == [2]
    exported = b"".join(sonia.client.get(url(Recipient, "csv")).streaming_content).decode()
    assert '"Left out";"This is not a phone' in exported
    assert "1 / 1" in sonia.get(reverse("gatte:campaigns")).text
    assert "Rui" not in sonia.get(reverse("gatte:inbox"), kind="contacts").text
    post("delete", pk, confirm="")
    assert not Recipient.objects.exists()
