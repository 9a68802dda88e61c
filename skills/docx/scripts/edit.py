"""Change a Word document: edit.py DOCUMENT CHANGES [NEW.docx]"""

import sys
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from docx.document import Document

import block_changes
import picture_changes
import table_changes
import text_changes
from dabhand_kit.options import make_changes
from dabhand_kit.script import finish
from draft import Draft
from files import given_json, open_document, save
from removal import kept_sound

_CHANGES: list[Callable[..., None]] = [
    *(text_changes.replace, text_changes.rewrite),
    *(block_changes.add, block_changes.drop, block_changes.move),
    *(table_changes.set_cell, table_changes.add_rows, table_changes.drop_rows),
    *(table_changes.move_row, table_changes.add_column, table_changes.drop_column),
    *(picture_changes.chart, picture_changes.swap_picture, picture_changes.drop_picture),
]


def edit(document: Document, changes: Any) -> dict[str, Any]:
    """Gives how often each text was replaced, and any notes on data.

    Raises `ValueError`, naming the change at fault.
    """
    draft = Draft(document)
    with kept_sound(document):
        make_changes(changes, {change.__name__: change for change in _CHANGES}, draft)
    told = {"replaced": dict(draft.replaced), "notes": draft.notes}
    return {name: what for name, what in told.items() if what}


def _in_place(source: str) -> str:
    """A file on the drive is changed in a copy, and a template becomes a document."""
    path = PurePosixPath(source)
    path = PurePosixPath(path.name) if path.parts[0] == "drive" else path
    return str(path if path.suffix.lower() == ".docx" else path.with_suffix(".docx"))


def main() -> None:
    if len(sys.argv) not in (3, 4):
        sys.exit("Give the document, the changes, and a new name only if the user wants one.")
    source, changes, *named = sys.argv[1:]
    try:
        document = open_document(source)
        told = edit(document, given_json(changes))
        save(document, target := named[0] if named else _in_place(source))
    except (OSError, ValueError) as error:
        sys.exit(f"{error} Nothing was changed.")
    result: dict[str, Any] = {"document": target, **told}
    if any("TOC " in code for code in document.element.xpath("//w:instrText/text()")):
        result["note"] = "If headings changed, tell the user to update the table of contents (F9)."
    finish(result, did="Changed the Word document")


if __name__ == "__main__":
    main()
