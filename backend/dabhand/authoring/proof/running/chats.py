"""A test chat with a date and a drive of its own, in which no one is waited for."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from dabhand.accounts.caller import Caller
from dabhand.authoring.proof.cases import TaskTest
from dabhand.authoring.proof.running.stand_in import StandIn
from dabhand.authoring.proof.subject import Subject
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import DRIVE, clean_path, is_within, on_drive
from dabhand.conversations.service import Conversations
from dabhand.conversations.turns import Said
from dabhand.documents.drive import Drive
from dabhand.errors import DabhandError
from dabhand.runs.rehearsal import Rehearsal
from dabhand.runs.schemas import Run
from dabhand.runs.service import Runs
from dabhand.sandbox.denials import Denials
from dabhand.skills.contents import SkillFile
from dabhand.skills.stages import Stages
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import threaded

TIME_ZONE = "UTC"

_MOST_MINUTES = 15


@dataclass
class TestChat:
    id: str
    caller: Caller
    stand_in: StandIn
    drive: Mapping[str, Blob]
    """As it was at the start."""
    is_kept: bool = False


@dataclass(frozen=True)
class TestChats:
    stages: Stages
    conversations: Conversations
    files: ConversationFiles
    runs: Runs
    drive: Drive
    denials: Denials
    blobs: Blobs

    @asynccontextmanager
    async def open(
        self,
        caller: Caller,
        name: str,
        subject: Subject | None,
        test: TaskTest,
        files: Mapping[str, SkillFile],
    ) -> AsyncIterator[TestChat]:
        """With no subject, there is no skill of that name in it."""
        blobs = await self._stored(files)
        attached = {path: blob for path, blob in blobs.items() if not is_within(path, DRIVE)}
        drive = {on_drive(path): blob for path, blob in blobs.items() if path not in attached}
        copy, grants = (subject.copy, subject.grants) if subject else (None, None)
        id = await self.stages.open(caller, name, copy, grants)
        with self.drive.scratch(caller, drive) as apart:
            chat = TestChat(id, apart, StandIn(subject, test.answers), drive)
            with self.runs.rehearsing(id, Rehearsal(apart, test.today, chat.stand_in.answer)):
                try:
                    await self.files.change(caller, id, "upload", attached)
                    yield chat
                finally:
                    await self.runs.stop_all(caller, id)
                    if not chat.is_kept:
                        await self.conversations.delete(caller, id)

    async def start(self, chat: TestChat, kind: str, request: dict[str, Any], said: str) -> str:
        return await self.runs.start(
            chat.caller, chat.id, kind, request, turn=Said(said), time_zone=TIME_ZONE
        )

    async def ended(self, chat: TestChat, id: str) -> Run:
        run = await self.runs.get(chat.caller, id)
        try:
            async with asyncio.timeout(_MOST_MINUTES * 60):
                async for _ in self.runs.follow(chat.caller, run, 0):
                    pass
        except TimeoutError:
            raise DabhandError(f"It was stopped after {_MOST_MINUTES} minutes.") from None
        if (run := await self.runs.get(chat.caller, id)).status == "cancelled":
            raise DabhandError("It was stopped before it ended.")
        return run

    async def saved(self, chat: TestChat) -> list[File]:
        """What has been put on its drive."""
        now = await self.drive.all(chat.caller)
        new = {path: blob for path, blob in now.items() if chat.drive.get(path) != blob}
        return [File(f"{DRIVE}/{path}", blob, "made") for path, blob in new.items()]

    async def keep(self, chat: TestChat) -> None:
        """Its drive ends with the test, so what was saved there joins its files."""
        saved = {file.path: file.blob for file in await self.saved(chat)}
        await self.files.change(chat.caller, chat.id, "made", saved)
        chat.is_kept = True

    async def hindrance(self, chat: TestChat, subject: Subject | None) -> str | None:
        """What it lacked that is no fault of the skill's."""
        if refused := chat.stand_in.refused:
            return f"It needs a person's approval, which a test cannot give, for “{refused[0]}”."
        if not subject or not (denied := await self.denials.of(chat.caller, chat.id)):
            return None
        if subject.withheld:
            asks = "; ".join(ask[0].lower() + ask[1:] for ask in subject.withheld)
            return f"It needs what this test was not allowed: {asks}."
        return next((one.message for one in denied if one.capability == "approval"), None)

    @threaded
    def _stored(self, files: Mapping[str, SkillFile]) -> dict[str, Blob]:
        return {clean_path(path): self.blobs.put(file.read()) for path, file in files.items()}
