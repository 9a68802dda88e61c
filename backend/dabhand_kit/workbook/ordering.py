"""Adding an element to a sheet's XML, in its proper place."""

from lxml import etree

from dabhand_kit.parts import add_child
from dabhand_kit.workbook.package import Element, Package

# Excel refuses a sheet whose parts are in any other order.
_ORDER = """
sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection
protectedRanges scenarios autoFilter sortState dataConsolidate customSheetViews mergeCells
phoneticPr conditionalFormatting dataValidations hyperlinks printOptions pageMargins pageSetup
headerFooter rowBreaks colBreaks customProperties cellWatches ignoredErrors smartTags drawing
legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls webPublishItems tableParts
extLst
"""


def add_in_order(sheet: Element, tag: str, **attributes: str) -> Element:
    order = _ORDER.split()
    later = order[order.index(tag) + 1 :]
    # Excel wraps controls and embedded objects, which come late, in an AlternateContent.
    followers = [
        e
        for e in sheet.iterchildren("*")
        if etree.QName(e).localname in (*later, "AlternateContent")
    ]
    element = add_child(sheet, tag, **attributes)
    if followers:
        followers[0].addprevious(element)
    return element


def add_counted(sheet: Element, group: str, tag: str, **attributes: str) -> Element:
    parent = sheet.find(f"{{*}}{group}")
    parent = add_in_order(sheet, group) if parent is None else parent
    parent.set("count", str(len(parent) + 1))
    return add_child(parent, tag, **attributes)


def set_up_page(package: Package, sheet: str) -> None:
    """A new sheet prints one page wide."""
    tree = package.tree(package.sheets()[sheet])
    add_child(add_in_order(tree, "sheetPr"), "pageSetUpPr", fitToPage="1")
    add_in_order(tree, "pageSetup", orientation="landscape", fitToHeight="0")
