import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.harness.backends import children_of, engine_for
from tests.harness.dabhand import LISTED, eventually, skill_md
from tests.harness.site import Site

WORKFLOW = """skill slow {
  input: second (string)
  step first { tool: run_shell  args: { command: "echo one > first.txt" } }
  step then { tool: run_script  args: { skill: this_skill, script: "run.sh", args: [second] } }
}"""


def add_slow_skill(server):
    instructions = skill_md("slow", more=f"capabilities:\n  network: {LISTED}")
    files = {"SKILL.md": instructions, "workflow.skill": WORKFLOW, "run.sh": 'eval "$1"'}
    server.add_skill("slow", files)
    server.approve("slow")


def knocking(site):
    """A command that shows, from outside, that it is still running."""
    knock = f"while True: u.urlopen('{site.url}'); time.sleep(0.05)"
    return f'python3 -c "import time, urllib.request as u\n{knock} # knocking"'


def kill_its_sandbox(server, backend, request):
    if backend != "bubblewrap":
        for container in engine_for(backend, request).client.containers.list(ignore_removed=True):
            container.kill()
        return
    for sandbox in children_of(server.process.pid):
        below = (Path(f"/proc/{pid}/cmdline").read_bytes() for pid in children_of(sandbox))
        if any(b"knocking" in words for words in below):
            os.kill(int(sandbox), signal.SIGKILL)
            return


def test_a_sandbox_that_dies_in_mid_call_costs_only_that_call(server, chat, backend, request):
    add_slow_skill(server)
    script = {"skill": "slow", "script": "run.sh"}
    chat.tool("run_script", **script, args=["echo kept > kept.txt"])
    with Site(LISTED) as site, ThreadPoolExecutor() as threads:
        call = threads.submit(chat.tool, "run_script", **script, args=[knocking(site)], timeout=600)
        eventually(lambda: site.requests)
        kill_its_sandbox(server, backend, request)
        result = call.result(30)
    assert (result["exit_code"], result["limit"]) == (137, None)
    assert "ended in the middle of this call" in result["stderr"]
    assert chat.tool("run_script", **script, args=["cat kept.txt"])["stdout"] == "kept\n"


def test_a_run_that_is_stopped_or_fails_ends_its_code_and_loses_no_files(server, chat):
    add_slow_skill(server)
    chat.upload({"given.txt": b"given", "unwanted.txt": b"unwanted"})
    failed = chat.run("slow", second="rm unwanted.txt; echo two > second.txt; exit 9")
    assert failed["status"] == "failed"

    with Site(LISTED) as site:
        inputs = {"second": f"rm given.txt; {knocking(site)}"}
        run = server.post(f"{chat.path}/workflows", skill="slow", inputs=inputs)["run"]
        eventually(lambda: site.requests)
        assert server.post(f"/runs/{run}/stop")["status"] == "cancelled"
        knocks = len(site.requests)
        seen = chat.tool("run_script", skill="slow", script="run.sh", args=["ls; sleep 0.5"])
        assert len(site.requests) <= knocks + 1
    assert seen["stdout"].split() == chat.paths() == ["first.txt", "given.txt", "second.txt"]
    assert chat.shell("ls")["stdout"] == seen["stdout"]
