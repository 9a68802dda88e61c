"""Skills that are written here: versions, drafts, test chats and switches."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dabhand.skills.front_matter import read_skill
from dabhand.skills.front_matter.versions import raised, with_version
from tests.harness.dabhand import skill_md
from tests.harness.library import edits, publish_draft, save, trial_chat
from tests.harness.model import Say, call, in_turn

PATH = "/library/skills/motto"


def motto(text, more=""):
    return {"SKILL.md": skill_md("motto", "Gives the motto of the zebra team.", more, text)}


def activated(chat, name="motto"):
    response = chat.try_tool("activate_skill", name=name)
    return response.text if response.is_success else response.json()["error"]


def listed(server, name):
    return {one["source"]: one for one in server.get("/library/skills") if one["name"] == name}


def test_a_draft_is_seen_only_in_its_test_chat(agent, model):
    agent.write_skill(motto("Stripes first."))
    assert agent.get("/skills", q="zebra motto") == []
    assert "is a draft" in activated(agent.conversation())

    trial = agent.conversation(agent.post(f"{PATH}/test-chats")["id"])
    model.script = in_turn(call("activate_skill", name="motto"), Say("Done."))
    trial.ask("What is our motto?")
    assert "Stripes first." in model.requests[-1].text
    assert trial.id not in [one["id"] for one in agent.get("/conversations")]

    publish_draft(agent, "motto")
    save(agent, "motto", motto("Spots first."))
    model.script = in_turn(call("activate_skill", name="motto"), Say("Done."))
    run = agent.conversation().ask("What is our motto?")
    assert "Stripes first." in model.requests[-1].text
    assert "Spots first." not in model.requests[-1].text

    (used,) = agent.get(f"/runs/{run['id']}/skills")
    assert (used["key"], used["number"], used["version"]) == ("motto", 2, "1.0")
    entry = listed(agent, "motto")["written"]
    assert (entry["uses"], entry["successes"], entry["has_update"]) == (1, 1, True)

    agent.post(f"{PATH}/rollback", number=2, base=agent.get(PATH)["digest"])
    model.script = in_turn(call("activate_skill", name="motto"), Say("Done."))
    runs = run, agent.conversation().ask("What is our motto?")
    assert [agent.get(f"/runs/{one['id']}/skills")[0]["number"] for one in runs] == [2, 4]


def test_a_test_chat_goes_a_week_after_its_last_use_and_no_other_does(server, chat):
    def trial():
        return server.post("/library/skills/hello-world/test-chats")["id"]

    old, recent = trial(), trial()
    with closing(sqlite3.connect(server.home / "dabhand.db", timeout=30)) as database, database:
        aged = "UPDATE conversations SET updated_at = datetime('now', '-8 days') WHERE id IN (?, ?)"
        database.execute(aged, (old, chat.id))
    trial()
    found = [server.http.get(f"/conversations/{id}/files") for id in (old, recent, chat.id)]
    assert [one.status_code for one in found] == [404, 200, 200]


def test_an_import_can_be_edited_from_the_earlier_version_that_is_in_use(server):
    first = server.import_skill(motto("One."))
    server.import_skill(motto("Two."))
    server.ok("PUT", f"{PATH}/approval", json={"digest": first["digest"]})
    assert save(server, "motto", {"notes.md": "Mine."})["instructions"] == "One."


def test_each_save_is_a_version_that_can_be_compared_and_gone_back_to(server, chat):
    server.write_skill({**motto("One."), "logo.bin": b"\0\1"}, publish=True)
    save(server, "motto", {**motto("Two."), "logo.bin": None})
    second = publish_draft(server, "motto")
    assert second["version"] == "1.1"
    assert save(server, "motto", {})["imported"]["number"] == second["imported"]["number"]

    changed = server.get(f"{PATH}/changes", since=2)["files"]
    assert [(one["path"], one["kind"]) for one in changed] == [
        ("SKILL.md", "changed"),
        ("logo.bin", "removed"),
    ]
    assert {"-One.", "+Two."} <= set(changed[0]["diff"])

    back = server.post(f"{PATH}/rollback", number=2, base=second["digest"])
    assert [one["is_published"] for one in back["imported"]["versions"]] == [False] * 4 + [True]
    assert [one["path"] for one in back["files"]] == ["SKILL.md", "logo.bin"]
    assert "One." in activated(chat)
    assert "Two." in server.get(f"{PATH}/file", path="SKILL.md", version=4)["text"]

    save(server, "motto", {"notes.md": "More."})
    assert publish_draft(server, "motto")["version"] == "1.2"


def test_of_two_who_save_at_once_one_is_told_and_no_edit_is_overwritten(server):
    base = server.write_skill(motto("One."))["digest"]

    def saving(text):
        return server.http.post(
            f"{PATH}/versions", json={"base": base, "files": edits(motto(text))}
        )

    with ThreadPoolExecutor() as pool:
        replies = dict(zip("AB", pool.map(saving, ("A.", "B.")), strict=True))
    won, lost = sorted(replies, key=lambda who: replies[who].status_code)
    assert (replies[won].status_code, replies[lost].status_code) == (200, 409)
    assert "Nothing was overwritten" in replies[lost].json()["error"]
    assert server.get(PATH)["instructions"] == f"{won}."

    again = server.http.post("/library/skills", json={"files": edits(motto("C."))})
    assert "already has a skill called motto" in again.json()["error"]


def test_a_draft_cannot_be_approved_past_its_tests_nor_an_import_published_past_review(server):
    digest = server.write_skill(motto("One."))["digest"]
    refused = server.http.put(f"{PATH}/approval", json={"digest": digest})
    assert "is a draft" in refused.json()["error"]

    server.import_skill({"SKILL.md": skill_md("stranger")}, approve=False)
    edited = save(server, "stranger", {"notes.md": "Mine."})
    assert edited["state"] == "quarantined"
    for route, body in (("test-chats", {}), ("publication", {"digest": edited["digest"]})):
        refused = server.http.post(f"/library/skills/stranger/{route}", json=body)
        assert refused.status_code == 409, refused.text


def test_what_a_written_skill_declares_is_granted_when_it_is_published(server, chat):
    server.store_secret("MOTTO_KEY", "a-secret-of-ours")
    script = "import os; print(len(os.environ.get('MOTTO_KEY', '')))"
    server.write_skill({**motto("One.", "capabilities: {secrets: MOTTO_KEY}"), "go.py": script})

    def printed(where):
        return where.tool("run_script", skill="motto", script="go.py")["stdout"].strip()

    def trial(**body):
        return server.conversation(server.post(f"{PATH}/test-chats", **body)["id"])

    assert (printed(trial()), printed(trial(allow=True))) == ("0", "16")
    publish_draft(server, "motto")
    assert printed(chat) == "16"


def test_withdrawing_approval_reaches_a_test_chat_that_is_open(server):
    server.store_secret("MOTTO_KEY", "a-secret-of-ours")
    script = "import os; print(len(os.environ.get('MOTTO_KEY', '')))"
    grants = {"capabilities": {"secrets": ["MOTTO_KEY"]}}
    server.import_skill({**motto("One."), "go.py": script}, grants=grants)
    trial = trial_chat(server, "motto")
    assert trial.tool("run_script", skill="motto", script="go.py")["stdout"] == "16\n"
    server.ok("DELETE", f"{PATH}/approval")
    assert "is not approved" in trial.try_tool("run_script", skill="motto", script="go.py").text


def test_discarding_an_update_keeps_the_draft_that_came_before_it(server):
    server.import_skill(motto("One."))
    save(server, "motto", motto("Mine."))
    server.import_skill(motto("Two."), approve=False)
    server.ok("DELETE", f"{PATH}/waiting")
    assert server.get(PATH)["instructions"] == "Mine."
    server.ok("DELETE", f"{PATH}/waiting")
    assert server.get(PATH)["instructions"] == "One."


def test_a_save_that_leaves_no_skill_or_too_large_a_one_is_refused(server):
    base = server.write_skill({**motto("One."), "logo.bin": bytes(1_000_000)})["digest"]
    copies = {f"{number}.bin": {"copy_of": "logo.bin"} for number in range(120)}
    for cause, files in {"needs a SKILL.md": {"SKILL.md": None}, "100 MB": copies}.items():
        assert (
            cause in server.http.post(f"{PATH}/versions", json={"base": base, "files": files}).text
        )


def test_a_copy_of_a_bundled_skill_takes_its_place_until_it_is_switched_off(server, chat):
    copy = save(server, "hello-world", {"SKILL.md": skill_md("hello-world", body="Wave.")})
    assert (copy["source"], copy["state"]) == ("written", "draft")
    assert "scripts/greet.py" in [one["path"] for one in copy["files"]]
    assert "Wave." not in activated(chat, "hello-world")

    save(server, "hello-world", {one["path"]: None for one in copy["files"][1:]})
    publish_draft(server, "hello-world")
    assert "Wave." in activated(chat, "hello-world")
    assert listed(server, "hello-world")["bundled"]["shadowed_by"] == "hello-world"

    server.ok("PATCH", "/library/skills/hello-world", json={"is_off": True})
    states = {source: one["state"] for source, one in listed(server, "hello-world").items()}
    assert states == {"written": "off", "bundled": "published"}
    assert "greet.py" in activated(chat, "hello-world")

    server.ok("PATCH", "/library/skills/bundled:hello-world", json={"is_off": True})
    assert "is switched off" in activated(chat, "hello-world")


def test_skills_can_be_switched_off_as_a_whole(agent, model):
    agent.ok("PUT", "/library/switch", json={"is_on": False})
    model.script = in_turn(Say("No."))
    agent.conversation().ask("/hello-world")
    assert "customer-service-monthly-report" not in model.requests[-1].text
    assert agent.get("/skills") == []
    assert "Skills are switched off" in activated(agent.conversation(), "bundled:docx")

    agent.ok("PUT", "/library/switch", json={"is_on": True})
    assert "docx" in [one["name"] for one in agent.get("/skills")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"notes.md": "No skill."}, "needs a SKILL.md"),
        ({"SKILL.md": "Only words."}, "SKILL.md, line 1: It has no front matter"),
        ({**motto("One."), "../out.md": "Out."}, "leads outside"),
        ({**motto("One."), "a": "File.", "a/b": "Folder."}, "both a file and a folder"),
    ],
)
def test_a_folder_that_is_no_skill_is_refused_with_the_cause(server, files, cause):
    refused = server.http.post("/library/skills", json={"files": edits(files)})
    assert cause in refused.json()["error"]


@pytest.mark.parametrize(
    ("stated", "published", "next_one"),
    [
        (None, [], "1.0"),
        ("1.9", ["1.9"], "1.10"),
        ("1.0", ["1.0", "1.1"], "1.2"),
        ("2.0", ["1.4"], "2.0"),
        ("v1.2.3", ["v1.2.3"], "1.2.4"),
        ("3", ["3"], "3.1"),
        ("spring", [None], "1.0"),
    ],
)
def test_publishing_raises_the_version_unless_its_author_has(stated, published, next_one):
    assert raised(stated, published) == next_one


@pytest.mark.parametrize(
    "more",
    [
        "",
        "version: 1.0",
        "metadata:\n    author: Finance",
        "metadata:\n  version: '1.0'",
        "metadata: {version: 1.0, author: Finance}",
        "arguments:\n  version: string",
        "metadata: Finance",
    ],
)
def test_raising_the_version_changes_nothing_else(more):
    old = skill_md("motto", more=f"# Ours.\n{more}").encode()
    new = with_version(old, "1.1")
    before, after = read_skill(old, "motto"), read_skill(new, "motto")
    assert after.version == "1.1"
    assert (after.author, after.declared, after.body) == (
        before.author,
        before.declared,
        before.body,
    )
    assert b"# Ours." in new and new.count(b"Finance") == old.count(b"Finance")
