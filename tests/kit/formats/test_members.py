import pytest
from compressed_rtf import compress

from dabhand_kit.reading.document import Unreadable
from dabhand_kit.reading.formats import archive
from dabhand_kit.reading.formats.members import content_at, members_of
from dabhand_kit.reading.formats.read import read_document
from tests.kit.formats.making import compound_file, email, outlook_item, photo, saved, texts, zipped
from tests.kit.reading.asking import found

SUBJECT, SENDER, TEXT, RICH_TEXT, HTML = 0x37, 0xC1A, 0x1000, 0x1009, 0x1013
ROW = "<table><tr><td>Tickets</td><td>1,204</td></tr></table>"


def cause(content):
    with pytest.raises(Unreadable) as raised:
        read_document(content, "member")
    return str(raised.value)


def test_a_zip_gives_its_files_at_any_depth_and_none_of_the_clutter():
    clutter = ["__MACOSX/._a.txt", "old/.DS_Store", "Thumbs.db", "~$a.docx", "empty/"]
    inner = zipped({"b.txt": "B"})
    data = zipped(
        {"./a.txt": "A", "/a.txt": "A2", "old\\in.zip": inner} | dict.fromkeys(clutter, "")
    )
    assert members_of(data) == {"a.txt": b"A", "a (2).txt": b"A2", "old/in.zip/b.txt": b"B"}
    assert read_document(data, "").lines[-1].locator == "file old/in.zip/b.txt, line 1"


@pytest.mark.parametrize("encoding", ["cp437", "utf-8"])
def test_names_are_understood_though_the_zip_does_not_say_how_they_are_written(encoding):
    name = "été.txt".encode(encoding)
    assert [*members_of(zipped({"x" * len(name): "A"}).replace(b"x" * len(name), name))] == [
        "été.txt"
    ]


def test_a_bad_member_names_its_cause_and_stops_no_other(monkeypatch):
    monkeypatch.setattr(archive, "_LARGEST_MEMBER", 5000)
    files = {
        "../up.txt": "A",
        "big.txt": "0" * 5001,
        "bent.txt": "abc",
        "cut.zip": zipped({"a": ""})[:40],
    }
    data = zipped(files | {"good.txt": "G", "one.txt": "1", "two.txt": "1"}, ["one.txt", "two.txt"])
    members = members_of(data.replace(b"\xc2\x41\x24\x35", b"\0\0\0\0"))  # The checksum of "abc".
    assert texts(members["good.txt"]) == ["G"]
    assert "leads out of its zip" in cause(members["up.txt"])
    assert "once unpacked" in cause(members["big.txt"])
    assert "damaged" in cause(members["bent.txt"]) and "cut short" in cause(members["cut.zip"])
    assert "password" in cause(members["one.txt"]) and members["one.txt"] != members["two.txt"]


def test_a_zip_of_too_much_is_refused_before_it_is_unpacked():
    assert "more than 2,000 files" in cause(zipped({f"{n}.txt": "" for n in range(2001)}))
    size = (90 << 20).to_bytes(4, "little")
    data = zipped(dict.fromkeys("abc", "x" * 77)).replace((77).to_bytes(4, "little"), size)
    assert "more than 200 MB" in cause(data)
    assert "more than 200 MB" in cause(members_of(zipped({"in.zip": data}))["in.zip"])


def test_zips_are_opened_five_deep():
    data = b"A"
    for _ in range(5):
        data = zipped({"z": data})
    assert members_of(data) == {"z/z/z/z/z": b"A"}
    assert "inside 5 zips" in cause(members_of(zipped({"z": data}))["z/z/z/z/z"])


def test_code_can_read_a_path_into_a_zip(tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"in/a.csv": "A"}))
    assert content_at(tmp_path / "all.zip/in/a.csv") == b"A"
    with pytest.raises(FileNotFoundError):
        content_at(tmp_path / "all.zip/b.csv")


def test_an_email_is_one_document_unless_it_carries_several():
    trimmings = {"logo.png": saved(photo().resize((200, 60))), "ann.vcf": b"BEGIN:VCARD"}
    one = email("Week ending: 8 Nov 2026", {"a.txt": b"Tickets: 5"} | trimmings)
    assert members_of(one) == {}
    assert found(one) == {"week_ending": "2026-11-08", "tickets": "5"}
    members = members_of(email("Both", {"a.txt": b"A", "more.zip": zipped({"b.txt": "B"})}))
    assert [*members] == ["message.eml", "a.txt", "more.zip/b.txt"]
    assert texts(members["message.eml"])[-2:] == ["Subject: Reports", "Both"]


def test_an_attachment_that_cannot_be_read_is_not_forgotten():
    (why,) = read_document(email("Here", {"a.docx": b"PK\3\4"}), "mail").unread
    assert why.startswith("has the attachment a.docx, which is cut short")


@pytest.mark.parametrize(
    "body",
    [
        {HTML: ROW.encode(), TEXT: "Tickets 9"},
        {RICH_TEXT: compress(rb"{\rtf1\trowd\cellx9\cellx99\intbl Tickets\cell 1,204\cell\row}")},
        {
            RICH_TEXT: compress(
                rb"{\rtf1\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag1 <table><tr><td>}Tickets"
                rb"\htmlrtf 9\par\htmlrtf0{\*\htmltag1 <td>}1,204{\*\htmltag1 </table>}}"
            )
        },
        {TEXT: "Tickets\t1,204\r\n"},
    ],
    ids=["html", "rich text", "html in rich text", "text"],
)
def test_an_outlook_message_keeps_its_table(body):
    data = compound_file(outlook_item({SUBJECT: "Résumé: été", SENDER: "Zoë"} | body))
    assert texts(data) == ["From: Zoë", "Subject: Résumé: été", "Tickets | 1,204"]


def test_messages_of_either_kind_are_read_inside_each_other():
    inner = outlook_item({TEXT: "Two"}, {"a.eml": email("Three", {"a.txt": b"Tickets: 5"})}, 24)
    data = email("Zero", {"b.msg": compound_file(outlook_item({TEXT: "One"}, {"Fwd": inner}))})
    last = read_document(data, "").lines[-1]
    path = "attachment b.msg, attachment Fwd, attachment a.eml, attachment a.txt, line 1"
    assert (last.locator, last.text) == (path, "Tickets: 5")


def test_an_outlook_message_gives_the_same_members_every_time():
    data = compound_file(outlook_item({TEXT: "Both"}, {"été.txt": b"A", "b.txt": b"B"}))
    assert members_of(data) == members_of(data)
    assert members_of(data)["été.txt"] == b"A"
