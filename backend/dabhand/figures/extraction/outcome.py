"""What `extract` tells its caller. The values themselves go by file."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from pydantic import Field

from dabhand.figures.extraction.extracted import Extracted
from dabhand.figures.extraction.reading import Status
from dabhand.runs.schemas import ReviewItem
from dabhand.tools.tool import Result
from dabhand.wording import counted, listed, shortened
from dabhand_kit.raw_tables import RawTable

_MOST_ROWS = 20
_GRAVEST_FIRST: tuple[Status, ...] = ("review", "read", "unused", "copy")
_HOW_TO_USE_A_TABLE = (
    "The rows of `tables` were not read. To count or add them up, use run_python: "
    "`from dabhand_kit import figures; t = figures.table(path)`. Print `t` to see what it holds, "
    "and then print such figures as t[t['Status'] == 'Open'].count() or t['Amount'].sum()."
)


class Outcome(Result):
    """The fields with defaults are missing from the records of older calls."""

    file: str
    """Everything that was read, for `dabhand_kit.figures.load`."""
    counts: dict[str, int]
    """Of files. One with several records is in review if any of them is."""
    records: int = 0
    """How many were read. A file may hold several."""
    reused: int
    """How many of the files that count as read did not have to be read again."""
    review: list[ReviewItem]
    decided: list[str] = Field(default_factory=list)
    """The first few of the decisions from review that were applied."""
    unused: list[str]
    tables: list[str] = Field(default_factory=list)
    """The raw tables that were passed over."""
    partly_read: list[str] = Field(default_factory=list)
    """What could not be read of files that gave every value all the same."""
    rows: list[dict[str, Any]]
    """The first few records. Each value is followed by its reference."""

    @classmethod
    def of(cls, file: str, found: Sequence[Extracted]) -> Self:
        readings = [one.reading for one in found]
        gravest = sorted(readings, key=lambda one: _GRAVEST_FIRST.index(one.status), reverse=True)
        files = {one.file.path: one for one in [*readings, *gravest]}
        return cls(
            file=file,
            counts=Counter(str(one.status) for one in files.values()),
            records=sum(one.status == "read" for one in readings),
            reused=sum(one.reused and one.status == "read" for one in files.values()),
            review=[
                ReviewItem(file=one.file.path, reason=one.reason)
                for one in readings
                if one.status == "review"
            ],
            decided=[*dict.fromkeys(d for e in found for d in e.decided.decisions)][:_MOST_ROWS],
            unused=[path for path, one in files.items() if one.status == "unused"],
            tables=[_described(path, table) for path, one in files.items() for table in one.tables],
            partly_read=[
                f"'{path}' {gap}"
                for path, one in files.items()
                for gap in one.unread
                if one.status == "read"
            ],
            rows=[_row(one) for one in found if one.values][:_MOST_ROWS],
        )

    def for_model(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | ({"note": _HOW_TO_USE_A_TABLE} if self.tables else {})


def _described(path: str, table: RawTable) -> str:
    columns = listed([shortened(column, 40) for column in table.columns], 20)
    return f"'{path}' ({table.locator}) has {counted(table.rows, 'row')} of {columns}."


def _row(extracted: Extracted) -> dict[str, Any]:
    reading = extracted.reading
    values = {
        name: counted(len(value), "record")
        if isinstance(value, list)
        else f"{shortened(value.value, 200)} {{{{{value.id}}}}}"
        for name, value in extracted.values.items()
    }
    part = {"part": reading.part} if reading.part else {}
    return {"file": reading.file.path, **part, "values": values}
