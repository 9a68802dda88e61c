"""The closing section that says which file each figure was read from."""

import re
from collections.abc import Mapping, Sequence
from itertools import takewhile

from lxml import etree

from dabhand_kit.handing.citations import INTRODUCTION, Citation
from dabhand_kit.word.package import Element, Package, W
from dabhand_kit.word.structure import rows_of, table_texts
from dabhand_kit.word.text import all_text, remove

_HEADINGS = ["File", "Read\tWhere"]
_CAVEAT = re.compile(
    r"|.*(which the model typed|in this conversation, and not attached|\brows? with .* left out)\."
)
_COLUMN_SHARES = (0.34, 0.66)
_CELL_MARGINS_TWIPS = 220
_MOST_LINES_AFTER_TEXT = 15


def write(
    package: Package, files: Mapping[str, Sequence[Citation]], caveats: Sequence[str]
) -> None:
    """If there is such a section already, only its table and its caveats are written anew."""
    body, old = package.body, generated(package.body)
    section = body.find(f"{W}sectPr")
    anchor = old[-1] if old else _introduction(body)
    if anchor is None:
        anchor = _begin(package, is_long=sum(map(len, files.values())) > _MOST_LINES_AFTER_TEXT)
    first = len(body)
    _table(body, files, text_width(section))
    # Word needs a paragraph after a table, and the section's settings last of all.
    after_table = _line(body)
    for caveat in caveats:
        _run(_line(body), caveat, small=True)
    new = list(body)[first:]
    for element in reversed(new):
        anchor.addnext(element)
    if old:
        _keep_the_readers_additions(old[0], new[0], after_table)
    for element in old:
        remove(element)
    if section is not None:
        body.append(section)


def generated(body: Element) -> list[Element]:
    """The table that `write` left, and the caveats below it."""
    for table in body.iterchildren(f"{W}tbl", reversed=True):
        if table_texts(table)[:1] == [_HEADINGS]:
            return [table, *takewhile(_is_a_caveat, table.itersiblings())]
    return []


def text_width(section: Element | None) -> int:
    """In twentieths of a point."""

    def twips(tag: str, name: str, default: int) -> int:
        found = None if section is None else section.find(W + tag)
        given = "" if found is None else found.get(W + name, "")
        return int(given) if given.isdigit() else default

    return twips("pgSz", "w", 11906) - twips("pgMar", "left", 1440) - twips("pgMar", "right", 1440)


def _is_a_caveat(element: Element) -> bool:
    theirs = element.iter(*(W + tag for tag in ("drawing", "pict", "br", "sectPr", "del")))
    is_plain = element.tag == f"{W}p" and next(theirs, None) is None
    return is_plain and bool(_CAVEAT.fullmatch(all_text(element)))


def _introduction(body: Element) -> Element | None:
    return next((p for p in body.iterchildren(f"{W}p") if all_text(p) == INTRODUCTION), None)


def _begin(package: Package, is_long: bool) -> Element:
    style = package.style_id("heading 1")
    heading = _paragraph(package.body, style, keep_with_next=True)
    if is_long:
        _add(heading[0], "pageBreakBefore")
    _run(heading, "Sources", bold=style is None)
    introduction = _paragraph(package.body, keep_with_next=True)
    _run(introduction, INTRODUCTION)
    return introduction


def _keep_the_readers_additions(old: Element, new: Element, after_table: Element) -> None:
    """Their own rows, which have no tab before a place, and their comments."""
    new.extend(row for row in rows_of(old) if "\t" not in all_text(row))
    for element in (old, *takewhile(_is_a_caveat, old.itersiblings())):
        for mark in list(element.iter(f"{W}commentRangeStart", f"{W}commentRangeEnd", f"{W}r")):
            if mark.tag != f"{W}r" or mark.find(f"{W}commentReference") is not None:
                after_table.append(mark)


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


def _add(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, W + tag, {W + key: value for key, value in attributes.items()})
