"""Importing from an address. Every one leads to a host that the test starts."""

import gzip
import hashlib
import struct
import subprocess
import zlib

import pytest
from dulwich.objects import Blob
from dulwich.protocol import pkt_line

from dabhand.accounts.caller import OWNER, Caller, Grant
from dabhand.errors import BadInput, DabhandError, Forbidden, TooLarge
from dabhand.skills.intake.remote.address import read_address
from tests.harness.dabhand import LISTED
from tests.harness.git_host import GitHost, Link
from tests.harness.intake import Dock, names, skill
from tests.harness.library import archive, take
from tests.harness.site import Site

MEMBER = Caller("member", OWNER.workspace, frozenset([Grant.IMPORT_SKILLS]))
UNLISTED = "127.0.0.3"
TOOLS = {
    "README.md": "Tools",
    "shared/rates.csv": "rate\n1\n",
    "skills/late/SKILL.md": skill("late", "Read ../../shared/rates.csv."),
    "skills/late/run.sh": "#!/bin/sh\n",
    "skills/late/rates.csv": Link("../../shared/rates.csv"),
    "skills/late/inner/SKILL.md": skill("inner"),
    "skills/paid up/SKILL.md": skill("paid"),
    "packed/ready.skill": archive({"ready/SKILL.md": skill("ready")}),
}
ALL = ["inner", "late", "paid", "ready"]


@pytest.fixture(scope="module")
def _host(tmp_path_factory):
    with GitHost(tmp_path_factory.mktemp("git")) as host:
        host.first = host.push("acme/tools", {"old/SKILL.md": skill("old")}, tag="v1.0")
        host.head = host.push("acme/tools", TOOLS)
        host.push("acme/tools", {"skills/new/SKILL.md": skill("new")}, branch="fix/typo")
        host.push("group/sub/tools", {"a/SKILL.md": skill("a"), "b/SKILL.md": skill("b")})
        yield host


@pytest.fixture
def host(_host):
    _host.pages, _host.requests, _host.login, _host.protocol = {}, [], None, 2
    return _host


@pytest.fixture
def dock(tmp_path, host):
    with Dock(tmp_path, github_url=host.url) as dock:
        yield dock


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("acme/tools", ALL),
        ("acme/tools/skills/late", ["inner", "late"]),
        ("acme/tools@paid", ["paid"]),
        ("acme/tools#v1.0", ["old"]),
        ("git@github.com:acme/tools.git", ALL),
        ("github.com/acme/tools/?tab=readme-ov-file#install", ALL),
        ("https://github.com/acme/tools/tree/fix/typo/skills", ["new"]),
        ("https://github.com/acme/tools/tree/main/skills/paid%20up", ["paid"]),
        ("https://github.com/acme/tools/blob/main/skills/late/SKILL.md?plain=1#L3", ["late"]),
        ("https://github.com/acme/tools/blob/main/packed/ready.skill", ["ready"]),
        (
            "https://raw.githubusercontent.com/acme/tools/refs/heads/main/skills/late/SKILL.md",
            ["late"],
        ),
        ("https://skills.sh/acme/tools/paid", ["paid"]),
        ("$ npx skills add acme/tools --skill late 'Paid' -g -y", ["late", "paid"]),
        ("{url}/group/sub/tools", ["a", "b"]),
        ("{url}/group/sub/tools/-/tree/main/b?ref_type=heads", ["b"]),
        ("git clone --depth 1 -b fix/typo {url}/acme/tools.git ~/.claude/skills", ["new"]),
    ],
)
def test_an_address_gives_the_skills_that_it_names(dock, host, line, wanted):
    shipment = dock.fetch(line.format(url=host.url))
    assert names(one for one in shipment.candidates if one.wanted) == wanted
    origin = shipment.candidates[0].origin
    again = dock.fetch(origin.name)
    assert origin in [one.origin for one in again.candidates]


@pytest.mark.parametrize(
    ("line", "skills", "ref"),
    [
        ("`npx -y skills@latest add acme/tools`", (), ""),
        ("bunx skills add -a claude-code cursor acme/tools -s a -s b", ("a", "b"), ""),
        ("pnpm dlx skills add https://github.com/acme/tools \\\n  --skill=a,b", ("a", "b"), ""),
        ("npx skills add acme/tools --skill “Late Payers” && echo done", ("Late Payers",), ""),
        ("npx skills add acme/tools --skill '*'", (), ""),
        ("cd some/where && NO_COLOR=1 npx add-skill github:acme/tools#next@a", ("a",), "next"),
        ("```bash\nnpx openskills install acme/tools # all of them\n```", (), ""),
        ("/plugin marketplace add acme/tools@v2\n/plugin install office@acme", ("office",), "v2"),
        ("gh skill install acme/tools late", ("late",), ""),
        ("[Tools](https://www.github.com/acme/tools.git)", (), ""),
        ("ssh://git@github.com:22/acme/tools.git", (), ""),
    ],
)
def test_a_pasted_line_is_read(line, skills, ref):
    address = read_address(line, "https://git.example")
    assert address.repository == "https://git.example/acme/tools"
    assert (address.skills, address.ref, address.path) == (skills, ref, "")


