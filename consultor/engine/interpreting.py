"""Claude's part in questions on data: it fills a query, and never writes code. Hold no lock."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from django.conf import settings

from balcao.core import confined
from balcao.core.llm import claude, prompts
from balcao.core.llm.tools import Tool
from balcao.core.tables.stored import Stored
from balcao.core.tables.values import Unreadable
from balcao.core.text import figures
from consultor.models import Session
from consultor.rules import grounding, querying
from consultor.rules.actions import Ask
from consultor.rules.analyses.spec import Needs
from consultor.rules.queries import answers, filling
from consultor.rules.queries.reading.understood import Understood
from consultor.rules.queries.spec import Query
from consultor.services import queries

# Well inside an analysis's lease.
SECONDS = 30.0
MOST_REMARKS = 4


def understand(
    question: str,
    files: Mapping[int, Stored],
    today: date,
    last: tuple[int, Query] | None,
    chosen: int | None,
) -> Understood | None:
    """None when there is no Claude, or what it filled is no query on these files."""
    if not claude.available(settings.CLAUDE_MIDDLE_MODEL):
        return None
    data = {
        "today": today.isoformat(),
        "datasets": confined.FILES.run(querying.outline, files, question),
        "last_query": last
        and {"dataset": last[0], **last[1].model_dump(mode="json", exclude_defaults=True)},
        "asked_of": chosen,
        "question": question,
    }
    request = claude.Request(
        purpose="consultor.query",
        model=settings.CLAUDE_MIDDLE_MODEL,
        system=prompts.read("consultor", "query"),
        content=json.dumps(data, ensure_ascii=False),
        max_tokens=settings.CLAUDE_REPLY_TOKENS,
        seconds=SECONDS,
    )
    if (read := claude.extract(request, filling.Reading)) is None:
        return None
    if not read.query:
        asked_back = grounding.keep_grounded(read.ask_back, request.content)
        return Understood(question=asked_back) if asked_back else None
    remarks = (grounding.keep_grounded(each, request.content) for each in read.remarks)
    try:
        query = _query(read.query[0], files)
    except Needs:
        return None
    if chosen not in (None, read.query[0].dataset, read.query[0].join_dataset):
        return None
    return Understood(read.query[0].dataset, query, "", tuple(filter(None, remarks))[:MOST_REMARKS])


@dataclass
class Querier:
    """The tool with which Claude looks at the data while it plans. It stores nothing."""

    session: Session
    today: date
    # What it has computed, whose figures Claude may then repeat.
    computed: dict[Ask, str] = field(default_factory=dict)

    @property
    def tool(self) -> Tool:
        description = "Runs a read-only query on a dataset, and gives its answer's first lines."
        return Tool("query", description, filling.Filled, self._run)

    def _run(self, filled: filling.Filled) -> object:
        files = queries.readable(self.session)
        try:
            query = _query(filled, files)
            pair = querying.Files(files[filled.dataset], files.get(filled.join_dataset))
            answer = confined.FILES.run(querying.answer, pair, query, self.today)
        except (Needs, Unreadable) as error:
            return {"error": str(error)}
        asked = Ask("", answer.query, str(filled.dataset))
        self.computed[asked] = answers.told(answer.result, "")
        return {"answer": self.computed[asked]}

    def quoted(self, message: str, known: str) -> tuple[Ask, ...]:
        """The queries that a message takes figures from. Their answers open onto the rows."""
        asks, wanting = [], figures.unsupported(message, known)
        for asked, answer in self.computed.items():
            if given := wanting - figures.unsupported(message, answer):
                asks.append(asked)
                wanting -= given
        return tuple(asks)


def _query(filled: filling.Filled, files: Mapping[int, Stored]) -> Query:
    if {filled.dataset, filled.join_dataset or filled.dataset} - set(files):
        raise Needs(f"As planilhas já lidas são: {', '.join(map(str, files))}.")
    return filled.as_query()
