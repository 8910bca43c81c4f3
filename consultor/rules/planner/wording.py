"""Everything that the local planner says."""

from collections.abc import Sequence
from datetime import date, datetime

from balcao.core.text import prose
from balcao.core.text.normalising import fold, shorten
from consultor.rules import phases
from consultor.rules.actions import Card
from consultor.rules.brief import Item, Status, Task
from consultor.rules.catalog import DOMAIN_NAMES, Cause, Domain, Kpi, Playbook
from consultor.rules.kinds import Kind, Order
from consultor.rules.phases import Phase

QUOTE_LENGTH = 110
MOST_LISTED = 4

WHAT_HURTS = "O que mais atrapalha o negócio hoje?"
HELLO = "Olá!"
WELCOME = "De nada!"
INVITATION = "Conte o que a empresa faz e o que mais incomoda hoje, com as palavras do cliente."
NOTHING_SAID = "Ainda sem uma queixa específica, parto do que costuma pesar em empresas assim:"
TO_VALIDATE = "São hipóteses: confirme ou descarte cada uma em Evidências."
NO_CAUSE_LEFT = (
    "As causas típicas que conheço foram descartadas. Conte o que mais acontece na empresa, "
    "e eu parto disso."
)
ANAMNESIS_WRITTEN = "Registrei tudo na anamnese."
AS_IS_TYPICAL = (
    "Desenhei o processo atual a partir do fluxo típico do setor; vale conferir com quem faz o "
    "trabalho."
)
TO_BE_DRAWN = "Desenhei o processo proposto."
CONCLUDED = "Trabalho concluído. Os documentos e o quadro continuam disponíveis."
IS_CONCLUDED = "O trabalho está concluído. Para retomar, diga “volta pro plano”."
SAVED_FOR_LATER = "Deixei isso anotado na sessão."
NO_HYPOTHESES = "Ainda não há hipóteses."
NO_CARDS = "O quadro ainda está vazio."
NO_DOCUMENTS = "Ainda não há documentos."
NO_REQUESTS = "Por enquanto não pedi nenhum dado."
NO_FACTS = "Ainda não anotei nenhum dado da empresa."
BOARD_IS_CURRENT = "O quadro já tem os cartões das hipóteses atuais."
CARD_NEEDS_TITLE = "Diga o que vai no cartão, como em “cria um cartão: ligar para os inativos”."
JUDGE_IN_PANEL = "Para confirmar ou descartar uma hipótese, use o botão dela em Evidências."
WHERE_DOCUMENTS_ARE = "Abra um deles em Entregáveis para ler, editar ou exportar."
NOT_UNDERSTOOD = (
    "Não entendi o pedido. Posso escrever um documento (diagnóstico, 5W2H, Ishikawa, SIPOC), "
    "preparar um indicador ou um cenário, criar um cartão ou marcar um check-in."
)
NO_SUCH_DAY = "Essa data não existe ou já passou. Diga outra, como “na sexta” ou “em 15 dias”."
NO_ANSWER = "Isso eu não sei responder com o que há nesta sessão."
CHECK_IN_TOPIC = "Andamento do plano"
NEXT = {
    Phase.ANAMNESE: "O próximo passo é levantar as primeiras hipóteses.",
    Phase.AS_IS: "O próximo passo é mapear como o trabalho acontece hoje.",
    Phase.DIAGNOSTICO: "O próximo passo é o diagnóstico.",
    Phase.TO_BE: "O próximo passo é desenhar o processo proposto.",
    Phase.PLANO: "O próximo passo é o plano de ação, com responsáveis e prazos.",
    Phase.CONCLUIDO: "O plano está pronto: posso marcar um check-in ou, se preferir, concluir.",
}
_REASONS = {
    Kind.GUT: "a matriz GUT, para ordenar as frentes",
    Kind.ISHIKAWA: "um Ishikawa, para separar as causas",
    Kind.ICP: "o perfil de cliente ideal, para focar a venda",
    Kind.RACI: "a matriz RACI, para deixar claro quem decide o quê",
}
_STATUS = {Status.CONFIRMED: "confirmada", Status.NEEDS_VALIDATION: "a validar"}


