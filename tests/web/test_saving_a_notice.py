import io
import re

from PIL import Image

from tests.harness.model import call
from tests.harness.samples import word_text
from tests.harness.saving import DONE, SALES, play, run_draft, save

REPORT = """\
import docx
from dabhand_kit import figures
rows = figures.table("sales.csv")
total = rows[rows["Sold"] == "2026-11"]["Amount"].sum()
report = docx.Document()
report.add_paragraph(f"We sold {total}.")
report.add_picture("logo.png")
report.save("Sales.docx")
print("Total", total)
"""
CHANGE = """python /skills/docx/scripts/edit.py Sales.docx \\
'[{"add": {"after": 1, "blocks": [{"heading": "Notes on November"}]}}]'"""


def test_a_saved_chat_sends_its_notice_in_a_real_run_and_never_in_its_check(chat, model, hook):
    def notify(request):
        total = re.search(r"Total (\{\{f\d+\}\})", request.text)[1]
        return call("notify", message=f"We sold {total} in November. A fine month for us.")

    Image.new("RGB", (9, 9)).save(logo := io.BytesIO(), "PNG")
    server, give = chat.server, call("hand_over", path="Sales.docx")
    play(model, call("run_python", code=REPORT), give, DONE)
    chat.upload({"sales.csv": SALES, "logo.png": logo.getvalue()})
    chat.ask("Make the sales report for November")
    play(model, call("run_shell", command=CHANGE, skill="docx"), give, notify, DONE)
    run = chat.send("Add a heading for notes, and tell the team")
    server.answer(run, approve=True)
    saved = save(server, server.ended(run))
    assert len(hook) == 1

    october = run_draft(server, saved, {"export.csv": SALES}, month="2026-10")
    assert word_text(october["files"]["Sales.docx"]).startswith("We sold 537.\nNotes on October")
    assert hook[1]["text"].endswith("We sold 537 in October.")
