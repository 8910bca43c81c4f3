"""Everything that the local planner says. None of it claims a deed."""

import re
from collections.abc import Sequence
from datetime import date

from balcao.core.text import dates, prose
from balcao.core.text.normalising import shorten
from consultor.rules import notes, phases, receipts
from consultor.rules.brief import Appointment, Brief, Item, Source, Status, Task
from consultor.rules.catalog import GENERIC, Kpi, Playbook
from consultor.rules.items import Nature
from consultor.rules.kinds import Order
from consultor.rules.notes import bulleted, quote
from consultor.rules.phases import Phase

PASSAGE_LENGTH = 700
MOST_KPIS = 8

HELLO = "Olá!"
WELCOME = "De nada!"
INVITATION = "Conte o que a empresa faz e o que mais incomoda hoje, ou cole a ata da reunião."
WHAT_HURTS = "O que mais atrapalha o negócio hoje?"
ASKS_FOR = {
    Phase.AS_IS: "Como o trabalho acontece, passo a passo, e quem faz cada passo?",
    Phase.PLANO: "O que ficou decidido, com quem e para quando?",
}
NEXT = {
    Phase.AS_IS: "Para seguir sem narrar o processo atual, diga “pode seguir”.",
    Phase.DIAGNOSTICO: "Para eu escrever o diagnóstico, diga “pode seguir”.",
    Phase.TO_BE: "Para eu desenhar o processo proposto, diga “pode seguir”.",
    Phase.PLANO: "Para eu escrever o plano de ação, diga “pode seguir”.",
    Phase.CONCLUIDO: "Daqui, posso fazer a apresentação, marcar um check-in ou concluir.",
}
NOT_NARRATED = (
    "Ninguém narrou o processo: o mapa só será o deste cliente quando você contar os passos."
)
NOTHING_LATE = "Nenhum cartão está atrasado."
NEAREST = "Não achei isso no caso. O método mais próximo diz:"
NO_SECTOR = "Não consigo mudar isso por pedido: diga o que a empresa é, ou use Configurações."
NEEDS_CARDS = "O plano precisa de cartões: conte as decisões do cliente, ou peça “sugere ações”."
IS_CONCLUDED = "O trabalho está concluído. Para retomar, diga “volta pro plano”."
THIN = (
    "O caso ainda não tem nenhum problema anotado: o documento se completa com o que você contar."
)
NO_TEMPLATE = (
    "Não tenho um modelo para esse documento: ele reúne o que o caso tem, para você editar."
)
NOT_TOLD = "Isso ainda não foi dito nesta sessão."
NO_SHEET = "Esta sessão ainda não tem planilha. Anexe uma aqui, ou na aba Dados."
CARD_NEEDS_TITLE = "Diga o que vai no cartão, como em “cria um cartão: ligar para os inativos”."
ONE_CARD = "Não consigo mudar vários cartões de uma vez. Diga um, ou arraste-os no Quadro."
WHAT_DAY = "Para que dia, de hoje em diante, fica o check-in?"
WHICH_CHECK_IN = "De qual check-in se trata?"
ON_CHECK_INS = re.compile(r"fica o check-in|qual check-in")
NO_SUCH_CHECK_IN = "Não achei esse check-in."
NO_REPEATS = "Não consigo repetir um check-in automaticamente: peça cada data."
_NONE_OF = {
    Nature.DECISION: "nenhuma decisão anotada",
    Nature.DENIAL: "nada descartado",
    Nature.CAUSE: "nenhuma causa nem hipótese anotada",
    Nature.PROBLEM: "nenhum problema anotado",
    Nature.GOAL: "nenhuma meta anotada",
    Nature.STEP: "nenhum passo do processo anotado",
}


def not_from_here(request: str) -> str:
    return (
        f"Não consigo fazer isso pelo chat: {quote(request)}. Em Entregáveis você exporta, aprova "
        "ou exclui um documento, e em Configurações cria o link do cliente."
    )


def needs_a_sheet(request: str) -> str:
    return f"Para atender a {quote(request)}, preciso dos dados. {NO_SHEET}"


def usual_form(unused: str) -> str:
    return (
        f"Não consigo atender a {quote(unused)}: o documento sai na forma usual." if unused else ""
    )


def usual_cards(unused: str) -> str:
    how = "as sugestões partem dos problemas anotados"
    return f"Não consigo atender a {quote(unused)}: {how}." if unused else ""


def too_many(first_left: str) -> str:
    return f"São muitos pedidos de uma vez. Repita a partir de {quote(first_left)}."


def left_open(question: str) -> str:
    return f"Ficou em aberto, sem anotar: {quote(question)}."


def no_answer(question: str) -> str:
    return f"Não sei responder a {quote(question)}: não achei isso no caso nem nos métodos."


def formula(kpi: Kpi) -> str:
    needs = prose.listing(kpi.columns)
    return f"*{kpi.name}* = {kpi.formula.rstrip('.')}. Para calcular, preciso de: {needs}."


def needs_data(playbook: Playbook) -> str:
    needs = prose.listing(playbook.columns)
    return f"Faltam dados para calcular {quote(playbook.title)}. Preciso de: {needs}."