@pytest.mark.parametrize(
    "line", ["", "late", "./skills/late", "file:///srv/tools.git", "ext::sh -c true", "http://[x/"]
)
def test_what_is_not_a_web_address_is_refused(line):
    with pytest.raises(BadInput, match=r"no address in that|must begin with https"):
        read_address(line, "https://git.example")


@pytest.mark.parametrize("protocol", [0, 2])
def test_a_link_to_instructions_brings_all_that_the_skill_uses(dock, host, protocol):
    host.protocol = protocol
    late = dock.fetch("acme/tools/blob/main/skills/late/SKILL.md").candidates[0]
    files = late.contents.files
    assert set(files) == {
        "SKILL.md",
        "run.sh",
        "rates.csv",
        "inner/SKILL.md",
        "../../shared/rates.csv",
    }
    assert [path for path, file in files.items() if file.executable] == ["run.sh"]
    assert files["rates.csv"].read() == b"rate\n1\n"
    assert (late.origin.revision, late.origin.path) == (host.head, "skills/late")


def test_a_commit_or_a_tag_gives_that_revision(dock, host):
    for address in (f"acme/tools/tree/{host.first}/old", "acme/tools/releases/tag/v1.0"):
        assert dock.fetch(address).candidates[0].origin.revision == host.first


def test_files_that_git_sends_as_differences_arrive_whole(dock, host):
    text = "".join(f"Line {number} of a long reference.\n" for number in range(500))
    files = {f"notes/{number}.md": f"{text}{number}" for number in range(8)}
    host.push("acme/alike", {"SKILL.md": skill("alike"), **files})
    repack = ["git", "--git-dir", host.folder / "acme/alike.git", "repack", "-adq"]
    subprocess.run(repack, check=True)
    got = dock.fetch("acme/alike").candidates[0].contents.files
    assert {path: got[path].read().decode() for path in files} == files


def test_a_plain_link_gives_an_archive_or_lone_instructions(dock, host):
    host.pages = {
        "/download": (302, {"Location": "/files/1"}, b""),
        "/files/1": (200, {"Content-Encoding": "gzip"}, gzip.compress(TOOLS["packed/ready.skill"])),
        "/acme/tools/archive/refs/heads/main.zip": archive({"tools-main/a/SKILL.md": skill("a")}),
        "/no/git/raw/main/unnamed/SKILL.md": b"---\ndescription: Has no name.\n---\n",
        "/acme/moved/info/refs": (
            301,
            {"Location": "/acme/tools.git/info/refs?service=git-upload-pack"},
            b"",
        ),
    }
    assert names(dock.fetch(f"curl -LO {host.url}/download").candidates) == ["ready"]
    assert names(dock.fetch("acme/tools/archive/refs/heads/main.zip").candidates) == ["a"]
    assert names(dock.fetch("no/git/blob/main/unnamed/SKILL.md").candidates) == ["unnamed"]
    assert names(dock.fetch("acme/moved").candidates) == ALL


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("acme/none", "nothing at that address, or keeps it private"),
        ("acme/tools#mian", "no branch or tag 'mian'. Did you mean 'main'"),
        ("acme/tools/tree/abc1234/skills", "all 40 characters"),
        (f"acme/tools#{'1' * 40}", "did not send the commit 111111111111"),
        ("acme/tools/tree/main/nowhere", "has no 'nowhere'"),
        ("acme/tools/tree/main/shared", "no SKILL.md in 'shared'"),
        ("acme/tools@lat", "no skill called 'lat'. Did you mean 'late'"),
        ("/plugin install office@acme", "names a plugin, but not where it is kept"),
        ("{url}/page", "web page"),
        ("{url}/loop", "redirects without end"),
        ("{url}/elsewhere", "not a web address"),
        ("{url}/busy", "busy or out of order"),
        ("{url}/cut", "broke off the download"),
        ("{url}/huge", "more than 500 MB"),
    ],
)
def test_an_address_that_gives_nothing_says_why(dock, host, line, said):
    host.pages = {
        "/page": b"<!DOCTYPE html><title>Tools</title>",
        "/loop": (302, {"Location": "/loop"}, b""),
        "/elsewhere": (302, {"Location": "file:///no/such/skill.zip"}, b""),
        "/busy": (503, {}, b""),
        "/cut": (200, {"Content-Length": 100}, b"PK"),
        "/huge": (200, {"Content-Length": 10**10}, b"PK"),
    }
    with pytest.raises(DabhandError, match=said):
        dock.fetch(line.format(url=host.url))


