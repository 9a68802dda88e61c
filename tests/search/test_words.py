"""Search with no embedding model, as the shared servers have it."""

import io

import openpyxl
import pptx
from reportlab.pdfgen.canvas import Canvas

from tests.harness.dabhand import cards, skill_md, step_titles
from tests.harness.model import Say, call, in_turn
from tests.harness.search import citation_id, word_file


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def pdf(file):
    canvas = Canvas(file)
    for text in ("Nothing here.", "The gearbox was replaced."):
        canvas.drawString(72, 700, text)
        canvas.showPage()
    canvas.save()


def workbook(file):
    book = openpyxl.Workbook()
    book.active.title = "Stock"
    book.active.append(["Flywheel", 4])
    book.save(file)


def slides(file):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "The crankshaft plan"
    deck.save(file)


def test_each_format_is_searched_and_an_unreadable_file_is_named(server, chat, folder):
    folder.put(
        {
            "broken.docx": word_file("Lost")[:900],
            "a.docx": word_file("The carburettor is new."),
            "b.pdf": saved(pdf),
            "c.xlsx": saved(workbook),
            "d.pptx": saved(slides),
            "e.eml": "From: a@example.com\nSubject: Parts\n\nSend a piston.\n",
            "f.csv": "Part;Größe\r\nZündkerze;2\r\n".encode("cp1252"),
            "photo.png": b"\x89PNG\r\n",
        }
    )
    for query, name, place in [
        ("carburettor", "a.docx", "paragraph 1"),
        ("gearbox", "b.pdf", "page 2, line 1"),
        ("flywheel", "c.xlsx", "sheet Stock"),
        ("crankshaft", "d.pptx", "slide 1"),
        ("piston", "e.eml", "header"),
        ("zundkerze", "f.csv", "row 1"),
    ]:
        (hit,) = folder.search(chat, query)
        assert (hit["path"], hit["place"]) == (f"drive/{folder.name}/{name}", place)
        assert hit["link"].startswith(f"[{name}, {place}](cite:")
    state = server.get("/search/index")
    assert state["model"] == "off"
    assert [one for one in state["unsearched"] if folder.name in one["path"]] == [
        {
            "path": f"drive/{folder.name}/broken.docx",
            "problem": "is cut short or damaged. Save or download it again.",
        }
    ]


TEXTS = {
    "refunds.txt": "Two customers were refunded late, and Zoë’s claim for £1,204 is open.",
    "customers.txt": "Our customers like the new shop.",
    "2041.txt": "Invoice INV-2041 is overdue.",
    "20410.txt": "Invoice INV-20410 was paid in 2041, by INV staff.",
    "Holiday rota.txt": "Ann, then Bo.",
    "zh.txt": "客户抱怨退款太慢,订单A-778还没到。",
    "ja.txt": "返金の手続きが遅いという苦情がありました。",
    "ko.txt": "고객들이 환불을 요청했습니다.",
    "th.txt": "ลูกค้าต้องการคืนเงินทันที",
    "ru.txt": "Клиенты недовольны возвратами.",
    "hi.txt": "ग्राहक ने शिकायत की।",
    "ar.txt": "طلب العَمِيل استرداد المبلغ",
}
QUERIES = {
    "What did customers say about refunds?": ["refunds.txt", "customers.txt"],
    "REFUNDING": ["refunds.txt"],
    "zoe": ["refunds.txt"],
    "1204": ["refunds.txt"],
    "INV-2041": ["2041.txt"],
    "invoice inv2041?": ["2041.txt"],
    "ＩＮＶ－２０４１": ["2041.txt"],
    "INV-9999": [],
    "holidays": ["Holiday rota.txt"],
    "退款": ["zh.txt"],
    "a-778": ["zh.txt"],
    "返金について": ["ja.txt"],
    "환불": ["ko.txt"],
    "คืนเงิน": ["th.txt"],
    "возврат": ["ru.txt"],
    "शिकायत": ["hi.txt"],
    "العميل": ["ar.txt"],
    "shop\" OR text:* NOT (NEAR/2 ^-'; --\0": ["customers.txt"],
    '"*?': [],
    "xqzzy blorft": [],
}


