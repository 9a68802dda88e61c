from dabhand.documents.tree import draw_tree
from tests.harness.samples import SETS


def test_a_small_tree_is_listed_whole(chat):
    chat.upload({"2026/Nov/a.docx": b"", "2026/b.pdf": b"", "2026/.DS_Store": b""})
    tree = chat.tool("list_files", folder="2026")["tree"]
    assert tree == "2026/ (2 files)\n  Nov/ (1 file)\n    a.docx\n  b.pdf"


def test_a_large_tree_is_summarised_with_its_counts():
    tree = draw_tree([f"team {n % 200}/{n}.docx" for n in range(20_000)]).splitlines()
    assert len(tree) <= 120
    assert (tree[0], tree[-1]) == ("team 0/ (100 files)", "… and 160 more folders")
    assert draw_tree([f"{n}.pdf" for n in range(500)]).endswith("… and 490 more files (490 .pdf)")


def test_documents_are_read_as_text_and_a_broken_one_is_named(chat):
    chat.upload(SETS["mixed"]).upload({"cut.docx": (SETS["trouble"] / "d.docx").read_bytes()})
    assert (
        "Tickets received | 1,321 | 1,159"
        in chat.tool("read_file", path="support weekly.PDF")["text"]
    )
    assert "Total escalations: 70" in chat.tool("read_file", path="Support weekly.eml")["text"]
    assert "'cut.docx' is cut short" in chat.try_tool("read_file", path="cut.docx").json()["error"]
    assert "is a folder" in chat.try_tool("read_file", path="older").json()["error"]


def test_a_long_file_comes_in_pieces_that_lose_nothing(chat):
    text = "".join(f"line {n}\n" for n in range(5000))
    chat.upload({"long.txt": text.encode()})
    pieces, offset = [], 0
    while offset is not None:
        piece = chat.tool("read_file", path="long.txt", offset=offset)
        pieces, offset = [*pieces, piece["text"]], piece["next_offset"]
    assert (len(pieces), "".join(pieces)) == (5, text)
