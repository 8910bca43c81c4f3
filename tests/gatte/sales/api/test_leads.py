from tests.core.api.calling import PHONE, problem

ROUTE = "gatte/leads/"


def test_a_lead_is_created_edited_and_lost_and_the_crm_hears_of_each(desk, webhook_receiver):
    webhook_receiver.subscribe("lead.saved")
    lead = f"{ROUTE}{desk.post(ROUTE, name='Carlos').json()['id']}/"
    assert desk.patch(lead, company="Mercado Lima").json()["company"] == "Mercado Lima"
    assert problem(desk.move(lead, "lose", reason=" ")) == (400, "reason")
    lost = desk.move(lead, "lose", reason="preço").json()
    assert (lost["state"], lost["outcome_reason"], lost["transitions"]) == ("lost", "preço", [])
    assert len(webhook_receiver.received()) == 3


def test_a_contact_has_one_open_lead(desk):
    first = desk.post(ROUTE, name="Carlos", contact=PHONE).json()
    again = desk.post(ROUTE, name="Carlos Lima", contact=PHONE).json()
    assert (again["id"], again["name"]) == (first["id"], "Carlos Lima")
    other = desk.post(ROUTE, name="Bia").json()
    assert problem(desk.patch(f"{ROUTE}{other['id']}/", contact=PHONE)) == (409, "contact")
