import io
import json

import docx

from tests.harness.dabhand import *
from tests.harness.model import *
from tests.harness.samples import *
from tests.harness.saving import *


def show(server, saved):
    print(
        json.dumps(
            {k: v for k, v in saved.items() if k not in ("digest", "key")}, ensure_ascii=False
        )
    )
    d = server.get(f"/library/skills/{saved['key']}")
    print(server.http.get(f"/library/skills/{saved['key']}/files/workflow.skill").text[:3500])


def test_notify(chat, model, hook):
    s = chat.server
    CH = """import matplotlib.pyplot as plt
from dabhand_kit import figures
t=figures.table("sales.csv"); n=t[t["Sold"]=="2026-11"]
g=list(n.groupby("Team")); plt.bar([k for k,_ in g],[float(r["Amount"].sum()) for _,r in g]); plt.savefig("chart.png")"""
    MK = """import docx
from dabhand_kit import figures
t=figures.table("sales.csv"); tot=t[t["Sold"]=="2026-11"]["Amount"].sum()
d=docx.Document("letterhead.docx"); d.add_heading("Sales November 2026"); d.add_paragraph(f"We sold {tot}."); d.save("Sales report.docx"); print("Total", tot)"""
    b = io.BytesIO()
    d = docx.Document()
    d.add_paragraph("ACME")
    d.save(b)
    chat.upload({"sales.csv": SALES, "letterhead.docx": b.getvalue()})
    play(model, call("run_python", code=MK), call("hand_over", path="Sales report.docx"), DONE)
    chat.ask("Make the sales report for November on our letterhead")
    play(
        model,
        call("run_python", code=CH),
        call(
            "run_shell",
            skill="docx",
            command="""python /skills/docx/scripts/edit.py "Sales report.docx" '[{"add": {"after": 2, "blocks": [{"picture": "chart.png"},{"heading":"Chart for November"}]}}]' """,
        ),
        call("hand_over", path="Sales report.docx"),
        lambda r: call(
            "notify",
            subject="Sales for November 2026",
            message="We sold "
            + re.search(r"Total (\{\{f\d+\}\})", r.text)[1]
            + ". A great month for us.",
            files=["Sales report.docx"],
        ),
        DONE,
    )
    run = chat.ask("Now add a chart and send it")
    print(step_titles(run["events"]))
    saved = save(s, run)
    show(s, saved)
    assert len(hook) == 1
    r = run_draft(s, saved, {"x.csv": SALES}, month="2026-10")
    print(
        r["status"],
        r["error"],
        r["answer"],
        step_titles(r["events"]),
        [word_text(x) for x in r["files"].values()],
        hook[-1]["text"],
    )


def test_workflow(chat, model):
    s = chat.server
    chat.upload(TIDY)
    from tests.harness import plays

    play(
        model,
        call("activate_skill", name=plays.SKILL),
        call("ask_user", question="Which chart?", choices=["Bar", "Line"]),
        call("run_workflow", skill=plays.SKILL, inputs={"month": "2026-11", "chart": "Bar"}),
        lambda r: Say(r.results[2]["reply"]),
        subagent=plays.read_weekly_report,
    )
    id = chat.send("monthly report for November")
    s.answer(id, text="Bar")
    saved = save(s, s.ended(id))
    show(s, saved)
    r = run_draft(s, saved, TIDY, month="2026-10")
    print(r["status"], r["error"], r["answer"], r["outputs"], list(r["files"]))
