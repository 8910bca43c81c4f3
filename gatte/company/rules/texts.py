"""Everything the bot says in its own fixed words. A supervisor can replace any of them."""

import re
from collections.abc import Mapping
from enum import Enum, unique

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# Placeholders that carry the answer itself, which a rewording may not drop.
ESSENTIAL = frozenset(
    {"protocol", "when", "slots", "ticket", "tickets", "status", "services", "certificates"}
    | {"question", "comment", "titles", "date", "options", "values", "value"}
)


@unique
class Text(Enum):
    """`{company}` works in every text; the other placeholders only where they appear here."""

    # Menu and fallback
    WELCOME = "Olá! Sou o assistente virtual da {company}."
    PRIVACY_NOTICE = (
        "Guardamos esta conversa e os dados que você informar para prestar o atendimento. "
        "Para consultá-los ou apagá-los, peça a um atendente."
    )
    MENU = (
        "Como posso ajudar? Responda com um número ou escreva o que precisa.\n\n"
        "*1* Conhecer a {company}\n"
        "*2* Produtos\n"
        "*3* Planos\n"
        "*4* Abrir um chamado\n"
        "*5* Quero ser cliente\n"
        "*6* Dúvidas frequentes\n"
        "*7* Agendar uma demonstração\n"
        "*8* Consultar um chamado\n"
        "*9* Falar com um atendente"
    )
    NO_MENU = "Como posso ajudar? Escreva o que precisa, ou *atendente* para falar com alguém."
    NOT_UNDERSTOOD = (
        "Desculpe, não entendi. Pode escrever de outro jeito? Para ver as opções, escreva *menu*."
    )
    UNSURE_AT_FIRST = "Não tenho certeza se entendi a sua mensagem."
    OUT_OF_SCOPE = (
        "Esse assunto foge do que eu sei: cuido do atendimento da {company}. "
        "Escreva *menu* para ver as opções, ou *atendente* para falar com alguém."
    )
    OFFER_PERSON = "Não estou conseguindo ajudar. Quer falar com um atendente? Responda *sim*."
    OFFER_DECLINED = "Tudo bem! Se precisar, é só escrever ou pedir o *menu*."
    NOTHING_TO_CANCEL = (
        "Não há nada em andamento para cancelar. "
        "Se for um contrato, um serviço ou um pedido, escreva *atendente*."
    )
    SMALLTALK = (
        "Sou o assistente virtual, e estou por aqui! 😊 "
        "Conte o que você precisa, ou escreva *menu*."
    )
    GOODBYE = "Até mais! Se precisar, é só chamar."
    YOU_ARE_WELCOME = "Por nada! Se precisar de mais alguma coisa, é só chamar."
    ACKNOWLEDGED = "Combinado! Se precisar, é só escrever."
    TAKE_YOUR_TIME = "Sem pressa, fico no aguardo."
    THANKS_FOR_TELLING = "Obrigado por contar! Se algo não ficou bom, escreva *atendente*."
    OFFER_STANDS = "Certo. Se quiser, é só responder *sim*."
    ASK_WHAT = "Certo. Então me conte o que você precisa."
    NOTED = "Anotei. Como posso ajudar?"
    ONE_AT_A_TIME = "Cuido de um pedido por vez: quando terminarmos este, peça o outro de novo."
    AUDIO_RECEIVED = (
        "Recebi o seu áudio. Não consigo ouvi-lo agora, mas ele fica guardado para a equipe. "
        "Se puder, escreva a sua mensagem."
    )
    AUDIO_NOT_UNDERSTOOD = (
        "Não consegui entender o seu áudio, que fica guardado para a equipe. Pode escrever?"
    )
    AUDIO_TOO_LONG = (
        "O seu áudio é longo demais para eu ouvir, mas fica guardado para a equipe. "
        "Pode escrever, ou mandar um mais curto?"
    )
    FILE_RECEIVED = "Recebi o seu arquivo. Ele fica guardado para a equipe."
    UNREADABLE = "Recebi a sua mensagem, mas não consegui abrir o que veio nela. Pode reenviar?"
    AFTER_FILE = "Escreva o que você precisa, ou responda *4* para abrir um chamado com ele."
    AFTER_FILE_NO_TICKET = "Escreva o que você precisa, ou *menu* para ver as opções."
    CANNOT_DO = "Não consigo resolver isso por aqui. Quer falar com um atendente? Responda *sim*."
    APOLOGY = "Desculpe, tive um problema ao processar a sua mensagem."

    # Knowledge base
    NO_ARTICLE = (
        "Não tenho essa informação e prefiro não arriscar. "
        "Quer falar com um atendente? Responda *sim*."
    )
    NO_ARTICLE_IN_FLOW = "Não tenho essa informação. Para falar com alguém, escreva *atendente*."
    NO_ARTICLE_ON = "Sobre “{question}”, não tenho informação. Um *atendente* pode ajudar."
    SUGGEST = (
        "Encontrei isto sobre o assunto:\n\n{titles}\n\n"
        "Responda com o número para ver, ou escreva *nenhuma*."
    )
    SUGGEST_INSTEAD = "Se não era isso, responda com o número:\n\n{titles}"
    SUGGEST_FOR_PROBLEM = (
        "Talvez isto resolva:\n\n{titles}\n\n"
        "Responda com o número para ver, ou escreva *abrir chamado*."
    )
    TITLES_TO_TYPE = "Sobre “{question}”, posso explicar um destes. É só pedir:\n{titles}"
    NONE_OF_THE_TITLES = (
        "Então não tenho essa informação. Quer falar com um atendente? Responda *sim*."
    )
    DID_NOT_HELP = "Sinto muito. Quer falar com um atendente? Responda *sim*."
    DID_IT_SOLVE = "Isso resolveu? Responda *sim* ou *não*."
    DID_IT_SOLVE_URGENT = (
        "Isso resolveu? Responda *sim* ou *não*. "
        "Como é urgente, você também pode escrever *abrir chamado* agora mesmo."
    )
    TELL_ME_LATER = "Combinado. Depois me conte se resolveu."
    GLAD_IT_WORKED = "Que bom que resolveu! Se precisar de mais alguma coisa, é só chamar."
    NOT_SOLVED = "Que pena. Vou abrir um chamado para a equipe cuidar disso."
    NO_SOLUTION = "Não tenho a solução para isso. Quer abrir um chamado? Responda *sim* ou *não*."
    TRIED = "O assistente já enviou {titles}, sem resolver."
    FAQ_INDEX = "Escreva a sua dúvida. Estas são algumas que sei responder:\n\n{titles}"
    FAQ_EMPTY = "Escreva a sua dúvida, que eu procuro a resposta."
    DEFERRED = "Assim que terminarmos, respondo também sobre {topics}."
    DEFERRED_ANSWER = "Sobre {topic}, que você perguntou:"
    TOPIC_COMPANY = "a {company}"
    TOPIC_PRODUCT = "os produtos"
    TOPIC_PLAN = "os planos"
    TOPIC_CERTIFICATE = "certificado digital"
    TOPIC_INTEGRATION = "as integrações"
    TOPIC_FAQ = "a sua dúvida"

    # Any flow
    ASK_NAME = "Qual é o seu nome?"
    BAD_NAME = "Não reconheci um nome. Escreva só o seu nome, por exemplo: Ana Souza."
    ASK_EMAIL = "Qual é o seu e-mail?"
    BAD_EMAIL = "Não encontrei um e-mail válido. Escreva como nome@empresa.com.br, ou *pular*."
    KNOWN_NAME = "Vou usar o nome *{name}*. Se não for esse, escreva “corrigir nome”."
    KNOWN_EMAIL = "Vou usar o e-mail *{email}*. Se não for esse, escreva “corrigir e-mail”."
    KNOWN_BOTH = (
        "Vou usar o nome *{name}* e o e-mail *{email}*. "
        "Para mudar, escreva “corrigir nome” ou “corrigir e-mail”."
    )
    CONFIRM_VALUES = "Para não anotar errado:\n{values}\n\nEstá certo? Responda *sim* ou *não*."
    VALUE_NAME = "Nome: *{value}*"
    VALUE_EMAIL = "E-mail: *{value}*"
    VALUE_COMPANY = "Empresa: *{value}*"
    VALUE_DOCUMENT = "Documento: *{value}*"
    TYPE_IT = "Desculpe! Então escreva, por favor, para eu anotar certo."
    SKIPPED = "Tudo bem, seguimos sem isso."
    CANNOT_SKIP = "Preciso disso para continuar. Se preferir parar, escreva *cancelar*."
    CORRECTED = "Corrigido para *{value}*."
    HOW_TO_CORRECT = (
        "Escreva o dado certo na mesma frase, por exemplo: “errei o e-mail, é a@b.com”."
    )
    FLOW_CANCELLED = "Certo, cancelei. Se precisar, é só escrever ou pedir o *menu*."
    HOW_TO_CANCEL = "Para parar, é só escrever *cancelar* quando quiser."
    FINISH_FIRST = "Peça isso de novo quando terminarmos, ou escreva *cancelar* para parar agora."
    OFFER_PERSON_IN_FLOW = "Se preferir falar com uma pessoa, escreva *atendente*."
    OFFER_FLOW = "Posso ajudar com isto: *{title}*. Quer seguir? Responda *sim* ou *não*."
    FLOW_START = "Vamos lá: *{title}*."
    WHICH_FLOW = (
        "Qual destes você quer?\n\n{options}\n\nResponda com o número, ou escreva *nenhum*."
    )
    NOTED_VALUE = "Anotei. {label}: *{value}*"
    MAY_SKIP = "Se preferir, escreva *pular*."
    BAD_TEXT = "Não entendi. Pode escrever a resposta?"
    BAD_REQUIRED_EMAIL = "Não encontrei um e-mail válido. Escreva como nome@empresa.com.br."
    BAD_PHONE = "Não encontrei um telefone válido. Escreva com o DDD, como (11) 91234-5678."
    BAD_NUMBER = "Não entendi o número. Escreva um só, como 3 ou 1.250,50."
    BAD_DATE = "Não entendi a data. Escreva o dia, o mês e o ano, como 05/03/2020."
    BAD_CHOICE = "Não entendi a escolha. Responda com uma destas opções:"
    BAD_YES_NO = "Não entendi. A resposta é sim ou não?"
    BAD_FILE = "Ainda não recebi o arquivo. Envie uma foto ou um documento por aqui."
    ALREADY_SETTLED = (
        "Isso já foi registrado, e não consigo mais mudar. Para corrigir, escreva *atendente*."
    )
    FLOW_STOPPED = "Certo, paramos aqui. O que já foi registrado continua valendo."
    FLOW_DONE = "Pronto, anotei tudo. Se precisar de mais alguma coisa, é só escrever."
    LOOKUP_FAILED = (
        "Desculpe, não consegui concluir isso no nosso sistema agora. "
        "Quer falar com um atendente? Responda *sim*."
    )

    # Tickets
    TICKET_START = (
        "Vamos abrir o seu chamado. Você pode escrever *voltar* ou *cancelar* se precisar."
    )
    OFFER_TICKET = "Posso abrir um chamado para a equipe ver isso. Quer? Responda *sim* ou *não*."
    ASK_DESCRIPTION = "Descreva o problema: o que acontece, desde quando, e se aparece algum erro."
    BAD_DESCRIPTION = (
        "Preciso de um pouco mais de detalhe para a equipe agir. "
        "O que você tentou fazer, e o que aconteceu?"
    )
    ASK_PRIORITY = (
        "Qual é o impacto no seu negócio?\n\n"
        "*1* Baixa: dúvida ou ajuste, nada parado\n"
        "*2* Média: atrapalha, mas dá para trabalhar\n"
        "*3* Alta: uma parte importante não funciona\n"
        "*4* Crítica: a operação está parada"
    )
    BAD_PRIORITY = "Responda com *1* (baixa), *2* (média), *3* (alta) ou *4* (crítica)."
    SEE_ATTACHMENT = "(descrição no arquivo anexado)"
    TICKET_OPENED = (
        "Chamado aberto! O seu protocolo é *{protocol}*, com prioridade {priority}. "
        "Aviso por aqui quando houver novidade."
    )
    DESCRIPTION_EXTENDED = "Acrescentei isso à descrição."
    FILE_ATTACHED = "Anexei ao chamado *{protocol}*."
    OFFER_TICKET_CHANGE = (
        "Quem cancela, encerra ou reabre um chamado é a equipe. "
        "Quer falar com um atendente? Responda *sim*."
    )
    TICKET_LINE = "*{protocol}*, de {opened}: {status}\n“{summary}”"
    TICKET_LIST = "Os seus chamados em aberto:\n\n{tickets}"
    TICKET_LIST_MORE = "Há mais {count}. Envie o protocolo para consultar um deles."
    LATEST_TICKET = "Você não tem chamados em aberto. O mais recente foi este:\n\n{ticket}"
    ASK_PROTOCOL = (
        "Não encontrei chamados em aberto para este contato. "
        "Se você tem um protocolo (BR- e os números), envie-o aqui."
    )
    TICKET_NOT_FOUND = (
        "Não encontrei esse protocolo entre os seus chamados. "
        "Confira os números, ou escreva *atendente*."
    )
    STATUS_OPEN = "aberto, aguardando a equipe"
    STATUS_IN_PROGRESS = "em atendimento"
    STATUS_WAITING_CUSTOMER = "aguardando a sua resposta"
    STATUS_RESOLVED = "resolvido"
    STATUS_CLOSED = "encerrado"
    PRIORITY_LOW = "baixa"
    PRIORITY_MEDIUM = "média"
    PRIORITY_HIGH = "alta"
    PRIORITY_CRITICAL = "crítica"
    TICKET_OPENED_BY_AGENT = "Abrimos um chamado para você. O protocolo é *{protocol}*."
    TICKET_CHANGED = "Novidade no chamado *{protocol}*: agora ele está {status}."
    TICKET_QUESTION = "Sobre o chamado *{protocol}*, a equipe pergunta:\n\n{question}"
    TICKET_COMMENT = "Mensagem da equipe sobre o chamado *{protocol}*:\n\n{comment}"
    TICKET_AWAITS_ANSWER = "O chamado *{protocol}* aguarda a sua resposta. É só escrever aqui."
    TICKET_ANSWERED = "Obrigado! Anotei a sua resposta no chamado *{protocol}* e avisei a equipe."
    TICKET_WAITS = "Combinado. Quando tiver a resposta do chamado *{protocol}*, é só escrever aqui."
    TICKET_EXTENDED = (
        "Acrescentei isso ao chamado *{protocol}*. Se for outro problema, escreva *abrir chamado*."
    )
    TICKET_REOPENED = "Sinto muito. Reabri o chamado *{protocol}* com a sua mensagem."
    ASK_WHICH = "A sua mensagem é sobre qual destes?\n\n{options}"
    NOT_FILED = (
        "A sua mensagem anterior não entrou em nenhum chamado. "
        "Para isso, envie-a de novo com o protocolo."
    )
    WHICH_FORM = "O que eu acabei de perguntar"
    WHICH_NEW = "Um assunto novo"

    # Leads
    OFFER_LEAD = "Quer que a equipe comercial fale com você? Responda *sim* ou *não*."
    LEAD_START = "Que bom! Vou anotar alguns dados para a equipe comercial falar com você."
    ASK_COMPANY = "Qual é o nome da sua empresa?"
    BAD_COMPANY = "Escreva o nome da empresa. Se ainda não tem uma, escreva “autônomo”."
    ASK_INTEREST = "Qual produto ou serviço você procura?"
    BAD_INTEREST = "Conte em poucas palavras o produto ou serviço que interessa a você."
    LEAD_SAVED = "Obrigado, {name}! A equipe comercial vai entrar em contato."
    LEAD_SAVED_NO_NAME = "Obrigado! A equipe comercial vai entrar em contato."
    OFFER_DEMO = "Quer agendar uma demonstração? Responda *sim* ou *não*."

    # Demonstrations
    DEMO_START = "Vamos agendar a sua demonstração. Atendemos {hours}."
    DEMO_MOVE = "A sua demonstração está marcada para {when}. Para mantê-la, escreva *cancelar*."
    ASK_WHEN = "Que dia e horário você prefere? Por exemplo: “terça às 14h”."
    BAD_WHEN = "Não entendi a data. Escreva o dia e o horário, como “terça às 14h” ou “15/03 9h30”."
    ASK_TIME = "Certo, {date}. Em que horário?"
    ASK_DATE = "Certo, horário {time}. Em que dia?"
    ZONE_CONVERTED = "Converti do horário de {zone} para o nosso: aqui são {time}."
    SLOT_PAST = "Esse horário já passou."
    SLOT_HOLIDAY = "Nesse dia não atendemos ({holiday})."
    SLOT_CLOSED = "A demonstração precisa caber no nosso expediente: {hours}."
    SLOT_TAKEN = "Esse horário já está ocupado."
    SLOT_TOO_FAR = "A agenda ainda não está aberta para essa data."
    SLOT_OPTIONS = (
        "Estes horários estão livres:\n\n{slots}\n\nResponda com o número, ou sugira outro."
    )
    NO_SLOTS = "Não encontrei horários livres. Sugira outra data, ou escreva *atendente*."
    ASK_CONFIRMATION = "Posso confirmar a demonstração para *{when}*?\n\n*1* Sim\n*2* Não"
    BAD_CONFIRMATION = "Responda *sim* para confirmar {when}, ou *não* para escolher outro horário."
    DEMO_BOOKED = "Demonstração marcada para *{when}*. Para remarcar ou cancelar, é só me escrever."
    DEMO_MOVED = "Pronto, remarquei a demonstração para *{when}*."
    DEMO_KEPT = "A sua demonstração continua marcada para {when}."
    DEMO_STANDS = (
        "A sua demonstração continua marcada para {when}. "
        "Se precisar remarcar ou cancelar, é só me escrever."
    )
    DEMO_CANCELLED = "A demonstração de {when} foi cancelada. Para marcar outra, é só me escrever."
    OFFER_DEMO_CANCELLATION = "Quer cancelar a demonstração de {when}? Responda *sim* ou *não*."
    DEMO_REMINDER = (
        "Lembrete: a sua demonstração é *{when}*. Para remarcar ou cancelar, é só me escrever."
    )
    NO_DEMO = "Não encontrei uma demonstração marcada para este contato."
    DEMO_WHO = "Para a equipe saber quem vai receber, preciso de alguns dados."

    # Bookings on a calendar, which may be a person, a room or a service
    OFFER_BOOKING = "Quer agendar um horário? Responda *sim* ou *não*."
    BOOKING_START = "Vamos agendar o seu horário. *{calendar}*: {hours}."
    BOOKING_MOVE = (
        "O seu horário ({calendar}) está marcado para {when}. Vamos remarcar. "
        "Para mantê-lo, escreva *voltar*; se não quiser outro, *desmarcar*."
    )
    BOOKING_ANOTHER = (
        "Você já tem horário ({calendar}) para {when}. Vamos marcar mais um; "
        "se preferir mudar o que já tem, escreva *remarcar*."
    )
    BOOKING_CLOSED = "Esse horário não cabe na agenda. *{calendar}*: {hours}."
    BOOKING_CONFIRMATION = (
        "Posso confirmar o horário ({calendar}) para *{when}*?\n\n*1* Sim\n*2* Não"
    )
    BOOKING_MADE = (
        "Horário marcado ({calendar}) para *{when}*. Para remarcar ou cancelar, é só me escrever."
    )
    BOOKING_MOVED = "Pronto, remarquei o seu horário ({calendar}) para *{when}*."
    BOOKING_KEPT = "O seu horário ({calendar}) continua marcado para {when}."
    BOOKING_STANDS = (
        "O seu horário ({calendar}) continua marcado para {when}. "
        "Se precisar remarcar ou cancelar, é só me escrever."
    )
    BOOKING_CANCELLED = (
        "O seu horário de {when} ({calendar}) foi cancelado. Para marcar outro, é só me escrever."
    )
    OFFER_BOOKING_CANCELLATION = (
        "Quer cancelar o seu horário de {when} ({calendar})? Responda *sim* ou *não*."
    )
    BOOKING_REMINDER = (
        "Lembrete: o seu horário ({calendar}) é *{when}*. "
        "Para remarcar ou cancelar, é só me escrever."
    )
    NO_BOOKING = (
        "Não encontrei um horário marcado para este contato. "
        "Se você marcou por outro meio, escreva *atendente*."
    )

    # Accounts
    NOT_VERIFIED = (
        "Para proteger os dados da sua empresa, só informo isso a contatos já verificados, "
        "e este ainda não é. Um atendente pode fazer a verificação: escreva *atendente*."
    )
    ASK_DOCUMENT = (
        "Para proteger esses dados, preciso confirmar o seu acesso. "
        "Qual é o CNPJ ou o CPF do cadastro?"
    )
    BAD_DOCUMENT = (
        "Não encontrei um CNPJ ou CPF válido. Confira e envie de novo, "
        "ou escreva *cancelar* ou *atendente*."
    )
    CODE_SENT = (
        "Se esse documento tiver um e-mail no nosso cadastro, vai chegar lá um código de seis "
        "dígitos, válido por {minutes} minutos. Digite o código aqui. "
        "Se não chegar, escreva *reenviar* ou *atendente*."
    )
    BAD_CODE = "Digite os seis dígitos do código, ou escreva *reenviar*, *cancelar* ou *atendente*."
    CODE_REFUSED = (
        "Esse código não confere ou não vale mais. Confira, ou escreva *reenviar* ou *atendente*."
    )
    CODE_TOO_LATE = (
        "Esse código não confere ou não vale mais. Para receber outro, faça a sua pergunta de novo."
    )
    TOO_MANY_CODES = (
        "Você já pediu muitos códigos, e por segurança não envio outro agora. "
        "Quer falar com um atendente? Responda *sim*."
    )
    VERIFIED = "Pronto! Confirmei o seu acesso a *{customer}*."
    VERIFY_AFTER_FLOW = (
        "Para informar isso, preciso confirmar o seu acesso. Pergunte de novo quando terminarmos."
    )
    SERVICES = "Serviços ativos de *{customer}*:\n{services}"
    NO_SERVICES = "*{customer}* não tem serviços ativos no cadastro."
    CERTIFICATES = "Certificados digitais de *{customer}*:\n{certificates}"
    NO_CERTIFICATES = "*{customer}* não tem certificado digital no cadastro."
    CERTIFICATE_VALID = "{name}: válido até {date}"
    CERTIFICATE_LAST_DAY = "{name}: *vence hoje*, {date}"
    CERTIFICATE_EXPIRED = "{name}: *venceu* em {date}"

    # Campaigns
    OPTED_OUT = (
        "Pronto, você não vai mais receber as nossas campanhas. O atendimento por aqui continua. "
        "Se mudar de ideia, escreva *voltar a receber*."
    )
    OPT_OUT_ON_WHATSAPP = (
        "Por este chat eu não sei qual é o seu número. Para não receber mais as nossas campanhas, "
        "escreva *não quero receber campanhas* na conversa do WhatsApp em que elas chegam."
    )
    OPTED_IN = "Combinado, você volta a receber as nossas campanhas."
    # Agents
    ESCALATED = "Chamei um atendente, que vai responder por aqui."
    STILL_QUEUED = "Você continua na fila para falar com um atendente."
    DESK_OPENS = "Agora estamos fora do expediente; a equipe volta {when}."
    WHILE_WAITING = "Enquanto espera, você pode escrever *menu* sem perder o seu lugar."
    ASK_IF_PERSON = "Quer falar com um atendente agora? Responda *sim* ou *não*."
    LEAVING = "Sinto muito saber disso. Quem cuida de cancelamentos é a nossa equipe."
    OFFER_LEAVING = (
        "Quem cuida de cancelamentos é a nossa equipe. Quer falar com um atendente? Responda *sim*."
    )
    OFFER_COMPLAINT = (
        "Posso registrar uma reclamação formal e chamar um atendente. "
        "Quer que eu faça isso? Responda *sim* ou *não*."
    )
    COMPLAINT_FILED = (
        "Sinto muito pelo ocorrido. Registrei a sua reclamação com o protocolo *{protocol}* "
        "e avisei a supervisão."
    )
    HANDED_BACK = "O atendente terminou, e eu sigo com você."
    POST_SALE = (
        "Atendimento encerrado. Obrigado por falar com a {company}! "
        "De *1* (ruim) a *5* (ótimo), que nota você dá para ele?"
    )
    BAD_RATING = "Obrigado! A nossa nota vai de *1* (ruim) a *5* (ótimo). Qual você dá?"
    ASK_GRADE = (
        "Obrigado por contar. De *1* (ruim) a *5* (ótimo), que nota você dá? "
        "Se ainda precisa de ajuda, escreva *atendente*."
    )
    RATED = "Obrigado pela avaliação!"


