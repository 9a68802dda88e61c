"""The closing section that says which file each figure was read from."""

from collections.abc import Sequence

from lxml import etree

from dabhand_kit.word.package import Element, Package, W

_INTRODUCTION = "What was read from each file, and where it stands there."
_COLUMN_SHARES = (0.3, 0.7)
_HALF_POINTS = "17"


def append(package: Package, rows: Sequence[tuple[str, str]]) -> None:
    """Each row is a file, and what was read from it."""
    body = package.body
    section = body.find(f"{W}sectPr")
    style = package.style_id("heading 1")
    _paragraph(body, "Sources", style=style, bold=style is None, keep_with_next=True)
    _paragraph(body, _INTRODUCTION, keep_with_next=True)
    _table(body, [("File", "Read from it"), *rows], _text_width(section))
    # Word needs a paragraph after a table, and the section's settings last of all.
    _paragraph(body, "", small=True)
    if section is not None:
        body.append(section)


def _table(body: Element, rows: Sequence[tuple[str, str]], width: int) -> None:
    table = _add(body, "tbl")
    settings = _add(table, "tblPr")
    _add(settings, "tblW", w=str(width), type="dxa")
    borders = _add(settings, "tblBorders")
    for edge in ("bottom", "insideH"):
        _add(borders, edge, val="single", sz="4", color="D9DEE3")
    _add(settings, "tblLayout", type="fixed")
    widths = [str(round(width * share)) for share in _COLUMN_SHARES]
    grid = _add(table, "tblGrid")
    for column in widths:
        _add(grid, "gridCol", w=column)
    for number, texts in enumerate(rows):
        row, is_header = _add(table, "tr"), number == 0
        row_settings = _add(row, "trPr")
        _add(row_settings, "cantSplit")
        if is_header:
            _add(row_settings, "tblHeader")
        for text, column in zip(texts, widths, strict=True):
            cell = _add(row, "tc")
            _add(_add(cell, "tcPr"), "tcW", w=column, type="dxa")
            _paragraph(cell, text, bold=is_header, small=True, keep_with_next=is_header)


def _paragraph(
    parent: Element,
    text: str,
    *,
    style: str | None = None,
    bold: bool = False,
    small: bool = False,
    keep_with_next: bool = False,
) -> None:
    paragraph = _add(parent, "p")
    settings, run = _add(paragraph, "pPr"), _add(paragraph, "r")
    font = _add(run, "rPr")
    if style:
        _add(settings, "pStyle", val=style)
    if keep_with_next:
        _add(settings, "keepNext")
    if bold:
        _add(font, "b")
    if small:
        _add(settings, "spacing", before="40", after="40", line="240", lineRule="auto")
        _add(font, "sz", val=_HALF_POINTS)
    _add(run, "t").text = text


def _text_width(section: Element | None) -> int:
    def twips(tag: str, name: str, default: int) -> int:
        found = None if section is None else section.find(W + tag)
        given = "" if found is None else found.get(W + name, "")
        return int(given) if given.isdigit() else default

    return twips("pgSz", "w", 11906) - twips("pgMar", "left", 1440) - twips("pgMar", "right", 1440)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, W + tag, {W + key: value for key, value in attributes.items()})
