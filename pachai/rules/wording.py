"""What Pachai says without a model. `{words}` is a quotation of the user."""

from pachai.rules.states import Label, State

APOLOGY = "Desculpe, não consegui acompanhar essa mensagem. Pode enviar de novo?"

ECHOES = {
    State.EXPLORATION: (
        "Você falou em “{words}”.",
        "Estou ouvindo: “{words}”.",
        "Fiquei com isto: “{words}”.",
        "Você trouxe “{words}”.",
        "Quero ouvir mais sobre “{words}”.",
        "Sobre “{words}”, podemos ir devagar.",
    ),
    State.CLARIFICATION: (
        "Você disse “{words}”.",
        "Vamos separar dor, impacto e contexto em “{words}”.",
        "Quero entender melhor “{words}”.",
        "Isto parece pesar: “{words}”.",
        "Olhemos de perto para “{words}”.",
        "Fiquemos um pouco em “{words}”.",
    ),
    State.CONVERGENCE: (
        "Por enquanto, o fio central parece ser “{words}”.",
        "Se entendi, a conversa aponta para “{words}”.",
        "Uma leitura provisória: o centro é “{words}”.",
        "Posso estar enganado, mas o caminho em vista é “{words}”.",
        "Até aqui, o que ganha forma é “{words}”.",
        "Sem fechar nada ainda, o foco parece ser “{words}”.",
    ),
    State.VEREDICT_CHECK: (
        "Parece que você chegou a algo sobre “{words}”.",
        "Ouço um fechamento em torno de “{words}”.",
        "A conversa parece ter assentado em “{words}”.",
        "Soa como uma conclusão sobre “{words}”.",
        "Talvez você já tenha uma resposta para “{words}”.",
        "Você parece ter clareza sobre “{words}”.",
    ),
}
COMPARISONS = (
    "Por enquanto, vejo dois caminhos seus: “{earlier}” e “{words}”.",
    "Sem fechar nada ainda, ponho lado a lado “{earlier}” e “{words}”.",
    "Até aqui, o fio parece passar por “{earlier}” e por “{words}”.",
    "Se entendi, você considera “{earlier}” e também “{words}”.",
    "Uma leitura provisória: estão na mesa “{earlier}” e “{words}”.",
    "Antes você trouxe “{earlier}”; depois, “{words}”.",
)
# In place of an echo, while the user has said nothing to quote.
LISTENING = (
    "Estou por aqui.",
    "Pode falar do seu jeito.",
    "Estou ouvindo.",
    "Vamos no seu ritmo.",
    "Não precisa estar organizado.",
    "Qualquer ponto de partida serve.",
)
OPENINGS = (
    "O que você tem em mente sobre o produto?",
    "Por onde você quer começar?",
    "O que anda ocupando a sua cabeça?",
    "Que assunto trouxe você até aqui?",
    "Sobre o que você quer pensar hoje?",
    "O que você tem notado no produto?",
)
QUESTIONS = {
    State.EXPLORATION: (
        "O que fez você pensar nisso agora?",
        "Como isso aparece no dia a dia?",
        "O que mais vem à cabeça quando você pensa nisso?",
        "Que situação concreta você lembra?",
        "O que ainda está nebuloso para você?",
        "O que você gostaria de entender melhor?",
        "O que você tem ouvido das pessoas sobre isso?",
    ),
    State.CLARIFICATION: (
        "Quem sente essa dor, e em que momento?",
        "Qual é o impacto quando isso acontece?",
        "Em que contexto isso aparece mais?",
        "O que aí é a dor em si, e o que é consequência dela?",
        "O que acontece se nada mudar?",
        "Como as pessoas se viram hoje?",
        "Por que isso importa agora?",
    ),
    State.CONVERGENCE: (
        "Que parte da dor isso resolve, e que parte fica de fora?",
        "O que precisaria ser verdade para dar certo?",
        "Como você saberia que funcionou?",
        "Com que outro caminho você compararia esse?",
        "Que valor isso entrega a quem usa?",
        "O que faria você mudar de ideia?",
    ),
    State.VEREDICT_CHECK: (
        "Isso está decidido para você?",
        "Você considera o assunto resolvido?",
        "É essa a sua conclusão?",
        "Para você, está fechado?",
        "Você dá isso por decidido?",
        "É aí que você quer ficar?",
    ),
}
CHOICES = (
    "Qual deles responde melhor à dor que você descreveu?",
    "O que você ganha e o que perde em cada um?",
    "São alternativas, ou partes da mesma ideia?",
    "Em qual deles você confia mais, e por quê?",
    "O que faria você preferir um ao outro?",
    "Qual deles ensina mais com menos esforço?",
)
FORM_OFFERS = (
    "Se sim, registre a dor e o valor no formulário de veredito; se não, seguimos conversando.",
    "Se for o caso, o formulário de veredito guarda a dor e o valor nas suas palavras.",
    "Você pode registrar no formulário de veredito, ou continuar pensando.",
    "Quem escreve o veredito é você, no formulário, quando quiser.",
    "O formulário de veredito está à mão, e um “não” nos leva de volta à conversa.",
    "Se quiser guardar, use o formulário de veredito.",
)
AGREEMENTS = ("Certo.", "Muito bem.", "Entendido.", "Combinado.", "Está bem.", "De acordo.")
FORM_STEPS = (
    "Escreva a dor e o valor no formulário de veredito, com as suas palavras.",
    "O próximo passo é seu: preencha a dor e o valor no formulário de veredito.",
    "Para guardar isso, registre a dor e o valor no formulário de veredito.",
    "O formulário de veredito espera a dor e o valor, do jeito que você diria.",
    "Falta só você pôr a dor e o valor no formulário de veredito.",
    "Abra o formulário de veredito e conte qual é a dor e qual é o valor.",
)
FORM_NOTES = (
    "Nada fica registrado antes disso.",
    "A decisão e as notas são opcionais.",
    "Eu não registro nada por você.",
    "Só vale o que você confirmar lá.",
    "Depois, ele aparece no histórico de decisões.",
    "Um veredito futuro pode substituí-lo.",
)
STILL_OPEN = (
    "Tudo bem, o assunto segue aberto.",
    "Sem problema, voltamos à conversa.",
    "Certo, não fechamos nada ainda.",
    "Então seguimos pensando.",
    "Está bem, o veredito pode esperar.",
    "Entendido, continuamos de onde estávamos.",
)
WHAT_IS_MISSING = (
    "O que ainda falta ficar claro?",
    "Que dúvida continua de pé?",
    "O que você quer olhar de novo?",
    "O que ainda não convence você?",
    "Que parte merece mais conversa?",
    "O que você precisaria saber antes de decidir?",
)
TOO_EARLY = "Antes de fechar, quero entender melhor."
UNSURE = {
    Label.PAUSE: "Você quis fazer uma pausa? Se sim, escreva “pausa”.",
    Label.CLOSING: "Isso já é uma conclusão sua? Se sim, escreva “está decidido”.",
}
PAUSES = (
    "Pausamos aqui.",
    "Paramos por aqui.",
    "Fica para depois.",
    "Deixamos em pausa.",
    "Damos um tempo.",
    "A conversa fica guardada.",
)
FAREWELLS = (
    "Quando quiser, é só voltar.",
    "Retomamos quando você quiser.",
    "Até a volta.",
    "Estarei por aqui.",
    "Volte no seu tempo.",
    "Até mais.",
)
WELCOMES = (
    "Que bom que você voltou.",
    "Vamos retomar.",
    "De volta à conversa.",
    "Olá de novo.",
    "Retomando.",
    "Bom ter você de volta.",
)
TOPIC = "Estávamos falando de “{words}”."
WHAT_CHANGED = (
    "O que mudou desde então?",
    "O que mudou de lá para cá?",
    "O que mudou na sua cabeça nesse intervalo?",
    "Nesse meio-tempo, o que mudou?",
    "O que mudou desde a pausa?",
    "Olhando de novo, o que mudou?",
)
# Added only when every shorter reply has been used.
TAILS = (
    "",
    "Sem pressa.",
    "Fique à vontade.",
    "Pode ser em poucas palavras.",
    "Vale pensar alto.",
    "Você dita o ritmo.",
)