# What takes the place of each text about a demonstration, for a booking on a calendar.
ON_A_CALENDAR = {
    Text.OFFER_DEMO: Text.OFFER_BOOKING,
    Text.DEMO_START: Text.BOOKING_START,
    Text.DEMO_MOVE: Text.BOOKING_MOVE,
    Text.SLOT_CLOSED: Text.BOOKING_CLOSED,
    Text.ASK_CONFIRMATION: Text.BOOKING_CONFIRMATION,
    Text.DEMO_BOOKED: Text.BOOKING_MADE,
    Text.DEMO_MOVED: Text.BOOKING_MOVED,
    Text.DEMO_KEPT: Text.BOOKING_KEPT,
    Text.DEMO_STANDS: Text.BOOKING_STANDS,
    Text.DEMO_CANCELLED: Text.BOOKING_CANCELLED,
    Text.OFFER_DEMO_CANCELLATION: Text.OFFER_BOOKING_CANCELLATION,
    Text.DEMO_REMINDER: Text.BOOKING_REMINDER,
    Text.NO_DEMO: Text.NO_BOOKING,
}


def placeholders(template: str) -> set[str]:
    return set(_PLACEHOLDER.findall(template))


class Wording:
    """The texts as one company has them."""

    def __init__(self, company: str, replaced: Mapping[str, str]) -> None:
        self._company = company
        self._replaced = replaced

    def __call__(self, text: Text, /, **values: object) -> str:
        return self.fill(self.template(text), **values)

    def template(self, text: Text) -> str:
        return self._replaced.get(text.name) or text.value

    def booking(self, text: Text, calendar: str, /, **values: object) -> str:
        """A text about a booking on the calendar of this name. With no name, about a demo."""
        twin = ON_A_CALENDAR.get(text, text) if calendar else text
        return self(twin, **{**values, "calendar": calendar})

    def fill(self, template: str, /, **values: object) -> str:
        # One pass, so that braces in what a customer typed are never filled in.
        known = {"company": self._company, **values}
        return _PLACEHOLDER.sub(lambda found: str(known.get(found[1], found[0])), template)
