import io
import json
import shutil
import subprocess

import openpyxl

SALES = (
    b"Region,Item,Units,Price\nNorth,Widget 500,12,2.50\nSouth,Bolt,7,10.00\nNorth,Nut,12,0.75\n"
)


def places(entries):
    return [entry["place"].removeprefix("sheet ") for entry in entries]


def delivered(chat, handed):
    return chat.server.http.get(f"/deliveries/{handed['file']['id']}").content


def saved_again(content, folder):
    """By LibreOffice, or where there is none by openpyxl."""
    (folder / "book.xlsx").write_bytes(content)
    if not shutil.which("soffice"):
        openpyxl.load_workbook(folder / "book.xlsx").save(folder / "book.xlsx")
        return (folder / "book.xlsx").read_bytes()
    office = ["soffice", f"-env:UserInstallation={folder.as_uri()}/profile", "--headless"]
    converting = ["--convert-to", "xlsx", "--outdir", "again", "book.xlsx"]
    subprocess.run([*office, *converting], cwd=folder, check=True, capture_output=True)
    return (folder / "again/book.xlsx").read_bytes()


def verify(server, name, content):
    return server.ok("POST", "/verify", params={"name": name}, content=content)


def test_a_workbook_from_attached_data_is_traced_through_changes_and_checked_later(chat, tmp_path):
    def run(script, *args):
        done = chat.tool("run_script", skill="xlsx", script=f"scripts/{script}.py", args=args)
        assert done["exit_code"] == 0, done["stderr"]

    chat.upload({"sales.csv": SALES, "terms.txt": b"Discount: 0.25"})
    read = chat.tool(
        "extract", files=["terms.txt"], fields=[{"name": "discount", "type": "number"}]
    )
    rate = json.loads(chat.file(read["file"]))["documents"][0]["values"]["discount"]["id"]
    amount = {"formula": "=[@Units]*[@Price]", "total": "sum"}
    sheet = {"name": "Draft", "title": f"Less {{{{{rate}:.0%}}}}", "data": "sales.csv"}
    chart = {"labels": "Item", "values": "Amount"}
    spec = {"sheets": [{**sheet, "columns": {"Amount": amount}, "charts": [chart]}]}
    run("build", json.dumps(spec), "sales.xlsx")
    changes = [
        {"sort": {"by": "Price"}},
        {"insert": {"at": "2"}},
        {"rename_sheet": {"sheet": "Draft", "name": "Sales"}},
        {"set": {"cells": {"E10": f"=E8*{{{{{rate}}}}}", "E11": "=E8*1.2"}}},
    ]
    run("edit", "sales.xlsx", json.dumps(changes), "sales.xlsx")
    handed = chat.tool("hand_over", path="sales.xlsx")
    assert handed["untraced"] == []
    traced = dict(zip(places(handed["traced"]), handed["traced"], strict=True))
    assert [traced[f"Sales, {at}"]["text"] for at in ("A1", "C5", "E8", "E10")] == [
        "25%",
        "12",
        "109.00",
        "27.25",
    ]
    assert traced["Sales, E11"]["typed_by_model"] == ["1.2"]
    nuts = chat.server.get(f"{chat.path}/figures/{traced['Sales, C5']['figure']}")
    assert "C4" in json.dumps(nuts)

    saved = saved_again(delivered(chat, handed), tmp_path)
    again = verify(chat.server, "sales.xlsx", saved)
    assert (again["untraced"], places(again["traced"])) == ([], places(handed["traced"]))

    book, swapped = openpyxl.load_workbook(io.BytesIO(saved)), io.BytesIO()
    cells = book["Sales"]
    cells["D5"], cells["D6"] = cells["D6"].value, cells["D5"].value
    book.save(swapped)
    caught = places(verify(chat.server, "sales.xlsx", swapped.getvalue())["untraced"])
    assert caught == [f"Sales, {at}" for at in ("D5", "E5", "D6", "E6")]

    chat.upload({"back.xlsx": saved})
    retyped = [{"set": {"sheet": "Sales", "cells": {"C7": 8}}}]
    run("edit", "back.xlsx", json.dumps(retyped), "b.xlsx")
    back = chat.tool("hand_over", path="b.xlsx")
    assert places(back["untraced"]) == [f"Sales, {at}" for at in ("C7", "E7", "E8", "E10", "E11")]
    assert openpyxl.load_workbook(io.BytesIO(delivered(chat, back))).sheetnames == [
        "Sales",
        "Sources",
    ]

    chat.python(f"open('out.csv', 'w').write('Name,Sum\\nRate,{{{{{rate}}}}}\\nTyped,6224\\n')")
    listed = chat.tool("hand_over", path="out.csv")
    assert [[one["text"] for one in listed[kind]] for kind in ("traced", "untraced")] == [
        ["0.25"],
        ["6224"],
    ]
    assert delivered(chat, listed) == b"Name,Sum\nRate,0.25\nTyped,6224\n"

    chat.python(
        "import pandas; from dabhand_kit import figures\n"
        "units = figures.table('sales.csv')['Units'].sum()\n"
        "rows = {'Of': ['Units', 'Twice', 'Typed'], 'Sum': [str(units), '=B2+B2', '=B2*0+6224']}\n"
        "pandas.DataFrame(rows).to_excel('own.xlsx', index=False, engine='openpyxl')"
    )
    own = chat.tool("hand_over", path="own.xlsx")
    assert [one["text"] for one in own["traced"]] == ["31", "62"]
    assert places(own["untraced"]) == ["Sheet1, B4"]
    cells = openpyxl.load_workbook(io.BytesIO(delivered(chat, own)), data_only=True).active
    assert [cell.value for cell in cells["B"]] == ["Sum", 31, 62, 6224]
