import pytest

from gatte.rules.person_requests import asks_for_person

REQUESTS = {
    "slang": ["me arranja um cristão pra conversar", "véi desenrola um atendente aí"],
    "typos": ["falarcomatendente", "mepassapraalguem", "atedenti por favo"],
    "an employee": ["A Fernanda está?", "quero falar com o Edgar", "chama a Rose por favor"],
    "a department": ["passa pro administrativo", "o boleto veio errado, financeiro por favor"],
    "a role": ["maninho chama teu supervisor", "me coloca em contato com a coordenação"],
    "a call": ["pode me ligar?", "prefiro resolver por telefone"],
    "anybody there": ["tem alguém lendo isso?", "alguém na escuta?", "cadê vocês"],
    "tired of the bot": ["tô de saco cheio dessa máquina", "basta de mensagens prontas"],
    "a softening não": ["tem jeito de falar com uma pessoa não?"],
    "no set phrase": ["já mandei email agora só quero que um funcionário me diga o que houve"],
    "after a sentence": ["o pdv travou de novo. atendente."],
}
OTHERS = {
    "the shop's staff": ["quero tirar um operador do sistema", "a Aline está sem acesso"],
    "a refusal": ["não precisa me ligar", "não faço questão de falar com pessoa"],
    "the past": ["um técnico me explicou mas esqueci", "falei com a Bruna e ela resolveu"],
    "an outsider": ["quero falar com a prefeitura", "preciso de alguém pra cuidar do cachorro"],
    "a name": ["Marcos, supervisor", "Casa do Operador Ltda", "pode me chamar de Bia"],
    "a contact": ["pode falar com a Joana", "pode me ligar no 11988887777"],
    "a machine": ["cansei dessa máquina de cartão", "precisa de ligação com a internet?"],
    "sales": ["pede pro comercial me ligar"],
}


def cases(kinds):
    return [pytest.param(text, id=kind) for kind, texts in kinds.items() for text in texts]


@pytest.mark.parametrize("text", cases(REQUESTS))
def test_each_kind_of_request_is_heard(text):
    assert asks_for_person(text)


@pytest.mark.parametrize("text", cases(OTHERS))
def test_other_talk_of_people_is_not_a_request(text):
    assert not asks_for_person(text)
