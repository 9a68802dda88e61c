"""Archives as people really make them, and those that must be refused."""

import gzip
import io
import json
import stat
import struct
import tarfile
import zipfile
from pathlib import Path

import pytest

from dabhand.errors import BadInput, TooLarge
from tests.harness.git_host import Link
from tests.harness.intake import Dock, names, skill, tarred
from tests.harness.library import archive

SAMPLES = Path(__file__).with_name("archives")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
LATE = {"late/SKILL.md": skill("late"), "late/run.sh": "#!/bin/sh\n", "late/notes/café.md": "Hi"}
MB = 2**20


@pytest.fixture
def dock(tmp_path):
    with Dock(tmp_path) as dock:
        yield dock


def zipped(entries, method=zipfile.ZIP_DEFLATED, mode=0o644):
    """Pairs of a name and a content, which may be a `Link`. A name in bytes is not flagged."""
    buffer, raw_names = io.BytesIO(), {}
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, content in entries:
            if isinstance(name, bytes):
                raw_names[stand_in := str(len(raw_names)).rjust(len(name), "~")] = name
                name = stand_in
            entry = zipfile.ZipInfo(name)
            packed.writestr(entry, content, method)
            entry.external_attr = (stat.S_IFLNK if isinstance(content, Link) else mode) << 16
    content = buffer.getvalue()
    for stand_in, name in raw_names.items():
        content = content.replace(stand_in.encode(), name)
    return content


def only(shipment):
    [candidate] = shipment.candidates
    return candidate