def test_words_are_found_in_any_script_and_a_query_is_only_text(chat, folder):
    folder.put(TEXTS)
    assert {query: folder.found(chat, query) for query in QUERIES} == QUERIES
    assert [hit["weak"] for hit in folder.search(chat, "xqzzy blorft shop")] == [True]
    assert len(folder.search(chat, "customers", limit=1)) == 1
    for wrong, why in [
        ({"query": ""}, "query"),
        ({"query": "a" * 1001}, "at most 1000"),
        ({"query": "a", "limit": 0}, "limit"),
        ({"query": "a", "folder": f"drive/{folder.name}x"}, f"mean 'drive/{folder.name}'"),
    ]:
        assert why in chat.try_tool("search_documents", **wrong).json()["error"]


def test_a_table_that_every_report_repeats_does_not_crowd_out_the_rest(chat, folder):
    weeks = {f"{week}.txt": f"Top issues: refund status {week}" for week in range(5)}
    folder.put({**weeks, "call.txt": "A caller told us at some length that her refund was slow."})
    assert folder.found(chat, "refund")[1] == "call.txt"


def test_results_and_citations_follow_a_file_as_it_moves_changes_and_goes(server, chat, folder):
    folder.put({"a [1].txt": "The walrus is grey."})
    (hit,) = folder.search(chat, "walrus")
    assert hit["link"].startswith(r"[a \[1\].txt, line 1]")
    chat.tool("read_file", path=hit["path"])  # The conversation's copy must not be found later.

    def cited():
        citation = server.get(f"/search/citations/{citation_id(hit)}")
        assert citation["text"] == "The walrus is grey."
        return citation["state"], citation["path"].rpartition("/")[2]

    folder.move("a [1].txt", "b.txt")
    assert [one["path"] for one in server.get("/search", q="walrus")] == [
        f"drive/{folder.name}/b.txt"
    ]
    assert cited() == ("same", "b.txt")
    folder.move("b.txt", "a [1].txt")
    folder.put({"a [1].txt": "The narwhal is grey.", "c.txt": "Something else."})
    assert server.get("/search", q="walrus") == []
    assert (folder.found(chat, "walrus"), folder.found(chat, "narwhal")) == ([], ["a [1].txt"])
    assert cited() == ("changed", "a [1].txt")
    folder.remove("a [1].txt")
    assert folder.found(chat, "narwhal") == []
    assert cited() == ("gone", "a [1].txt")
    assert server.get("/search/citations/madeup") is None


WORKFLOW = """skill finder {
  output: paths (list) from hits.path
  output: texts (list) from read.text
  step find { tool: search_documents args: { query: "okapi", limit: 5 } output: hits }
  for hit in hits max 5 {
    step read { tool: read_file args: { path: hit.path } output: read }
  }
}"""


def test_a_conversation_alone_finds_its_files_and_a_workflow_loops_over_them(server, chat):
    chat.upload({"mine.txt": b"An okapi came."})
    server.add_skill("finder", {"SKILL.md": skill_md("finder"), "workflow.skill": WORKFLOW})
    assert chat.run("finder")["outputs"] == {"paths": ["mine.txt"], "texts": ["An okapi came."]}
    assert server.conversation().tool("search_documents", query="okapi", limit=5) == []
    assert server.get("/search", q="okapi") == []
    chat.python("open('made.txt', 'w').write('The okapi left.'); import os; os.remove('mine.txt')")
    assert [hit["path"] for hit in chat.tool("search_documents", query="okapi")] == ["made.txt"]


def test_the_model_is_told_to_cite_passages_and_never_to_add_them_up(agent, model):
    model.script = in_turn(call("search_documents", query="tapirs", folder="."), Say("Done."))
    files = {"zoo.txt": b"Visitors loved the tapir.", "old.pdf": b"%PDF-1.4"}
    ended = agent.conversation().upload(files).ask("What did visitors say about tapirs?")
    assert step_titles(ended["events"]) == ["Found 1 passage about “tapirs”"]

    lines = [card["text"] for card in cards(ended["events"], "progress")]
    assert lines[0] == "Reading 2 new files for search"
    assert any(line.startswith("'old.pdf' is cut short") for line in lines)

    request = model.requests[-1]
    prompt, (told,) = request.turns[0][1], request.results
    tools = {one["function"]["name"]: one["function"] for one in request.body["tools"]}
    assert 'refunds?"), call `search_documents`' in prompt
    assert "Never count or add up" in prompt
    assert "never count or add them up" in tools["search_documents"]["description"]
    for text in (prompt, told, *(tools[n]["description"] for n in ("search_documents", "extract"))):
        assert "every relevant file" in text
    assert told.startswith("[zoo.txt, line 1](cite:")
    assert "> Visitors loved the tapir." in told
    assert "'old.pdf' is cut short or damaged" in told
    assert "Search by meaning is not available" in told
