"""The files that sandboxed code means when it asks for a table, among those that it may read."""

from collections.abc import Mapping

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import (
    DRIVE,
    clean_folder,
    folders_above,
    is_within,
    is_within_any,
)
from dabhand.documents.service import Documents
from dabhand.errors import BadInput, NotFound, suggest
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.made import MadeFiles


class Finder:
    def __init__(self, files: ConversationFiles, documents: Documents, made: MadeFiles) -> None:
        self._files = files
        self._documents = documents
        self._made = made

    async def find(
        self, run: RunContext, asker: Asker, hashes: Mapping[str, str | None]
    ) -> list[File]:
        """`hashes` has each name, with the hash of what the code itself has there."""
        found: dict[str, File] = {}
        for name, sha256 in hashes.items():
            if sha256 and not await self._is_as_given(run, asker, clean_folder(name), sha256):
                raise BadInput(
                    f"This code has just written '{name}', so it is no source. Open the user's "
                    "own file with figures.table, and filter and add up that."
                )
            found |= {file.path: file for file in await self._at(run, asker, name)}
        return await self._made.told_apart(run, [*found.values()])

    async def _is_as_given(self, run: RunContext, asker: Asker, path: str, sha256: str) -> bool:
        own = await self._files.all(run.caller, run.conversation)
        return path in asker.job.access.lent or any(file.blob.sha256 == sha256 for file in own)

    async def _at(self, run: RunContext, asker: Asker, name: str) -> list[File]:
        try:
            return await self._documents.opened(run, await self._named(run, asker, name))
        except NotFound:
            path = clean_folder(name)
            holder = next((f for f in folders_above(path) if f.lower().endswith(".zip")), None)
            if holder is None:
                raise
        members = await self._documents.opened(run, await self._named(run, asker, holder))
        if not (inside := [file for file in members if is_within(file.path, path)]):
            paths = [file.path for file in members]
            raise NotFound(f"There is no file '{path}'. {suggest(path, paths)}")
        return inside

    async def _named(self, run: RunContext, asker: Asker, name: str) -> list[File]:
        """A skill reaches only the conversation's files, and the drive folders that it was lent."""
        path, access = clean_folder(name), asker.job.access
        if not asker.skill:
            run.caller.require(Grant.READ_FILES)
        if not asker.skill or any(is_within(lent, path) for lent in access.lent if path):
            files = await self._documents.named(run, [name])
            return [file for file in files if not asker.skill or file.path in access.lent]
        own = await self._files.all(run.caller, run.conversation)
        own = [file for file in own if not is_within_any(file.path, access.folders)]
        if not (files := [file for file in own if is_within(file.path, path)]):
            undeclared = " The skill was not lent that part of the drive." * is_within(path, DRIVE)
            raise NotFound(f"There is no file '{path}'.{undeclared}")
        return files
