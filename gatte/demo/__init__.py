"""Sample work for `make demo`. Every record comes from a real turn or a real service call."""

from datetime import timedelta

from django.utils import timezone

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.turns.services import samples
from gatte.demo import clock, history, staff, today
from gatte.models import Customer


def load() -> None:
    agent = samples.named(accounts.ensure_demo(Role.AGENT), "Camila", "Rocha")
    supervisor = samples.named(accounts.ensure_demo(Role.SUPERVISOR), "Otávio", "Mendes")
    colleagues = [
        samples.named(accounts.ensure("demo-renato", [Role.AGENT]), "Renato", "Siqueira"),
        samples.named(accounts.ensure("demo-yasmin", [Role.AGENT]), "Yasmin", "Tavares"),
    ]
    staff.load(agent, *colleagues)
    bakery = _customer("Padaria Aurora Ltda", "DEMO0001000107", 12, "PDV", "Emissão de NFC-e")
    garage = _customer("Oficina Trevo Ltda", "DEMO0002000151", 240, "ERP", "Emissão de NFS-e")
    pharmacy = _customer("Farmácia Ipê Ltda", "DEMO0003000104", -3, "ERP", "PDV", "TEF")
    with clock.running() as time:
        history.load(time, [agent, *colleagues])
        today.support(time, agent, bakery, garage, pharmacy)
        today.sales(time, supervisor)
        today.inbox(time, agent, supervisor, bakery, garage, pharmacy)
        time.skip_to(time.present)


def _customer(name: str, document: str, certificate_days: int, *services: str) -> Customer:
    customer = Customer.objects.create(name=name, document=document)
    for service in services:
        customer.services.create(name=service)
    expires_on = timezone.localdate() + timedelta(days=certificate_days)
    customer.certificates.create(name="e-CNPJ A1", expires_on=expires_on)
    return customer