def texts(candidate):
    return {path: file.read().decode() for path, file in candidate.contents.files.items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_expected_result(server, name):
    content, expected = (SAMPLES / name).read_bytes(), EXPECTED[name]
    reply = server.http.post("/library/imports", params={"name": name}, content=content)
    if not expected["skills"]:
        assert reply.status_code == 422
        assert expected["refused"] in reply.text.lower()
        return
    offer = reply.json()
    server.ok("DELETE", f"/library/imports/{offer['id']}")
    assert {one["name"]: one["description"] for one in offer["skills"]} == expected["skills"]
    assert ("is kept whole" in reply.text) == (name == "long-description.zip")
    refused = [f"{one['path']} {one['reason'].removeprefix('It ')}" for one in offer["refused"]]
    assert [line.partition(". ")[0] for line in refused] == list(
        filter(None, [expected.get("refused")])
    )


def _each(change):
    return [(change(path), text) for path, text in LATE.items()]


SAME_AS_LATE = {
    "zip": archive(LATE),
    **{f"tar {kind}": tarred(LATE, f"w:{kind}") for kind in ("", "gz", "bz2", "xz")},
    "gnu tar": tarred(LATE, format=tarfile.GNU_FORMAT),
    "git archive": tarred(LATE, pax_headers={"comment": "0" * 40}),
    "dot slash": tarred({".": {"type": tarfile.DIRTYPE}, **dict(_each("./{}".format))}),
    "bzip2 zip": zipped(LATE.items(), zipfile.ZIP_BZIP2, mode=0),
    "lzma zip": zipped(LATE.items(), zipfile.ZIP_LZMA, mode=0),
    "backslashes": zipped(
        [("late\\", ""), *_each(lambda path: path.replace("/", "\\"))], mode=0o666
    ),
    "code page": zipped(_each(lambda path: path.encode("cp437")), mode=0),
    "unflagged": zipped(_each(str.encode), mode=0),
    "decomposed": archive(dict(_each(lambda path: path.replace("é", "e\u0301")))),
    "folders as files": archive({"late": "", "late/notes": "", **LATE}),
    "zip in a zip": archive({"download/late.skill": archive(LATE), "download/read me.txt": "Hi"}),
}


@pytest.mark.parametrize("content", SAME_AS_LATE.values(), ids=SAME_AS_LATE)
def test_any_way_of_packing_gives_the_same_skill(dock, content):
    late = only(dock.receive(content, "misnamed.rar"))
    assert texts(late) == {path.removeprefix("late/"): text for path, text in LATE.items()}
    assert [path for path, file in late.contents.files.items() if file.executable] == ["run.sh"]
    assert late.warnings == []


def test_an_archive_that_has_modes_is_believed(dock):
    assert not only(dock.receive(zipped(LATE.items()))).contents.files["run.sh"].executable


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_lone_instructions_are_a_skill_under_any_name(dock, encoding):
    assert names(dock.receive(skill("late").encode(encoding), "SKILL (1).md").candidates) == [
        "late"
    ]
    unnamed = "---\ndescription: Has no name.\n---\n".encode(encoding)
    assert names(dock.receive(unnamed, "Late payers (2).md").candidates) == ["late-payers"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_leftovers_and_clashes_are_put_right_with_a_warning(dock):
    leftovers = [
        "._a.txt",
        "Thumbs.db",
        "desktop.ini",
        "a.txt:Zone.Identifier",
        ".git/HEAD",
        "Icon\r",
    ]
    entries = [
        ("late/SKILL.md.txt", skill("late")),
        ("late/a.txt", "earlier"),
        ("late/a.txt", "later"),
        ("late/b", "a file"),
        ("late/b/c.txt", "in a folder"),
        ("late/.venv/bin/python", Link("/usr/bin/python3")),
        ("__MACOSX/late/._SKILL.md", "x"),
        *((f"late/{name}", "x") for name in leftovers),
    ]
    late = only(dock.receive(zipped(entries)))
    assert texts(late) == {"SKILL.md": skill("late"), "a.txt": "later", "b/c.txt": "in a folder"}
    for said in ("'a.txt' twice", "'b' has a folder's name", "named SKILL.md.txt", "Left out what"):
        assert said in " ".join(late.warnings)


def test_links_that_stay_inside_are_followed(dock):
    files = {
        "shared/rates.csv": "rates",
        "shared/again": Link("."),
        "docs/guide.md": "A guide",
        "skills/late/SKILL.md": skill("late"),
        "skills/late/shared": Link("../../shared"),
        "skills/late/rates.csv": Link("shared/again/rates.csv"),
        "skills/late/hard.csv": {"type": tarfile.LNKTYPE, "linkname": "shared/rates.csv"},
        "skills/late/guide.md": "../../docs/guide.md",
        "skills/late/.gitignore": "../../docs",
        "skills/late/all": Link("../.."),
        "skills/late/ring": Link("ring"),
        "skills/late/gone": Link("nothing"),
        ".claude/skills": Link("../skills"),
        ".codex/skills/late/SKILL.md": Link("../../../skills/late/SKILL.md"),
        ".gemini/skills/late/SKILL.md": "../../../skills/late/SKILL.md",
        ".gemini/skills/lost/SKILL.md": "../../../skills/lost/SKILL.md",
    }
    late = only(shipment := dock.receive(tarred(files)))
    assert texts(late) == {
        "SKILL.md": skill("late"),
        **dict.fromkeys(["shared/rates.csv", "rates.csv", "hard.csv"], "rates"),
        "guide.md": "A guide",
        ".gitignore": "../../docs",
    }
    assert sum("is left out" in one for one in late.warnings) == 4
    assert ["only a link" in one.reason for one in shipment.refused] == [True]


def test_a_skill_that_is_too_large_stops_no_other(dock):
    doubling = {f"{n}/{side}": Link(f"../{n + 1}") for n in range(30) for side in "ab"}
    files = {
        **{f"{name}/SKILL.md": skill(name) for name in ("good", "doubling", "heavy", "vendored")},
        **doubling,
        "30/end.txt": "x",
        "doubling/all": Link("../0"),
        "vendored/node_modules": Link("../0"),
        "large.bin": bytes(MB),
        **{f"heavy/{number}.bin": Link("../large.bin") for number in range(101)},
    }
    shipment = dock.receive(tarred(files))
    assert names(shipment.candidates) == ["good", "vendored"]
    assert [one.path for one in shipment.refused] == ["doubling/SKILL.md", "heavy/SKILL.md"]
    assert "2,000 files or 100 MB" in shipment.refused[0].reason


def test_a_bad_archive_inside_another_stops_no_other(dock):
    inner = {
        "good.zip": archive(LATE),
        "bad.skill": archive({"../a": ""}),
        "deeper.zip": archive({"a.zip": archive({"SKILL.md": skill("deep")})}),
    }
    shipment = dock.receive(archive(inner))
    assert only(shipment).path == "good.zip/late/SKILL.md"
    assert [one.path for one in shipment.refused] == ["bad.skill"]


def _with_index_field(content, offset, form, value):
    place = content.index(b"PK\1\2") + offset
    return content[:place] + struct.pack(form, value) + content[place + struct.calcsize(form) :]


def _repeating_its_index(content, times):
    start, end = content.index(b"PK\1\2"), content.index(b"PK\5\6")
    index = content[start:end] * times
    return (
        content[:start]
        + index
        + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(index), start, 0)
    )


def _sparse():
    headers = {"GNU.sparse.size": str(2**40), "GNU.sparse.map": "0,0"}
    return tarred({"holes": {"pax_headers": headers}})


REFUSALS = {
    "climbing": (lambda: archive({**LATE, "late\\..\\..\\a": ""}), "path leaves the archive"),
    "absolute": (lambda: tarred({**LATE, "/a": ""}), "path leaves the archive"),
    "drive": (lambda: archive({**LATE, "C:\\a": ""}), "path leaves the archive"),
    "link": (lambda: zipped([*LATE.items(), ("late/a", Link("../../a"))]), "link leaves"),
    "absolute link": (lambda: tarred({**LATE, "late/a": Link("/no/such")}), "link leaves"),
    "two links": (lambda: tarred({"a/b": Link(".."), "c": Link("a/b/..")}), "link leaves"),
    "written through": (lambda: tarred({"a": Link("/no/such"), "a/b": ""}), "link leaves"),
    "hard link": (lambda: tarred({"a": {"type": tarfile.LNKTYPE, "linkname": "../b"}}), "leaves"),
    "device": (lambda: tarred({**LATE, "a": {"type": tarfile.CHRTYPE}}), "is a device"),
    "pipe": (lambda: zipped(LATE.items(), mode=stat.S_IFIFO), "is a device"),
    "deep": (lambda: archive({"a/" * 70 + "b": ""}), "64 folders deep"),
    "ratio": (lambda: archive({"a": bytes(33 * MB)}), "200 times its own size"),
    "gzip ratio": (lambda: gzip.compress(bytes(MB)) * 40, "200 times its own size"),
    "sparse": (_sparse, "200 times its own size"),
    "understated": (lambda: _with_index_field(archive({"a": bytes(MB)}), 24, "<I", 9), "damaged"),
    "overlapping": (lambda: _repeating_its_index(archive({"a": bytes(MB)}), 9), "overlap"),
    "count": (lambda: _repeating_its_index(archive({"a": ""}), 100_001), "100,000 files"),
    "tar count": (lambda: tarred({"a": ""})[:512] * 100_001, "100,000 files"),
    "long header": (lambda: tarred({"a": {"pax_headers": {"comment": "x" * MB}}}), "damaged"),
    "password": (lambda: _with_index_field(archive(LATE), 8, "<H", 1), "has a password"),
    "cut zip": (lambda: archive(LATE)[:-30], "cut short"),
    "cut tar": (lambda: tarred(LATE)[:1024], "cut short"),
    "cut gzip": (lambda: tarred(LATE, "w:gz")[:-4], "cut short"),
    "empty": (lambda: b"", "It is empty"),
    "no skill": (lambda: archive({}), "no SKILL.md"),
    "rar": (lambda: b"Rar!\x1a\7\1\0", "a RAR archive"),
    "7z": (lambda: b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    "page": (lambda: b"\n<!DOCTYPE html>\n<html>", "web page"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither an archive nor a SKILL.md"),
    "workflow": (lambda: b"# Monthly\nskill report {\n}\n", "SkillScript workflow"),
}


@pytest.mark.parametrize(("make", "reason"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_gives_its_reason(dock, make, reason):
    with pytest.raises(BadInput, match=reason):
        dock.receive(make(), "late.skill")


def test_a_file_that_says_it_is_too_large_is_not_read(dock):
    with pytest.raises(TooLarge, match="500 MB"):
        dock.receive(b"", stated_size=501 * MB)
