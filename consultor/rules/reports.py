"""What the chat says about a file and about its analyses."""

import re
from collections.abc import Sequence

from balcao.core.text import prose
from consultor.rules import notes
from consultor.rules.analyses.spec import Result
from consultor.rules.analyses.wording import counted, number
from consultor.rules.previews import Preview

BROKE = "O cálculo foi interrompido três vezes por um erro interno. Tente de novo."
NO_REVISING = (
    "Não consigo revisar agora: isso exige o Claude e um documento já escrito. Edite-o em "
    "Entregáveis, ou corrija o caso, e o documento acompanha."
)
NOTHING_FITS = "Não reconheci nenhuma análise para essas colunas: escolha uma na aba Dados."
NO_SHEET_TO_ASK = "Ainda não há planilha nesta sessão. Anexe uma, e pergunte de novo."
A_QUERY = "Consulta"
ASKING = "Estou consultando os dados."
SHEET_IS_GONE = "A planilha foi excluída antes da resposta."
WILL_PIN = "Fixo a resposta assim que ela sair."
NOTHING_PINNED = "Sem resposta, não fixei nada."
NOTHING_TO_PIN = "Ainda não há resposta para fixar. Faça antes uma pergunta sobre uma planilha."
NONE_IS_PINNED = "Não há resposta fixada."


def received(names: Sequence[str]) -> str:
    return f"Li {notes.titles(names)}." if names else ""


def writing(titles: Sequence[str]) -> str:
    return f"Estou escrevendo {notes.titles(titles)}, em Entregáveis."


def read(name: str, preview: Preview) -> str:
    rows = counted(preview.row_count, "linha", "linhas")
    parts = [f"Li “{name}”: {rows} e {counted(len(preview.columns), 'coluna', 'colunas')}."]
    if len(preview.sheets) > 1:
        parts.append(f"Usei a aba “{preview.sheet}”, uma de {len(preview.sheets)}.")
    if preview.rows_excluded:
        left_out = counted(len(preview.rows_excluded), "linha ficou", "linhas ficaram")
        parts.append(f"{left_out} de fora; a aba Dados diz por quê.")
    if unsure := [f"“{column.header}”" for column in preview.columns if column.is_ambiguous]:
        parts.append(f"Li {prose.listing(unsure)} no padrão brasileiro; troque na aba Dados.")
    return " ".join(parts)


def unreadable(name: str, cause: str) -> str:
    return f"Não consegui ler “{name}”. {cause}"


def not_computed(title: str, cause: str) -> str:
    return f"Não consegui calcular “{title}”. {cause}"


def findings(title: str, lines: Sequence[str], origin: str, result: Result) -> str:
    left_out = counted(len(result.rows_excluded), "linha ficou", "linhas ficaram")
    # The notices may have told of them all already.
    is_told = any(notice.startswith(f"{left_out} de fora") for notice in result.notices)
    lead = "Ao todo, " if result.notices else ""
    caveat = f" {lead}{left_out} de fora." if result.rows_excluded and not is_told else ""
    return f"{listed(title, lines)}\n\n{origin}{caveat} Os detalhes estão na aba Dados."


def method_title(reply: str) -> str:
    """The title in the first `findings` or `not_computed` of a reply, without its scope."""
    computed = r"^\*([^*(\n]+).*\*\n(?:• .*\n)*\n.* Os detalhes estão na aba Dados"
    found = re.search(rf"{computed}|Não consegui calcular “([^”(]+)", reply, re.MULTILINE)
    return found[1] or found[2] if found else ""


def query_origin(file: str, joined: str, rows: int) -> str:
    source = f"{file}, cruzado com {joined}" if joined else file
    return f"Arquivo {source}, linhas usadas: {number(rows)}."


def unanswered(unread: str) -> str:
    return f"Sem ler “{unread}”, não consigo responder."


def pinned(title: str) -> str:
    return f"Fixei “{title}” como evidência: entra no diagnóstico e na apresentação."


def unpinned(title: str) -> str:
    return f"Desafixei “{title}”: saiu das evidências e dos documentos gerados."


def is_evidence(title: str) -> str:
    return f"“{title}” já é evidência: entra no diagnóstico e na apresentação."


def asked_again(title: str, lines: Sequence[str]) -> str:
    return f"Refiz uma resposta fixada com a nova planilha.\n\n{listed(title, lines)}"


def added_to(title: str, line: str) -> str:
    return f"A resposta fixada “{title}” fica como estava, e ganha uma linha: {line}"


def does_not_apply(title: str, file: str, cause: str) -> str:
    return f"“{title}” não se aplica a “{file}”, e fica como estava. {cause}"


def listed(title: str, lines: Sequence[str]) -> str:
    return "\n".join([f"*{title}*", *(f"• {line}" for line in lines)])


def which_document(titles: Sequence[str]) -> str:
    if not titles:
        return "Ainda não há documento para revisar."
    return f"Não sei qual documento revisar. Diga o nome de um destes: {prose.listing(titles)}."


def revising(title: str) -> str:
    return f"Pedi a revisão de “{title}”. O texto atual fica até você adotar a nova versão."


def revised(title: str, version: int | None) -> str:
    if version is None:
        return f"Não consegui revisar “{title}” como você pediu. O texto ficou como estava."
    return f"A revisão de “{title}” é a versão {version}. Compare e adote em Entregáveis."
