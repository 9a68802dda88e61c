from playwright.sync_api import expect

from tests.harness import office_files
from tests.harness.dabhand import eventually
from tests.harness.model import Say, call, in_turn


def test_each_format_is_shown_and_runs_and_fetches_nothing(tab, agent, model):
    remote = f"{agent.url}/fetched"
    files = {
        "letter.docx": office_files.letter(remote),
        "sales.xlsx": office_files.workbook(),
        "review.pptx": office_files.deck(remote),
        "terms.pdf": office_files.pdf(),
        "locked.pdf": office_files.pdf(password="x"),
        "order.eml": office_files.email(remote),
        "prices.html": office_files.web_page(remote).encode(),
        "logo.svg": office_files.drawing(remote).encode(),
        "notes.md": f"# Notes\n![Plan]({remote})\n{office_files.web_page(remote)}".encode(),
        "städte.csv": "Stadt;Umsatz\r\nKöln;<b>1,5</b>\r\n".encode("cp1252"),
        "cut.xlsx": office_files.workbook()[:900],
    }
    chat = agent.conversation().upload(files)
    model.script = in_turn(*(call("hand_over", path=name) for name in files), Say("Here."))
    chat.ask("Show me these")
    page, requests, alerts = tab.page, [], []
    page.context.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: alerts.append(dialog.message))
    tab.open(agent)
    page.goto(f"{agent.url}/#/c/{chat.id}")
    panel = page.get_by_role("complementary", name="Preview")
    framed = panel.frame_locator("iframe")

    def preview(name):
        page.get_by_role("region", name=name).get_by_role("button", name="Preview").click()
        expect(panel.get_by_role("heading").first).to_have_text(name)

    preview("letter.docx")
    expect(framed.locator("header")).to_contain_text("Acme Ltd")
    expect(framed.locator("footer")).to_have_text("Registered in Leeds")
    expect(framed.get_by_text("Refund policy")).to_have_css("color", "rgb(54, 95, 145)")
    expect(framed.get_by_text("Days", exact=True)).to_have_css("font-weight", "700")
    expect(framed.locator("img").first).to_have_js_property("naturalWidth", 120)
    expect(framed.get_by_alt_text("Chart")).to_be_visible()
    expect(framed.get_by_text("Claim here")).to_be_visible()
    expect(framed.locator("[href], iframe")).to_have_count(0)
    expect(panel.get_by_role("note")).to_contain_text("embedded document")
    tab.check_looks()

    preview("sales.xlsx")
    title = panel.get_by_role("cell", name="Sales by region")
    expect(title).to_have_attribute("colspan", "4")
    expect(title).to_have_css("background-color", "rgb(31, 111, 107)")
    expect(panel.locator("[data-row='3']")).to_have_text("3North£1,234.5025.6%2026-11-08")
    expect(panel.locator("[data-row='5']")).to_have_text("5Total£3,234.50=NOSUCH(B5)")
    expect(panel.get_by_alt_text("Chart")).to_be_visible()
    expect(page.locator("[data-figure]").or_(page.get_by_text("figures traced"))).to_have_count(0)
    tab.check_looks()
    tab.press("Orders")
    tab.press("Later rows")
    expect(panel.get_by_role("status")).to_have_text("Rows 501 to 1,000 of 1,200")
    expect(panel.locator("[data-row='501']")).to_have_text("501Order 501")

    preview("review.pptx")
    slide = panel.get_by_role("figure", name="slide 1 of 8")
    expect(slide.get_by_text("Quarterly review")).to_be_visible()
    expect(slide.locator("td")).to_have_text(["Region", "North"])
    expect(slide.locator("img")).to_have_js_property("naturalWidth", 120)
    expect(slide.locator("canvas")).to_be_visible()
    expect(slide.locator("[href]")).to_have_count(0)

    preview("terms.pdf")
    expect(panel.get_by_text("Terms, part 1", exact=True)).to_be_visible()
    panel.get_by_text("page 12 of 12").scroll_into_view_if_needed()
    expect(panel.get_by_text("Terms, part 12")).to_be_visible()

    tab.allow_error("Executing inline event handler")  # Logged on parsing one, which runs nothing.
    for name, words in (("order.eml", "Subject: My <order>"), ("prices.html", "A logo")):
        preview(name)
        expect(framed.locator("body")).to_contain_text(words)
        expect(framed.get_by_role("heading")).to_have_text("Price list")
        expect(framed.locator("script, iframe, [href], [src], [onerror]")).to_have_count(0)
    preview("logo.svg")
    expect(panel.get_by_alt_text("logo.svg")).to_have_js_property("naturalWidth", 80)
    preview("notes.md")
    expect(panel.get_by_role("heading", level=1)).to_have_text("Notes")
    preview("städte.csv")
    expect(panel.locator("tbody td")).to_have_text(["Stadt", "Umsatz", "Köln", "<b>1,5</b>"])

    tab.allow_refusal(422)
    for name, why in (("locked.pdf", "protected by a password"), ("cut.xlsx", "damaged")):
        preview(name)
        expect(panel.get_by_role("alert")).to_contain_text(why)
        with page.expect_download() as download:
            tab.follow("Download the file")
        assert download.value.path().read_bytes() == files[name]
    page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    expect(tab.button("Preview").last).to_be_focused()
    assert remote not in requests
    assert not alerts
    assert page.title() != "ran"


