"""Entering the tables of people's files in the ledger. Dabhand's own reader parses them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ValidationError

from dabhand.conversations.files import File
from dabhand.documents.readers import Readers, UnreadableFile
from dabhand.errors import BadInput, TooLarge
from dabhand.figures.ledger.figure import Entry, Figure, Rows, Source, digest_of
from dabhand.figures.ledger.service import Ledger
from dabhand.figures.ledger.source_tables.contents import Contents
from dabhand.figures.ledger.source_tables.loaded import Loaded
from dabhand.figures.ledger.source_tables.shelf import MOST_CELLS, Shelf, cells_in
from dabhand.runs.context import RunContext
from dabhand.storage.blobs import Blob
from dabhand.wording import counted, shortened

Inherit = Callable[[RunContext, File, Entry, Contents], Awaitable[Entry]]
"""Links a table to the figures that were written in it, if Dabhand made its file."""

_MOST_TABLES = 500


class Options(BaseModel):
    sheets: list[str | None] = [None]
    text: list[str] = []
    decimal_mark: Literal[".", ","] | None = None
    month_first: bool | None = None


@dataclass
class Opened:
    figures: list[Figure] = field(default_factory=list)
    tables: list[Loaded] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Opener:
    def __init__(self, ledger: Ledger, readers: Readers, shelf: Shelf, inherit: Inherit) -> None:
        self._inherit = inherit
        self._ledger = ledger
        self._readers = readers
        self._shelf = shelf

    async def open(self, run: RunContext, files: Sequence[File], options: Options) -> Opened:
        if len(files) * len(options.sheets) > _MOST_TABLES:
            raise TooLarge(f"One table may be made of up to {_MOST_TABLES} files or sheets.")
        ledger = (await self._ledger.all(run)).values()
        read = {figure.table.reading: figure.table.contents for figure in ledger if figure.table}
        opened, first_with = Opened(), dict[Blob, File]()
        for file in files:
            if (first := first_with.setdefault(file.blob, file)) is not file:
                opened.notes.append(f"'{file.path}' is a copy of '{first.path}', and counts once.")
                continue
            for sheet in dict.fromkeys(options.sheets):
                request = {**options.model_dump(exclude={"sheets"}), "sheet": sheet}
                reading = digest_of([file.path, file.blob.sha256, request])
                contents = read.get(reading) or await self._read(run, file, request)
                await self._enter(run, file, Rows(contents=contents, reading=reading), opened)
        if not opened.figures:
            raise BadInput("There is no file there to read a table from.")
        return opened

    async def _read(self, run: RunContext, file: File, request: dict[str, object]) -> Blob:
        job = "records.jobs:read_table"
        read = await self._readers.run(
            run.conversation, job, file, type(None), name=file.path, **request
        )
        assert read.output
        return read.output

    async def _enter(self, run: RunContext, file: File, rows: Rows, opened: Opened) -> None:
        try:
            table = await asyncio.to_thread(self._shelf.load, file.path, rows.contents)
        except ValidationError:
            raise UnreadableFile(file.path, "could not be read. Save it again.") from None
        opened.tables.append(table)
        if cells_in(opened.tables) > MOST_CELLS:
            raise TooLarge(f"These files hold more than {MOST_CELLS:,} cells. Open fewer at once.")
        entry = await self._inherit(run, file, _entry(file, table, rows), table.contents)
        opened.figures += await self._ledger.record(run, [entry])


def _entry(file: File, table: Loaded, rows: Rows) -> Entry:
    contents = table.contents
    source = Source(
        file=file.path,
        sha256=file.blob.sha256,
        locator=contents.area([]),
        quote=shortened(" | ".join(column.name for column in contents.columns), 1000),
        method="rule",
        made_by_code=file.origin == "made",
        ocr=contents.ocr,
    )
    return Entry(
        key=digest_of([source.file, source.sha256, source.made_by_code, rows.contents.sha256]),
        kind="extracted",
        type="text",
        label="Table",
        value=counted(len(contents.rows), "row"),
        source=source,
        table=rows,
    )
