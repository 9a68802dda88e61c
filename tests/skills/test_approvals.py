import json
import subprocess

from tests.harness.dabhand import COMMAND, LISTED, command, environment, skill_md
from tests.harness.site import Site

ASKS = """capabilities:
  network: ["*.example.com:443"]
  drive: {read: /, write: drive/Reports/}
  secrets: [COUNT_KEY]"""
SCRIPT = {"skill": "asker", "script": "go.sh"}


def add_asker(server, **more):
    files = {"SKILL.md": skill_md("asker", more=ASKS), "go.sh": "echo ${#COUNT_KEY}", **more}
    server.add_skill("asker", files)


def test_nothing_runs_until_a_person_approves_that_very_version(server, chat):
    add_asker(server)
    (waiting,) = server.get("/approvals")
    assert (waiting["state"], waiting["missing_secrets"]) == ("waiting", ["COUNT_KEY"])
    assert waiting["asks"] == [
        "Connect to any host under example.com on port 443",
        "Read the files anywhere on the drive",
        "Add, replace and delete files in the drive's folder “Reports”",
        "Use the secret COUNT_KEY",
    ]
    refused = chat.try_tool("run_script", **SCRIPT)
    assert (refused.status_code, "use the secret COUNT_KEY" in refused.text) == (403, True)
    assert server.get("/denials")[0]["message"] == refused.json()["error"]

    assert command(server.home, "skills", "approve", "asker")[1]["asks"] == waiting["asks"]
    assert "dabhand secrets set COUNT_KEY" in chat.try_tool("run_script", **SCRIPT).text
    stored = subprocess.run(
        [COMMAND, "secrets", "set", "COUNT_KEY", "--json"],
        input=b"\xef\xbb\xbf12345\r\n",
        env=environment(server.home),
        capture_output=True,
    )
    assert "COUNT_KEY" in json.loads(stored.stdout)["secrets"]
    assert chat.tool("run_script", **SCRIPT)["stdout"] == "5\n"

    add_asker(server, **{"notes/any.txt": "a new file"})
    assert "has changed since it was approved" in chat.try_tool("run_script", **SCRIPT).text
    stale = server.http.put("/approvals/asker", json={"digest": waiting["digest"]})
    assert (stale.status_code, server.get("/approvals")[0]["state"]) == (409, "changed")

    server.approve("asker")
    server.ok("DELETE", "/approvals/asker")
    assert chat.try_tool("run_script", **SCRIPT).status_code == 403
    assert "COUNT_KEY" not in command(server.home, "secrets", "remove", "COUNT_KEY")[1]["secrets"]


def test_the_doctor_says_what_a_skill_still_needs(server):
    add_asker(server, version="unapproved")
    skills = next(check for check in server.post("/doctor") if check["name"] == "skills")
    assert skills["state"] == "warning"
    assert "dabhand skills approve asker" in skills["message"]


def test_a_secret_needs_a_fit_name_and_enough_text_to_mask(server):
    for name, value in (("model-key", "long enough"), ("1ST", "long enough"), ("KEY", " 12 ")):
        assert server.http.put(f"/secrets/{name}", json={"value": value}).status_code == 422
    assert server.http.delete("/secrets/NEVER").status_code == 404


def test_bubblewrap_refuses_a_skill_that_needs_its_own_image(server, chat):
    instructions = skill_md("imaged", more="sandbox: {image: team/tools:1}")
    server.add_skill("imaged", {"SKILL.md": instructions, "go.sh": "true"})
    assert server.approve("imaged")["asks"] == ["Download and run in the image team/tools:1"]
    refused = chat.try_tool("run_script", skill="imaged", script="go.sh")
    assert "bubblewrap runs no images" in refused.json()["error"]


def test_any_host_means_any_public_host_even_where_a_private_one_is_listed(server, chat):
    with Site(LISTED) as site:
        script = f"import urllib.request; urllib.request.urlopen('{site.url}')"
        instructions = skill_md("roamer", more='capabilities: {network: "*"}')
        server.add_skill("roamer", {"SKILL.md": instructions, "go.py": script})
        server.approve("roamer")
        result = chat.tool("run_script", skill="roamer", script="go.py")
    assert ("must be declared by name" in result["stderr"], site.requests) == (True, [])
