"""A workbook's text: in cells, headers and footers, text boxes and charts' titles."""

import re
from collections.abc import Callable, Iterator

from dabhand_kit.placeholders import substitute_across
from dabhand_kit.workbook.package import SPACE, Element, Package

_MARGINS = [
    f"{{*}}{page}{end}" for page in ("odd", "even", "first") for end in ("Header", "Footer")
]


def texts_in(package: Package) -> Iterator[str]:
    return ("".join(piece.text or "" for piece in pieces) for pieces in _passages(package))


def substitute(
    package: Package, pattern: re.Pattern[str], written: Callable[[re.Match[str]], str | None]
) -> int:
    """How many matches were replaced. Where `written` gives None, the match stays."""
    times = 0
    for pieces in _passages(package):
        # In a header or footer, one ampersand begins a code.
        sign = "&" if pieces[0].tag.endswith("}t") else "&&"

        def escaped(found: re.Match[str], sign: str = sign) -> str | None:
            return (new := written(found)) and new.replace("&", sign)

        replaced = substitute_across(pieces, pattern, escaped)
        for piece in pieces if replaced else ():
            if "spreadsheetml" in piece.tag and sign == "&":
                piece.set(SPACE, "preserve")
        times += replaced
    for table in package.trees("table+xml") if times else ():
        for column in table.iter("{*}tableColumn"):
            if any(written(found) is not None for found in pattern.finditer(column.get("name"))):
                raise ValueError(
                    f"'{column.get('name')}' heads a table. Change it with `set` first."
                )
    return times


def _passages(package: Package) -> Iterator[list[Element]]:
    """Each is a text's pieces, which differ in their formatting."""
    shared = [
        item for strings in package.trees("sharedStrings+xml") for item in strings.iter("{*}si")
    ]
    holders, in_use = [], set()
    for sheet in map(package.tree, package.sheets().values()):
        in_use |= {int(v.text) for v in sheet.iterfind("{*}sheetData/*/*[@t='s']/{*}v") if v.text}
        holders += sheet.iter("{*}is")
        yield from ([margin] for margin in sheet.iter(*_MARGINS))
    holders += [item for number, item in enumerate(shared) if number in in_use]
    for drawn in (*package.trees("drawing+xml"), *package.trees("chart+xml")):
        holders += drawn.iter("{*}p")
    yield from filter(None, ([*h.iterfind("{*}t"), *h.iterfind("{*}r/{*}t")] for h in holders))
