"""The files that sandboxed code means when it asks for a table, among those that it may read."""

from collections.abc import Mapping

from dabhand.accounts.caller import Grant
from dabhand.conversations.files import ConversationFiles, File
from dabhand.conversations.paths import clean_folder, is_within, is_within_any
from dabhand.documents.service import Documents
from dabhand.errors import BadInput, NotFound
from dabhand.runs.context import RunContext
from dabhand.sandbox.jobs import Asker
from dabhand.sandbox.made import MadeFiles
from dabhand_kit.clutter import is_clutter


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
        """A skill reaches the conversation's files, and no more of the drive than it was lent."""
        if not asker.skill:
            run.caller.require(Grant.READ_FILES)
            return await self._documents.opened(run, await self._named(run, name))
        path, access = clean_folder(name), asker.job.access
        own = await self._files.all(run.caller, run.conversation)
        files = [file for file in own if not is_within_any(file.path, access.folders)]
        files += [File(lent, blob, "drive") for lent, blob in access.lent.items()]
        near = [file for file in files if is_within(file.path, path) or is_within(path, file.path)]
        if lent := [file.path for file in near if file.path in access.lent]:
            # A file that is lent from an attached folder has no lasting copy yet.
            near = [f for f in near if f.path not in lent] + await self._documents.named(run, lent)
        opened = await self._documents.opened(run, near)
        if not (found := [file for file in opened if is_within(file.path, path)]):
            raise NotFound(f"This skill has been given no file '{path}'.")
        return [file for file in found if file.path == path or not is_clutter(file.path)]

    async def _named(self, run: RunContext, name: str) -> list[File]:
        try:
            return await self._documents.named(run, [name])
        except NotFound:
            if inside := await self._documents.inside(run, name):
                return inside
            raise
