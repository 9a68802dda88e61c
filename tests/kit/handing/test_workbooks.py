import io
import zipfile
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pandas
import xlsxwriter
from PIL import Image

from dabhand.figures.handing.checked import Checked, Untraced
from dabhand.figures.handing.formula_cells import judge_formulas
from dabhand.figures.verifying.comparison import compare
from dabhand_kit.handing import xlsx
from dabhand_kit.handing.survey import SOURCES, Filled, Filling
from dabhand_kit.references import REFERENCE, render

FIGURES = {
    "f1": Decimal("1234567.50"),
    "f2": Decimal("40"),
    "f3": Decimal("0.125"),
    "f4": date(2026, 11, 8),
    "f5": "=cmd|' /C calc'!A0 & Co",
}
CITED = {"=week 1.docx": [("Tickets: 40", "table 1, row 2")]}


def filled(content, cited=CITED):
    references = {}
    for passage in xlsx.survey(content).passages:
        for found in REFERENCE.finditer(passage.text):
            value, format = FIGURES[found["id"]], found["format"] or ""
            type = {Decimal: "number", date: "date", str: "text"}[value.__class__]
            references[found[0]] = Filled(render(value, format), type, str(value), format)
    return xlsx.fill(content, Filling(references, "d1g", cited, ["A note."] * bool(cited)))


def book(*rows, **names):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for name, meaning in names.items():
        workbook.defined_names[name] = openpyxl.workbook.defined_name.DefinedName(
            name, attr_text=meaning
        )
    workbook.save(content)
    return content.getvalue()


def opened(content, **options):
    return openpyxl.load_workbook(io.BytesIO(content), **options)


def template():
    content, logo = io.BytesIO(), io.BytesIO()
    Image.new("RGB", (40, 20), "navy").save(logo, "PNG")
    workbook = xlsxwriter.Workbook(content)
    sheet, money = workbook.add_worksheet("My sales"), workbook.add_format({"num_format": "£#,##0"})
    sheet.write_rich_string("A1", "Up {{f", workbook.add_format({"bold": True}), "3:.1%}} in all")
    rows = [
        [1, "{{f5}}", "{{f4}}", "{{f1}}"],
        [2, "B", "{{f4:iso}}"],
        [3, "C", None, "{{f3:+.1%}}"],
    ]
    headings = [{"header": one} for one in ("No.", "Supplier", "Date", "Amount")]
    sheet.add_table("A3:D6", {"name": "Sales", "data": rows, "columns": headings})
    sheet.write("D5", "{{f2}}", money)
    sheet.write("C8", "Total")
    sheet.write_formula("D8", "=SUM(Sales[Amount])", money, 6224)
    sheet.write("D9", "=D5*{{f3}}")
    sheet.insert_image("A11", "logo.png", {"image_data": logo})
    sheet.insert_textbox("C14", "We sold {{f2}} and 12 more")
    sheet.write_comment("D8", "About {{f2}}")
    sheet.set_header('&C&"Arial,Bold"&14{{f5}}&RPage &P')
    chart = workbook.add_chart({"type": "column"})
    chart.add_series({"categories": "='My sales'!$B$4:$B$6", "values": "='My sales'!$D$4:$D$6"})
    chart.add_series({"name": "Plan", "values": "={7,8}", "values_data": [7, 8]})
    chart.set_title({"name": "Top {{f2}}"})
    sheet.insert_chart("H2", chart)
    workbook.add_worksheet("Sources").write("A1", "The user's own")
    workbook.add_vba_project(io.BytesIO(b"macros"), is_stream=True)
    workbook.close()
    return content.getvalue()


