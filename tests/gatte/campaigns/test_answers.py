import pytest

from gatte.bot.reading import consent
from gatte.bot.reading.consent import Refusal
from gatte.contacts.services import contacts, opt_outs
from gatte.conversations import services as conversations
from gatte.conversations.rules.states import State
from gatte.flows.services import versions
from gatte.merging.services import merges
from gatte.models import OptOut
from gatte.privacy.services import privacy
from tests.core.api.calling import problem
from tests.fake_meta import template
from tests.fake_whatsapp import CUSTOMER
from tests.gatte.campaigns.mailing import TEXT, phones
from tests.gatte.chatting import Chat

ASKS = "Para qual CNPJ?"
CONFIRMS = "não vai mais receber"
REFUSALS = {
    Refusal.NAMED: """não quero mais receber promoções|Parar promoções|parem com essas propagandas
        me tira da lista de transmissão|chega de spam|Stop promotions|não me mandem mais ofertas
        para de mandar propaganda""",
    Refusal.KEYWORD: "SAIR|sair.|Sairrr|parar por favor|stop|sair, obrigado|*SAIR*",
    Refusal.PLAIN: """Pare!|quero sair|n quero mais receber|favor remover meu número
        não me mande mais nada|Bom dia, não quero mais receber isso|parem de me incomodar
        pode parar de enviar|como faço pra sair?|exclua meu contato do seu cadastro
        me deixa em paz|sair, não sou mais aluno""",
    Refusal.STATED: """descadastrar|me descadastra|para de me mandar msg|me tira dessa lista
        não quero receber essas mensagens|não tenho interesse, não mandem mais mensagens
        nao quero mais essas mensagens""",
    Refusal.CURT: """chega|para|não quero mais|para com isso|vou bloquear|cancelar inscrição
        Mudei de cidade, não quero mais receber mensagens da academia|remover contato
        não mandem mensagem sobre esse plano|para de me mandar essa porcaria|Responder SAIR
        solicito a exclusão do meu número""",
    Refusal.NONE: """não consigo sair do sistema|vou sair agora, depois respondo|a impressora parou
        não quero mais receber mensagens de erro|o sistema parou de enviar notas
        não quero sair da lista|quero sair não|vou sair de férias|quero parar de fumar
        tem onde parar o carro?|dá pra parar por um mês?|que horas posso sair?
        não recebi as promoções|tem desconto para campanhas?|cancelar|não, obrigado
        quero sair do plano
        me tira da lista de espera|não quero receber o boleto por e-mail|quero cancelar a consulta
        o PDV para de enviar o cupom|não parem de mandar ofertas|quando vai sair meu pedido?
        não manda a nota|para mim está bom|pode mandar mais promoções""",
}


def split(listed):
    return [each.strip() for line in listed.splitlines() for each in line.split("|")]


@pytest.fixture
def renewal(db):
    flow = {
        "description": "O cliente quer renovar o certificado digital.",
        "steps": [
            {"ask": "cnpj", "type": "document", "text": ASKS},
            {"ask": "tipo", "type": "choice", "options": ["A1", "A3"], "text": "Qual?"},
            {"say": "Anotado."},
        ],
    }
    document = versions.document()
    versions.publish(document | {"flows": document["flows"] | {"renovar": flow}}, None)


@pytest.mark.parametrize("kind", Refusal)
def test_the_ways_that_people_say_it(kind):
    said = split(REFUSALS[kind])
    assert {text: consent.refusal(text) for text in said} == dict.fromkeys(said, kind)


def test_sair_is_confirmed_and_obeyed_until_they_ask_again(mailing, sonia, webhook_receiver):
    webhook_receiver.subscribe("contact.opted_out")
    mailing.send()
    mailing.line.say("Sair")
    assert mailing.fake.texts[-1].startswith("Pronto, você não vai mais receber")
    assert mailing.counts == {"total": 1, "sent": 1, "answered": 1, "opted_out": 1}
    contact = mailing.line.contact
    assert "Gets no campaigns" in sonia.open(contact).text
    assert contact.thread.outbox.filter(event="contact.opted_out").count() == 1
    assert problem(mailing.boss.patch(f"contacts/{contact.pk}/", opted_out=False))[0] == 400

    mailing.send()
    assert mailing.counts == {"total": 1, "skipped": 1}
    mailing.line.say("quero voltar a receber")
    mailing.send()
    assert mailing.fake.texts[-1] == TEXT


def test_it_holds_back_a_queued_message_and_outlasts_a_merge_and_erasure(mailing, supervisor, ana):
    mailing.start()
    mailing.queue()
    contact = mailing.line.contact
    ana.get(f"/admin/gatte/contact/{contact.pk}/opt-out/").submit()
    mailing.work(2)
    kept = merges.merge(contact, contacts.find_or_create(phones(2)[1]), supervisor)
    assert mailing.boss.get(f"contacts/{kept.pk}/").json()["opted_out"]
    privacy.erase(kept, supervisor)
    mailing.send(audience={"contacts": ["(41) 8799-1234", phones(2)[1]]})
    assert (mailing.reached, mailing.counts) == ([], {"total": 2, "skipped": 2})


