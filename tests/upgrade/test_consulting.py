"""A release's engagements open as cases: their evidence, versions with charts, and check-ins."""

import json

import pytest

pytestmark = pytest.mark.slow


def listed(product, name):
    rows, route = [], f"consultor/{name}/"
    while route:
        page = product.get(route).json
        rows += page["results"]
        route = page["next"] and page["next"].partition("/api/v1/")[2]
    return {row["id"]: row for row in rows}


def test_what_the_client_said_has_a_kind_and_keeps_its_words_and_its_message(old, product):
    now, kinds = listed(product, "evidence"), set()
    for was in old.contents.tables["consultor_evidence"]:
        row, is_said = now[was["id"]], was["source"] in ("fact", "statement")
        # Another test corrects a fact's text, which leaves its quotation.
        assert (row["source"], row["quote"] or row["text"]) == (was["source"], was["text"])
        assert (row["quote"], row["message"]) == (was["text"] if is_said else "", was["message_id"])
        assert (bool(row["kind"]), row["conflict"]) == (is_said, [])
        kinds.add(row["kind"])
    assert kinds == {"", "fact", "problem"}


def test_a_version_with_charts_is_read_and_exported(old, product):
    versions = {row["id"]: row for row in old.contents.tables["consultor_version"]}
    shown = [versions[row["current_id"]] for row in old.contents.tables["consultor_deliverable"]]
    # SQLite holds JSON as text.
    charted = [row for row in shown if row["charts"] not in ([], json.dumps([]))]
    assert charted
    for version in charted:
        route = f"consultor/deliverables/{version['deliverable_id']}/"
        assert product.get(route).json["markdown"] == version["markdown"]
        for each in ("pdf", "docx"):
            assert product.request("HEAD", f"{route}export/{each}/").status == 200


def test_an_old_dataset_answers_a_query(old, product):
    dataset = next(row for row in listed(product, "datasets").values() if row["state"] == "done")
    query = {"dataset": dataset["id"], "measures": [{"how": "count"}]}
    asked = product.post(f"consultor/sessions/{dataset['session']}/queries/", query)
    assert asked.json["answer"]["rows"] == [[str(dataset["row_count"])]]


def test_a_consultants_old_key_moves_and_cancels_an_old_checkin(old, product):
    [checkin] = listed(product, "checkins").values()
    sessions = listed(product, "sessions")
    assert (checkin["state"], sessions[checkin["session"]]["sector_score"]) == ("scheduled", None)
    route, key = f"consultor/checkins/{checkin['id']}/", old.facts["keys"]["consultant"]
    moved = product.request("PATCH", route, {"at": "2099-01-05T09:00"}, key=key)
    assert moved.json["at"].startswith("2099-01-05T09:00")
    assert product.request("DELETE", route, key=key).status == 204


def test_an_old_fact_is_corrected_and_deleted_and_an_approved_text_stays(old, product):
    key, documents = old.facts["keys"]["consultant"], listed(product, "deliverables")
    fact = next(row for row in listed(product, "evidence").values() if "620 mil" in row["text"])
    route, session = f"consultor/evidence/{fact['id']}/", f"consultor/sessions/{fact['session']}/"
    assert product.request("PATCH", route, {"text": "R$ 700 mil por mês"}, key=key).status == 200
    assert "R$ 700 mil por mês" in product.get(session).json["context"].values()
    assert product.request("DELETE", route, key=key).status == 204
    assert "R$ 700 mil por mês" not in product.get(session).json["context"].values()

    after = listed(product, "deliverables")
    approved = [pk for pk, row in documents.items() if row["state"] == "approved"]
    assert approved
    assert [pk for pk in approved if after[pk]["markdown"] != documents[pk]["markdown"]] == []
