"""A sample product for `make demo`. Every record comes from a real turn or service call."""

from django.contrib.auth.models import User

from balcao.core.accounts.services import accounts
from balcao.core.accounts.services.roles import Role
from balcao.core.turns.services import samples, turns
from balcao.core.turns.services.messages import Draft
from pachai.models import Conversation, Product, Verdict
from pachai.services import conversations, products, verdicts

CONTEXT = (
    "Aplicativo de agendamento para clínicas pequenas. Quem paga é a dona da clínica; quem usa "
    "todo dia é a recepção. O time tem quatro pessoas."
)


def load() -> None:
    user = samples.named(accounts.ensure_demo(Role.PRODUCT), "Lívia", "Andrade")
    product = products.create(user, "Agenda Leve", CONTEXT)
    reminder = _no_shows(product, user)
    _first_week(product, user)
    _no_shows_again(product, user, reminder)
    _say(
        conversations.create(product, user, "Encaixes de última hora"),
        user,
        "Tenho pensado nos horários que vagam em cima da hora, ainda sem ideia formada.",
        "O problema é que a recepção perde a manhã ligando para achar um encaixe.",
        "Isso afeta o faturamento da clínica, porque a sala fica vazia.",
    )


def _no_shows(product: Product, user: User) -> Verdict:
    conversation = conversations.create(product, user, "Pacientes que faltam")
    _say(
        conversation,
        user,
        "Andei pensando em alguma coisa sobre as faltas, não sei bem o quê.",
        "O problema é que o paciente esquece a consulta e não avisa.",
        "Isso afeta a receita da clínica, e a recepção reclama toda semana.",
        "E se a gente mandasse um lembrete por SMS na véspera?",
        "Outra opção seria cobrar um sinal no agendamento.",
        "Podemos testar o lembrete com três clínicas.",
        "Pra mim está decidido.",
        "sim",
    )
    return _record(
        conversation,
        user,
        pain="O paciente esquece a consulta e o horário fica vazio",
        value="Agenda cheia sem a recepção ligar para cada paciente",
        decision="Enviar um lembrete por SMS na véspera",
        notes="O sinal ficou de fora: as clínicas temem afastar pacientes.",
    )


def _first_week(product: Product, user: User) -> Verdict:
    conversation = conversations.create(product, user, "A primeira semana de uso")
    _say(
        conversation,
        user,
        "Queria conversar sobre as clínicas que acabaram de assinar.",
        "A maior dificuldade é digitar todos os pacientes de novo.",
        "Estamos perdendo cliente na primeira semana por causa disso.",
        "Preciso sair, depois a gente continua.",
        "Voltei.",
        "E se a gente importasse a planilha que a clínica já tem?",
        "Podemos testar a importação com as próximas assinaturas.",
        "Está decidido, vamos por aí.",
    )
    return _record(
        conversation,
        user,
        pain="Clínicas novas desistem ao ter de digitar todos os pacientes",
        value="Começar a usar a agenda no mesmo dia da assinatura",
        decision="Importar os pacientes de uma planilha",
    )


def _no_shows_again(product: Product, user: User, earlier: Verdict) -> Verdict:
    conversation = conversations.create(product, user, "O lembrete, depois do teste")
    _say(
        conversation,
        user,
        "Quero rever o lembrete, agora que o teste terminou.",
        "O problema é que o paciente não consegue responder ao SMS.",
        "O impacto é que a recepção só descobre a falta na hora.",
        "E se o lembrete fosse pelo WhatsApp, com um botão de confirmar?",
        "Podemos testar o botão nas mesmas três clínicas.",
        "Pra mim está decidido.",
    )
    return _record(
        conversation,
        user,
        earlier,
        pain="O paciente não responde ao SMS, e a falta só aparece na hora",
        value="Saber na véspera quais horários vão vagar",
        decision="Trocar o SMS por WhatsApp, com botão de confirmar",
    )


def _say(conversation: Conversation, user: User, *texts: str) -> None:
    for text in texts:
        samples.send(conversation.thread_id, Draft(text, user))


def _record(
    conversation: Conversation, user: User, supersedes: Verdict | None = None, **words: str
) -> Verdict:
    verdict = verdicts.record(conversation, user, supersedes=supersedes, **words)
    turns.take(conversation.thread_id)
    return verdict