def unknown_kpi(request: str, known: Sequence[Kpi]) -> str:
    names = prose.listing([kpi.name for kpi in known[:MOST_KPIS]])
    return f"Não consigo fazer isso: {quote(request)}. Entre os indicadores que conheço: {names}."


def explained(title: str, text: str) -> str:
    lines = shorten("¶".join(filter(None, text.splitlines())), PASSAGE_LENGTH).split("¶")
    return "\n".join([*lines, f"Fonte: método {quote(title)}."]).replace("?", ".")


def computed(lines: Sequence[str]) -> str:
    return bulleted("O que já foi calculado:", lines) if lines else ""


def advice(problems: Sequence[Item], titles: Sequence[str]) -> str:
    if not problems:
        return f"Ainda não há nenhum problema anotado. {INVITATION}"
    first = f"Eu começaria pelo primeiro problema do diagnóstico: {quote(problems[0].text)}."
    heading = f"{first} Se pedir “sugere ações”, isto vai para o quadro:"
    return bulleted(heading, titles) if titles else first


def known(items: Sequence[Item], rivals: Sequence[Item]) -> str:
    lines = [receipts.worded(item) for item in items]
    others = prose.listing([quote(item.text) for item in rivals])
    doubt = f"\nTambém foi dito {others}, e falta decidir qual vale." if rivals else ""
    return (f"{lines[0]}." if len(lines) == 1 else bulleted("O que está anotado:", lines)) + doubt


def of_a_kind(nature: Nature, items: Sequence[Item], brief: Brief, *, is_beside: bool) -> str:
    if not items:
        return f"Ainda não há {_NONE_OF[nature]}."
    # A decision's card has its owner and date as they are now.
    cards = {card.decision: card for card in brief.cards}
    lines = [
        _card(cards[item.id], brief.today) if item.id in cards else _held(item) for item in items
    ]
    heading = (
        f"Não há {_NONE_OF[nature]} sobre isso. O que há"
        if is_beside
        else receipts.NAMES[nature][len(items) > 1]
    )
    return bulleted(f"{heading}:", lines)


def which_hypothesis(held: Sequence[Item]) -> str:
    if not held:
        return "Não há nenhuma hipótese em aberto."
    return bulleted(
        "Não sei de qual hipótese se trata. Repita com palavras de uma destas:",
        [i.text for i in held],
    )


def which_card(fitting: Sequence[Task], every: Sequence[Task]) -> str:
    if not every:
        return "O quadro ainda está vazio."
    opening = "Mais de um cartão combina." if fitting else "Não achei esse cartão."
    titles = [card.title for card in fitting or every]
    return bulleted(f"{opening} Repita o pedido com um destes títulos:", titles)


def cannot_change(card: Task) -> str:
    return (
        f"Não consigo fazer essa mudança em {quote(card.title)}. Pelo chat, mudo a coluna, o "
        "responsável ou o prazo, ou tiro o cartão; o resto se edita no Quadro."
    )


def board(every: Sequence[Task], today: date) -> str:
    if not every:
        return "O quadro ainda está vazio."
    pending = sorted((c for c in every if not c.is_done), key=lambda c: c.due or date.max)
    heading = f"Cartões concluídos: {len(every) - len(pending)} de {len(every)}."
    return bulleted(heading, [_card(card, today) for card in pending])


def cards(found: Sequence[Task], today: date) -> str:
    return bulleted("No quadro:", [_card(card, today) for card in found])


def check_ins(booked: Sequence[Appointment]) -> str:
    lines = [notes.appointment(each.at, each.topic) for each in booked]
    return bulleted("Check-ins marcados:", lines) if booked else "Não há nenhum check-in marcado."


def what_time(day: date) -> str:
    return f"Para que horas fica o check-in de {dates.spell_date(day)}?"


def documents(orders: Sequence[Order]) -> str:
    titles = prose.listing([quote(order.title) for order in orders])
    where = "Em Entregáveis, você lê, edita ou exporta cada um."
    return f"Já temos {titles}. {where}" if orders else "Ainda não há documentos."


def requests(items: Sequence[Item]) -> str:
    lines = [f"{item.label}: {prose.listing(item.columns)}" for item in items]
    return bulleted("Os dados que faltam:", lines) if items else "Nenhuma análise espera por dados."


def sector(brief: Brief) -> str:
    if brief.adapter.sector == GENERIC:
        return "A sessão não tem um setor específico. Você pode escolher um em Configurações."
    return f"O setor da sessão é {brief.adapter.name}. Você pode trocá-lo em Configurações."


def where_we_are(phase: Phase) -> str:
    return f"Estamos na fase de {phases.NAMES[phase]}."


def _held(item: Item) -> str:
    if item.source is not Source.HYPOTHESIS:
        return receipts.worded(item)
    status = "confirmada" if item.status is Status.CONFIRMED else "a verificar"
    return f"{item.text.rstrip('.')} (hipótese {status})"


def _card(card: Task, today: date) -> str:
    is_late = not card.is_done and card.due and card.due < today
    state = "atrasado" if is_late else notes.COLUMNS[card.state] * (card.state != "todo")
    return ", ".join(filter(None, [notes.task(card.title, card.owner, card.due), state.lower()]))
