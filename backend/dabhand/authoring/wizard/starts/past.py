"""Gathering what was said, done and read in a past conversation."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from pydantic import TypeAdapter
from sqlalchemy import select

from dabhand.accounts.caller import Caller
from dabhand.authoring.wizard import materials
from dabhand.authoring.wizard.starts.chat import WORKED_EXAMPLE, Done, from_chat, worked_example
from dabhand.authoring.wizard.store import Work
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.service import Conversations
from dabhand.errors import BadInput
from dabhand.figures.extraction.fields import FieldSpec
from dabhand.sandbox.protocol import MB, SKILLS_FOLDER
from dabhand.skills.library.shelves import Shelves
from dabhand.storage.blobs import Blob, Blobs
from dabhand.storage.database import Database, threaded
from dabhand.tools.records import CallRow
from dabhand.wording import shortened

_MOST_SAMPLES, _MOST_SAMPLE_BYTES = 12, 20 * MB
_FIELDS = TypeAdapter(list[FieldSpec])


class Past:
    def __init__(
        self,
        database: Database,
        blobs: Blobs,
        conversations: Conversations,
        files: ConversationFiles,
        shelves: Shelves,
    ) -> None:
        self._db = database
        self._blobs = blobs
        self._conversations = conversations
        self._files = files
        self._shelves = shelves

    async def drafted(self, caller: Caller, conversation: str) -> tuple[Work, dict[str, Blob]]:
        """Only the branch that is on show counts."""
        messages = await self._conversations.branch(caller, conversation)
        if not (said := [one.text for one in messages if one.role == "user" and one.text.strip()]):
            raise BadInput("Nothing has been asked in that conversation yet. Choose another.")
        calls = await self._calls(caller, [one.run for one in messages if one.run])
        blueprint = from_chat(said, calls, await self._fields(caller, conversation, calls))
        given = [one for one in await self._files.all(caller, conversation) if one.origin != "made"]
        files = samples_from(given)
        if not blueprint.report and (code := worked_example(calls)):
            files[WORKED_EXAMPLE] = await asyncio.to_thread(self._blobs.put, code.encode())
        source = "\n\n".join(
            f"The {one.role} said: {shortened(one.text, 4000)}" for one in messages
        )
        return Work(blueprint=blueprint, source=source), files

    @threaded
    def _calls(self, caller: Caller, runs: Sequence[str]) -> list[Done]:
        made = select(CallRow).where(CallRow.run.in_(runs)).order_by(CallRow.started_at)
        with self._db.read(caller.workspace) as session:
            return [
                Done(row.tool, row.edited or row.arguments)
                for row in session.scalars(made)
                if row.result is not None and not row.gave("exit_code")
            ]

    async def _fields(
        self, caller: Caller, conversation: str, calls: list[Done]
    ) -> list[FieldSpec]:
        """Those of the last `extract`, if they can still be had."""
        wanted = [one.arguments.get("fields") for one in calls if one.tool == "extract"]
        with suppress(BadInput, ValueError, LookupError):
            if isinstance(wanted[-1], str):
                return _FIELDS.validate_json(await self._read(caller, conversation, wanted[-1]))
            return _FIELDS.validate_python(wanted[-1])
        return []

    async def _read(self, caller: Caller, conversation: str, path: str) -> bytes:
        if path.startswith(f"{SKILLS_FOLDER}/"):
            skill, _, inside = path.removeprefix(f"{SKILLS_FOLDER}/").partition("/")
            opened = await self._shelves.open(caller, skill)
            return await asyncio.to_thread(opened.contents.files[inside].read)
        file = await self._files.get(caller, conversation, path)
        return await asyncio.to_thread(self._blobs.read, file.blob)


def samples_from(files: Iterable[File]) -> dict[str, Blob]:
    """As many as a skill should carry, by their paths in a draft."""
    samples, room = dict[str, Blob](), _MOST_SAMPLE_BYTES
    for file in files:
        path = materials.SAMPLES + PurePosixPath(file.path).name
        if path in samples:
            path = materials.SAMPLES + file.path
        if len(samples) < _MOST_SAMPLES and file.blob.size <= room:
            samples[path], room = file.blob, room - file.blob.size
    return samples
