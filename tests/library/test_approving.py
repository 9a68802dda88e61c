"""Quarantine, approval and grants."""

from tests.harness.dabhand import LISTED, skill_md
from tests.harness.library import offer, publish, take
from tests.harness.model import Say, call, in_turn
from tests.harness.site import Site

CALLS_OUT = """import os, sys, urllib.request
key = {"Authorization": os.environ["BILLING_KEY"]}
print(urllib.request.urlopen(urllib.request.Request(sys.argv[1], headers=key)).read().decode())
"""
COUNTS_DAYS = "runtime_type: function\nentry: working_days\narguments: {start: string, end: string}"


def test_the_agent_neither_sees_nor_reaches_a_skill_until_it_is_approved(agent, model):
    instructions = skill_md("chaser", "Chases a zebra.", "always-apply: true\narguments: {}")
    agent.import_skill({"SKILL.md": instructions, "go.py": "print(1)"}, approve=False)
    chat = agent.conversation()
    tries = [
        ("activate_skill", {"name": "chaser"}),
        ("read_skill_file", {"skill": "chaser", "path": "go.py"}),
        ("run_script", {"skill": "chaser", "script": "go.py"}),
        ("run_shell", {"skill": "chaser", "command": "true"}),
    ]
    model.script = in_turn(Say(calls=tries), Say("No."))
    chat.ask("/chaser please")
    assert "zebra" not in model.requests[-1].text
    assert model.requests[-1].text.count("is not approved") == len(tries)
    assert agent.get("/skills", q="zebra") == []
    assert chat.try_tool("chaser").status_code == 404

    publish(agent, "chaser")
    model.script = in_turn(call("chaser"), Say("Yes."))
    agent.conversation().ask("Chase it")
    assert "Chases a zebra." in model.requests[-1].text
    assert "Do the thing." in str(model.requests[-1].results)


def test_withdrawing_approval_stops_a_run_that_is_under_way(agent, model):
    agent.import_skill({"SKILL.md": skill_md("brief"), "notes.md": "Kept back."})
    withdraw = lambda: agent.ok("DELETE", "/library/skills/brief/approval")  # noqa: E731
    reading = [("read_skill_file", {"skill": "brief", "path": "notes.md"})]
    model.script = in_turn(
        call("activate_skill", name="brief"), Say("Reading.", reading, withdraw), Say("Stopped.")
    )
    agent.conversation().ask("Go")
    assert "is not approved" in model.requests[-1].text
    assert "Kept back." not in model.requests[-1].text


def test_a_skill_has_what_was_granted_to_its_version_and_not_what_it_declares(server, chat):
    server.store_secret("BILLING_KEY", "key-for-billing")
    with Site(LISTED) as site:
        wanted = {"network": [site.host], "secrets": ["BILLING_KEY"]}
        files = {"SKILL.md": skill_md("bills", more=f"capabilities: {wanted}"), "go.py": CALLS_OUT}

        def run():
            return chat.tool("run_script", skill="bills", script="go.py", args=[site.url])

        take(server, offer(server, files), approve=True)
        proposed = server.get("/library/skills/bills")["imported"]["proposals"]
        assert {site.host, "BILLING_KEY"} <= {one["target"] for one in proposed}
        assert not any(one["granted"] for one in proposed)
        assert run()["denied"][0]["capability"] == "secret"
        publish(server, "bills", {"capabilities": {"secrets": ["BILLING_KEY"]}})
        assert (run()["denied"][0]["capability"], site.requests) == ("network", [])

        publish(server, "bills", {"capabilities": wanted})
        assert run()["stdout"] == "hello\n"
        assert site.requests[0][1]["Authorization"] == "key-for-billing"

        take(server, offer(server, files | {"more.md": "x"}), approve=True, on_conflict="replace")
        assert run()["denied"]
        assert len(site.requests) == 1
    server.ok("DELETE", "/secrets/BILLING_KEY")


def test_a_function_needs_a_grant_of_its_own(server, chat):
    week = {"start": "2026-11-02", "end": "2026-11-08"}
    server.import_skill({"SKILL.md": skill_md("days", more=COUNTS_DAYS)})
    refused = chat.try_tool("days", **week)
    assert (refused.status_code, "no grant to call working_days" in refused.text) == (403, True)
    assert server.http.get("/approvals/days").status_code == 422
    publish(server, "days", {"runtime": True})
    assert chat.tool("days", **week) == {"data": 5}


def test_an_approval_names_the_files_and_the_packages_that_were_shown(server):
    path = "/library/skills/moo"

    def with_packages(shown, *requirements):
        packages = [{"index": "pypi", "requirement": one} for one in requirements]
        return server.http.put(f"{path}/packages", json={"digest": shown, "packages": packages})

    files = {"SKILL.md": skill_md("moo"), "go.py": "import cowsay"}
    first = server.import_skill(files, approve=False)["imported"]["digest"]
    assert with_packages(first, "--index-url=https://a.example").status_code == 422
    second = with_packages(first, "cowsay==6").json()["imported"]["digest"]
    assert server.http.put(f"{path}/approval", json={"digest": first}).status_code == 409
    assert server.ok("PUT", f"{path}/approval", json={"digest": second})["state"] == "published"

    third = with_packages(second).json()
    assert (third["has_update"], third["imported"]["grants"]) == (True, None)
    assert third["imported"]["changes"]["packages_removed"] == ["cowsay==6"]


def test_importing_with_approve_publishes_no_one_elses_packages_and_no_old_grants(server):
    def import_again(files):
        take(server, offer(server, files), approve=True, on_conflict="replace")
        return server.get("/library/skills/moo")["imported"]

    files = {"SKILL.md": skill_md("moo")}
    shown = server.import_skill(files, approve=False)["imported"]["digest"]
    edit = {"digest": shown, "packages": [{"index": "pypi", "requirement": "unseen"}]}
    server.ok("PUT", "/library/skills/moo/packages", json=edit)
    assert import_again(files)["packages"] == []

    server.import_skill(newer := files | {"more.md": "x"}, grants={"commands": True})
    server.ok("PUT", "/library/skills/moo/approval", json={"digest": shown})
    assert import_again(newer)["grants"]["commands"] is False


def test_what_is_learned_of_a_skill_is_kept_though_its_packages_change_meanwhile(agent, model):
    files = {"SKILL.md": skill_md("moo"), "go.py": "import cowsay"}
    digest = agent.import_skill(files, approve=False)["imported"]["digest"]

    def slowly(_):
        agent.ok("PUT", "/library/skills/moo/packages", json={"digest": digest, "packages": []})
        return call("record_review", summary="It moos.", findings=[])

    model.script = slowly
    version = agent.post("/library/skills/moo/opinion")["imported"]
    assert (version["opinion"]["summary"], version["packages"]) == ("It moos.", [])
