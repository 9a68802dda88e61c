"""CSV and its relatives, with any delimiter."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats.lines import Lines

_DELIMITERS = "\t;|,"
"""In the order that breaks a tie: a comma is the likeliest to be there for another reason."""
_DECLARED = re.compile(r'"?sep=(.)"?[;,\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE = 65_536
_SAMPLE_ROWS = 200


def rows_of(text: str) -> list[list[str]]:
    """Every row as written, titles and blank rows included. Only a `sep=` line is left out."""
    text = text.removeprefix("\ufeff")
    delimiter = delimiter_of(text)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
    # No cell is too long to read: the text is in memory already.
    csv.field_size_limit(sys.maxsize)
    try:
        rows = list(_reader(text, delimiter, strict=True))
    except csv.Error as error:
        if "unexpected end of data" in str(error):
            raise Unreadable(
                "is cut short, or has a quotation mark that is never closed. Export it again."
            ) from None
        rows = list(_reader(text, delimiter, strict=False))
    if delimiter == "," and _fit(text, delimiter) <= 0.5:
        # It is mostly lines of text, where "Total: 1,204" is likelier one cell than two.
        return [[",".join(row)] if _is_split_wrongly(row, ",") else row for row in rows]
    return rows


def delimiter_of(text: str) -> str:
    if declared := _DECLARED.match(text):
        return declared[1]
    delimiters = _DELIMITERS[:-1] if _has_only_commas_of_prose(text[:_SAMPLE]) else _DELIMITERS
    return max(delimiters, key=lambda each: _fit(text, each))


def is_delimited(text: str) -> bool:
    """Whether text of an unknown kind is a table, and not sentences with commas in them."""
    if _DECLARED.match(text):
        return True
    delimiter = delimiter_of(text)
    # In prose, a comma or semicolon has a space after it or is inside a number.
    mark = re.escape(delimiter)
    tight = rf"(?<!\d){mark}(?! |$)|{mark}(?![\d ]|$)" if delimiter == "," else rf"{mark}(?! |$)"
    rows = [bool(re.search(tight, row)) for row in text[:_SAMPLE].splitlines() if row.strip()]
    if _fit(text, delimiter) > 0.5:
        return any(rows)
    return delimiter in ",;" and _fit(text, delimiter) > 0 and (True, True) in pairwise(rows)


def read(text: str, lines: Lines) -> None:
    table = lines.new_table()
    for number, row in enumerate(rows_of(text), 1):
        lines.add_row(f"row {number}", row, table)


def _reader(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    return csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(text: str, delimiter: str) -> float:
    """The share of rows that the delimiter splits as a table's rows are split."""
    sample = islice(_reader(text[:_SAMPLE], delimiter, strict=False), _SAMPLE_ROWS)
    rows = [row for row in sample if row]
    if delimiter == "," and _is_one_column(rows):
        return 0
    split = [row for row in rows if len(row) > 1 and not _is_split_wrongly(row, delimiter)]
    widths = Counter(map(len, split))
    # A width that occurs once counts for less: it may be a title that happens to hold a comma.
    return sum(count if count > 1 else 0.5 for count in widths.values()) / max(len(rows), 1)


def _has_only_commas_of_prose(text: str) -> bool:
    """Each has a space after it or is in a number, and tabs or semicolons part several rows."""
    parted = re.findall(r"^[^,\n]*?\S[\t;]\S", text, re.MULTILINE)
    return len(parted) > 1 and not re.search(r"(?<!\d),(?! )|,(?![\d ])", text)


def _is_one_column(rows: list[list[str]]) -> bool:
    """One heading over lines whose only commas are in numbers, as 3,4 and "Sum 1,204" are."""
    commas = (pair for row in rows for pair in pairwise(row))
    in_numbers = (before[-1:].isdigit() and after[:1].isdigit() for before, after in commas)
    return bool(rows) and len(rows[0]) == 1 and all(in_numbers)


def _is_split_wrongly(row: list[str], delimiter: str) -> bool:
    """As "Total: 1,204" and "Hours;3,4" are by their commas."""
    if delimiter == "|":
        return not row[0].strip() and not row[-1].strip()
    return (
        delimiter == ","
        and len(row) > 1
        and bool(
            re.search(r"(?:[:;\t|=] ?| [-–—] )[^\w\s]?[\d.]+$", row[0]) and row[1][:1].isdigit()
        )
    )
