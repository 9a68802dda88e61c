"""From a number on the page to the cell that it came from."""

import re

from playwright.sync_api import expect

from tests.harness import repeats
from tests.harness.model import Say, call, in_turn

# How often the marked number stands before the mark and after it, in all that is drawn with it.
AROUND = """(mark) => {
  const root = mark.closest("table.sheet, body, section[aria-label=Contents]:not(:has(article))")
    ?? mark.getRootNode();
  const whole = root.querySelector?.("section.docx")?.parentNode ?? root;
  const [before, after] = [new Range(), new Range()];
  for (const range of [before, after]) range.selectNodeContents(whole);
  before.setEndBefore(mark);
  after.setStartAfter(mark);
  return [before, after].map((range) => range.toString().split(mark.textContent).length - 1);
}"""
# One for each view that draws a source. tests/kit/test_pins.py has the other formats.
SOURCES = ["a.docx", "b.xlsx", "c.pptx", "d.pdf", "f.eml", "g.md", "h.csv"]
QUESTION = "Our goal is 7,000 tickets. How did we do?"
EXPORT = "Id,Team,Cost\n" + "".join(
    f"{n},{'IT' if n > 500 else 'Sales'},5\n" for n in range(1, 504)
)
MAKE = """
import docx, json, openpyxl
from openpyxl.chart import BarChart, Reference
from dabhand_kit import figures

a, b = figures.get("f1"), figures.get("f2")
words = f"We had 1,201 calls, {a} tickets and {b} more."

document = docx.Document()
document.add_paragraph(words)
document.save("memo.docx")

book = openpyxl.Workbook()
rows = [["Team", "Tickets"], ["North", f"{a}"], ["South", f"{b}"], ["All", "=SUM(B2:B3)"], [words]]
for row in rows:
    book.active.append(row)
chart = BarChart()
chart.add_data(Reference(book.active, 2, 2, 2, 3))
book.active.add_chart(chart, "A7")
book.save("memo.xlsx")

open("memo.csv", "w").write(f'Note,Tickets\\n"{words}",{a + b}\\n')
series = {"name": "Tickets", "values": [f"{a}", f"{b}"]}
chart = {"kind": "bar", "labels": ["North", "South"], "series": [series]}
json.dump({"blocks": [{"paragraph": words}, {"chart": chart}]}, open("memo.json", "w"))
slides = [{"title": "Tickets", "bullets": [words]}, {"title": "By team", "chart": chart}]
json.dump({"slides": slides}, open("deck.json", "w"))

export = figures.table("export.csv")
print(f"{export[export['Team'] == 'IT']['Cost'].sum()} {(a + b) * 3} {figures.given('7,000')}")
"""


def read_tickets(request):
    quote = re.search(r"Tickets \| ([\d,]+) \| \1", request.turns[-1][1])
    claim = {"value": quote[1].replace(",", ""), "quote": quote[0]}
    return call("record_values", values={"tickets": claim})


def drawn_in(holder):
    """Word files and web pages are drawn in a frame."""
    expect(holder.locator("iframe, [aria-label=Contents]")).to_be_visible()
    return holder.frame_locator("iframe") if holder.locator("iframe").count() else holder