def test_references_become_real_values_and_all_else_is_kept():
    before = template()
    after = filled(before)
    values = opened(after, data_only=True)["My sales"]
    assert [(values[at].value, values[at].number_format) for at in ("D4", "D5", "D6", "C4")] == [
        (1234567.5, "#,##0.00"),
        (40, "£#,##0"),
        (0.125, "+0.0%;-0.0%;0.0%"),
        (datetime(2026, 11, 8), "d mmm yyyy"),
    ]
    assert (values["A1"].value, values["D8"].value) == ("Up 12.5% in all", 1234607.625)
    assert (values["D9"].value, values.column_dimensions["D"].width) == (5, 16)
    live = opened(after)["My sales"]
    assert (live["B4"].value, live["B4"].data_type) == (FIGURES["f5"], "s")
    assert live["D8"].value == "=SUM(Sales[Amount])"

    old, new = (zipfile.ZipFile(io.BytesIO(one)) for one in (before, after))
    assert all(new.read(n) == old.read(n) for n in ("xl/vbaProject.bin", "xl/media/image1.png"))
    assert b"macroEnabled" in new.read("[Content_Types].xml")
    assert b">1234567.5<" in new.read("xl/charts/chart1.xml")
    assert not any(b"{{" in new.read(name) for name in new.namelist())
    assert filled(before) == after


def test_a_survey_keeps_its_order_and_trusts_no_saved_result():
    before = xlsx.survey(template())
    after = xlsx.survey(filled(template()))
    own = [one for one in after.passages if one.under != SOURCES or not one.counted]
    assert [one.place for one in before.passages] == [one.place for one in own]
    assert (before.digest, after.digest) == (None, "d1g")
    by_place = {one.place.removeprefix("sheet My sales, "): one for one in own}
    assert next(one.value for one in before.passages if one.place.endswith(", D8")) == "0"
    cell = by_place["D5"]
    assert (cell.text, cell.value, cell.column) == ("£40", "40", "Amount")
    assert (cell.row, cell.at) == (
        ("B", "2026-11-08"),
        {"sheet": "My sales", "row": 5, "column": 4},
    )
    assert {at for at, one in by_place.items() if one.counted} == {"A4", "A5", "A6", "C4", "C5"}
    assert by_place["text box"].text == "We sold 40 and 12 more"
    assert by_place["header"].text == f"{FIGURES['f5']} Page"
    charted = [(one.text, one.column) for one in after.passages if one.place.endswith("chart")]
    assert charted == [("Top 40", ""), ("Plan", ""), ("7", "Plan"), ("8", "Plan")]


def test_the_sources_are_replaced_when_a_workbook_comes_back():
    again = opened(filled(filled(template()), {"b.pdf": [("Net: 5", "page 1")]}))
    assert again.sheetnames == ["My sales", "Sources", "Sources 2"]
    rows = [row for row in again["Sources 2"].values if any(row)]
    assert rows[3:] == [
        (None, "A note.", None),
        ("File", "Read", "Where"),
        ("b.pdf", "Net: 5", "page 1"),
    ]
    assert opened(filled(template()))["Sources 2"]["A8"].data_type == "s"
    assert opened(filled(filled(book(["{{f2}}"])), {})).sheetnames == ["Sheet"]


def test_row_numbers_and_years_are_no_figures_but_quantities_are():
    content = io.BytesIO()
    frame = pandas.DataFrame({"Year": [2024, 2025], "Qty": [1, 2], "Sum": ["{{f2}}", 2026]})
    frame.to_excel(content)
    passages = xlsx.survey(filled(content.getvalue())).passages
    assert [one.text for one in passages if one.value and not one.counted] == [
        "1",
        "40",
        "2",
        "2026",
    ]
    passages = xlsx.survey(book(["Region", 2025, 2026], ["North", 5, 6])).passages
    assert [(one.text, one.column) for one in passages if one.value and not one.counted] == [
        ("5", "2025"),
        ("6", "2026"),
    ]


FORMULAS = {
    "=SUM(B2:B3)": [],
    "=SUM(Good)/COUNT(Good)-1": [],
    "=ROUND(B2/B3,2)+VLOOKUP(A2,A2:B3,2,FALSE)": [],
    '=SUMIFS(B2:B3,A2:A3,"Unit-4")+SUBTOTAL(109,B2:B3)': [],
    "=COUNTA(A2:A3)": [],
    "=B2*{{f3}}": [],
    "=SUM(OFFSET(B2,0,0,2,1))": [],
    '="In 2026: "&TEXT(B2,"#,##0.00")': [],
    "=B2*1.2": ["1.2"],
    "=B2*Rate": ["20%"],
    '=COUNTIF(B2:B3,">30")': ["30"],
    "=6224": None,
    "=6000+224": None,
    "=B2*0+6224": None,
    "=B2-B2+6000+224": None,
    "=IF(B2>0,6224,B3)": None,
    '=VALUE("6224")+Z99': None,
    '="We sold 6,224 of "&A2': None,
    "=Typed": None,
    "=SUM(B2:B4)": None,
    "=SUM(B:B)": None,
    "=C4*1": None,
    "=NOSUCH(B2)": None,
    "=RAND()": None,
}