def quote(text: str) -> str:
    # A question mark in a quotation would pass for the turn's one question.
    return f"“{shorten(text, QUOTE_LENGTH).replace('?', '').replace('？', '')}”"


def noted(facts: Sequence[Item]) -> str:
    return f"Anotei: {_pairs(facts[:MOST_LISTED])}." if facts else ""


def heard(statement: Item) -> str:
    return f"Registrei {quote(statement.text)}."


def reinforces(statement: Item, cause: Cause) -> str:
    return f"{quote(statement.text)} reforça uma hipótese que já temos: {_inline(cause.statement)}."


def fronts(company: str, count: int) -> str:
    where = f" na {company}" if company else ""
    seen = {1: "uma frente", 2: "duas frentes", 3: "três frentes"}.get(count, "quatro frentes")
    return f"Vejo {seen} para investigar{where}."


def more_hypotheses(count: int) -> str:
    return "Isso abre mais uma hipótese." if count == 1 else "Isso abre novas hipóteses."


def front(
    domain: Domain, said: Sequence[Item], causes: Sequence[Cause], typical: Sequence[Cause]
) -> str:
    why = f", pelo relato {prose.listing([quote(item.text) for item in said[:2]])}" if said else ""
    lines = [
        c.statement.rstrip(".") + " (comum, mas ainda sem indício)" * (c in typical) for c in causes
    ]
    return _list(f"*{DOMAIN_NAMES[domain]}*{why}:", lines)


def unexplained(statement: Item) -> str:
    return f"A causa de {quote(statement.text)} foge às típicas do setor e precisa ser observada."


def assumed(label: str) -> str:
    return f"Sigo sem o dado “{label}”: fica como premissa, a validar depois."


def analysis(playbook: Playbook, cause: Cause | None = None) -> str:
    why = f" para testar a hipótese de que {_inline(cause.statement)}" if cause else ""
    return (
        f"Preparei a análise “{playbook.title}”{why}. "
        f"Ela precisa de uma planilha com: {prose.listing(playbook.columns)}."
    )


def computing(title: str) -> str:
    return f"Segue “{title}”, com os dados da empresa."


def from_data(kpi: Kpi) -> str:
    return f"*{kpi.name}*: {kpi.formula.rstrip('.')}. Segue o que os dados da empresa mostram."


def diagnosis(cause: Cause | None) -> str:
    if cause is None:
        return "Escrevi o diagnóstico executivo."
    return (
        f"Escrevi o diagnóstico executivo. Eu começaria por aqui: {_inline(cause.statement)}. "
        f"{_sentence(cause.effect)}"
    )


def companions(kinds: Sequence[Kind]) -> str:
    return f"Fiz também {', e '.join(_REASONS[kind] for kind in kinds)}." if kinds else ""


def indicators(kpis: Sequence[Kpi]) -> str:
    names = prose.listing([kpi.name for kpi in kpis])
    return f"Para medir, deixei a fórmula e os dados necessários de: {names}." if kpis else ""


def formula(kpi: Kpi) -> str:
    return (
        f"*{kpi.name}*: {kpi.formula.rstrip('.')}. "
        f"Para calcular, preciso de uma planilha com: {prose.listing(kpi.columns)}."
    )


def unknown_kpi(known: Sequence[Kpi]) -> str:
    names = prose.listing([kpi.name for kpi in known[: 2 * MOST_LISTED]])
    return f"Não tenho a fórmula desse indicador. Entre os que conheço estão: {names}."


def aims(causes: Sequence[Cause]) -> str:
    objectives = [cause.objective for cause in causes[:MOST_LISTED]]
    return _list(f"{TO_BE_DRAWN} O que buscamos:", objectives) if causes else TO_BE_DRAWN


