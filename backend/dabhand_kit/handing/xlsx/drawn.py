"""What a sheet shows outside its cells: text boxes, charts, notes, headers and footers."""

import re
from collections.abc import Iterator
from typing import Any

from dabhand_kit.handing.survey import Passage
from dabhand_kit.handing.xlsx.cells import number_in
from dabhand_kit.workbook.package import Element, Package
from dabhand_kit.workbook.texts import MARGINS, words_of

_MARGIN_CODE = re.compile(r'&(?:"[^"]*"|K\w{2}[-+\w]\w{3}|\d+|.)')
_IN_ANOTHER_FILE = re.compile(r"\[[1-9]")


def drawn_on(package: Package, sheet: str, part: str) -> Iterator[Passage]:
    def passage(text: str, place: str, **more: Any) -> Passage:
        return Passage(text, f"sheet {sheet}, {place}", {"sheet": sheet}, sheet, **more)

    for margin in package.tree(part).iter(*MARGINS):
        text = _MARGIN_CODE.sub(lambda code: "&" if code[0] == "&&" else " ", margin.text or "")
        yield passage(" ".join(text.split()), margin.tag[-6:].lower())
    for notes in map(package.tree, package.linked(part, "comments")):
        for note in notes.iter("{*}comment"):
            yield passage(words_of(note.find("{*}text")), f"note on {note.get('ref')}")
    for drawing in package.linked(part, "drawing"):
        for paragraph in package.tree(drawing).iter("{*}p"):
            yield passage(words_of(paragraph), "text box")
        for chart in map(package.tree, package.linked(drawing, "chart")):
            yield from (passage(words_of(one), "chart") for one in chart.iter("{*}p"))
            points = (point for series in chart.iter("{*}ser") for point in _points(series))
            yield from (passage(text, "chart", **setting) for text, setting in points)


def literal_values(package: Package) -> Iterator[Element]:
    """The values that charts hold themselves, and do not take from cells."""
    for chart in package.trees("chart+xml"):
        for series in chart.iter("{*}ser"):
            for data in filter(_is_literal, series):
                yield from data.iter("{*}v")


def _points(series: Element) -> Iterator[tuple[str, dict[str, Any]]]:
    name = series.findtext("{*}tx//{*}v") or ""
    labels = {one.get("idx"): one.findtext("{*}v") for one in series.iterfind("{*}cat//{*}pt")}
    for data in filter(_is_literal, series):
        is_label = data.tag.endswith(("}cat", "}tx"))
        for point in data.iter("{*}v"):
            text = point.text or ""
            value = number_in(text)
            if is_label:
                yield text, {"counted": value is not None}
            else:
                label = labels.get(point.getparent().get("idx"))
                yield value or text, {"row": (label,) * bool(label), "column": name, "value": value}


def _is_literal(data: Element) -> bool:
    cells = data.findtext(".//{*}f") or ""
    return "!" not in cells or bool(_IN_ANOTHER_FILE.search(cells))
