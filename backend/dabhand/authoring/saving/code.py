"""Having a sandbox read the model's code, which is never parsed in the server."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from dabhand.authoring.saving.chat import Chat, Done
from dabhand.conversations.files import File
from dabhand.documents.readers import Readers
from dabhand.errors import Conflict
from dabhand.storage.blobs import Blobs
from dabhand_kit.saved.typed import Findings, Known

T = TypeVar("T")

_MOST_OPENED = 5


class _Rewritten(BaseModel):
    code: str = ""
    found: Findings = Findings()
    fault: str | None = None


@dataclass(frozen=True)
class CodeReader:
    readers: Readers
    blobs: Blobs
    chat: Chat

    async def overwritten(self) -> dict[Done, list[str]]:
        calls = [one for one in self.chat.before(None) if one.tool == "run_python" and one.written]
        codes = json.dumps([one.arguments["code"] for one in calls])
        paths = await self._run("overwritten", codes, list[list[str]]) if calls else []
        return dict(zip(calls, paths, strict=True))

    async def rewritten(
        self,
        code: str,
        language: str,
        known: Known,
        *,
        is_script: bool,
        prints_are_read: bool = False,
    ) -> tuple[str, Findings]:
        request = {"language": language, "is_script": is_script, "prints_are_read": prints_are_read}
        new = await self._run("rewrite", code, _Rewritten, known=asdict(known), **request)
        if new.fault:
            raise Conflict(
                f"Some of the model's code cannot be read ({new.fault}). Ask it to redo that step."
            )
        return new.code, new.found

    async def places_dated(self, paths: Sequence[str], month: str) -> list[str]:
        """Where the first document that has a date in the month has it."""
        for path in sorted(paths, key=lambda path: month in path)[-_MOST_OPENED:]:
            file, scope = self.chat.documents[path], self.chat.run.conversation
            job = "saved.jobs:places_dated"
            found = await self.readers.run(scope, job, file, list[str], name=path, month=month)
            if found.result:
                return found.result
        return []

    async def extracted(self, calls: Sequence[Done]) -> dict[Done, bytes]:
        """The file of each `extract`, if it is still as that wrote it."""
        files = {one: self.chat.made.get(one.written[0]) for one in calls if one.tool == "extract"}
        return {
            call: await self.content(file)
            for call, file in files.items()
            if file and file.blob.sha256[:6] in file.path
        }

    async def content(self, file: File) -> bytes:
        return await asyncio.to_thread(self.blobs.read, file.blob)

    async def _run(self, job: str, text: str, result: type[T], **request: Any) -> T:
        blob = await asyncio.to_thread(self.blobs.put, text.encode(errors="replace"))
        file, scope = File("the model's code", blob, "made"), self.chat.run.conversation
        return (await self.readers.run(scope, f"saved.jobs:{job}", file, result, **request)).result
