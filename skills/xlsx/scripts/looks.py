"""Colours, formats, highlights and drop-down lists."""

from typing import Any

from book import Book
from dabhand_kit.outline.colours import DEFAULT_ACCENT, is_dark
from dabhand_kit.parts import add_child
from dabhand_kit.workbook.column_settings import set_widths
from dabhand_kit.workbook.engine import ink
from dabhand_kit.workbook.ordering import add_counted, add_in_order

_LONGEST_CHOICES = 255


def format_cells(
    book: Book,
    range: str,
    sheet: str | None = None,
    number: str | None = None,
    bold: bool | None = None,
    italic: bool | None = None,
    size: float | None = None,
    colour: str | None = None,
    fill: str | None = None,
    align: str | None = None,
    wrap: bool | None = None,
    width: float | None = None,
) -> None:
    sheet, area = book.locate(range, sheet)
    look = _given(
        font=_given(bold=bold, italic=italic, size=size, color=colour and ink(colour)) or None,
        alignment=_given(horizontal=align, wrap_text=wrap) or None,
        fill=fill and solid(fill),
    )
    if look:
        book.style(sheet, area, **look)
    if number:
        book.set_number_format(sheet, area, number)
        book.written.append((sheet, area))
    if width:
        with book.parts() as package:
            set_widths(package, sheet, dict.fromkeys(area.columns, width))


def highlight(
    book: Book, range: str, when: str, sheet: str | None = None, fill: str = "FDE2E0"
) -> None:
    sheet, area = book.locate(range, sheet)
    with book.parts() as package:
        styles = next(package.trees("styles+xml"))
        if (looks := styles.find("{*}dxfs")) is None:
            looks = add_child(styles, "dxfs")
            [*styles.iterchildren("{*}cellXfs", "{*}cellStyles")][-1].addnext(looks)
        pattern = add_child(add_child(add_child(looks, "dxf"), "fill"), "patternFill")
        add_child(pattern, "bgColor", rgb=ink(fill)["argb"])
        looks.set("count", str(len(looks)))
        tree = package.tree(package.sheets()[sheet])
        priority = max((int(r.get("priority", 0)) for r in tree.iter("{*}cfRule")), default=0) + 1
        rules = add_in_order(tree, "conditionalFormatting", sqref=str(area))
        rule = add_child(
            rules, "cfRule", type="expression", dxfId=str(len(looks) - 1), priority=str(priority)
        )
        add_child(rule, "formula").text = when.removeprefix("=")


def offer_choices(book: Book, range: str, choices: list[str], sheet: str | None = None) -> None:
    sheet, area = book.locate(range, sheet)
    if isinstance(choices, str):
        source, cells = book.locate(choices, sheet)
        formula = cells.on(source)
    elif len(listed := ",".join(map(str, choices))) > _LONGEST_CHOICES or listed.count(",") >= len(
        choices
    ):
        raise ValueError(
            "Choices that are long, or hold commas, must be in cells. Give their range."
        )
    else:
        formula = '"' + listed.replace('"', '""') + '"'
    with book.parts() as package:
        tree = package.tree(package.sheets()[sheet])
        for old in tree.findall(f"{{*}}dataValidations/*[@sqref='{area}']"):
            old.getparent().remove(old)
        settings = {"type": "list", "allowBlank": "1", "showErrorMessage": "1", "sqref": str(area)}
        rule = add_counted(tree, "dataValidations", "dataValidation", **settings)
        add_child(rule, "formula1").text = formula


def accent_of(book: Book) -> str:
    """A workbook's own colour is the first dark one that it fills cells with, or its theme's."""
    if not book.accent:
        package = book.package()
        fills = (
            c.get("rgb", "")[2:] for s in package.trees("styles+xml") for c in s.iter("{*}fgColor")
        )
        themed = (
            c.get("val")
            for t in package.trees("theme+xml")
            for c in t.iterfind(".//{*}accent1/{*}srgbClr")
        )
        dark = (c for c in fills if len(c) == 6 and sum(bytes.fromhex(c)) > 0 and is_dark(c))
        book.accent = next(dark, None) or next(themed, None)
    return book.accent or DEFAULT_ACCENT


def solid(colour: str) -> dict[str, Any]:
    return {"pattern": "solid", "foreground": ink(colour)}


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}
