"""Showing a document's lines, taking the value that a person points at, and trying its label."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from pydantic import BaseModel

from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.figures.review.decision import Decision
from dabhand.figures.review.matters import Matter
from dabhand.figures.review.pile import Paper, Pile
from dabhand.figures.review.schemas import SourceLines
from dabhand_kit.reading.fields import Field, Value

T = TypeVar("T")


class Pointed(BaseModel):
    value: Value
    label: str | None


class Pointing:
    def __init__(self, readers: Readers, conversation: str, pile: Pile, field: Field) -> None:
        self._readers = readers
        self._conversation = conversation
        self._pile = pile
        self._field = field

    async def lines(self, paper: Paper, start: int | None) -> SourceLines:
        near = paper.values.get(self._field.name) or next(iter(paper.values.values()), None)
        locator = near.locator if near else ""
        return await self._job("lines", paper, SourceLines, start=start, near=locator)

    async def point(self, paper: Paper, at: str | tuple[int, int], value: str | None) -> Pointed:
        return await self._job("point", paper, Pointed, part=paper.subject.part, at=at, value=value)

    async def spread(self, label: Decision, matters: Sequence[Matter]) -> None:
        """Note in the pile what the label finds in each other document that lacks the value."""
        name = self._field.name
        by_content: dict[str, dict[str, Value]] = {}
        for paper in (p for m in matters if m.pile is self._pile for p in m.papers):
            if name in paper.values or not paper.readable or paper.subject in label.subjects:
                continue
            if (content := paper.subject.content) not in by_content:
                by_content[content] = {}
                with suppress(UnreadableFile):
                    by_content[content] = await self._job(
                        "under_label", paper, dict[str, Value], label=label.text
                    )
            if found := by_content[content].get(paper.subject.part):
                paper.under_labels[label.id] = {name: found}

    async def _job(self, job: str, paper: Paper, result: type[T], **request: Any) -> T:
        others = [field for field in self._pile.fields if field != self._field]
        request |= {"name": paper.subject.file, "fields": list(map(asdict, [self._field, *others]))}
        job = f"pointing.jobs:{job}"
        return (
            await self._readers.run(self._conversation, job, paper.file, result, **request)
        ).result