def test_figures_in_an_answer_and_in_each_format_lead_to_their_very_cells(tab, agent, model):
    chat = agent.conversation().upload({f"in/{name}": repeats.report(name) for name in SOURCES})
    chat.upload({"export.csv": EXPORT.encode()})
    made = ["memo.docx", "memo.xlsx", "memo.csv", "memo.pptx", "memo.pdf"]
    each = "; ".join(f"{{{{f{n}}}}}" for n in range(1, len(SOURCES) + 1))

    def answer(request):
        cost, tripled, goal = request.results[1]["stdout"].split()
        return Say(f"We had {each}. IT cost {cost}. Tripled: **{tripled}** of {goal}, or 4,321.")

    parent = in_turn(
        call(
            "extract", files=["in"], fields=[{"name": "tickets", "type": "number", "whole": True}]
        ),
        call("run_python", code=MAKE),
        call("run_script", skill="pptx", script="scripts/build.py", args=["deck.json", made[3]]),
        call(
            "run_script",
            skill="pdf",
            script="scripts/make.py",
            args=["memo.json"],
            options={"to": made[4]},
        ),
        *(call("hand_over", path=name) for name in made),
        answer,
    )

    def script(request):
        if request.is_subagent:
            return read_tickets(request)
        # Told of the typed number, it says the same again.
        return parent(request) if QUESTION in request.asked else Say(request.turns[-2][1])

    model.script = script
    assert chat.ask(QUESTION)["status"] == "done"
    chat.upload({"in/a.docx": b"Replaced since"})
    tab.open(agent)
    tab.page.goto(f"{agent.url}/#/c/{chat.id}")
    trail = tab.page.get_by_role("region", name="Where it came from")

    for name in SOURCES:
        number = repeats.NUMBERS[name]
        tab.reply.get_by_role("button", name=number, exact=True).click()
        expect(trail).to_contain_text(f"in/{name}")
        expect(trail).to_contain_text("Read by the model")
        value = drawn_in(trail).locator("[data-cited=value]")
        expect(value, name).to_have_text(number)
        expect(value).to_be_in_viewport()
        # A sheet or a slide is drawn alone, with only the target before it.
        assert value.evaluate(AROUND) == [1 if name.endswith((".xlsx", ".pptx")) else 3, 0], name
        tab.press("Close trail")

    tab.press("15")
    expect(trail).to_contain_text("where Team is IT: 3 of 503 rows")
    expect(trail.locator("[data-row='502'] [data-cited=value]").last).to_be_in_viewport()
    expect(trail.locator("tr:has([data-cited=value]) th")).to_have_text(["502", "503", "504"])
    tab.check_looks()
    tab.press("7,209")
    expect(trail.get_by_role("list", name="Constants")).to_have_text(re.compile("3 .*by the model"))
    tab.press("7,000")
    expect(trail).to_contain_text("Our goal is 7,000 tickets")
    tab.press("4,321")
    expect(trail).to_contain_text("Not traced: typed by the model")
    tab.page.keyboard.press("Escape")
    expect(tab.button("4,321")).to_be_focused()
    expect(tab.reply.get_by_role("note")).to_contain_text("4,321 (typed by the model)")
    tab.page.context.grant_permissions(["clipboard-read"])
    tab.press("Copy")
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith(
        "IT cost 15. Tripled: **7,209** of 7,000, or 4,321."
    )

    panel = tab.page.get_by_role("complementary", name="Preview")
    for name in made:
        card = tab.reply.get_by_role("region", name=name)
        expect(card.get_by_role("listitem").first).to_contain_text("typed by the model")
        card.get_by_role("button", name="figures traced").click()
        expect(panel.get_by_role("heading").first).to_have_text(name)
        view = drawn_in(panel)
        # The same digits stand twice in the sentence, and only the second is the figure.
        twins = view.locator("[data-figure]", has_text="1,201")
        expect(twins.nth(-2), name).to_have_attribute("data-figure", "untraced")
        twins.last.press("Enter")
        expect(trail).to_contain_text("in/a.docx, table 2, row 2")
        tab.press("Back to the file")
        expect(twins.last).to_be_focused()
        if name.endswith((".xlsx", ".pptx", ".pdf")):
            view.get_by_role("button", name="Chart drawn from 2 figures").click()
            expect(trail.get_by_role("listitem")).to_contain_text(["1,201", "1,202"])
            tab.press("Back to the file")
        if name == "memo.xlsx":
            view.locator("[data-row='3'] [data-figure]").press("ArrowDown")
            tab.page.keyboard.press("Enter")
            expect(trail).to_contain_text("=SUM(B2:B3)")
            expect(trail.get_by_role("listitem")).to_contain_text(["B2", "B3"])
            tab.press("Back to the file")
            tab.check_looks()

    copy = b'Note,Tickets\n"We had 1,201 calls, 1,202 tickets and 1,201 more.",2403\n'
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Check a copy")
    chooser.value.set_files({"name": "copy.csv", "mimeType": "text/csv", "buffer": copy})
    swapped = tab.page.get_by_role("region", name="Changed or added").get_by_role("listitem")
    expect(swapped).to_contain_text(["changed places with 1,201", "changed places with 1,202"])
