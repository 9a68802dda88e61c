from tests.harness.dabhand import LISTED
from tests.harness.site import Site
from tests.harness.workflows import add_workflow, calls, script

MB = 2**20
SPIN = "import time\nwhile time.process_time() < 0.5: pass"
SCRIPTS = {
    "idle": "pass",
    "parent": f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {SPIN!r}])",
    "large": "held = b'x' * 150 * 2**20",
    "posting": "import sys, requests\nrequests.post(sys.argv[1], bytes(50_000))",
    "killed": f"{SPIN}\nimport os\nos.kill(os.getpid(), 9)",
}


def test_the_log_says_what_each_call_used(server, chat):
    with Site(LISTED) as site:
        steps = (f"""step {name} {{ {script(name, f'"{site.url}"')} }}""" for name in SCRIPTS)
        body = "\n".join(["step listing { tool: list_files }", *steps])
        add_workflow(server, body, more=f"capabilities:\n  network: [{LISTED}]", **SCRIPTS)
        server.approve("flow")
        log = calls(server, chat.run("flow")["id"])
    listing, idle, parent, large, posting, killed = (entry["usage"] for entry in log.values())
    assert (listing["cpu_seconds"], listing["peak_memory_bytes"]) == (None, None)
    assert parent["cpu_seconds"] > idle["cpu_seconds"]
    assert min(parent["cpu_seconds"], killed["cpu_seconds"]) > 0.45
    assert large["peak_memory_bytes"] - idle["peak_memory_bytes"] > 140 * MB
    assert all(50_000 < posting[way] < 52_000 for way in ("sent_bytes", "received_bytes"))
    assert idle["sent_bytes"] == idle["received_bytes"] == 0
