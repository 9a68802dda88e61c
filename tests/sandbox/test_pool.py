import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.harness.backends import children_of, is_alive
from tests.harness.dabhand import command, eventually, skill_md
from tests.harness.site import Site

IMPORTED = "import sys; print([m for m in ('pandas', 'docx') if m in sys.modules])"


def sandboxes(server):
    state = server.get("/status")["sandbox"]
    return state["warm"], state["in_use"]


def test_the_pool_warms_at_start_refills_and_ends_idle_sandboxes(start_server):
    server = start_server(sandbox_pool=1, sandbox_idle_seconds=2)
    eventually(lambda: sandboxes(server) == (1, 0))
    chat = server.conversation()
    chat.python("open('kept', 'w').write('yes')")
    assert sandboxes(server)[1] == 1
    assert chat.python(IMPORTED)["stdout"] == "['pandas', 'docx']\n"

    eventually(lambda: sandboxes(server) == (1, 0))
    assert chat.python("print(open('kept').read())")["stdout"] == "yes\n"


def test_with_no_pool_calls_start_cold_and_keep_within_the_cap(start_server):
    server = start_server(sandbox_pool=0, sandbox_most=2)
    chats = [server.conversation() for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        results = threads.map(lambda chat: chat.python(f"print({chat.id!r})"), chats)
    assert [result["stdout"].strip() for result in results] == [chat.id for chat in chats]
    assert sandboxes(server) == (0, 2)


def test_a_cold_sandbox_takes_on_just_the_modules_that_its_calls_use(chat):
    assert chat.python(f"{IMPORTED}; import docx")["stdout"] == "[]\n"
    assert chat.python(IMPORTED)["stdout"] == "['docx']\n"


def test_the_kits_modules_are_imported_once_and_a_skills_own_afresh_for_each_call(server, chat):
    files = {
        "SKILL.md": skill_md("own"),
        "run.py": "import sys\nprint('dabhand_kit.values' in sys.modules)\nimport beside",
        "beside.py": "from dabhand_kit import values\nprint('beside')\nimport dabhand_kit.none",
    }
    server.add_skill("own", files)
    for _ in range(2):
        result = chat.tool("run_script", skill="own", script="run.py")
        assert result["stdout"] == "True\nbeside\n"
        assert "No module named 'dabhand_kit.none'" in result["stderr"]


def test_no_sandbox_outlives_a_killed_server(start_server):
    server = start_server(sandbox_pool=1)
    server.conversation().python("print(1)")
    started = children_of(server.process.pid)
    assert started
    server.kill()
    eventually(lambda: not any(map(is_alive, started)))

    start_server(sandbox_pool=0)
    assert not list((server.home / "sandboxes").iterdir())


def test_with_no_bubblewrap_the_server_runs_and_says_what_to_install(start_server, tmp_path):
    server = start_server(extra={"PATH": str(tmp_path)})
    assert "install bubblewrap" in server.get("/status")["sandbox"]["problem"]
    refused = server.conversation().try_tool("run_python", code="print(1)")
    assert refused.status_code == 503
    assert "install bubblewrap" in refused.json()["error"]
    run = server.conversation().run("hello-world")
    assert run["status"] == "failed"
    assert "install bubblewrap" in run["error"]


def test_a_bubblewrap_that_cannot_start_is_quoted_with_a_remedy(start_server, tmp_path):
    (fake := tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: Permission denied' >&2\n")
    fake.chmod(0o755)
    problem = start_server(extra={"PATH": str(tmp_path)}).get("/status")["sandbox"]["problem"]
    assert "bwrap: Permission denied" in problem
    assert "AppArmor" in problem


def test_an_older_bubblewrap_works_and_its_weaker_limits_are_named(start_server, tmp_path):
    (older := tmp_path / "bwrap").write_text(
        f'#!/bin/sh\n[ "$1" = --help ] || exec {shutil.which("bwrap")} "$@"\n'
    )
    older.chmod(0o755)
    server = start_server(extra={"PATH": str(tmp_path)}, sandbox_pool=0)
    filled = server.conversation().python("open('/tmp/big', 'wb').write(bytes(100 * 2**20))")
    assert (filled["limit"], "No space" in filled["stderr"]) == ("disk", False)
    assert "Before version 0.8" in server.get("/status")["sandbox"]["caveats"][-1]


def test_a_back_end_asked_for_by_name_does_not_fall_back(start_server):
    refused = start_server(sandbox="gvisor").conversation().try_tool("run_python", code="1")
    assert refused.status_code == 503
    assert "gvisor" in refused.json()["error"]


def test_auto_says_why_it_passed_over_the_others_and_limits_are_settings(start_server):
    limits = {"most_memory_mb": 256, "seconds": 1, "most_seconds": 20, "network_mb": 1}
    settings = {f"sandbox_{name}": value for name, value in limits.items()}
    server = start_server(sandbox="auto", sandbox_pool=0, private_hosts="127.0.0.0/8", **settings)
    state = server.get("/status")["sandbox"]
    assert (state["backend"], state["limits"]["memory_mb"]) == ("bubblewrap", 256)
    assert [one["backend"] for one in state["passed_over"]] == ["gvisor", "docker", "podman"]
    assert all("no-engine.sock" in one["reason"] for one in state["passed_over"])

    instructions = skill_md("fetch", more="capabilities: {network: localhost}")
    server.add_skill("fetch", {"SKILL.md": instructions, "run.py": "import sys; exec(sys.argv[1])"})
    server.approve("fetch")

    def run(code, **more):
        return chat.try_tool(
            "run_script", skill="fetch", script="run.py", args=[code], **more
        ).json()

    chat = server.conversation()
    assert "at most 20 s" in run("1", timeout=21)["error"]
    assert "time limit of 1 s" in run("while True: pass")["result"]["stderr"]
    with Site("127.0.0.1") as site:
        get = f"import urllib.request as u; u.urlopen('{site.url}/bytes/9000000').read()"
        result = run(get.replace("127.0.0.1", "localhost"), timeout=20)["result"]
    assert (result["limit"], result["network"]["received"] < 2_000_000) == ("network", True)
    assert "limit of 256 MB" in run("bytearray(300 * 2**20)", timeout=20)["result"]["stderr"]


def test_a_private_host_with_a_port_is_refused_at_start(tmp_path):
    status, said = command(tmp_path / "home", "doctor", private_hosts="crm.test, 127.0.0.2:80")
    assert (status, "127.0.0.2:80 is not a name" in said["error"]) == (1, True)
