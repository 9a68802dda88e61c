"""The closing section that says which file each figure was read from."""

from collections.abc import Mapping, Sequence

from lxml import etree

from dabhand_kit.word.package import Element, Package, W

Citation = tuple[str, str]
"""What was read, and where it stands in its file."""

_INTRODUCTION = "What was read from each file, and where to find it there."
_COLUMN_SHARES = (0.34, 0.66)
_CELL_MARGINS_TWIPS = 220
_MOST_LINES_AFTER_TEXT = 15


def append(
    package: Package, files: Mapping[str, Sequence[Citation]], caveats: Sequence[str]
) -> None:
    body = package.body
    section = body.find(f"{W}sectPr")
    style = package.style_id("heading 1")
    heading = _paragraph(body, style, keep_with_next=True)
    if sum(map(len, files.values())) > _MOST_LINES_AFTER_TEXT:
        _add(heading[0], "pageBreakBefore")
    _run(heading, "Sources", bold=style is None)
    _run(_paragraph(body, keep_with_next=True), _INTRODUCTION)
    _table(body, files, _text_width(section))
    # Word needs a paragraph after a table, and the section's settings last of all.
    _line(body)
    for caveat in caveats:
        _run(_line(body), caveat, small=True)
    if section is not None:
        body.append(section)


def _table(body: Element, files: Mapping[str, Sequence[Citation]], width: int) -> None:
    table = _add(body, "tbl")
    settings = _add(table, "tblPr")
    _add(settings, "tblW", w=str(width), type="dxa")
    borders = _add(settings, "tblBorders")
    for edge in ("bottom", "insideH"):
        _add(borders, edge, val="single", sz="4", color="D9DEE3")
    _add(settings, "tblLayout", type="fixed")
    margins = _add(settings, "tblCellMar")
    for edge, twips in (("top", "50"), ("left", "108"), ("bottom", "50"), ("right", "108")):
        _add(margins, edge, w=twips, type="dxa")
    widths = [round(width * share) for share in _COLUMN_SHARES]
    grid = _add(table, "tblGrid")
    for column in widths:
        _add(grid, "gridCol", w=str(column))

    for number, (file, citations) in enumerate([("File", [("Read", "Where")]), *files.items()]):
        row, is_header = _add(table, "tr"), number == 0
        row_settings = _add(row, "trPr")
        if len(citations) <= _MOST_LINES_AFTER_TEXT:
            _add(row_settings, "cantSplit")
        if is_header:
            _add(row_settings, "tblHeader")
        names, values = cells = _add(row, "tc"), _add(row, "tc")
        for cell, column in zip(cells, widths, strict=True):
            _add(_add(cell, "tcPr"), "tcW", w=str(column), type="dxa")
        _run(_line(names), file, bold=is_header, small=True)
        for what, where in citations:
            line = _line(values, right_tab=widths[1] - _CELL_MARGINS_TWIPS)
            _add(_run(line, what, bold=is_header, small=True), "tab")
            _run(line, where, bold=is_header, small=True, grey=not is_header)


def _paragraph(parent: Element, style: str | None = None, keep_with_next: bool = False) -> Element:
    paragraph = _add(parent, "p")
    settings = _add(paragraph, "pPr")
    if style:
        _add(settings, "pStyle", val=style)
    if keep_with_next:
        _add(settings, "keepNext")
    return paragraph


def _line(parent: Element, right_tab: int | None = None) -> Element:
    """A paragraph with no space round it."""
    paragraph = _paragraph(parent)
    if right_tab:
        _add(_add(paragraph[0], "tabs"), "tab", val="right", pos=str(right_tab))
    _add(paragraph[0], "spacing", before="0", after="0", line="240", lineRule="auto")
    return paragraph


def _run(
    paragraph: Element, text: str, *, bold: bool = False, small: bool = False, grey: bool = False
) -> Element:
    run = _add(paragraph, "r")
    font = _add(run, "rPr")
    if bold:
        _add(font, "b")
    if grey:
        _add(font, "color", val="667380")
    if small:
        _add(font, "sz", val="18")
    _add(run, "t").text = text
    return run


def _text_width(section: Element | None) -> int:
    def twips(tag: str, name: str, default: int) -> int:
        found = None if section is None else section.find(W + tag)
        given = "" if found is None else found.get(W + name, "")
        return int(given) if given.isdigit() else default

    return twips("pgSz", "w", 11906) - twips("pgMar", "left", 1440) - twips("pgMar", "right", 1440)


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, W + tag, {W + key: value for key, value in attributes.items()})
