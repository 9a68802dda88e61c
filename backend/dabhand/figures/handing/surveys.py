"""Surveying a file and filling it in, in the readers' sandbox."""

import asyncio
from dataclasses import asdict, dataclass, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.storage.blobs import Blobs
from dabhand_kit.handing.survey import Filling, Passage, Survey

_SURVEY = TypeAdapter(Survey)


@dataclass(frozen=True)
class Surveyed:
    file: File
    format: str
    passages: list[Passage]
    digest: str | None


class Surveys:
    """Files share a sandbox only within one `scope`."""

    def __init__(self, readers: Readers, blobs: Blobs) -> None:
        self._readers = readers
        self._blobs = blobs

    async def of(self, scope: str, file: File, converted: bool = False) -> Surveyed | None:
        """None for a format that is not traced, unless `converted` lets it be read all the same."""
        format: Any = str | None
        read = await self._readers.run(
            scope, "handing.jobs:survey", file, format, name=file.path, converted=converted
        )
        if read.result is None or (output := read.output) is None:
            return None
        try:
            found = await asyncio.to_thread(lambda: _SURVEY.validate_json(self._blobs.read(output)))
        except ValidationError:
            raise UnreadableFile(file.path, "could not be read. Save it again.") from None
        return Surveyed(file, read.result, found.passages, found.digest)

    async def references(self, scope: str, file: File) -> list[str]:
        """The ids that a file of a format that is not traced refers to."""
        read = await self._readers.run(scope, "handing.jobs:find_references", file, list[str])
        return read.result

    async def fill(self, scope: str, survey: Surveyed, filling: Filling) -> File:
        request = {"format": survey.format, **asdict(filling)}
        return await self.rewrite(scope, "handing.jobs:fill", survey.file, request)

    async def marks(self, scope: str, file: File) -> dict[int, str]:
        """What each figure's bookmark in a Word file now holds."""
        return (await self._readers.run(scope, "word.jobs:marks", file, dict[int, str])).result

    async def rewrite(self, scope: str, job: str, file: File, request: dict[str, Any]) -> File:
        read = await self._readers.run(scope, job, file, type(None), **request)
        assert read.output
        return replace(file, blob=read.output)
