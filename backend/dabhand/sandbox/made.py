"""Telling what code wrote from what a person supplied, by content, wherever it lies by now."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Mapped, mapped_column

from dabhand.conversations.files import File
from dabhand.conversations.paths import folders_above
from dabhand.conversations.tables import FileRow, KeyedInConversation
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.storage.database import Database, threaded
from dabhand.storage.rows import Row

_Rewrite = Callable[[RunContext, File], Awaitable[Blob]]


class MadeRow(KeyedInConversation, Row):
    __tablename__ = "made_contents"

    sha256: Mapped[str] = mapped_column(primary_key=True)


class MadeFiles:
    def __init__(self, database: Database) -> None:
        self._db = database

    @threaded
    def note(self, run: RunContext, hashes: Collection[str]) -> None:
        known = select(MadeRow.sha256).filter_by(conversation=run.conversation)
        with self._db.write(run.caller.workspace) as session:
            new = set(hashes).difference(session.scalars(known))
            session.add_all(MadeRow(conversation=run.conversation, sha256=one) for one in new)

    def noting(self, rewrite: _Rewrite) -> _Rewrite:
        """What a made file is turned into is made too."""

        async def noted(run: RunContext, file: File) -> Blob:
            if (blob := await rewrite(run, file)) != file.blob:
                await self.note(run, [blob.sha256])
            return blob

        return noted

    @threaded
    def told_apart(self, run: RunContext, files: Sequence[File]) -> list[File]:
        """What code made is still "made" back from the drive, and its copy of an upload is not."""
        here = {"conversation": run.conversation}
        with self._db.read(run.caller.workspace) as session:
            made = set(session.scalars(select(MadeRow.sha256).filter_by(**here)))
            rows = session.scalars(select(FileRow).filter_by(**here)).all()
        returned = {row.path for row in rows if row.origin == "drive" and row.sha256 in made}
        supplied = {row.sha256 for row in rows if row.origin != "made" and row.path not in returned}

        def judged(file: File) -> File:
            # A zip's member lies within its path.
            if returned.intersection([file.path, *folders_above(file.path)]):
                return replace(file, origin="made")
            is_copy = file.origin == "made" and file.blob.sha256 in supplied
            return replace(file, origin="upload") if is_copy else file

        return [*map(judged, files)]
