"""A chart keeps a copy of the cells that it shows, and viewers draw from that copy."""

from contextlib import suppress

from cellrune import CellRuneError, Workbook

from dabhand_kit.parts import add_child
from dabhand_kit.workbook.areas import Area, located
from dabhand_kit.workbook.engine import format_of
from dabhand_kit.workbook.package import Element, Package


def refresh_charts(package: Package, workbook: Workbook) -> None:
    for chart in package.trees("chart+xml"):
        for reference in list(chart.iter("{*}numRef", "{*}strRef")):
            if place := located(reference.findtext("{*}f") or ""):
                # The sheet may be another workbook's, and then the copy is all that there is.
                with suppress(CellRuneError):
                    _refresh(reference, workbook, *place)


def _refresh(reference: Element, workbook: Workbook, sheet: str, area: Area) -> None:
    cells = [cell for row in workbook.read_values(sheet, *area.ends) for cell in row]
    is_labels = reference.getparent().tag.endswith("}cat")
    if is_labels and any(cell["kind"] == "text" for cell in cells):
        # openpyxl calls every range numbers.
        reference.tag = reference.tag.replace("}numRef", "}strRef")
    is_numbers = reference.tag.endswith("}numRef")
    for old in [*reference.iterchildren("{*}numCache", "{*}strCache")]:
        reference.remove(old)
    cache = add_child(reference, "numCache" if is_numbers else "strCache")
    reference.insert(1, cache)
    if is_numbers:
        first = workbook.read_range(sheet, area.ends[0], area.ends[0])["cells"][0]
        add_child(cache, "formatCode").text = format_of(first)
    add_child(cache, "ptCount", val=str(len(cells)))
    for number, cell in enumerate(cells):
        if cell["kind"] == "number" or (cell["kind"] == "text" and not is_numbers):
            value = cell.get("value")
            text = f"{value:.15g}" if cell["kind"] == "number" else str(value)
            add_child(add_child(cache, "pt", idx=str(number)), "v").text = text