def scenario(text: str, playbook: Playbook) -> str:
    return (
        f"Registrei o cenário {quote(text)}. Sem os dados, qualquer resultado seria chute; "
        f"para simular, preciso de uma planilha com: {prose.listing(playbook.columns)}."
    )


def planned(cards: Sequence[Card]) -> str:
    first = sorted(cards, key=lambda card: card.due or date.max)[: MOST_LISTED - 1]
    return _list("Montei o plano 5W2H e pus as ações no quadro. As primeiras:", _cards(first))


def carded(cards: Sequence[Card]) -> str:
    return _list("Pus no quadro:", _cards(cards))


def written(orders: Sequence[Order]) -> str:
    return f"Escrevi {_titles(orders)}. Está em Entregáveis."


def refreshed(orders: Sequence[Order]) -> str:
    if len(orders) > 2:
        return "Atualizei os documentos com isso."
    return f"Atualizei {_titles(orders)} com isso." if orders else ""


def check_in(at: datetime) -> str:
    return f"Marquei o check-in para {at:%d/%m/%Y, às %H:%M}. Nele trago o que venceu e vai vencer."


def moved(phase: Phase, *, is_back: bool) -> str:
    if phase is Phase.CONCLUIDO:
        return CONCLUDED
    if is_back:
        return f"Voltamos à fase de {phases.NAMES[phase]}. Conte o que mudou, e eu refaço."
    return where_we_are(phase)


def where_we_are(phase: Phase) -> str:
    return f"Estamos na fase de {phases.NAMES[phase]}."


def hypotheses(items: Sequence[Item]) -> str:
    lines = [f"{item.text.rstrip('.')} ({_STATUS.get(item.status, 'a validar')})" for item in items]
    return _list("As hipóteses, por prioridade:", lines) if items else NO_HYPOTHESES


def board(cards: Sequence[Task], today: date) -> str:
    if not cards:
        return NO_CARDS
    pending = sorted((c for c in cards if not c.is_done), key=lambda c: c.due or date.max)
    lines = [
        f"{line}, atrasado" if card.due and card.due < today else line
        for card, line in zip(pending, _cards(pending), strict=True)
    ]
    return _list(f"Cartões concluídos: {len(cards) - len(pending)} de {len(cards)}.", lines)


def documents(orders: Sequence[Order]) -> str:
    return f"Já temos {_titles(orders)}. {WHERE_DOCUMENTS_ARE}" if orders else NO_DOCUMENTS


def requests(items: Sequence[Item]) -> str:
    lines = [f"{item.label}: {prose.listing(item.columns)}" for item in items]
    return _list("Os dados que destravam as análises:", lines) if items else NO_REQUESTS


def known(facts: Sequence[Item]) -> str:
    return f"O que tenho anotado: {_pairs(facts)}." if facts else NO_FACTS


def explained(playbook: Playbook) -> str:
    return f"*{playbook.title}*: {_plain(playbook.content.strip().splitlines()[0])}"


def _pairs(facts: Sequence[Item]) -> str:
    """A value such as "9 funcionários" needs no label."""
    return "; ".join(
        _plain(shorten(fact.text, QUOTE_LENGTH))
        if fold(fact.label) in fold(fact.text)
        else f"{_inline(fact.label)}, {quote(fact.text)}"
        for fact in facts
    )


def _titles(orders: Sequence[Order]) -> str:
    return prose.listing([quote(order.title) for order in orders])


def _cards(cards: Sequence[Card] | Sequence[Task]) -> list[str]:
    lines = []
    for card in cards:
        details = ", ".join(filter(None, [card.owner, f"até {card.due:%d/%m}" if card.due else ""]))
        lines.append(f"{card.title} ({details})" if details else card.title)
    return lines


def _list(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"• {_plain(line).rstrip('.')}" for line in lines)])


def _plain(text: str) -> str:
    return text.replace("?", ".")


def _sentence(text: str) -> str:
    return f"{_plain(text).rstrip('.')}."


def _inline(sentence: str) -> str:
    return prose.mid_sentence(_plain(sentence).rstrip("."))
