"""Whether documents have anything for a month, so that none is reported as a month of zeros."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from dabhand_kit import figures
from dabhand_kit.reading.dates import dates_in
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.saved.calendar import index_of, month_at, spelt
from dabhand_kit.saved.given import GIVEN
from dabhand_kit.script import finish, today


def places_dated(content: bytes, name: str, month: str) -> list[str]:
    """The headings of the columns that have a date in the month, and "" if other text has one."""
    try:
        lines = read_document(content, name).lines
    except Unreadable:
        return []
    headings, texts = dict[tuple[object, int], Sequence[str]](), defaultdict[str, set[str]](set)
    for line in lines:
        above = headings.setdefault((line.table, len(line.cells)), line.cells)
        for heading, text in zip(above or [""], line.cells or [line.text], strict=True):
            texts[heading if heading != text else ""].add(text)
    return [heading for heading, some in texts.items() if _has_month(some, month)]


def _has_month(texts: Collection[str], month: str) -> bool:
    """12/11/2026 is no day in December if 25/11/2026 stands under it."""
    if any(month in text for text in texts):
        return True
    days = {day for text in texts for one in dates_in(text) for day in (one.first, one.last)}
    either_way = [day for day in days if day.mark]
    months = {(day.year, day.month) for day in days if not day.mark}
    if all(day.month <= 12 for day in either_way):
        months |= {(day.year, day.month) for day in either_way}
    if all(day.day <= 12 for day in either_way):
        months |= {(day.year, day.day) for day in either_way}
    return tuple(map(int, month.split("-"))) in months


def require_rows() -> None:
    """For documents that code reads itself. `column` is the one that it filters by, if known."""
    paths = GIVEN.lines("files")[::-1]
    _require(lambda month: any(_has_rows(path, month) for path in paths))
    finish({}, did=f"Found dates of {_in_words(GIVEN.month)} in the documents")


def require_records() -> None:
    """For what `extract` read. With `only`, the records of other months are set aside."""
    extracted, field = json.loads(Path(GIVEN.file).read_bytes()), GIVEN.field

    def month_of(record: dict[str, Any]) -> str:
        return str(record["values"].get(field, {}).get("value", ""))[:7]

    records, path = extracted["documents"], GIVEN.file
    judged = [one["file"] for one in records if one["status"] == "review"]
    if GIVEN.get("only") is not None:
        records = [one for one in records if month_of(one) in ("", GIVEN.month)]
        path = f"{path.removesuffix('.json')}-{GIVEN.month}.json"
        Path(path).write_text(json.dumps({**extracted, "documents": records}), encoding="utf-8")
    review = [(one["file"], one["reason"]) for one in records if one["status"] == "review"]
    months = [month_of(one) for one in records if one["status"] == "read"]
    if not review:
        _require(months.__contains__)
    did = f"Found {months.count(GIVEN.month):,} for {_in_words(GIVEN.month)}"
    finish({"file": path}, did=did, review=review, cleared=judged)


def _require(has: Callable[[str], bool]) -> None:
    """Of the month, and of those that lie `months_back` from it, which the report compares."""
    asked = _in_words(GIVEN.month)
    if not has(GIVEN.month):
        sys.exit(
            f"The documents have nothing for {asked}, so no report was made. Add that month's."
        )
    for back in (GIVEN.get("months_back") or "").split():
        if not has(month := month_at(index_of(GIVEN.month) - int(back))):
            sys.exit(
                f"The report for {asked} also uses {_in_words(month)}. The documents have nothing "
                "for that month, so no report was made. Add that month's."
            )


def _has_rows(path: str, month: str) -> bool:
    if column := GIVEN.get("column"):
        with suppress(KeyError, ValueError), redirect_stdout(sys.stderr):
            rows = figures.table(path)
            return bool(rows[rows[column] == month].count().value)
    return bool(places_dated(Path(path).read_bytes(), path, month))


def _in_words(month: str) -> str:
    return f"{spelt('month_name', month, today())} {month[:4]}"
