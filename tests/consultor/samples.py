"""A session with one of each record, made through the services with no planner."""

from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from consultor.models import Deliverable, Firm, Version
from consultor.rules.brief import Fact, Source
from consultor.rules.kinds import Kind, Order
from consultor.services import cards, datasets, deliverables, evidence, noting, sessions

MARKDOWN = "# Diagnóstico\n\nO frete de retorno volta vazio."
# On 8 March 2027: one title over 90 days late, one from 31 to 60, one up to 30, and one not due.
RECEIVABLES = """Cliente;Documento;Vencimento;Valor
Mercado Sol;Nota 101;15/10/2026;4.000,00
Padaria Lua;Nota 102;20/02/2027;1.250,50
Bar Céu;Nota 103;20/01/2027;1.500,00
Padaria Lua;Nota 104;25/03/2027;1.000,00
"""
SALES = """Data;Vendedor;UF;Valor
03/02/2026;Ana;PR;1.000,00
17/02/2026;Beto;SC;500,00
05/03/2026;Ana;PR;700,00
27/03/2026;Beto;PR;750,50
"""
APRIL = "Data;Vendedor;UF;Valor\n02/04/2026;Ana;PR;1.200,00\n28/04/2026;Beto;SC;800,00\n"
TEAMS = "Vendedor;Equipe;Meta\nAna;Norte;2.500\nBeto;Sul;1.500\n"
BY_SELLER = {"measures": [{"of": "Valor"}], "groups": ["Vendedor"]}
IN_MARCH = {"measures": [{"of": "Valor"}], "period": {"start": "2026-03-01", "end": "2026-03-31"}}


def furnish(user, company="Rota Sul"):
    Firm.objects.get_or_create(pk=1)
    session = sessions.create(user, company=company)
    hypothesis, _ = evidence.record(session, Source.HYPOTHESIS, "Falta prospecção ativa")
    noting.save_facts(session, [Fact("frota", "Frota", "12 caminhões")], None)
    fact = session.evidence.get(key="frota")
    card = cards.add(session, user, {"title": "Listar embarcadores"})
    card.evidence.add(hypothesis)
    order = Order(kind=Kind.DIAGNOSIS, title="Diagnóstico executivo")
    deliverable, _ = deliverables.request(session, order, user)
    version = Version(markdown=MARKDOWN, engine="local")
    deliverables.add_version(deliverable, version)
    deliverable.current, deliverable.due_at = version, None
    deliverable.state = Deliverable.State.DRAFT
    deliverable.save()
    deliverable.evidence.add(hypothesis, fact)
    checkin = session.checkins.create(topic="Prospecção", due_at=timezone.now())
    file = SimpleUploadedFile("receber.csv", RECEIVABLES.encode())
    dataset = datasets.upload(session, user, file)
    analysis = session.analyses.create(dataset=dataset, method="aging", title="Aging")
    return SimpleNamespace(
        dataset=dataset,
        analysis=analysis,
        session=session,
        hypothesis=hypothesis,
        fact=fact,
        card=card,
        deliverable=deliverable,
        checkin=checkin,
    )
