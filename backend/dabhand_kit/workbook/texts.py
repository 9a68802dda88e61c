"""A workbook's text: in cells, headers and footers, notes, text boxes and charts' titles."""

import re
from collections.abc import Callable, Iterator

from dabhand_kit.placeholders import substitute_across
from dabhand_kit.workbook.areas import Area, address
from dabhand_kit.workbook.package import SPACE, Element, Package

MARGINS = [f"{{*}}{page}{end}" for page in ("odd", "even", "first") for end in ("Header", "Footer")]


def texts_in(package: Package) -> Iterator[str]:
    return ("".join(piece.text or "" for piece in pieces) for pieces in _passages(package))


def cell_texts(package: Package, sheet: str) -> Iterator[tuple[str, str]]:
    """The address and the text of each cell that holds text."""
    shared, number = dict(enumerate(_shared(package))), 0
    for row in package.tree(package.sheets()[sheet]).iterfind("{*}sheetData/{*}row"):
        number, before = int(row.get("r", number + 1)), ""
        for cell in row.iterchildren("{*}c"):
            # A cell need not say where it is.
            before = cell.get("r") or address(Area.of(before).left + 1 if before else 1, number)
            kind = cell.get("t")
            if kind == "s":
                yield before, words_of(shared.get(int(cell.findtext("{*}v") or -1)))
            elif kind == "inlineStr":
                yield before, words_of(cell.find("{*}is"))
            elif kind == "str" and cell.find("{*}f") is None:
                yield before, cell.findtext("{*}v", "")


def words_of(holder: Element | None) -> str:
    return "" if holder is None else "".join(piece.text or "" for piece in _pieces_of(holder))


def substitute(
    package: Package, pattern: re.Pattern[str], written: Callable[[re.Match[str]], str | None]
) -> int:
    """How many matches were replaced. Where `written` gives None, the match stays."""
    times = 0
    for pieces in _passages(package):
        # In a header or footer, one ampersand begins a code.
        sign = "&" if pieces[0].tag.endswith(("}t", "}v")) else "&&"

        def escaped(found: re.Match[str], sign: str = sign) -> str | None:
            return (new := written(found)) and new.replace("&", sign)

        replaced = substitute_across(pieces, pattern, escaped)
        for piece in pieces if replaced else ():
            if "spreadsheetml" in piece.tag and piece.tag.endswith("}t"):
                piece.set(SPACE, "preserve")
        times += replaced
    return times


def _passages(package: Package) -> Iterator[list[Element]]:
    """Each is a text's pieces, which differ in their formatting."""
    holders, in_use = [], set()
    for sheet in map(package.tree, package.sheets().values()):
        in_use |= {int(v.text) for v in sheet.iterfind("{*}sheetData/*/*[@t='s']/{*}v") if v.text}
        holders += sheet.iter("{*}is")
        typed = (c for c in sheet.iterfind("*/*/*[@t='str'][{*}v]") if c.find("{*}f") is None)
        yield from ([cell.find("{*}v")] for cell in typed)
        yield from ([margin] for margin in sheet.iter(*MARGINS))
    holders += [item for number, item in enumerate(_shared(package)) if number in in_use]
    for drawn in (*package.trees("drawing+xml"), *package.trees("chart+xml")):
        holders += drawn.iter("{*}p")
    for notes in package.trees("comments+xml"):
        holders += notes.iter("{*}text")
    yield from filter(None, map(_pieces_of, holders))


def _pieces_of(holder: Element) -> list[Element]:
    return [*holder.iterfind("{*}t"), *holder.iterfind("{*}r/{*}t")]


def _shared(package: Package) -> list[Element]:
    return [item for part in package.trees("sharedStrings+xml") for item in part.iter("{*}si")]
