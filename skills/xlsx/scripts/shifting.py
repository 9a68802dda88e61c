"""Inserting and deleting columns, with their widths and styles."""

from book import Book
from dabhand_kit.workbook.column_settings import put_settings, take_settings


def shift_columns(book: Book, sheet: str, first: int, count: int) -> None:
    """Insert `count` columns like the one before `first`, or delete them if it is negative."""
    with book.parts() as package:
        old = take_settings(package.tree(package.sheets()[sheet]))
    if count > 0:
        book.change("insert_columns", sheet=sheet, column=first, count=count)
    else:
        book.change("delete_columns", sheet=sheet, first=first, last=first - count - 1)
    new = {column: given for column, given in old.items() if column < first}
    new |= {c + count: given for c, given in old.items() if first <= min(c, c + count)}
    if first - 1 in old:
        new |= dict.fromkeys(range(first, first + count), old[first - 1] | {"hidden": "0"})
    with book.parts() as package:
        put_settings(package.tree(package.sheets()[sheet]), new, apart=set())
