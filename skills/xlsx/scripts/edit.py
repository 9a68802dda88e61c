"""Change a workbook, or fill a template: edit.py WORKBOOK CHANGES.json RESULT.xlsx"""

import sys
from pathlib import Path

from book import Book
from changes import CHANGES
from dabhand_kit.options import blaming, make_changes
from dabhand_kit.outline.parsing import read_json
from dabhand_kit.script import finish
from saving import save


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit("Give three arguments: the workbook, the changes, and the result's name.")
    source, changes, target = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
    with blaming(source):
        book = Book(source.read_bytes(), source)
    with blaming(changes):
        make_changes(read_json(changes), CHANGES, book)
    with blaming(target):
        result = save(book, target)
    finish(result, did="Changed the workbook")


if __name__ == "__main__":
    main()
