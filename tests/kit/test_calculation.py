import io
import zipfile
from datetime import date, timedelta

import openpyxl
import xlsxwriter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from dabhand_kit.reading.formats.read import read_document
from dabhand_kit.workbook.calculation import calculate

SALES = [("North", 10.5), ("South", 20), ("North", 3), ("East", 40), ("South", 5.25), ("North", 66)]
RESULTS = {
    'SUMIFS(Data!B:B,Data!A:A,"North",Data!C:C,">="&DATE(2026,2,1))': 69,
    'SUM(SUMIFS(Sales[Amount],Sales[Region],{"North","East"}))': 119.5,
    'SUMPRODUCT(--ISNUMBER(SEARCH("or",Data!A2:A7)))': 3,
    "SUMPRODUCT((MONTH(Data!C2:C7)=2)*Data!B2:B7)": 23,
    "SUMPRODUCT(1/COUNTIF(Data!A2:A7,Data!A2:A7))": 3,
    'VLOOKUP("south",Data!A2:B7,2,FALSE)': 20,
    'LOOKUP(2,1/(Data!A2:A7="North"),Data!B2:B7)': 66,
    'XLOOKUP("East",Sales[Region],Sales[Amount])': 40,
    'MAX(IF(Data!A2:A7="South",Data!B2:B7))': 20,
    'TEXT(EOMONTH(Data!C2,1),"d mmm yyyy")': "28 Feb 2026",
    "NETWORKDAYS(Data!C2,Data!C7)": 46,
    '"x"&0.1+0.2': "x0.3",
    "ROUND(2.675,2)": 2.68,
    "Largest*2": 132,
    "Data!A2+1": "#VALUE!",
}


def test_everyday_formulas_get_their_results_and_are_stored_as_excel_needs_them():
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for formula in RESULTS:
        workbook.active.append([f"={formula}"])
    data = workbook.create_sheet("Data")
    data.append(["Region", "Amount", "Day", "Twice"])
    for number, sale in enumerate(SALES):
        data.append([*sale, date(2026, 1, 31) + timedelta(13 * number), "=[@Amount]*2"])
    data.add_table(Table(displayName="Sales", ref="A1:D7"))
    workbook.active["C1"] = "=UNIQUE(Sales[Region])"
    workbook.defined_names["Largest"] = DefinedName("Largest", attr_text="Data!$B$7")
    workbook.save(content)

    done = calculate(content.getvalue())
    values = openpyxl.load_workbook(io.BytesIO(done.content), data_only=True)
    assert dict(zip(RESULTS, (cell.value for cell in values.active["A"]), strict=True)) == RESULTS
    assert [cell.value for cell in values.active["C"][:4]] == ["North", "South", "East", None]
    assert [problem.cell for problem in done.problems] == [f"A{len(RESULTS)}"]
    parts = zipfile.ZipFile(io.BytesIO(done.content))
    first, second = (parts.read(f"xl/worksheets/sheet{number}.xml") for number in (1, 2))
    assert b"<f>_xlfn.XLOOKUP(" in first and b'<f t="array" ref="A9">MAX(IF(' in first
    assert b"<f>Sales[[#This Row],[Amount]]*2</f><v>21</v>" in second


def test_the_zeros_that_a_library_saves_give_way_and_a_true_zero_is_believed():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        sheet = workbook.add_worksheet()
        columns = [{"header": "N", "total_function": "sum"}]
        sheet.add_table("A1:A4", {"data": [[1], [2]], "total_row": True, "columns": columns})
        sheet.write_row("A6", ["=A4-3", "=MYMACRO()"])
    lines = read_document(calculate(content.getvalue()).content, "a.xlsx").lines
    assert [line.text for line in lines[-2:]] == ["3", "0 | [formula with no saved result]"]
