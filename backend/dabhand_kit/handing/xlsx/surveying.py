"""A workbook as its reader sees it."""

from collections.abc import Iterator
from dataclasses import replace

from cellrune import CellRuneError

from dabhand_kit.handing.grids import Entry, settings_of
from dabhand_kit.handing.survey import DIGEST, SOURCES, Claim, Passage, Survey
from dabhand_kit.handing.xlsx.cells import Calculation, Cell, number_in
from dabhand_kit.handing.xlsx.drawn import drawn_on
from dabhand_kit.handing.xlsx.sources import sheets_of_sources
from dabhand_kit.reading.document import Unreadable
from dabhand_kit.workbook.claims import Claims
from dabhand_kit.workbook.figure_names import figure_names, name_references
from dabhand_kit.workbook.package import Package
from dabhand_kit.workbook.spelling import respell
from dabhand_kit.workbook.texts import cell_texts


def survey(content: bytes) -> Survey:
    """Raises `Unreadable`."""
    package = Package(content)
    claims, digest = Claims.of(package), package.get_property(DIGEST)
    name_references(package)
    try:
        passages = [*_passages(respell(package)[0], claims)]
    except CellRuneError as error:
        raise Unreadable(f"cannot be calculated ({error}).") from None
    return Survey(passages, digest)


def _passages(package: Package, claims: Claims) -> Iterator[Passage]:
    calculation, ours = Calculation(package), sheets_of_sources(package)
    worksheets, spilt = package.sheets(), []
    for sheet, part in (worksheets | package.sheets("chartsheet")).items():
        if sheet in ours:
            continue
        cells = [*calculation.cells(sheet)] if sheet in worksheets else []
        for cell, passage in zip(cells, _of_cells(sheet, cells, claims), strict=True):
            if cell.is_spilt:
                spilt.append(passage)
            else:
                yield passage
        for passage in drawn_on(package, sheet, part):
            if passage.text:
                yield replace(passage, claims=tuple(claims.texts.get(passage.text, ())))
    yield from _of_names(package, claims)
    # Last, since filling the workbook in may change how many there are.
    yield from spilt
    for sheet in ours:
        for address, text in cell_texts(package, sheet):
            yield Passage(text, f"sheet {sheet}, {address}", under=SOURCES, counted=True)


def _of_cells(sheet: str, cells: list[Cell], claims: Claims) -> Iterator[Passage]:
    entries = [Entry(c.row, c.column, c.moment or c.text, c.value) for c in cells]
    claimed = claims.cells.get(sheet, {})
    for cell, setting in zip(cells, settings_of(entries), strict=True):
        whole = None if cell.formula else claimed.get((cell.column, cell.row))
        within = () if cell.formula else claims.texts.get(cell.text, ())
        yield Passage(
            cell.text,
            f"sheet {sheet}, {cell.address}",
            at={"sheet": sheet, "row": cell.row, "column": cell.column},
            under=sheet,
            row=setting.row,
            column=setting.column,
            value=cell.value,
            formula=cell.formula,
            saved=cell.saved,
            draws=cell.draws,
            claims=(Claim(0, len(cell.text), whole),) if whole else tuple(within),
            counted=setting.counted or cell.is_error or bool(cell.moment),
        )


def _of_names(package: Package, claims: Claims) -> Iterator[Passage]:
    for name, defined in sorted(figure_names(package).items()):
        written = defined.text or ""
        value = number_in(written)
        text = value or written.strip('"').replace('""', '"')
        yield Passage(
            text,
            f"the name {name}",
            at={"name": name},
            column=name,
            value=value,
            claims=(Claim(0, len(text), claims.names[name]),) if name in claims.names else (),
            counted=written.startswith("DATE("),
        )
