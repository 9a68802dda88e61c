"""What a run produced, as its checks see it."""

import json
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from posixpath import basename
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.conversations.files import ConversationFiles, File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.figures.handing.checked import Checked
from dabhand.figures.handing.deliveries import Deliveries
from dabhand.runs.schemas import ReviewItem, Run
from dabhand.runs.service import Runs
from dabhand.text import folded
from dabhand.wording import shortened
from dabhand_kit.script import NEEDS_REVIEW


@dataclass
class Document:
    path: str
    figures: Checked
    _read: Callable[[], Awaitable[str]]
    _text: str | None = None

    async def text(self) -> str:
        if self._text is None:
            self._text = await self._read()
        return self._text


@dataclass(frozen=True)
class Evidence:
    error: str | None
    answer: str
    outputs: Any
    review: Sequence[ReviewItem]
    documents: Sequence[Document]
    figures: Checked
    """Those of the answer."""
    steps: Sequence[str] = ()
    is_a_result: bool = False
    """It is a tool's, so its answer is only its outputs as they were printed."""

    def documents_like(self, pattern: str) -> list[Document]:
        return [one for one in self.documents if is_like(one.path, pattern)]

    def figures_in(self, pattern: str | None = None) -> list[Checked]:
        if pattern:
            return [one.figures for one in self.documents_like(pattern)]
        return [*(one.figures for one in self.documents), self.figures]


def is_like(path: str, pattern: str) -> bool:
    path, pattern = folded(path), folded(pattern).replace("[", "[[]")
    return any(fnmatchcase(name, pattern) for name in (path, basename(path)))


class Gatherer:
    def __init__(
        self, runs: Runs, files: ConversationFiles, deliveries: Deliveries, readers: Readers
    ) -> None:
        self._runs = runs
        self._files = files
        self._deliveries = deliveries
        self._readers = readers

    async def of_run(self, caller: Caller, run: Run, saved: Sequence[File] = ()) -> Evidence:
        """`saved` is what it put on the drive."""
        documents = []
        for delivery in await self._deliveries.of_run(caller, run.id):
            _, file = await self._deliveries.file(caller, delivery.id)
            checked = await self._deliveries.figures(caller, delivery.id)
            documents.append(self._document(run.conversation, file, checked))
        documents += [self._document(run.conversation, file, Checked()) for file in saved]
        if run.kind == "tool" and not run.error:
            return await self.of_result(caller, run.conversation, run.outputs["result"], documents)
        events = [json.loads(data) async for _, data in self._runs.follow(caller, run, 0)]
        cards = [one["content"] for one in events if one.get("activityType") == "figures"]
        figures = Checked.model_validate(cards[-1] if cards else {})
        steps = list(_steps(events))
        return Evidence(run.error, run.answer, run.outputs, run.review, documents, figures, steps)

    async def of_result(
        self,
        caller: Caller,
        conversation: str,
        result: dict[str, Any],
        documents: Sequence[Document] = (),
    ) -> Evidence:
        """That of a skill that was called as a tool, whatever its runtime."""
        data = result.get("data")
        said = result.get("stdout") or result.get("text") or result.get("instructions")
        answer = said or ("" if data is None else json.dumps(data, ensure_ascii=False))
        review = list(map(ReviewItem.model_validate, result.get("review", [])))
        error = answer if result.get("is_error") else None
        if (status := result.get("exit_code")) and not (status == NEEDS_REVIEW and review):
            error = result["stderr"].strip()[-2000:] or f"It ended with status {status}."
        written = [] if "instructions" in result else result.get("files", [])
        made = set(written) - {one.path for one in documents}
        files = [file for file in await self._files.all(caller, conversation) if file.path in made]
        own = [self._document(conversation, file, Checked()) for file in files]
        return Evidence(error, answer, data, review, [*documents, *own], Checked(), (), True)

    async def given(self, caller: Caller, conversation: str) -> list[Document]:
        """What was attached, or read from the drive."""
        files = await self._files.all(caller, conversation)
        return [
            self._document(conversation, one, Checked()) for one in files if one.origin != "made"
        ]

    def _document(self, conversation: str, file: File, figures: Checked) -> Document:
        return Document(file.path, figures, partial(self._text, conversation, file))

    async def _text(self, conversation: str, file: File) -> str:
        try:
            read = await self._readers.run(conversation, "read_text", file, str, name=file.path)
        except UnreadableFile:
            return ""
        return read.result


def _steps(events: Sequence[dict[str, Any]]) -> Iterator[str]:
    """A sentence may ask which tool or script was used."""
    calls: dict[str, str] = {}
    for event in events:
        id = event.get("toolCallId", "")
        if event["type"] == "TOOL_CALL_START":
            calls[id] = event["toolCallName"]
        elif event["type"] == "TOOL_CALL_ARGS":
            calls[id] += f" {shortened(event['delta'], 400)}"
        elif event["type"] == "TOOL_CALL_RESULT":
            about = event["metadata"]
            yield f"{calls.get(id, '')}: {about['title']}{' (it failed)' * about['failed']}"
