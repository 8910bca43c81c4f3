"""Programs written against a release's OpenAPI description keep working."""

import copy
import functools
from datetime import datetime

import pytest
import schemathesis
import yaml

from tests.running import ROOT
from tests.upgrade.descriptions import breaches
from tests.upgrade.releases import RELEASES

pytestmark = pytest.mark.slow


@functools.cache
def described(code):
    return yaml.safe_load((code / "docs" / "openapi.yaml").read_text())


def corrected(description):
    """Without the two slips that the first release's own answers already contradict."""
    description = copy.deepcopy(description)
    types = description["components"]["schemas"]
    # It is "14:00", with no seconds or offset.
    types["When"]["properties"]["time"].pop("format", None)
    types["Evidence"]["properties"]["domain"]["enum"].append("")
    return description


class OldProgram:
    """Calls the operations of an old description, and holds each answer to it."""

    def __init__(self, description, product, keys):
        self.schema = schemathesis.openapi.from_dict(corrected(description))
        self.product, self.keys = product, keys
        self.uncalled = {(m, path) for path, ms in description["paths"].items() for m in ms}

    def __call__(self, method, route, body=None, *, status=None, query=None, file=None, **ids):
        path = f"/api/v1/{route}"
        role = {"consultor": "consultant", "pachai": "product"}.get(route.split("/")[0], "admin")
        operation = self.schema[path][method]
        sent = {} if body is None else {"body": body, "media_type": "application/json"}
        response = operation.Case(path_parameters=ids, query=query, **sent).call(
            base_url=self.product.url,
            headers={"Authorization": f"Bearer {self.keys[role]}", "Prefer": "wait=30"},
            timeout=60,
            **({"files": {"file": file}} if file else {}),
        )
        is_expected = response.status_code == status if status else response.status_code < 300
        assert is_expected, (method, route, response.status_code, response.text)
        operation.validate_response(response)
        if not status:
            self.uncalled.discard((method, path))
        is_json = "json" in "".join(response.headers.get("content-type", []))
        return response.json() if is_json else None

    def rows(self, route, **ids):
        return self("get", route, query={"limit": 1000}, **ids)["results"]

    def edit(self, route, record, body, transition=None):
        for method in {"get", "put", "patch"} & set(self.schema[f"/api/v1/{route}{{id}}/"]):
            self(method, f"{route}{{id}}/", None if method == "get" else body, id=record["id"])
        if transition:
            self("post", f"{route}{{id}}/transitions/", {"name": transition}, id=record["id"])


@pytest.mark.parametrize("release", RELEASES, ids=str)
def test_the_committed_description_keeps_all_of_the_released_one(release, code_of):
    assert breaches(described(code_of(release)), described(ROOT)) == []


def test_the_served_description_keeps_all_of_the_released_one(old, product, code_of):
    assert breaches(described(code_of(old.release)), product.get("schema/").json) == []


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda paths, _: paths.pop("/api/v1/gatte/parse/"), "parse/ is gone"),
        (lambda paths, _: paths["/api/v1/gatte/leads/"]["get"].pop("parameters"), "limit is gone"),
        (lambda _, types: types["Ticket"]["properties"].pop("protocol"), "protocol is gone"),
        (lambda _, types: types["Ticket"]["required"].remove("id"), "id is no longer always"),
        (lambda _, types: types["Ticket"]["properties"]["id"].update(nullable=True), "be null"),
        (lambda _, types: types["ParseRequest"]["required"].append("now"), "now is now required"),
        (lambda _, types: types["ParseRequest"]["properties"]["text"].update(minLength=9), "minL"),
        (
            lambda _, types: types["Evidence"]["properties"]["state"]["enum"].pop(),
            "lacks 'rejected'",
        ),
    ],
)
def test_a_breach_is_noticed(code_of, change, told):
    before = described(code_of(RELEASES[0]))
    after = copy.deepcopy(before)
    change(after["paths"], after["components"]["schemas"])
    assert told in "\n".join(breaches(before, after))


def test_every_released_operation_answers_as_described(old, product, code_of):
    call = OldProgram(described(code_of(old.release)), product, old.facts["keys"])
    use_the_bot(call)
    use_the_records(call, datetime.fromisoformat(old.facts["slots"]["spare"]))
    use_consultor(call)
    use_pachai(call)
    call("post", "gatte/tickets/", {}, status=400)
    assert call.uncalled == set()


def use_the_bot(call):
    def say(text):
        return call("post", "gatte/messages/", {"contact": "program", "text": text})

    call("post", "gatte/parse/", {"text": "quero uma demonstração amanhã às 14h"})
    for text in ("oi", "1", "o que é sangria?", "4", "Rita Alves", "cancelar", "9"):
        turn = say(text)
    call("get", "turns/{id}/", id=turn["id"])
    files = [file for message in call.rows("gatte/messages/") for file in message["attachments"]]
    call("get", "attachments/{id}/", id=files[0]["id"])
    [escalation] = [row for row in call.rows("gatte/escalations/") if row["contact"] == "program"]
    call("post", "gatte/escalations/{id}/messages/", {"text": "Olá!"}, id=escalation["id"])
    call.edit("gatte/escalations/", escalation, {"reason": "Cobrança"}, "hand_back")
    call.rows("gatte/conversations/")
    call.edit("gatte/conversations/", {"id": turn["conversation"]}, None, "close")
    call("post", "gatte/contacts/export/", {"contact": "program"})
    call("post", "gatte/contacts/erase/", {"contact": "program"})


