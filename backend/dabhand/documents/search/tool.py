"""`search_documents`."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from pydantic import BaseModel, Field, PrivateAttr, RootModel

from dabhand.accounts.caller import Grant
from dabhand.documents.search.citations import Citations
from dabhand.documents.search.index import Progress
from dabhand.documents.search.ranking import Found
from dabhand.documents.search.service import Findings, Search
from dabhand.documents.search.waiting import WaitingLine
from dabhand.tools.call import Call
from dabhand.tools.tool import Arguments, Result, Tool
from dabhand.wording import counted, listed, shortened

MOST_QUERY = 1000

_MOST_HITS = 50
_MARKDOWN = re.compile(r"[\\\[\]*`<|]|(?<![^\W_])_|_(?![^\W_])")
_ADVICE = (
    "After each claim, copy the link of the passage that shows it. These are the best matches, "
    "not all: for a count or a total, call `extract` on every relevant file."
)


class Query(Arguments):
    query: str = Field(min_length=1, max_length=MOST_QUERY)
    """The topic in a few words, or an exact name or code. There are no operators."""
    limit: int = Field(8, ge=1)
    """The most passages to give, up to 50."""
    folder: str | None = None
    """Search only this folder or file, such as "drive/Support". "." is what the user attached."""


class Hit(BaseModel):
    path: str
    place: str
    text: str
    context: str
    score: float
    weak: bool
    link: str


class Hits(Result, RootModel[list[Hit]]):
    _caveats: list[str] = PrivateAttr(default_factory=list)
    """A program gets a bare list, and learns from `/health` whether files are still being read."""

    def for_model(self) -> str:
        if not self.root:
            return "\n".join(["No passage matches.", *self._caveats, "Try other words, or say so."])
        return "\n\n".join([*map(_for_model, self.root), *self._caveats, _ADVICE])


class SearchDocuments(Tool[Query, Hits]):
    """Find what documents say about a topic, in the team's drive and this conversation's files.
    It gives the best passages, each with a link to cite.

    Use it for "what did customers say about refunds?" or "which file mentions INV-2041?".
    It gives only a few passages, so never count or add them up. For "how many" or "in total",
    call `extract` on every relevant file, and compute with code.
    """

    name = "search_documents"
    permissions = ("filesystem:read", "drive:read")
    grant = Grant.READ_FILES
    arguments = Query
    result = Hits

    def __init__(self, search: Search, citations: Citations) -> None:
        self._search = search
        self._citations = citations

    async def run(self, call: Call, arguments: Query) -> Hits:
        caller, conversation = call.run.caller, call.run.conversation
        most, folder = min(arguments.limit, _MOST_HITS), arguments.folder or ""
        waiting = WaitingLine(call, self._search.embeddings)
        findings = await self._search.for_conversation(
            caller, conversation, arguments.query, most, folder, waiting.tell
        )
        waiting.end()
        ids = await self._citations.keep(caller, conversation, findings.found)
        hits = Hits([_hit(found, id) for found, id in zip(findings.found, ids, strict=True)])
        gaps = list(_gaps(findings.progress))
        hits._caveats = [*gaps, *self._remarks(findings)]
        for caveat in hits._caveats:
            call.progress(caveat, caveat, "problem" if caveat in gaps else "done")
        return hits

    def doing(self, arguments: Query) -> str:
        return f"Searching for “{shortened(arguments.query, 60)}”"

    def done(self, arguments: Query, result: Hits) -> str:
        found = counted(len(result.root), "passage") if result.root else "nothing"
        return f"Found {found} about “{shortened(arguments.query, 60)}”"

    def _remarks(self, findings: Findings) -> Iterator[str]:
        if not findings.files:
            yield "There are no documents to search, on the drive or attached."
        elif not self._search.embeddings.is_usable:
            yield "Search by meaning is not available, so other words may find more."
        elif waiting := findings.progress.unembedded:
            yield f"Search by meaning is not ready for {counted(len(waiting), 'file')}."


def _gaps(progress: Progress) -> Iterator[str]:
    if unread := listed([file.path for file in progress.unread]):
        yield f"Not searched: {unread}. {progress.stalled or 'Reading is still going on.'}"
    for path, problem in list(progress.problems.items())[:3]:
        yield f"'{path}' {problem}"
    if others := list(progress.problems)[3:]:
        yield f"Also not searched, or not in full: {listed(others)}."


def _hit(found: Found, id: str) -> Hit:
    passage = found.passage
    label = _MARKDOWN.sub(r"\\\g<0>", f"{PurePosixPath(found.file.path).name}, {passage.place}")
    return Hit(
        path=found.file.path,
        place=passage.place,
        text=passage.text,
        context=passage.context,
        score=round(found.score, 2),
        weak=found.is_weak,
        link=f"[{label}](cite:{id})",
    )


def _for_model(hit: Hit) -> str:
    doubt = " (a weak match, which may be about something else)" * hit.weak
    lines = [*hit.context.splitlines(), *["…"] * bool(hit.context), *hit.text.splitlines()]
    return "\n> ".join([f"{hit.link} in {hit.path}{doubt}", *lines])
