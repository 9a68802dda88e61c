"""A form's blanks, as people leave them for a pen: a line after a label, or an empty cell."""

import re
from collections.abc import Iterator, Sequence

from docx.document import Document
from docx.table import Table, _Cell

from dabhand_kit.word.package import Element, W
from dabhand_kit.word.text import all_text, own_text, remove, splice

_LABEL = r"[^\W\d_][^\d_:.…\t{}[\]<>|]{1,40}"
_LINE = re.compile(
    rf"(?P<label>{_LABEL}?):?\s*[£$€]?\s?(?P<line>_{{3,}}|\.{{5,}}|…{{2,}})(?!\s*\d)"
)
_FOR_A_PEN = re.compile(r"\bsign(?:ed|ature)|\binitials\b|unterschrift", re.IGNORECASE)
_MOST_WORDS = 5


def name_blanks(document: Document) -> None:
    """Each becomes a placeholder that is named by its label, or by its column's heading."""
    for paragraph in document.element.body.iter(f"{W}p"):
        _name_lines(paragraph)
    for table in (one for one in document.tables if len(one.rows)):
        named = [*_under_headings(table), *_beside_labels(table)]
        # One empty cell is more likely to lay out a letterhead.
        for cell, name in named if len(named) > 1 else ():
            cell.paragraphs[0].add_run(f"{{{{{name}}}}}")


def _name_lines(paragraph: Element) -> None:
    text = own_text(paragraph)
    for found in reversed([*_LINE.finditer(text)]) if not _FOR_A_PEN.search(text) else ():
        if name := _name(found["label"]):
            splice(paragraph, *found.span("line"), f"{{{{{name}}}}}")


def _under_headings(table: Table) -> Iterator[tuple[_Cell, str]]:
    """One empty row is kept, to be repeated, and so is a row for totals."""
    header, *rows = table.rows
    names = [_name(cell.text) for cell in header.cells]
    empty = [row for row in rows if all(map(_is_empty, row.cells))]
    if len({*names}) < max(len(names), 2) or not all(names) or not empty:
        return
    yield from zip(empty[0].cells, names, strict=False)
    for row in empty[1:]:
        remove(row._tr)
    if _is_for_totals(last := rows[-1].cells):
        yield from ((c, f"Total {n}") for c, n in zip(last, names, strict=False) if _is_empty(c))


def _beside_labels(table: Table) -> Iterator[tuple[_Cell, str]]:
    for cells in (row.cells for row in table.rows if not _is_for_totals(row.cells)):
        for label, cell in zip(cells[::2], cells[1::2], strict=False):
            if _is_empty(cell) and (name := _name(label.text)):
                yield cell, name


def _is_for_totals(cells: Sequence[_Cell]) -> bool:
    return bool(cells) and cells[0].text.strip(" :").casefold() in ("total", "totals", "all")


def _is_empty(cell: _Cell) -> bool:
    pictures = cell._tc.iter(f"{W}drawing", f"{W}pict", f"{W}sdt")
    return not all_text(cell._tc).strip() and next(pictures, None) is None


def _name(label: str) -> str:
    label = " ".join(label.split()).rstrip(" :")
    is_one = re.fullmatch(_LABEL, label) and len(label.split()) <= _MOST_WORDS
    return label if is_one and not _FOR_A_PEN.search(label) else ""
