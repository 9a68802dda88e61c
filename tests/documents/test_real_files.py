import json

from tests.kit.formats.making import FILES, email, pdf_of, photo, printed, saved, zipped

FIELDS = [{"name": "week_ending", "type": "date"}, {"name": "tickets", "type": "number"}]


def report(day, tickets):
    return f"Week ending: {day} November 2026\nTickets: {tickets}\n".encode()


def test_a_zip_of_real_files_is_listed_read_searched_and_extracted(chat):
    scan = printed("Week ending: 15 November 2026", [["Tickets", "387"], ["Escalations", "7"]])
    files = {
        "old/a.doc": rb"{\rtf1 Week ending: 8 November 2026\par Tickets: 204\par No spam}",
        "scan.pdf": pdf_of("A cover page", scan),
        "two.eml": email("Two more.", {"b.txt": report(22, 5), "c.txt": report(29, 6)}),
        "locked.docx": FILES["weekly.docx"],
        "cut.odt": FILES["weekly.odt"][:5000],
        "empty.rtf": b"",
        "outing.jpg": saved(photo().resize((200, 150)), "JPEG"),
        "__MACOSX/._scan.pdf": b"",
    }
    chat.upload({"all.zip": zipped(files, locked=["locked.docx"])})

    result = chat.tool("extract", files=["."], fields=FIELDS)
    documents = json.loads(chat.file(result["file"]))["documents"]
    tickets = {
        x["file"]: x["values"]["tickets"]["value"] for x in documents if x["status"] == "read"
    }
    assert tickets == {
        "all.zip/old/a.doc": "204",
        "all.zip/scan.pdf": "387",
        "all.zip/two.eml/b.txt": "5",
        "all.zip/two.eml/c.txt": "6",
    }
    assert [item["reason"].partition(". ")[0] for item in result["review"]] == [
        "'all.zip/cut.odt' is cut short or damaged",
        "'all.zip/empty.rtf' is empty",
        "'all.zip/locked.docx' is protected by the zip's password",
    ]
    assert result["unused"] == ["all.zip/outing.jpg", "all.zip/two.eml/message.eml"]

    assert "  old/ (1 file)\n    a.doc" in chat.tool("list_files", folder="all.zip")["tree"]
    assert "2026\nTickets: 204" in chat.tool("read_file", path="all.zip/old/a.doc")["text"]
    assert "in 'all.zip'" in chat.try_tool("read_file", path="all.zip/a.doc").json()["error"]
    hits = json.dumps(chat.tool("search_documents", query="spam", limit=3))
    assert "file old/a.doc" in hits
