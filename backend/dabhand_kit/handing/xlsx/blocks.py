"""The parts of a sheet that hold cells. A stray one may lie a million rows from the rest."""

from collections.abc import Iterator, Sequence

from dabhand_kit.workbook.areas import Area
from dabhand_kit.workbook.package import Element

_MOST_PLACES = 50_000


def blocks_of(sheet: Element, spills: Sequence[Area]) -> Iterator[Area]:
    """From the top down. cellrune visits every place in an area that it reads, filled or not."""
    widths, number = {}, 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        number = int(row.get("r", number + 1))
        places = [cell.get("r") for cell in row.iterchildren("{*}c")]
        if placed := [*filter(None, places)]:
            widths[number] = Area.of(placed[-1]).right + len(places) - len(placed)
        elif places:
            widths[number] = len(places)
    for spill in spills:
        widths |= {row: max(widths.get(row, 0), spill.right) for row in spill.rows}
    block = None
    for number, width in sorted(widths.items()):
        if block and (number - block.top) * max(block.right, width) > _MOST_PLACES:
            yield block
            block = None
        block = Area(
            1, block.top if block else number, max(block.right if block else 0, width), number
        )
    if block:
        yield block