RECALL = "O último veredito deste produto foi o nº {number}: {verdict}."
CONFIRMATION = "O seu veredito nº {number} está registrado: {verdict}."
VERDICT = "a dor é “{pain}” e o valor é “{value}”"
DECISION = "{verdict}; a decisão é “{decision}”"
REPEATED = (
    "Isto lembra o veredito nº {number}, que está em vigor: {verdict}. "
    "Se algo mudou, um novo veredito pode substituí-lo."
)

NO_VERDICTS = "Este produto ainda não tem nenhum veredito registrado."
NO_SUCH_VERDICT = "Este produto não tem um veredito nº {number}."
NOTHING_ABOUT = "Não encontrei nenhum veredito deste produto sobre “{subject}”."
NEAREST = "Não encontrei um veredito com as palavras “{subject}”. O que há de mais próximo:"
ABOUT = "Sobre “{subject}”, está registrado:"
STANDING = "Os vereditos em vigor neste produto:"
STANDS = "• Veredito nº {number}, em vigor: {verdict}."
SUPERSEDED = "• Veredito nº {number}, substituído pelo nº {later}: {verdict}."
MORE_VERDICTS = "Há mais {count} no histórico de decisões."
TOO_MANY_SUBJECTS = "Não procurei os outros assuntos. Pergunte por eles em outra mensagem."

SUMMARY = "Até aqui, nas suas palavras:"
NOTHING_TO_SUM_UP = "Ainda não há o que resumir neste assunto."
# In the order in which a sentence with several labels is placed.
HEADINGS = {
    Label.CLOSING: "O que soou como conclusão:",
    Label.OPTION: "Caminhos que você levantou:",
    Label.PAIN: "O que dói:",
}
ALSO_SAID = "O que você contou:"
ASKED = "O que você perguntou:"
GROUPS = (ALSO_SAID, *reversed(HEADINGS.values()), ASKED)
MORE_SENTENCES = "E mais {count}, antes dessas."