def test_sair_keeps_its_meaning_in_a_form_and_with_no_campaign_in_sight(mailing):
    stranger = Chat(phones(2)[1])
    assert CONFIRMS not in stranger.say("oi", "sair")
    mailing.send()
    chat = Chat()
    assert CONFIRMS not in chat.say("menu", "4", "sair")
    assert chat.conversation.state != State.TICKET_FLOW_S1
    assert not OptOut.objects.exists()

    assert CONFIRMS in chat.say("4", "não quero mais receber promoções")
    assert chat.conversation.state == State.TICKET_FLOW_S1
    assert CONFIRMS in stranger.say("não me mandem propaganda, quero falar com um atendente")
    assert stranger.conversation.state == State.HUMAN


def test_a_clear_request_is_obeyed_though_no_campaign_came_from_here(mailing):
    talks = {
        ("SAIR",): True,
        ("oi", "não quero mais receber mensagens"): True,
        ("como faço pra sair?",): False,
        ("o sistema travou, não envia mais mensagens",): False,
        ("não quero receber mensagens do sistema",): False,
    }
    for (said, is_out), phone in zip(talks.items(), phones(5), strict=True):
        assert (CONFIRMS in Chat(phone).say(*said)) == is_out, said
    mailing.send(5)
    assert [each["row"] for each in mailing.people("skipped")] == [1, 2]


def test_metas_own_signals_opt_out(official):
    def prefer(value):
        item = {"wa_id": CUSTOMER, "category": "marketing_messages", "value": value}
        official.line.receive(fake.change("user_preferences", user_preferences=[item]))

    fake = official.fake
    prefer("stop")
    official.start(3)
    official.work(2)
    official.line.receive(fake.status(fake.sent[0].id, "failed", code=131050))
    fake.refuses(131050)
    official.work(2)
    assert all(opt_outs.of(contacts.find(each)) for each in phones(3))
    prefer("resume")
    assert opt_outs.of(contacts.find(CUSTOMER)) is None


def test_only_an_interested_answer_starts_the_flow(mailing, renewal):
    interested = split(
        """sim|Sim, por favor!|quero|tenho interesse|bom dia, pode ser|como faço pra renovar?
        quanto custa?|opa, vamos renovar sim|gostaria de mais informações|renovar
        Quero sim, como pago?|sim, qual o endereço de vocês?|quero o A3|quanto vai sair?"""
    )
    others = split(
        """não|agora não, obrigado|já renovei|não quero renovar|sim, quero falar com um atendente
        qual o endereço de vocês?|quero a segunda via do boleto|quem é?
        quero cancelar meu certificado|quero continuar recebendo|vou sair de férias
        Agradecemos sua mensagem. Não estamos disponíveis no momento."""
    )
    said = [*interested, *others]
    mailing.send(len(said), flow="renovar")
    started = [
        text
        for text, phone in zip(said, phones(len(said)), strict=True)
        if ASKS in Chat(phone).say(text)
    ]
    assert started == interested


def test_a_sim_counts_hours_later_but_not_after_another_question(mailing, renewal):
    mailing.send(3, flow="renovar")
    late, sidetracked, polite = map(Chat, phones(3))
    assert ASKS not in sidetracked.say("menu", "sim")
    assert ASKS in polite.say("bom dia", "tenho interesse")
    mailing.line.clock.shift(5 * 3600)
    conversations.sweep()
    assert ASKS in late.say("sim")


def test_an_ok_to_its_question_is_asked_about(mailing, renewal):
    mailing.send(flow="renovar")
    chat = Chat()
    assert chat.say("blz").endswith("Se quiser, é só responder *sim*.")
    assert ASKS in chat.say("sim")


def test_a_number_or_a_word_means_what_the_campaign_said(mailing, renewal):
    text = "Digite 1 para garantir, 2 para falar com atendente ou 3 para não receber mais."
    mailing.send(3, flow="renovar", text=text.replace(", 2", ", ou 2"))
    first, second, third = map(Chat, phones(3))
    assert ASKS in first.say("1")
    second.say("2")
    assert second.conversation.state == State.HUMAN
    assert CONFIRMS in third.say("3")


def test_a_templates_buttons(official, renewal):
    labels = ("Bora lá", "Agora não", "Parar promoções")
    buttons = {"type": "BUTTONS", "buttons": [{"type": "QUICK_REPLY", "text": it} for it in labels]}
    official.fake.templates.append(template("vence", "Vence em breve.", buttons))
    official.send(3, template="vence", flow="renovar")
    for sent, label in zip(list(official.fake.sent), labels, strict=True):
        tap = {"payload": label, "text": label}
        official.line.hear(
            official.fake.message("button", tap, sender=sent.to[1:], quoting=sent.id)
        )
    yes, no, stop = official.fake.texts[3:]
    assert (ASKS in yes, "Tudo bem" in no, CONFIRMS in stop) == (True, True, True)
