"""What supervisors are told when an SLA is missed."""

from gatte.rules.letters import Letter

TICKET = Letter(
    "SLA vencido: chamado {protocol}",
    "O prazo para resolver o chamado {protocol} venceu em {when}.\n\nContato: {contact}",
)
ESCALATION = Letter(
    "SLA vencido: atendimento #{number}",
    "O prazo para a primeira resposta do atendimento #{number} venceu em {when}."
    "\n\nContato: {contact}",
)
