"""Workbooks as users have them, and reading what became of them."""

import io
import tempfile
import warnings
import zipfile
from pathlib import Path

import openpyxl
import xlsxwriter
from PIL import Image

from book import Book
from changes import CHANGES
from dabhand_kit.options import make_changes
from saving import save


class Saved:
    def __init__(self, book, name="out.xlsx"):
        with tempfile.TemporaryDirectory() as folder:
            self.said = save(book, Path(folder, name))
            self.content = Path(folder, name).read_bytes()
        with warnings.catch_warnings(action="ignore"):
            self.formulas = openpyxl.load_workbook(io.BytesIO(self.content))
            self.values = openpyxl.load_workbook(io.BytesIO(self.content), data_only=True)

    def part(self, name):
        return zipfile.ZipFile(io.BytesIO(self.content)).read(name).decode("latin-1")

    def column(self, sheet, cells):
        return [cell.value for (cell,) in self.values[sheet][cells]]


def edited(content, *changes, name="out.xlsx"):
    book = Book(content)
    make_changes(list(changes), CHANGES, book)
    return Saved(book, name)


def plain(*rows):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(content)
    return content.getvalue()


def invoice(lines, macros=False):
    """It has room for three lines, in rows 4 to 6."""
    content, logo = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (40, 20), "navy").save(logo, "PNG")
    workbook = xlsxwriter.Workbook(content)
    sheet, money = workbook.add_worksheet("Bill"), workbook.add_format({"num_format": "£0.00"})
    sheet.write_rich_string("A1", "To {{cli", workbook.add_format({"bold": True}), "ent}}, thanks")
    sheet.write("E1", "[Due date]")
    sheet.write_row(
        "A3", ["Item", "", "Qty", "Price", "Line"], workbook.add_format({"bg_color": "#7A1F3D"})
    )
    sheet.merge_range("A3:B3", "Item")
    for row, (item, quantity, price) in enumerate([*lines, *[("", "", "")] * 3][:3], 4):
        sheet.merge_range(f"A{row}:B{row}", item)
        sheet.write(f"C{row}", quantity)
        sheet.write_row(f"D{row}", [price, f"=C{row}*D{row}"], money)
    sheet.write_row("D8", ["Subtotal", "=SUM(E4:E6)"])
    sheet.write_row("D9", ["With tax", "=E8*1.2"])
    sheet.write_comment("E9", "Check the rate")
    sheet.data_validation("C4:C6", {"validate": "integer", "criteria": ">", "value": 0})
    sheet.insert_image("A11", "logo.png", {"image_data": logo})
    sheet.insert_textbox("C14", "Thank you, <<client>>")
    sheet.add_sparkline("F8", {"range": "Bill!E4:E6"})
    sheet.set_header("&C{{client}}")
    chart = workbook.add_chart({"type": "column"})
    chart.add_series({"categories": "=Bill!$A$4:$A$6", "values": "=Bill!$E$4:$E$6"})
    sheet.insert_chart("H2", chart)
    workbook.add_worksheet("Other").write("A1", "=MAX(Bill!$E$4:$E$6)")
    if macros:
        workbook.add_vba_project(io.BytesIO(b"macros"), is_stream=True)
    workbook.close()
    return content.getvalue()
