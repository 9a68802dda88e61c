"""Running one of the kit's jobs on a user's file. No file is ever parsed in the server."""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from dabhand.conversations.files import File
from dabhand.errors import BadInput
from dabhand.sandbox.jobs import Job
from dabhand.sandbox.protocol import MB
from dabhand.sandbox.service import Sandboxes
from dabhand.storage.blobs import Blob, Blobs
from dabhand_kit.job import HURRIED

T = TypeVar("T")

_SECONDS, _SECONDS_FOR_SCANS = 60, 900
_MOST_REPLY_BYTES = 7 * MB
_log = logging.getLogger(__name__)


class UnreadableFile(BadInput):
    def __init__(self, path: str, predicate: str, is_document: bool = True) -> None:
        super().__init__(f"'{path}' {predicate}")
        self.is_document = is_document


class _Reply(BaseModel, Generic[T]):
    result: T


class _Refusal(BaseModel):
    unreadable: str
    is_document: bool


@dataclass(frozen=True)
class Read(Generic[T]):
    result: T
    written: Mapping[str, Blob]

    @property
    def output(self) -> Blob | None:
        return self.written.get("output")


def drive_scope(workspace: str) -> str:
    return f"drive:{workspace}"


class Readers:
    def __init__(self, sandboxes: Sandboxes, blobs: Blobs) -> None:
        self._sandboxes = sandboxes
        self._blobs = blobs

    async def have_ocr(self, scope: str) -> bool:
        nothing = File("OCR", self._blobs.put(b""), "made")
        return (await self.run(scope, "reading.formats.scans.ocr:installed", nothing, bool)).result

    async def run(
        self, scope: str, job: str, file: File, result: type[T], **request: Any
    ) -> Read[T]:
        """Files share a sandbox only within one `scope`: a conversation's id, or `drive_scope`."""
        given = {"input": file.blob, "request.json": self._blobs.put(json.dumps(request).encode())}
        patient = Job("kit", job, seconds=_SECONDS_FOR_SCANS, output_bytes=_MOST_REPLY_BYTES)
        hurried = replace(patient, seconds=_SECONDS, environment={HURRIED: "1"})
        outcome = await self._sandboxes.read(scope, hurried, given)
        if outcome.stdout.startswith('{"needs_time"'):
            outcome = await self._sandboxes.read(scope, patient, given)
        if outcome.limit:
            predicate = f"is too large to read (it met the {outcome.limit} limit). Split it up."
            raise UnreadableFile(file.path, predicate)
        try:
            if outcome.stdout.startswith('{"unreadable"'):
                refusal = _Refusal.model_validate_json(outcome.stdout)
                raise UnreadableFile(file.path, refusal.unreadable, refusal.is_document)
            reply = _Reply[result].model_validate_json(outcome.stdout)  # type: ignore[valid-type]
        except ValidationError:
            _log.warning("%s failed on %r:\n%s", job, file.path, outcome.stderr[-2000:])
            raise UnreadableFile(file.path, "could not be read. Save it again.") from None
        return Read(reply.result, outcome.written)