def test_a_replys_links_download_and_its_charts_show(tab, agent, model):
    name, remote = "売上 (final) Отчёт.csv", f"{agent.url}/fetched/chart.png"
    draw = "from PIL import Image; Image.new('RGB', ({}, 40)).save('chart.png')"
    model.script = in_turn(
        call("run_python", code=f"{draw.format(90)}; open('{name}', 'w').write('a,1')"),
        Say(
            f"[The data](sandbox:/mnt/data/{name}), [nothing](sandbox:/mnt/data/gone.csv), "
            f"[a trick](javascript:alert(1)) ![Far away]({remote})\n\n"
            "![Sales](/conversation/chart.png)\n\n```\n[kept](as it is.txt)\n```"
        ),
    )
    page, requests = tab.page, []
    page.on("request", lambda request: requests.append(request.url))
    tab.open(agent)
    tab.send("Chart it")

    expect(tab.reply.get_by_alt_text("Sales")).to_have_js_property("naturalWidth", 90)
    expect(tab.reply).to_contain_text("The data, nothing, a trick Far away")
    expect(tab.reply.get_by_role("link")).to_have_text(["The data"])
    with page.expect_download() as download:
        tab.follow("The data")
    assert download.value.suggested_filename == name
    assert download.value.path().read_text() == "a,1"
    page.context.grant_permissions(["clipboard-read"])
    tab.press("Copy code")
    assert page.evaluate("navigator.clipboard.readText()") == "[kept](as it is.txt)"

    model.script = in_turn(
        call("run_python", code=draw.format(70)), call("hand_over", path="chart.png"), Say("Done.")
    )
    tab.send("Narrower")
    expect(tab.reply.get_by_alt_text("chart.png")).to_have_js_property("naturalWidth", 70)
    tab.check_looks()
    assert remote not in requests


def test_a_passage_is_scrolled_to_and_marked_in_every_format(tab, server):
    remote, filler = f"{server.url}/fetched", "Nothing to see.\n\n" * 150
    rows = "".join(f"{number},plain\n" for number in range(700))
    cases = {
        "letter.docx": (office_files.letter(remote), "Kettles", "ten days"),
        "sales.xlsx": (office_files.workbook(), "Porcupine", "Porcupine returned"),
        "review.pptx": (office_files.deck(remote), "Walruses", "in the spring"),
        "terms.pdf": (office_files.pdf(), "Toasters", "of two years"),
        "order.eml": (office_files.email(remote).replace(b"onerror", b"x"), "arrived", "broken"),
        "notes.md": (f"{filler}The **okapi**\n  [escaped](a.txt).".encode(), "okapi", "escaped"),
        "log.txt": (f"{filler}A\tnarwhal   rang.".encode("utf-16"), "narwhal", "narwhal rang"),
        "rows.csv": (f"n,note\n{rows}700,Axolotl fed".encode(), "Axolotl", "Axolotl fed"),
    }
    for name, (content, _, _) in cases.items():
        server.ok("PUT", f"/drive/files/passages/{name}", content=content)
    eventually(lambda: not server.get("/health")["indexing"])
    tab.open(server)
    tab.follow("Drive")
    panel = tab.page.get_by_role("complementary", name="Preview")
    hits = tab.page.get_by_role("list", name="Passages").get_by_role("button")

    for name, (_, query, words) in cases.items():
        tab.page.get_by_label("Search the drive").fill(query)
        hits.filter(has_text=name).filter(has_text=query).first.click()
        expect(panel.get_by_role("heading").first).to_have_text(name)
        view = panel.frame_locator("iframe") if name.endswith((".docx", ".eml")) else panel
        expect(view.locator("mark", has_text=words), name).to_be_visible()
        expect(view.locator("mark").first).to_be_in_viewport()
