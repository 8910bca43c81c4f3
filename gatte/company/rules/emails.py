"""The wording of e-mails. No subject holds anything that a customer wrote."""

from typing import NamedTuple


class Letter(NamedTuple):
    subject: str
    body: str

    def fill(self, **values: str) -> "Letter":
        return Letter(self.subject.format(**values), self.body.format(**values))


# Anyone can give the bot someone else's address, so letters to customers repeat none of their text.
PROTOCOL = Letter(
    "{company}: protocolo {protocol}",
    "Olá!\n\nRegistramos o seu atendimento com o protocolo {protocol}. Para saber como ele está, "
    "envie esse número na nossa conversa.\n\n{company}",
)
DEMO = "Demonstração"
DEMO_BOOKED = Letter(
    "{company}: demonstração agendada",
    "Olá!\n\nA sua demonstração está marcada para {when}. Abra o anexo para incluí-la na sua "
    "agenda.\n\n{company}",
)
DEMO_MOVED = Letter(
    "{company}: demonstração remarcada",
    "Olá!\n\nA sua demonstração passou para {when}. Abra o anexo para atualizar a sua agenda."
    "\n\n{company}",
)
DEMO_CANCELLED = Letter(
    "{company}: demonstração cancelada",
    "Olá!\n\nA demonstração de {when} foi cancelada. Abra o anexo para tirá-la da sua agenda."
    "\n\n{company}",
)
BOOKING_MADE = Letter(
    "{company}: horário marcado",
    "Olá!\n\nO seu horário ({calendar}) está marcado para {when}. Abra o anexo para incluí-lo na "
    "sua agenda.\n\n{company}",
)
BOOKING_MOVED = Letter(
    "{company}: horário remarcado",
    "Olá!\n\nO seu horário ({calendar}) passou para {when}. Abra o anexo para atualizar a sua "
    "agenda.\n\n{company}",
)
BOOKING_CANCELLED = Letter(
    "{company}: horário cancelado",
    "Olá!\n\nO seu horário de {when} ({calendar}) foi cancelado. Abra o anexo para tirá-lo da sua "
    "agenda.\n\n{company}",
)
ON_A_CALENDAR = {
    DEMO_BOOKED: BOOKING_MADE,
    DEMO_MOVED: BOOKING_MOVED,
    DEMO_CANCELLED: BOOKING_CANCELLED,
}
TICKET_NOTICE = Letter(
    "{company}: novidade no seu chamado",
    "Olá!\n\n{text}\n\nPara responder, escreva para nós no WhatsApp.\n\n{company}",
)
TICKET_NOTICE_ON_THE_WEB = Letter(
    "{company}: novidade no seu chamado",
    "Olá!\n\n{text}\n\nPara responder, volte ao chat do nosso site, no mesmo navegador."
    "\n\n{company}",
)
DEMO_REMINDER = Letter("{company}: lembrete da demonstração", "Olá!\n\n{text}\n\n{company}")
BOOKING_REMINDER = Letter("{company}: lembrete do seu horário", DEMO_REMINDER.body)

_DETAILS = "Protocolo: {protocol}\nContato: {contact}\n\n{description}"
CRITICAL_TICKET = Letter("Chamado crítico {protocol}", f"Há um chamado crítico.\n\n{_DETAILS}")
COMPLAINT = Letter("Reclamação formal {protocol}", f"Há uma reclamação formal.\n\n{_DETAILS}")
TICKET_ANSWERED = Letter(
    "Resposta no chamado {protocol}", "O cliente respondeu no chamado {protocol}:\n\n{answer}"
)


TICKET_LATE = Letter(
    "SLA vencido: chamado {protocol}",
    "O prazo para resolver o chamado {protocol} venceu em {when}.\n\nContato: {contact}",
)
ESCALATION_LATE = Letter(
    "SLA vencido: atendimento #{number}",
    "O prazo para a primeira resposta do atendimento #{number} venceu em {when}."
    "\n\nContato: {contact}",
)
CHANNEL_HELD = Letter(
    "Um canal do WhatsApp parou de funcionar",
    "Canal: {channel}\n{cause}\n\nAs respostas esperam na fila por cerca de dez horas, e saem "
    "assim que o canal voltar a funcionar. Para corrigi-lo e testá-lo, abra-o em Bot → Canais.",
)