def judged(content, templates=()):
    passages = xlsx.survey(filled(content)).passages
    sound = {n for n, one in enumerate(xlsx.survey(content).passages) if "{{" in one.text}
    cells = judge_formulas(passages, sound, templates)
    return {passages[n].place.removeprefix("sheet Sheet, "): cell for n, cell in cells.items()}


def with_formulas(*formulas):
    rows = [["Name", "Amount"], ["a", "{{f1}}"], ["b", "{{f2}}"], ["c", 7, "6,224"]]
    names = {"Good": "Sheet!$B$2:$B$3", "Rate": "20%", "Typed": "6224"}
    return book(*rows, *([None] * 4 + [formula] for formula in formulas), **names)


def test_a_formula_is_traced_only_if_all_that_it_draws_on_is():
    cells = judged(with_formulas(*FORMULAS)).values()
    found = [cell.typed_by_model if cell.traced else None for cell in cells]
    assert dict(zip(FORMULAS, found, strict=True)) == FORMULAS


def test_a_verdict_passes_through_other_formulas_and_never_round_a_cycle():
    cells = judged(
        with_formulas("=B2*1.2", "=E5+B3", "=E8+B2", "=E7", "=E7+E5", "=Y1*Z1", "=B4", "=E11")
    )
    assert (cells["E6"].inputs, cells["E6"].typed_by_model) == (["B3", "E5"], ["1.2"])
    assert [at for at, cell in cells.items() if not cell.traced] == ["E7", "E8", "E9", "E11", "E12"]
    assert "E10" not in cells


def test_a_constant_in_the_users_own_formula_is_not_the_models():
    theirs = xlsx.survey(book(["=C9*1.2"])).passages
    cells = judged(with_formulas("=B2*1.2", "=B2*1.3"), theirs)
    assert [cell.typed_by_model for cell in cells.values()] == [[], ["1.3"]]


def test_a_long_running_total_is_traced_down_to_the_first_typed_number():
    rows = ([5 if row == 700 else "{{f2}}", f"=SUM(A$1:A{row})"] for row in range(1, 1001))
    assert [cell.traced for cell in judged(book(*rows)).values()] == [True] * 699 + [False] * 301


def test_each_result_of_an_array_formula_is_judged():
    cells = judged(book(["{{f1}}", "=SORT(A1:A2)", "=UNIQUE(A1:A3)"], ["{{f2}}"], [9]))
    assert {at: cell.traced for at, cell in cells.items()} == {
        **dict.fromkeys(["B1", "B2"], True),
        **dict.fromkeys(["C1", "C2", "C3"], False),
    }


def test_a_stray_cell_in_the_far_corner_is_found():
    workbook, content = opened(book([5, "=XFD1048576"])), io.BytesIO()
    workbook.active["XFD1048576"] = 7
    workbook.save(content)
    assert [one.text for one in xlsx.survey(content.getvalue()).passages] == ["5", "7", "7"]


def test_a_changed_saved_result_and_a_changed_source_are_caught():
    content, changed = filled(book(["Boxes", "{{f2}}"], ["Pairs", "=B1+B1"])), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v>80</v>", b"<v>90</v>")
            new.writestr(name, part.replace(b"Tickets: 40", b"Tickets: 41"))
    pairs = Untraced(text="80", place="sheet Sheet, B2", context="", why="code")
    before, after = (xlsx.survey(one).passages for one in (content, changed.getvalue()))
    found = compare(before, Checked(untraced=[pairs]), after).verdicts
    assert [(one.text, one.why) for _, one in found] == [("90", "changed"), ("41", "changed")]
