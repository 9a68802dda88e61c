import io
import json
import re
import zipfile

import openpyxl
import pptx


def clock_times_in(content):
    """Those of a chart's own workbook too. The 2013 of a library's blank file never changes."""
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        stamps = re.findall(r"\d{4}-[\d-]+T[\d:]+", file.read("docProps/core.xml").decode())
        stamps += [one.date_time for one in file.infolist() if one.date_time[0] != 1980]
        inner = [file.read(name) for name in file.namelist() if name.endswith(".xlsx")]
    own = [one for one in stamps if not str(one).startswith("2013")]
    return own + [stamp for workbook in inner for stamp in clock_times_in(workbook)]


def handed_over(chat, path):
    file = chat.tool("hand_over", path=path)["file"]
    return chat.server.http.get(f"/deliveries/{file['id']}").raise_for_status().content


def test_extracted_figures_reach_a_workbook_and_a_deck_without_being_retyped(chat):
    def run(skill, script, *args):
        return chat.tool("run_script", skill=skill, script=f"scripts/{script}.py", args=args)

    def write(name, content):
        chat.upload({name: json.dumps(content).encode()})

    chat.upload({"in/a.txt": b"Amount: 1,200.50", "in/b.txt": b"Amount: 34"})
    data = chat.tool("extract", files=["in"], fields=[{"name": "amount", "type": "number"}])["file"]
    first = json.loads(chat.file(data))["documents"][0]["values"]["amount"]["id"]
    reference = "{{" + first + "}}"

    sheet = {"name": "Spend", "data": data, "columns": {"amount": {"total": "sum"}}}
    write("spec.json", {"sheets": [{**sheet, "charts": [{"labels": "File", "values": "amount"}]}]})
    assert run("xlsx", "build", "spec.json", "spend.xlsx")["files"] == ["spend.xlsx"]
    write("changes.json", [{"set": {"cells": {"D1": reference, "D2": "=D1/B4", "D3": "=D1/D4"}}}])
    changed = run("xlsx", "edit", "spend.xlsx", "changes.json", "spend.xlsx")
    assert "Spend!D3 has =D1/D4, but it gives #DIV/0!" in changed["stdout"]
    stale = [{"set": {"cells": {"A2": "x"}}}, {"add_sheet": {"name": "B", "data": "spend.xlsx"}}]
    assert "second run" in run("xlsx", "edit", "spend.xlsx", json.dumps(stale), "b.xlsx")["stderr"]
    cells = openpyxl.load_workbook(io.BytesIO(chat.file("spend.xlsx")), data_only=True).active
    assert [cells[name].value for name in ("A2", "B4", "D1")] == ["in/a.txt", 1234.5, 1200.5]
    assert (
        "B4 =SUBTOTAL(109,Spend[Amount]) → 1,234.50" in run("xlsx", "show", "spend.xlsx")["stdout"]
    )
    assert clock_times_in(handed_over(chat, "spend.xlsx")) == []

    chart = {"data": data, "labels": "File", "values": ["amount"]}
    outline = json.dumps({"slides": [{"title": f"The largest was {reference}", "chart": chart}]})
    assert run("pptx", "build", outline, "spend.pptx")["files"] == ["spend.pptx"]
    (slide,) = pptx.Presentation(io.BytesIO(chat.file("spend.pptx"))).slides
    assert slide.shapes.title.text == "The largest was 1,200.50"
    assert "Amount: 1200.5 | 34" in run("pptx", "show", "spend.pptx")["stdout"]
    assert clock_times_in(handed_over(chat, "spend.pptx")) == []

    chat.python(
        "import openpyxl; book = openpyxl.load_workbook('spend.xlsx'); sheet = book.active\n"
        "sheet['D4'] = 2; sheet._charts.clear(); book.save('own.xlsx')"
    )
    said = json.loads(run("xlsx", "recalculate", "own.xlsx", "spend.xlsx")["stdout"])
    assert (said["problems"], said["lost"]) == ([], {"charts": 1})
    own = openpyxl.load_workbook(io.BytesIO(chat.file("own.xlsx")), data_only=True)
    assert own.active["D3"].value == 600.25

    assert "is not a .pptx" in run("pptx", "show", "spend.xlsx")["stderr"]
    assert "another or an older format" in run("xlsx", "recalculate", "in/a.txt")["stderr"]