def use_the_records(call, free_slot):
    secrets = dict.fromkeys(("access_token", "app_secret", "verify_token"), "secret")
    made = {}
    for name, body, transition in (
        ("tickets", {"contact": "caller", "description": "O cupom sai cortado"}, "start"),
        ("leads", {"contact": "caller", "name": "Ivo Reis"}, "mark_contacted"),
        ("demos", {"contact": "caller", "starts_at": free_slot.isoformat()}, "cancel"),
        ("customers", {"name": "Reis Ltda", "document": "11444777000161"}, None),
        ("channels", {"kind": "meta", "is_active": False, "phone_number_id": "7", **secrets}, None),
    ):
        made[name] = call("post", f"gatte/{name}/", body)
        call.edit(f"gatte/{name}/", made[name], body, transition)
        call.rows(f"gatte/{name}/")
    call("post", "gatte/tickets/{id}/comments/", {"text": "Visto."}, id=made["tickets"]["id"])
    call.rows("gatte/tickets/{id}/comments/", id=made["tickets"]["id"])
    call("delete", "gatte/customers/{id}/", id=made["customers"]["id"])


def use_consultor(call):
    new = call("post", "consultor/sessions/", {"company": "Reis Ltda"})
    call("post", "consultor/messages/", {"session": new["id"], "text": "Tenho uma padaria."})
    call("post", "consultor/sessions/{session_id}/actions/", {"actions": []}, session_id=new["id"])
    call.edit("consultor/sessions/", new, {"company": "Reis e Filhos"})

    sales = ("vendas.csv", "produto;valor\nPão;900,00\nBolo;80,00\nCafé;20,00\n".encode())
    within = "consultor/sessions/{session_id}/"
    dataset = call("post", f"{within}datasets/", file=sales, session_id=new["id"])
    call("get", "consultor/datasets/{id}/file/", id=dataset["id"])
    request = {"dataset": dataset["id"], "method": "abc"}
    analysis = call("post", f"{within}analyses/", request, session_id=new["id"])
    call.edit("consultor/analyses/", analysis, None)
    key = {"key": analysis["row_keys"][0]}
    call("get", "consultor/analyses/{id}/rows/", query=key, id=analysis["id"])
    call("delete", "consultor/analyses/{id}/", id=analysis["id"])
    call.edit("consultor/datasets/", dataset, {"conventions": {"valor": "pt-BR"}})
    card = call("post", f"{within}cards/", {"title": "Rever os preços"}, session_id=new["id"])
    call.edit("consultor/cards/", card, {"title": "Rever a tabela"}, "start")
    call("delete", "consultor/cards/{id}/", id=card["id"])

    finished = call.rows("consultor/sessions/")[-1]
    listed = {}
    for name in ("analyses", "cards", "datasets", "deliverables", "evidence"):
        call.rows(f"consultor/{name}/")
        listed[name] = call.rows(f"{within}{name}/", session_id=finished["id"])
    fact = next(row for row in listed["evidence"] if row["source"] == "fact")
    call.edit("consultor/evidence/", fact, {"text": "20 caminhões"})
    guess = next(row for row in listed["evidence"] if "reject" in row["transitions"])
    call("post", "consultor/evidence/{id}/transitions/", {"name": "reject"}, id=guess["id"])
    document = next(row for row in listed["deliverables"] if row["state"] == "draft")
    one, which = "consultor/deliverables/{id}/", {"id": document["id"]}
    call.edit("consultor/deliverables/", document, {"markdown": "# Revisto"})
    call.rows(f"{one}versions/", **which)
    call("post", f"{one}restore/", {"version": 1}, **which)
    call("get", f"{one}export/{{extension}}/", extension="md", **which)
    call("post", f"{one}transitions/", {"name": "approve"}, **which)
    call("post", f"{one}regenerate/", **which)
    back = {"name": finished["transitions"][0]}
    call("post", "consultor/sessions/{id}/transitions/", back, id=finished["id"])


def use_pachai(call):
    made = call("post", "pachai/products/", {"name": "Caixa"})
    call.edit("pachai/products/", made, {"name": "Caixa móvel"})
    owner = {"user": "demo-product", "role": "owner"}
    call("post", "pachai/products/{id}/members/", owner, id=made["id"])
    chat = call("post", "pachai/conversations/", {"product": made["id"]})
    call.edit("pachai/conversations/", chat, {"product": made["id"], "title": "Filas"})
    call("post", "pachai/messages/", {"conversation": chat["id"], "text": "A fila é longa."})
    call.rows("pachai/conversations/{id}/messages/", id=chat["id"])
    call("post", "pachai/infer/", {"history": "user: A fila é longa."})
    verdict = {"conversation": chat["id"], "pain": "Filas", "value": "Vender mais"}
    call.edit("pachai/verdicts/", call("post", "pachai/verdicts/", verdict), None)
    for name in ("products", "conversations", "verdicts"):
        call.rows(f"pachai/{name}/")
    # Its state is inferred, so this route only ever refuses.
    route = "pachai/conversations/{id}/transitions/"
    call("post", route, {"name": "close"}, status=400, id=chat["id"])
    call.uncalled.remove(("post", f"/api/v1/{route}"))