def test_a_host_with_an_unknown_certificate_is_asked_nothing(dock, tmp_path):
    with Site(LISTED, certificate_in=tmp_path) as site:
        with pytest.raises(DabhandError, match="not trusted"):
            dock.fetch(f"{site.url}/acme/tools.git")
        assert site.requests == []


def test_only_an_admin_names_a_private_host_and_nothing_redirects_to_one(dock, host, tmp_path):
    with GitHost(tmp_path / "private", UNLISTED) as private:
        private.pages["/a.zip"] = archive({"SKILL.md": skill("a")})
        host.pages["/a.zip"] = (302, {"Location": f"{private.url}/a.zip"}, b"")
        host.pages["/acme/away/info/refs"] = host.pages["/a.zip"]
        for address in (f"{private.url}/a.zip", f"{private.url}/acme/tools.git"):
            with pytest.raises(Forbidden, match="DABHAND_PRIVATE_HOSTS"):
                dock.fetch(address, MEMBER)
        for address in (f"{host.url}/a.zip", "acme/away"):
            with pytest.raises(Forbidden, match=f"on to {UNLISTED}, which is at a private"):
                dock.fetch(address)
        assert private.requests == []
        assert names(dock.fetch(f"{private.url}/a.zip").candidates) == ["a"]
    assert names(dock.fetch("acme/tools", MEMBER).candidates) == ALL


def test_a_token_goes_to_its_host_alone_and_is_not_kept(server, host, tmp_path):
    host.login = "me:hush-hush"
    signed_in = host.url.replace("//", f"//{host.login}@")
    with GitHost(tmp_path / "other") as other:
        other.pages["/a.zip"] = archive({"SKILL.md": skill("a")})
        host.pages["/a.zip"] = (302, {"Location": f"{other.url}/a.zip"}, b"")
        replies = [
            server.http.post("/library/imports/fetched", json={"address": signed_in + rest})
            for rest in (
                "/a.zip?v=2&token=hush-hush",
                "/acme/tools@x.git",
                "/acme/tools.git#fix/typo",
            )
        ]
        assert [headers.get("Authorization") for _, headers in other.requests] == [None]
    assert [reply.is_success for reply in replies] == [True, False, True]
    for reply in replies[::2]:
        take(server, reply.json())
    origins = [server.get(f"/library/skills/{name}")["origin"]["name"] for name in ("a", "new")]
    assert origins == [f"{host.url}/a.zip?v=2", f"{host.url}/acme/tools.git#fix/typo"]
    assert "hush" not in "".join(reply.text for reply in replies) + server.log.read_text()


def _serve_pack(host, *objects):
    """Each is a type, a stated size, and what follows them."""
    pack = b"PACK" + struct.pack(">II", 2, len(objects))
    for kind, size, rest in objects:
        pack += bytes([0x80 | kind << 4 | size & 0xF]) + _seven_bits(size >> 4) + rest
    pack += hashlib.sha1(pack).digest()
    kind = "application/x-git-upload-pack"
    refs = (
        pkt_line(b"# service=git-upload-pack\n")
        + b"0000"
        + pkt_line(b"1" * 40 + b" HEAD\0shallow\n")
    )
    host.pages = {
        "/a/b/info/refs": (200, {"Content-Type": f"{kind}-advertisement"}, refs + b"0000"),
        "/a/b/git-upload-pack": (200, {"Content-Type": f"{kind}-result"}, b"00000008NAK\n" + pack),
    }


def _seven_bits(number):
    return (
        bytes([0x80 | number & 0x7F]) + _seven_bits(number >> 7)
        if number > 0x7F
        else bytes([number])
    )


def test_a_pack_that_would_unpack_to_too_much_is_refused(dock, host):
    base = bytes(0x10000)
    delta = _seven_bits(len(base)) + _seven_bits(len(base) * 1000) + b"\x80" * 1000
    copying = bytes.fromhex(Blob.from_string(base).id.decode()) + zlib.compress(delta)
    _serve_pack(host, (7, len(delta), copying), (3, len(base), zlib.compress(base)))
    with pytest.raises(TooLarge, match="200 times its own size"):
        dock.fetch("a/b")
    _serve_pack(host, (3, 10, zlib.compress(base)))
    with pytest.raises(BadInput, match="damaged"):
        dock.fetch("a/b")
